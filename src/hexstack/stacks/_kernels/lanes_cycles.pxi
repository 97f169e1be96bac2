# The cycle detection of cycles_c.pyx, for games side by side. That file defines snapshot, group and
# home. SIMD code cannot mark cells or keep lists of pieces, so two things differ here.
#
# A piece has a *box*: the smallest rectangle around the cells it has visited since the snapshot.
# Pieces whose boxes overlap are taken for one group. That joins a few groups needlessly, which
# only makes a proof come later.
#
# A piece has a byte of *doubts*, with a bit for each check of who is home. The bit is set if the
# piece was away. The members of a group OR their doubts together, so a bit that stays clear is a
# check at which the whole group was home. With three checks, and the boxes of A and B overlapping:
#
#            own doubts    shared
#        A   1 0 0         1 1 0     both were home at the third check
#        B   0 1 0         1 1 0
#        C   1 1 1         1 1 1     never home, so the game is not proved yet
#
# The six high bits are this round's checks. The two low bits both mean "not home in any earlier
# round". There are two only so that "never home" is the byte 0xFF.

cdef enum:
    COLUMN = 0x0F       # masks a cell's column
    CHECKS = 6          # in a round, one for each high bit; must be 6
    FIRST_DOUBT = 0b100
    NOT_HOME_BEFORE = 0b011
    EVERY_DOUBT = 0xFF

cdef struct Box:
    Vector top          # the least cell and the greatest, of which only the rows count
    Vector bottom
    Vector left
    Vector right

cdef struct Watch:
    Piece homes[SMALL_PIECES]
    Box boxes[SMALL_PIECES]
    Vector doubts[SMALL_PIECES]


cdef inline void put_where(Vector mask, Vector* kept, Vector value) noexcept nogil:
    kept[0] = if_negative(mask, value, kept[0])


cdef void take_snapshots(Watch* watch, const Games* games, size_t count, Vector due) noexcept nogil:
    cdef const Piece* piece
    cdef size_t i
    for i in range(count):
        piece = &games.pieces[i]
        put_where(due, &watch.homes[i].cell, piece.cell)
        put_where(due, &watch.homes[i].depth, piece.depth)
        put_where(due, &watch.homes[i].way, piece.way)
        put_where(due, &watch.boxes[i].top, piece.cell)
        put_where(due, &watch.boxes[i].bottom, piece.cell)
        put_where(due, &watch.boxes[i].left, both(piece.cell, every(COLUMN)))
        put_where(due, &watch.boxes[i].right, both(piece.cell, every(COLUMN)))
        put_where(due, &watch.doubts[i], every(NOT_HOME_BEFORE))


cdef inline void widen(Box* box, Vector cell) noexcept nogil:
    """Only the mover's box grows. Its riders shared its last cell, so they are in its group."""
    cdef Vector column = both(cell, every(COLUMN))
    box.top, box.bottom = lesser(box.top, cell), greater(box.bottom, cell)
    box.left, box.right = lesser(box.left, column), greater(box.right, column)


cdef inline void note_pieces_not_home(
    Watch* watch, const Games* games, size_t count, int check
) noexcept nogil:
    cdef Vector doubt = every(FIRST_DOUBT << check), is_home
    cdef const Piece* piece
    cdef const Piece* home
    cdef size_t i
    for i in range(count):
        piece = &games.pieces[i]
        home = &watch.homes[i]
        is_home = both(both(equal(piece.cell, home.cell), equal(piece.way, home.way)),
                       equal(piece.depth, home.depth))
        watch.doubts[i] = either(watch.doubts[i], without(doubt, is_home))


cdef inline Vector overlap(const Box* one, const Box* other) noexcept nogil:
    """A mask of the lanes in which the two boxes share a row and also share a column."""
    cdef Vector top = greater(one.top, other.top), left = greater(one.left, other.left)
    cdef Vector end_of_bottom_row = either(lesser(one.bottom, other.bottom), every(COLUMN))
    return without(equal(lesser(top, end_of_bottom_row), top),
                   above(left, lesser(one.right, other.right)))


cdef void share_doubts(Watch* watch, size_t count) noexcept nogil:
    """Doubts spread between overlapping boxes, until each piece has those of its whole group."""
    cdef Vector[SMALL_PIECES][SMALL_PIECES] overlaps
    cdef Vector news = every(EVERY_DOUBT), own, unshared
    cdef size_t a, b
    for a in range(count):
        for b in range(a):
            overlaps[a][b] = overlap(&watch.boxes[a], &watch.boxes[b])
    while bits_of(is_zero(is_zero(news))):
        news = every(0)
        for a in range(count):
            own = watch.doubts[a]
            for b in range(a):
                unshared = both(overlaps[a][b], differing(own, watch.doubts[b]))
                own, news = either(own, unshared), either(news, unshared)
                watch.doubts[b] = either(watch.doubts[b], unshared)
            watch.doubts[a] = own


cdef Vector every_group_was_home(Watch* watch, size_t count) noexcept nogil:
    """A mask of the games that are proved. The shared doubts are folded into the two low bits.

    The boxes of a group that has come home no longer grow. So a box that still grows belongs to a
    group that has never been home. If it reaches a proved group, the OR makes that one unproved.
    """
    cdef Vector unproved = every(0), never_home
    cdef size_t i
    for i in range(count):
        never_home = equal(watch.doubts[i], every(EVERY_DOUBT))
        watch.doubts[i] = both(never_home, every(NOT_HOME_BEFORE))
        unproved = either(unproved, never_home)
    return is_zero(unproved)
