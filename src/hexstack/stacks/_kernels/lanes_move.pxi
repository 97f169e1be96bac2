# The move of move_c.pyx in SIMD, for LANES small games side by side, with one byte for each game.
# It has no branch: a condition is a mask, and every step is an operation of vector.pxd. There,
# `both` is &, `either` is |, `differing` is ^, `without` is & ~, and `pick` is a table look-up.
#
# No lane keeps stacks. A piece has a cell and a *depth*, which is the number of pieces on top of
# it. A cell is 16 * row + column, with blue all round the board. Lanes with fewer pieces than the
# rest park the spare ones on row 0, where all four ways are blue.

# A way is one bit. A cell's *surroundings* have the bits of its blue neighbours in the low half of
# a byte, and those of its red ones in the high half. So one AND looks ahead.
cdef enum:
    RIGHT = 1
    LEFT = 2
    UP = 4
    DOWN = 8
    BLUE_HALF = 0x0F
    RED_HALF = 0xF0
    ONTO_RED = 4

cdef uint8_t[16] HALF_OF_COLOUR, AXIS, STEP, RED_BIT    # the last three by way, and 0 for no way
HALF_OF_COLOUR[RED], HALF_OF_COLOUR[BLUE] = RED_HALF, BLUE_HALF
AXIS[RIGHT] = AXIS[LEFT] = RIGHT | LEFT
AXIS[UP] = AXIS[DOWN] = UP | DOWN
STEP[RIGHT], STEP[LEFT], STEP[UP], STEP[DOWN] = 1, <uint8_t>-1, <uint8_t>-ROW, ROW
RED_BIT[RIGHT], RED_BIT[LEFT], RED_BIT[UP], RED_BIT[DOWN] = 0x10, 0x20, 0x40, 0x80

# The tables that `carry` explains, indexed by the mover's depth, plus ONTO_RED if it lands on red.
cdef uint8_t[16] SHIFT = [1, 2, 4, 0, 1, 2, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0]
cdef uint8_t[16] FLIP = [0xFF, 0xFE, 0xFC, 0, 0xFF, 0xFF, 0xFF, 0, 0, 0, 0, 0, 0, 0, 0, 0]

cdef struct Piece:
    Vector cell
    Vector depth
    Vector way

cdef struct Games:
    Piece pieces[SMALL_PIECES]
    Vector near         # the surroundings of the piece that moves next
    Vector deepest      # the greatest depth so far
    uint8_t surroundings[LANES][CELLS]


cdef inline uint8_t* lanes_of(const Vector* vector) noexcept nogil:
    return <uint8_t*>vector


cdef inline Vector is_zero(Vector value) noexcept nogil:
    return equal(value, every(0))


cdef inline Vector has_ended(const Games* games) noexcept nogil:
    """The bottom piece of a full stack has all the others on top of it."""
    return above(games.deepest, every(FULL_HEIGHT - 2))


cdef inline void stop_game(Games* games, size_t lane) noexcept nogil:
    """From now on the game counts as ended."""
    lanes_of(&games.deepest)[lane] = FULL_HEIGHT - 1


cdef inline void look_around(Games* games, size_t piece) noexcept nogil:
    games.near = look_up(games.surroundings[0], &games.pieces[piece].cell)


cdef inline Vector level_of(const Games* games, size_t piece, size_t count) noexcept nogil:
    """How many pieces are below the piece. A true mask is -1, so subtracting it counts one."""
    cdef Piece own = games.pieces[piece]
    cdef Vector level = every(0)
    cdef size_t other
    for other in range(count):
        level = minus(level, both(equal(games.pieces[other].cell, own.cell),
                                  above(games.pieces[other].depth, own.depth)))
    return level


cdef inline Vector move(Games* games, size_t piece, size_t count, Vector held) noexcept nogil:
    """Move the piece in all lanes but the `held` ones, and return the cell on which it lands."""
    cdef Piece* mover = &games.pieces[piece]
    # Facing blue or the edge, a piece turns round. If that way is blue too, no way is open.
    # An XOR with both ways of its axis turns it round.
    mover.way = differing(mover.way, pick(AXIS, both(without(mover.way, held), games.near)))
    cdef Vector open_way = without(without(mover.way, held), games.near)
    cdef Vector target = plus(mover.cell, pick(STEP, open_way))
    # Every red bit is above ONTO_RED, so this is ONTO_RED or 0.
    cdef Vector onto_red = lesser(both(pick(RED_BIT, open_way), games.near), every(ONTO_RED))
    cdef Vector kind = either(mover.depth, onto_red)
    carry(games, count, mover.cell, target, pick(SHIFT, kind), pick(FLIP, kind))
    return target


