/* What Cython cannot say: compiler hints, and one function compiled for several CPUs. */
#ifndef HEXSTACK_MACHINE_H
#define HEXSTACK_MACHINE_H

#include <stdint.h>
#if defined(_MSC_VER)
#include <intrin.h>
#endif

#if defined(__GNUC__)
#define hexstack_likely(condition) __builtin_expect(!!(condition), 1)
#define hexstack_unlikely(condition) __builtin_expect(!!(condition), 0)
#define hexstack_lowest_bit(word) __builtin_ctzll(word)
#define HEXSTACK_ALWAYS_INLINE inline __attribute__((always_inline, flatten))
#define HEXSTACK_NEVER_INLINE __attribute__((noinline))
#else
#define hexstack_likely(condition) (condition)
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

/* Sixteen bytes, each 0 or 255, as sixteen bits. */
#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#define hexstack_bytes_to_bits(bytes) _mm_movemask_epi8(_mm_loadu_si128((const __m128i *)(bytes)))
#else
static inline uint32_t hexstack_bytes_to_bits(const uint8_t *bytes) {
    uint16_t bits = 0;
    static const uint16_t bit[16] = {1,   2,   4,    8,    16,   32,   64,    128,
                                     256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    for (int i = 0; i < 16; i++) bits += bit[i] & (int8_t)bytes[i];
    return bits;
}
#endif

/* Not on Windows, where GCC does not align the stack for wide vectors. AVX-512 gains little,
 * and on some CPUs it lowers the clock. */
#if defined(__GNUC__) && defined(__x86_64__) && !defined(_WIN32)
#define HEXSTACK_AVX2 __attribute__((target("avx2,bmi")))
#define hexstack_has_avx2() (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi"))
#else
#define HEXSTACK_AVX2
#define hexstack_has_avx2() 0
#endif

#endif
