from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc


cdef extern from "machine.h" nogil:
    bint likely "hexstack_likely"(bint)
    bint unlikely "hexstack_unlikely"(bint)
    int lowest_bit "hexstack_lowest_bit"(uint64_t)
    uint32_t bytes_to_bits "hexstack_bytes_to_bits"(const uint8_t*)
    bint has_avx2 "hexstack_has_avx2"()


cdef inline void* zeroed(size_t count, size_t size) except NULL:
    """Each array gets an allocation of its own, so that a sanitizer sees any overrun."""
    cdef void* memory = calloc(count, size)
    if not memory:
        raise MemoryError
    return memory
