# Answers queries from the runs of one side, without expanding the runs. far_c.pyx includes it.
#
# The queries come from the lowest tile up, so each run is visited once. Say a run of the 15-tile
# block B starts at tile 100. Tile 137 is then 2 whole blocks and 7 tiles in. So its resource is
# B[7], and its counts are those before the run, plus twice those of B, plus those of B[0] to B[7].

cdef struct Queries:
    const int64_t* numbers
    const uint32_t* next    # the indices of the queries that are left, from the lowest tile
    const uint32_t* end
    uint8_t* resources      # out, by query
    int64_t* counts         # out, five for each query; or NULL


cdef inline int64_t next_tile(const Queries* queries) noexcept nogil:
    return queries.numbers[queries.next[0]] if queries.next < queries.end else INT64_MAX


cdef inline int64_t count_in(uint64_t tally, int resource) noexcept nogil:
    """A *tally* holds the counts of up to a block of tiles, with a byte for each resource."""
    return tally >> 8 * resource & 0xFF


cdef inline void answer_run(
    Queries* queries, const uint8_t* block, int64_t repeats, int64_t start, int64_t end,
    int64_t* counts,
) noexcept nogil:
    """Answer the queries up to tile `end - 1`, from a run that begins at tile `start`.

    `counts` are those before the run. If the queries want counts, it adds the run's to them.
    """
    cdef uint64_t[BLOCK] tallies    # of the block's tiles up to each one
    cdef uint64_t tally = 0, offset
    cdef int64_t tile = next_tile(queries)
    cdef int64_t* out
    cdef int p, r
    if queries.counts:
        for p in range(BLOCK):
            tally += <uint64_t>1 << 8 * block[p]
            tallies[p] = tally
    while tile < end:
        offset = tile - start
        p = offset % BLOCK
        queries.resources[queries.next[0]] = block[p]
        if queries.counts:
            out = queries.counts + 5 * <size_t>queries.next[0]
            for r in range(1, 6):
                out[r - 1] = (
                    counts[r] + offset // BLOCK * count_in(tally, r) + count_in(tallies[p], r)
                )
        queries.next += 1
        tile = next_tile(queries)
    for r in range(1, 6):
        counts[r] += repeats * count_in(tally, r)


cdef void answer_side(
    Queries* queries, const Side* side, int64_t start, int64_t end, const Pen* pen
) noexcept nogil:
    """Answer the queries in a side of the tiles `start` to `end - 1`. `pen` is as at its start."""
    cdef int64_t[6] counts
    cdef int64_t uncounted = start - 1, tile = next_tile(queries), run_end, i
    cdef uint8_t[BLOCK] block
    # The pen knows only how the counts differ. Their true sum is the number of tiles laid.
    for i in range(1, 6):
        uncounted -= pen.counts[i]
    for i in range(1, 6):
        counts[i] = pen.counts[i] + uncounted // 5
    for i in range(1, side.used):   # runs[0] is a blank
        run_end = start + BLOCK * side.runs[i].repeats
        if tile < run_end or queries.counts:
            unpack_block(side.runs[i].block, block)
            answer_run(queries, block, side.runs[i].repeats, start, run_end, counts)
            tile = next_tile(queries)
            if tile >= end:
                return
        start = run_end
    answer_run(queries, side.tail, 1, start, end, counts)