cdef inline void carry(
    Games* games, size_t count, Vector source, Vector target, Vector shift, Vector flip
) noexcept nogil:
    """Give every piece its new cell and depth, without asking which of them are in the load.

    Pieces at the target get deeper by the size of the load, and those at the source shallower.
    That is right for all but the load's own pieces, and only they come out below 0. Flipping some
    of their bits gives their new depths. For a load of two:

        depth   shifted     on white, ^ 0xFE    on red, ^ 0xFF
        0       0xFE        0                   1
        1       0xFF        1                   0

    The XOR makes a negative depth small and any other depth large, so min(depth, depth ^ flip) is
    correct for every piece. If the mover stays, its source is its target, and the shifts cancel.

    A load of three on white is shifted by 4, since only then can an XOR restore 0, 1 and 2. Pieces
    at the target get one too deep, but if there are any, the game has ended.
    """
    cdef Vector deepest = games.deepest, cell, depth
    cdef size_t other
    for other in range(count):
        cell, depth = games.pieces[other].cell, games.pieces[other].depth
        depth = plus(depth, signed_by(shift, equal(cell, target), equal(cell, source)))
        games.pieces[other].cell = if_negative(depth, target, cell)
        games.pieces[other].depth = depth = lesser(depth, differing(depth, flip))
        deepest = greater(deepest, depth)
    games.deepest = deepest


cdef inline void survey_board(uint8_t* surroundings, const uint8_t* game) noexcept nogil:
    cdef uint8_t[ROW + CELLS + ROW] padded  # a row more on either side, to look at
    cdef uint8_t* colours = &padded[ROW]
    cdef size_t i
    memset(padded, BLUE, sizeof(padded))
    paint(colours, ROW, game)
    for i in range(CELLS // LANES):
        store(surroundings + LANES * i, either(
            either(seen(colours + LANES * i + 1, RIGHT), seen(colours + LANES * i - 1, LEFT)),
            either(seen(colours + LANES * i - ROW, UP), seen(colours + LANES * i + ROW, DOWN)),
        ))
    memset(surroundings, BLUE_HALF, ROW)    # for the spare pieces


cdef inline Vector seen(const uint8_t* colours, int way) noexcept nogil:
    return both(pick(HALF_OF_COLOUR, loaded(colours)), every(way << 4 | way))


cdef void start_game(Games* games, size_t lane, size_t count, const uint8_t* game) noexcept nogil:
    cdef const uint8_t* start = first_piece(game)
    cdef size_t piece, own = piece_count(game)
    survey_board(games.surroundings[lane], game)
    lanes_of(&games.deepest)[lane] = 0
    for piece in range(own):
        put_piece(&games.pieces[piece], lane, ROW * start[0] + start[1], RIGHT << (start[2] - 1))
        start += 3
    for piece in range(own, count):
        put_piece(&games.pieces[piece], lane, piece, RIGHT)


cdef inline void put_piece(Piece* piece, size_t lane, uint8_t cell, uint8_t way) noexcept nogil:
    lanes_of(&piece.cell)[lane] = cell
    lanes_of(&piece.depth)[lane] = 0
    lanes_of(&piece.way)[lane] = way


cdef void copy_to_table(const Games* games, size_t lane, Table table) noexcept nogil:
    """Put the lane's pieces on a table that is set up for its game. The game has not ended."""
    cdef const Piece* piece
    cdef uint64_t number
    cdef int cell, depth
    lift_pieces(table)
    for number in range(1, <uint64_t>table.count + 1):
        piece = &games.pieces[number - 1]
        cell, depth = lanes_of(&piece.cell)[lane], lanes_of(&piece.depth)[lane]
        cell = table.width * (cell // ROW) + cell % ROW
        table.board.poses[number] = WAYS * cell + lowest_bit(lanes_of(&piece.way)[lane])
        table.board.stacks[cell] |= number << PIECE_BITS * depth


cdef void read_positions(const Games* games, size_t count, int16_t* out) noexcept nogil:
    """The packed position of every lane, end to end."""
    cdef const Piece* piece
    cdef int16_t* fields
    cdef Vector level
    cdef size_t i, lane
    for i in range(count):
        piece = &games.pieces[i]
        level = level_of(games, i, count)
        for lane in range(LANES):
            fields = out + FIELDS * (count * lane + i)
            fields[0] = lanes_of(&piece.cell)[lane] // ROW
            fields[1] = lanes_of(&piece.cell)[lane] % ROW
            fields[2] = lowest_bit(lanes_of(&piece.way)[lane] | DOWN) + 1   # idle lanes have 0
            fields[3] = lanes_of(&level)[lane]
