/* What Cython cannot say: branch hints, the lowest bit, and which instructions the CPU has. */
#ifndef HEXSTACK_MACHINE_H
#define HEXSTACK_MACHINE_H

#include <stdint.h>
#if defined(_MSC_VER)
#include <intrin.h>
#endif

#if defined(__GNUC__)
/* Cython stores a condition in a variable before it tests it, and clang then loses the hint. So
   each macro applies the hint to its own `?:`. Without the empty asm, clang would reduce
   `c ? 1 : 0` to `c`, and lose the hint again. */
#define hexstack_rarely(value) ({ __asm__(""); value; })
#define hexstack_likely(condition) (__builtin_expect(!!(condition), 1) ? 1 : hexstack_rarely(0))
#define hexstack_unlikely(condition) (__builtin_expect(!!(condition), 0) ? hexstack_rarely(1) : 0)
#define hexstack_lowest_bit(word) __builtin_ctzll(word)
#else
#define hexstack_likely(condition) (condition)
#define hexstack_unlikely(condition) (condition)
static inline int hexstack_lowest_bit(uint64_t word) {
#if defined(_MSC_VER) && defined(_WIN64)
    unsigned long bit;
    _BitScanForward64(&bit, word);
#else
    int bit = 0;
    while (!(word >> bit & 1)) bit++;
#endif
    return (int)bit;
}
#endif

/* BMI is a set of instructions on bits, which x86-64 CPUs have had since about 2013. A function
   with this return type is compiled to use them, so it may run only if the CPU has them. */
#if defined(__GNUC__) && defined(__x86_64__)
#define hexstack_void_with_bmi __attribute__((target("bmi"))) void
#define hexstack_cpu_has_bmi() (__builtin_cpu_supports("bmi") != 0)
#else
#define hexstack_void_with_bmi void
#define hexstack_cpu_has_bmi() 0
#endif

/* Which version of vector.h this CPU can run, or "plain". */
static inline const char *hexstack_cpu_vectors(void) {
#if defined(__aarch64__) || defined(_M_ARM64)
    return "neon"; /* every 64-bit ARM has it */
#elif defined(_MSC_VER) && defined(_M_X64)
    /* The CPU must have it, and the system must save the wide registers between threads. */
    enum { EBX = 1, ECX = 2, CAN_ASK_SYSTEM = 1 << 27, WIDE_REGISTERS = 6, AVX2 = 1 << 5 };
    int basic[4], extended[4];
    __cpuidex(basic, 1, 0);
    if (!(basic[ECX] & CAN_ASK_SYSTEM)) return "plain";
    if ((_xgetbv(0) & WIDE_REGISTERS) != WIDE_REGISTERS) return "plain";
    __cpuidex(extended, 7, 0);
    return extended[EBX] & AVX2 ? "avx2" : "plain";
#elif defined(__x86_64__)
    return __builtin_cpu_supports("avx2") ? "avx2" : "plain";
#else
    return "plain";
#endif
}

#endif
