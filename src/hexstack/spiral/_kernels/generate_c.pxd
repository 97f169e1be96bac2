from libc.stdint cimport int64_t, uint8_t, uint64_t

cdef enum:
    # Outer rings are runs of period 5 or 15, so blocks of this many tiles repeat.
    BLOCK = 15      # must be 15
    # A mark is this times one neighbour's resource, plus the other's. 0 is no tile.
    MARK_BASE = 8   # must be 8

cdef struct Pen:
    int64_t counts[6]   # by resource, from 1; only their differences matter
    uint8_t last        # the resource of the tile laid last


cdef Pen pen_after_centre(head_start) except *
cdef void lay(Pen* pen, uint8_t* tiles, int64_t count) noexcept nogil
cdef uint64_t ladder_of(const int64_t* counts) noexcept nogil
cdef void read_ladder(uint64_t ladder, int64_t* counts) noexcept nogil
