/* What Cython cannot say: compiler hints, and one function compiled for several CPUs. */
#ifndef HEXSTACK_MACHINE_H
#define HEXSTACK_MACHINE_H

#include <stdint.h>

#if defined(__GNUC__)
#define hexstack_unlikely(condition) __builtin_expect(!!(condition), 0)
#define hexstack_lowest_bit(word) __builtin_ctzll(word)
#define HEXSTACK_ALWAYS_INLINE inline __attribute__((always_inline))
#define HEXSTACK_NEVER_INLINE __attribute__((noinline))
#else
#define hexstack_unlikely(condition) (condition)
#define HEXSTACK_ALWAYS_INLINE inline
#define HEXSTACK_NEVER_INLINE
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

#if defined(__GNUC__) && defined(__x86_64__) && !defined(_WIN32)
#define HEXSTACK_AVX2 __attribute__((target("avx2")))
#define HEXSTACK_AVX512 __attribute__((target("avx512bw")))
#define hexstack_has_avx2() (__builtin_cpu_supports("avx2") != 0)
#define hexstack_has_avx512() (__builtin_cpu_supports("avx512bw") != 0)
#else
#define HEXSTACK_AVX2
#define HEXSTACK_AVX512
#define hexstack_has_avx2() 0
#define hexstack_has_avx512() 0
#endif

#endif
