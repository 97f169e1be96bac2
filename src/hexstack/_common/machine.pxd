# cython: boundscheck=False, wraparound=False, cdivision=True
from libc.stdint cimport uint64_t
from libc.stdlib cimport malloc
from libc.string cimport memset


cdef extern from "machine.h" nogil:
    bint likely "hexstack_likely"(bint)
    bint unlikely "hexstack_unlikely"(bint)
    int lowest_bit "hexstack_lowest_bit"(uint64_t)
    ctypedef void void_with_bmi "hexstack_void_with_bmi"
    bint cpu_has_bmi "hexstack_cpu_has_bmi"()
    const char* cpu_vectors "hexstack_cpu_vectors"()


cdef inline void* allocated(size_t count, size_t size) except NULL:
    """Each array gets an allocation of its own, so that a sanitizer sees any overrun."""
    cdef void* memory = malloc(count * size)
    if not memory:
        raise MemoryError
    return memory


cdef inline void* zeroed(size_t count, size_t size) except NULL:
    return memset(allocated(count, size), 0, count * size)
