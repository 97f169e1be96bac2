# The exact outcomes of games side by side. It reads them from a *history*, which holds every
# position of each lane's game, so no game is played twice.
#
# The proof of lanes_cycles.pxi gives a snapshot that is on the cycle, and for each piece its *lap*:
# the turns that its group took to come home. The history holds that lap, and the piece repeats it.
# So the cycle's position at any turn can be looked up, even at a turn before the snapshot. Once a
# game's position is the same as the cycle's, it stays so, and a binary search finds that turn.

cdef uint8_t[16] DEPTH_BITS = [0, 0x10, 0x20, 0x30, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]

cdef struct Entry:          # one piece after one turn, in every lane
    uint8_t cell[LANES]
    uint8_t depth_and_way[LANES]

cdef struct History:
    Entry* entries          # by piece, a ring with room for the longest game that a lane plays
    int length              # of a ring
    int now                 # the place of the latest turn in each ring
    Vector home_rounds[SMALL_PIECES]    # the round in which the piece's group first came home
    Vector home_doubts[SMALL_PIECES]    # its doubts in that round

cdef struct Past:           # one game's part of a history
    const History* history
    int lane
    int count               # its own pieces, without the spare ones
    int turns               # that it has played

cdef struct Cycle:
    int snapshot            # a turn whose position is on the cycle
    int laps[SMALL_PIECES]


cdef inline void record(
    History* history, const Games* games, size_t count, int advance
) noexcept nogil:
    """Store every lane's position. With `advance` at 0, it replaces the one stored last."""
    cdef const Piece* piece
    cdef Entry* entry
    cdef size_t i
    history.now = (history.now + advance) % history.length
    entry = history.entries + history.now
    for i in range(count):
        piece = &games.pieces[i]
        store(entry.cell, piece.cell)
        store(entry.depth_and_way, either(pick(DEPTH_BITS, piece.depth), piece.way))
        entry += history.length


cdef void note_homecomings(
    History* history, const Watch* watch, size_t count, Vector rounds
) noexcept nogil:
    """Call it once the doubts are shared. A piece's notes stop changing when its group is home."""
    cdef Vector not_before
    cdef size_t i
    for i in range(count):
        not_before = above(both(watch.doubts[i], every(NOT_HOME_BEFORE)), every(0))
        put_where(not_before, &history.home_rounds[i], rounds)
        put_where(not_before, &history.home_doubts[i], watch.doubts[i])


cdef inline int state_at(Past past, int piece, int turn) noexcept nogil:
    """The piece's cell, depth and way after that turn, as one number."""
    cdef int length = past.history.length, place = past.history.now - (past.turns - turn)
    cdef const Entry* entry = past.history.entries + piece * length
    entry += place + length if place < 0 else place
    return entry.cell[past.lane] << 8 | entry.depth_and_way[past.lane]


cdef void read_laps(Past past, int snapshot_round, Cycle* cycle) noexcept nogil:
    """For a game that is proved. Checks come on every second turn, so an odd lap is doubled."""
    cdef int piece, rounds_before, first_check_at_home
    cdef uint8_t checks_at_home
    cycle.snapshot = ROUND * snapshot_round
    for piece in range(past.count):
        rounds_before = lanes_of(&past.history.home_rounds[piece])[past.lane] - 1 - snapshot_round
        checks_at_home = ~lanes_of(&past.history.home_doubts[piece])[past.lane]
        first_check_at_home = lowest_bit(checks_at_home // FIRST_DOUBT)
        cycle.laps[piece] = ROUND * rounds_before + 2 * (first_check_at_home + 1)


cdef bint find_repeat(Past past, Cycle* cycle) noexcept nogil:
    """For a game with no proof yet: whether its last position has occurred before."""
    cdef int turn, piece
    cdef int[SMALL_PIECES] last
    for piece in range(past.count):
        last[piece] = state_at(past, piece, past.turns)
    for turn in reversed(range(past.turns)):
        for piece in range(past.count):
            if state_at(past, piece, turn) != last[piece]:
                break
        else:
            cycle.snapshot = turn
            for piece in range(past.count):
                cycle.laps[piece] = past.turns - turn
            return True
    return False


cdef bint agrees_with(Past past, int turn, const Cycle* cycle, int64_t cycle_turn) noexcept nogil:
    """Whether the game's position after `turn` is the cycle's after `cycle_turn`."""
    cdef int piece, into_lap
    for piece in range(past.count):
        into_lap = (cycle_turn - cycle.snapshot) % cycle.laps[piece]
        if into_lap < 0:    # C's % can be negative
            into_lap += cycle.laps[piece]
        if state_at(past, piece, turn) != state_at(past, piece, cycle.snapshot + into_lap):
            return False
    return True


cdef int64_t least_period(Past past, const Cycle* cycle) noexcept nogil:
    """The least common multiple of the laps. Laps are even, so an odd period is half of that.

    It cannot overflow. Up to round 185, a snapshot is kept for at most 47 rounds of 12 turns, so a
    group's lap is at most 564, or 2 * 282. A piece that meets no other runs along one line, in a
    lap of at most 2 * 13. So the worst that 15 pieces can do is seven pairs and one lone piece, and
    2 * 282^7 * 13 is less than NO_LIMIT.
    """
    cdef int64_t period = 1
    cdef int piece
    for piece in range(past.count):
        period = common_multiple(period, cycle.laps[piece])
    if period % 4 == 2 and agrees_with(past, cycle.snapshot, cycle, cycle.snapshot + period // 2):
        return period // 2
    return period


cdef int start_of_cycle(Past past, const Cycle* cycle) noexcept nogil:
    cdef int earliest = 0, latest = cycle.snapshot, middle
    while earliest < latest:
        middle = (earliest + latest) // 2
        if agrees_with(past, middle, cycle, middle):
            latest = middle
        else:
            earliest = middle + 1
    return latest
