// Prints the names of those classes that have the `main` which every Java runs.
package hexstack_probe; // so that no class of the solution hides one of Java's own

class UsualMain {
    public static void main(String[] names) {
        for (String name : names)
            try {
                Class<?> type = Class.forName(name, false, UsualMain.class.getClassLoader());
                java.lang.reflect.Method main = type.getMethod("main", String[].class);
                boolean isStatic = java.lang.reflect.Modifier.isStatic(main.getModifiers());
                if (isStatic && main.getReturnType() == void.class) System.out.println(name);
            } catch (Exception hasNone) {}
    }
}
