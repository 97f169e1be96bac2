// A stack is a string of letters. The file's name is not that of the public class Main.
import java.util.Arrays;
import java.util.Scanner;

public class Main {
    public static void main(String[] arguments) {
        System.out.println(play(new Scanner(System.in)));
    }

    static int play(Scanner in) {
        int n = in.nextInt(), k = in.nextInt();
        int[] colour = new int[256], cell = new int[k], step = new int[k], steps = {0, 1, -1, -16, 16};
        String[] stack = new String[256];
        Arrays.fill(colour, 2);
        Arrays.fill(stack, "");
        for (int i = 0; i < n * n; i++) colour[(i / n + 1) * 16 + i % n + 1] = in.nextInt();
        for (int i = 0; i < k; i++) {
            cell[i] = in.nextInt() * 16 + in.nextInt();
            step[i] = steps[in.nextInt()];
            stack[cell[i]] += (char) ('a' + i);
        }
        for (int move = 0; move < 1000 * k; move++) {
            int i = move % k, from = cell[i];
            if (colour[from + step[i]] == 2) step[i] *= -1;
            int to = from + step[i], cut = stack[from].indexOf('a' + i);
            if (colour[to] == 2) continue;
            StringBuilder load = new StringBuilder(stack[from].substring(cut));
            stack[from] = stack[from].substring(0, cut);
            stack[to] = stack[to].concat((colour[to] == 1 ? load.reverse() : load).toString());
            for (char rider : stack[to].toCharArray()) cell[rider - 'a'] = to;
            if (stack[to].length() >= 4) return move / k + 1;
        }
        return -1;
    }
}
