from libc.stdint cimport int64_t, uint8_t


cdef int64_t play_small(const uint8_t* game, int64_t limit, bint bottom_only) noexcept nogil
