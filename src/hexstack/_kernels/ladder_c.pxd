from libc.stdint cimport int64_t, uint8_t, uint64_t

cdef enum:
    BLOCK = 15      # outer rings are runs of period 5 or 15, so their blocks repeat
    RUNGS = 4       # the ladder is used while the counts differ by less than this

cdef struct Pen:
    uint64_t ladder     # 0 while the counts are too far apart for it
    int64_t counts[5]   # valid only then
    uint8_t last        # the tile laid last
    uint8_t behind      # the inner tile that the next tile shares with the last


cdef Pen pen_after_centre(head_start) except *
cdef void ladder_to_counts(uint64_t ladder, int64_t* counts) noexcept nogil
cdef void lay(Pen* pen, uint8_t* tiles, int64_t count) noexcept nogil
