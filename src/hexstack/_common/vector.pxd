# The operations of vector.h. A Vector is LANES bytes, and each operation works on every lane at
# once. Sums wrap round. A *mask* is 255 in the lanes where something holds, and 0 in the others.

from libc.stdint cimport uint8_t, uint32_t


cdef extern from "vector.h" nogil:
    enum: LANES     # 32 with AVX2, 16 with NEON
    ctypedef struct Vector:
        pass

    Vector every(int byte)
    Vector loaded(const uint8_t* memory)
    void store(uint8_t* memory, Vector)

    Vector plus(Vector, Vector)
    Vector minus(Vector, Vector)
    Vector lesser(Vector, Vector)                   # as unsigned bytes
    Vector greater(Vector, Vector)
    Vector mean(Vector, Vector)                     # rounded up

    Vector both(Vector, Vector)                     # a & b
    Vector either(Vector, Vector)                   # a | b
    Vector differing(Vector, Vector)                # a ^ b
    Vector without(Vector, Vector)                  # a & ~b

    Vector equal(Vector, Vector)                    # a mask
    Vector above(Vector, Vector)                    # a mask of a > b, as signed bytes
    uint32_t bits_of(Vector mask)                   # bit i is lane i

    Vector if_negative(Vector test, Vector then, Vector otherwise)  # so a mask can be the test
    Vector signed_by(Vector value, Vector up, Vector down)  # value * (up - down), masks being 1
    Vector pick(const uint8_t* sixteen, Vector index)       # sixteen[index], from 0 to 15
    Vector look_up(const uint8_t* tables, const Vector* index)  # tables[256 * lane + index]
