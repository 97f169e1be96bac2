/* SIMD operations on bytes, once for AVX2 and once for NEON. vector.pxd says what each one does. */
#ifndef HEXSTACK_VECTOR_H
#define HEXSTACK_VECTOR_H

#include <stdint.h>

#if defined(__AVX2__) && (defined(__x86_64__) || defined(_M_X64))
#include <immintrin.h>

typedef __m256i Vector;
#define LANES 32

#define every(byte) _mm256_set1_epi8((char)(byte))
#define plus _mm256_add_epi8
#define minus _mm256_sub_epi8
#define both _mm256_and_si256
#define either _mm256_or_si256
#define differing _mm256_xor_si256
#define without(bits, unwanted) _mm256_andnot_si256(unwanted, bits)
#define equal _mm256_cmpeq_epi8
#define above _mm256_cmpgt_epi8
#define lesser _mm256_min_epu8
#define greater _mm256_max_epu8
#define mean _mm256_avg_epu8
#define if_negative(test, then, otherwise) _mm256_blendv_epi8(otherwise, then, test)
#define signed_by(value, up, down) _mm256_sign_epi8(value, _mm256_sub_epi8(down, up))
#define bits_of(mask) ((uint32_t)_mm256_movemask_epi8(mask))

static inline Vector pick(const uint8_t *sixteen, Vector index) {
    __m128i table = _mm_loadu_si128((const __m128i *)sixteen);
    return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(table), index);
}

#define loaded(bytes) _mm256_loadu_si256((const __m256i *)(bytes))
#define store(bytes, vector) _mm256_storeu_si256((__m256i *)(bytes), vector)

typedef __m128i Sixteen;
#define NO_BYTES _mm_setzero_si128()
#define WITH_BYTE(sixteen, byte, i) _mm_insert_epi8(sixteen, byte, i)
#define JOINED(low, high) _mm256_inserti128_si256(_mm256_castsi128_si256(low), high, 1)
#define SIXTEENS(tables, at) JOINED(look_up_16(tables, at), look_up_16(tables + 16 * 256, at + 8))
#define MERGED _mm_or_si128

#elif defined(__AARCH64EL__) || defined(_M_ARM64)
#include <arm_neon.h>

typedef uint8x16_t Vector;
#define LANES 16

#define every(byte) vdupq_n_u8((uint8_t)(byte))
#define plus vaddq_u8
#define minus vsubq_u8
#define both vandq_u8
#define either vorrq_u8
#define differing veorq_u8
#define without vbicq_u8
#define equal vceqq_u8
#define above(one, other) vcgtq_s8(vreinterpretq_s8_u8(one), vreinterpretq_s8_u8(other))
#define lesser vminq_u8
#define greater vmaxq_u8
#define mean vrhaddq_u8
#define if_negative(test, then, otherwise) \
    vbslq_u8(vcltzq_s8(vreinterpretq_s8_u8(test)), then, otherwise)
#define signed_by(value, up, down) vmulq_u8(value, vsubq_u8(down, up))

static inline uint32_t bits_of(Vector mask) {
    static const uint8_t bit[16] = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    Vector bits = vandq_u8(mask, vld1q_u8(bit));
    return vaddv_u8(vget_low_u8(bits)) | (uint32_t)vaddv_u8(vget_high_u8(bits)) << 8;
}

#define pick(sixteen, index) vqtbl1q_u8(vld1q_u8(sixteen), index)
#define loaded vld1q_u8
#define store vst1q_u8

typedef uint8x16_t Sixteen;
#define NO_BYTES vdupq_n_u8(0)
#define WITH_BYTE(sixteen, byte, i) vsetq_lane_u8(byte, sixteen, i)
#define SIXTEENS look_up_16
#define MERGED vorrq_u8

#else
#error "this needs AVX2 or NEON"
#endif

/* No instruction looks each lane up in a table of its own, so the bytes are put in one by one,
 * in two halves that do not wait for each other. Loads are the bottleneck, so one load fetches two
 * indices. `volatile` keeps the compiler from extracting them from the vector, which is slower. */
#if defined(__GNUC__)
typedef const volatile uint16_t __attribute__((may_alias)) TwoIndices;
#else
typedef const volatile uint16_t TwoIndices;
#endif

#define TWO_LANES(half, i)                                            \
    two = at[(i) / 2];                                                \
    half = WITH_BYTE(half, (tables + 256 * (i))[two & 255], (i));     \
    half = WITH_BYTE(half, (tables + 256 * (i) + 256)[two >> 8], (i) + 1);

static CYTHON_INLINE Sixteen look_up_16(const uint8_t *tables, TwoIndices *at) {
    Sixteen low = NO_BYTES, high = NO_BYTES;
    uint32_t two;
    TWO_LANES(low, 0) TWO_LANES(low, 2) TWO_LANES(high, 8) TWO_LANES(high, 10)
    TWO_LANES(low, 4) TWO_LANES(low, 6) TWO_LANES(high, 12) TWO_LANES(high, 14)
    return MERGED(low, high);
}

#define look_up(tables, index) SIXTEENS(tables, (TwoIndices *)(index))

#endif
