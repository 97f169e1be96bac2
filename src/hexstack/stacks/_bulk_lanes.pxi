# The tuned path of _bulk_c.pyx: 64 small games side by side, one byte a game. With AVX2 it is
# about three times as fast as one game at a time.
#
# Every loop over LANES is free of branches, so the C compiler turns it into vector code, once for
# each instruction set. A condition is a mask there: `-(a == b)` is 255 or 0. After each round,
# finished lanes are given the next games.
#
# No lane keeps stacks. A piece has a cell and a depth, which is the number of pieces on top of it.
# A cell is 16 * row + column, with blue all round the board. Lanes with fewer pieces than the rest
# park the spare ones on row 0, where all four ways are blue.
#
# The proof is that of _cycles_c.pyx, with a box around the cells that a piece has visited in place
# of the cells. Boxes join a few groups needlessly, which only makes a proof come later.

from libc.stdint cimport int8_t, int16_t, int64_t, uint8_t, uintptr_t
from libc.string cimport memcpy, memset

from hexstack._common.machine cimport lowest_bit

from ._cycles_c cimport Prover
from ._position cimport FIELDS
from ._record cimport (
    BLUE, CELLS, RED, ROW, SMALL_PIECES, first_piece, is_small, next_game, paint, piece_count,
)


# The steps of a round must be inlined, to be compiled for the instruction set of their caller.
cdef extern from "machine.h":
    """
    struct hexstack_lanes;
    struct hexstack_lane_move;
    #define HEXSTACK_STEP(name, ...) static HEXSTACK_ALWAYS_INLINE void name(__VA_ARGS__)
    HEXSTACK_STEP(hexstack_look, struct hexstack_lanes *, Py_ssize_t);
    HEXSTACK_STEP(hexstack_hold, struct hexstack_lanes *, struct hexstack_lane_move *, Py_ssize_t);
    HEXSTACK_STEP(hexstack_plan, struct hexstack_lanes *, struct hexstack_lane_move *, Py_ssize_t);
    HEXSTACK_STEP(hexstack_move, struct hexstack_lanes *, struct hexstack_lane_move *);
    HEXSTACK_STEP(hexstack_snapshots, struct hexstack_lanes *);
    HEXSTACK_STEP(hexstack_check, struct hexstack_lanes *, uint8_t);
    HEXSTACK_STEP(hexstack_judge, struct hexstack_lanes *);
    HEXSTACK_STEP(hexstack_round, struct hexstack_lanes *);
    HEXSTACK_STEP(hexstack_straight, struct hexstack_lanes *, int);
    static HEXSTACK_AVX2 void hexstack_round_avx2(struct hexstack_lanes *);
    static HEXSTACK_AVX2 void hexstack_straight_avx2(struct hexstack_lanes *, int);
    """

cdef enum:
    LANES = 64
    ROUND = 12          # turns; every second one is a check, since nearly every period is even
    STRAGGLERS = 10     # this few games are faster started again, one at a time
    LAST_TURN = 4096    # a longer game is left to the exact proof
    MOST_STRAIGHT_TURNS = 2000  # a later position is found sooner by a proof, one game at a time
    FULL_DEPTH = 3
    COLUMN = 0x0F       # of a cell
    ROW_ONLY = 0xF0
    # A piece's doubts are eight bits, one for each chance that its group had to come home. The six
    # high bits stand for this round's checks, and are set where the piece was not at home. The two
    # low bits stand for all earlier rounds. Members share their doubts, so a bit that stays clear
    # is a moment at which the whole group was at home.
    EVERY_DOUBT = 0xFF
    NOT_HOME_BEFORE = 3

# A way is one bit, set in both halves of a byte. A cell's surroundings have the bits of its blue
# neighbours in the low half and of its red ones in the high half, so one AND looks ahead.
cdef enum:
    RIGHT = 0x11
    LEFT = 0x22
    UP = 0x44
    DOWN = 0x88
    BLUE_HALF = 0x0F
    RED_HALF = 0xF0

cdef struct Pieces:
    uint8_t cell[SMALL_PIECES][LANES]
    uint8_t depth[SMALL_PIECES][LANES]
    uint8_t way[SMALL_PIECES][LANES]

cdef struct Boxes:
    uint8_t top[SMALL_PIECES][LANES]
    uint8_t bottom[SMALL_PIECES][LANES]
    uint8_t left[SMALL_PIECES][LANES]
    uint8_t right[SMALL_PIECES][LANES]

cdef struct Move "hexstack_lane_move":
    uint8_t held[LANES]         # a mask: under the bottom rule, it may not move
    uint8_t source[LANES]
    uint8_t target[LANES]
    uint8_t load[LANES]         # how many pieces move; 0 if blocked or held
    uint8_t red[LANES]          # a mask
    uint8_t white_load[LANES]   # `load` on white, 0 on red
    uint8_t deepest[LANES]      # so far in this round; FULL_DEPTH or more once the game has ended

cdef struct Lanes "hexstack_lanes":
    Pieces now
    Pieces snapshot
    uint8_t near[LANES]         # the mover's surroundings
    uint8_t survived[LANES]     # whole turns of this round
    uint8_t repeats[LANES]      # a mask: every group has come home
    uint8_t wants_snapshot[LANES]   # a mask
    uint8_t doubts[SMALL_PIECES][LANES]
    Boxes visited               # since the snapshot
    uint8_t surroundings[LANES][CELLS]
    int64_t age[LANES]
    int64_t next_snapshot[LANES]
    int64_t* answer[LANES]      # NULL in an idle lane
    Py_ssize_t count
    bint bottom_only


cdef void look_around "hexstack_look"(Lanes* lanes, Py_ssize_t piece) noexcept nogil:
    """The one step that is no vector code: each lane has a board of its own."""
    # Volatile, or the compiler builds a vector byte by byte, which takes twice as long.
    cdef volatile uint8_t* near = lanes.near
    cdef Py_ssize_t block, lane
    for block in range(LANES // 16):    # short enough for the compiler to unroll
        for lane in range(16):
            near[16 * block + lane] = lanes.surroundings[16 * block + lane][
                lanes.now.cell[piece][16 * block + lane]]


cdef void hold_riders "hexstack_hold"(Lanes* lanes, Move* move, Py_ssize_t piece) noexcept nogil:
    cdef Py_ssize_t other, lane
    memset(move.held, 0, LANES)
    for other in range(lanes.count):
        for lane in range(LANES):
            move.held[lane] |= (
                -(lanes.now.cell[other][lane] == lanes.now.cell[piece][lane])
                & -(<int8_t>lanes.now.depth[other][lane] > <int8_t>lanes.now.depth[piece][lane])
            )


cdef void plan_move "hexstack_plan"(Lanes* lanes, Move* move, Py_ssize_t piece) noexcept nogil:
    cdef Boxes* visited = &lanes.visited
    cdef uint8_t way, turns, vertical, ahead, moves, step, target
    cdef Py_ssize_t lane
    for lane in range(LANES):
        way = lanes.now.way[piece][lane]
        turns = -(<uint8_t>(lanes.near[lane] & way & BLUE_HALF) != 0) & ~move.held[lane]
        vertical = -(<uint8_t>(way & (RIGHT | LEFT)) == 0)
        way ^= turns & ((RIGHT | LEFT) ^ vertical)  # the complement of that pair is UP | DOWN
        ahead = lanes.near[lane] & way
        moves = -(<uint8_t>(ahead & BLUE_HALF) == 0) & ~move.held[lane]
        step = (1 & -(way == RIGHT)) | -(way == LEFT) | (-ROW & -(way == UP)) | (
            ROW & -(way == DOWN))
        lanes.now.way[piece][lane] = way
        move.source[lane] = lanes.now.cell[piece][lane]
        move.target[lane] = target = lanes.now.cell[piece][lane] + (step & moves)
        move.load[lane] = (lanes.now.depth[piece][lane] + 1) & moves
        move.red[lane] = -(ahead != 0)
        move.white_load[lane] = move.load[lane] & -(ahead == 0)
        # The mover stands for its riders, who shared its last cell and so are in its group.
        visited.top[piece][lane] = min(visited.top[piece][lane], <uint8_t>(target & ROW_ONLY))
        visited.bottom[piece][lane] = max(visited.bottom[piece][lane], <uint8_t>(target & ROW_ONLY))
        visited.left[piece][lane] = min(visited.left[piece][lane], <uint8_t>(target & COLUMN))
        visited.right[piece][lane] = max(visited.right[piece][lane], <uint8_t>(target & COLUMN))


cdef void make_move "hexstack_move"(Lanes* lanes, Move* move) noexcept nogil:
    """Give every piece its new cell and depth, without asking which of them are in the load.

    Pieces at the target get deeper by the size of the load, and those at the source shallower.
    That is right for all but the load's own pieces, and only they come out below 0, at
    depth - load. On white, adding the load gives their depth back. On red their new depth is
    load - 1 - depth, which is the complement of what came out. As unsigned bytes, the right one of
    `shifted` and `landed` is always the lesser.
    """
    cdef uint8_t cell, shifted, landed, depth
    cdef Py_ssize_t other, lane
    for other in range(lanes.count):
        for lane in range(LANES):
            cell, shifted = lanes.now.cell[other][lane], lanes.now.depth[other][lane]
            shifted += move.load[lane] & -(cell == move.target[lane])
            shifted -= move.load[lane] & -(cell == move.source[lane])
            landed = (shifted ^ move.red[lane]) + move.white_load[lane]
            depth = move.target[lane]
            lanes.now.cell[other][lane] = depth if <int8_t>shifted < 0 else cell
            lanes.now.depth[other][lane] = depth = min(shifted, landed)
            move.deepest[lane] = max(move.deepest[lane], depth)


cdef inline void put_where(uint8_t mask, uint8_t* target, uint8_t value) noexcept nogil:
    target[0] ^= (target[0] ^ value) & mask


cdef void take_snapshots "hexstack_snapshots"(Lanes* lanes) noexcept nogil:
    cdef Py_ssize_t piece, lane
    cdef uint8_t due, cell
    for piece in range(lanes.count):
        for lane in range(LANES):
            due, cell = lanes.wants_snapshot[lane], lanes.now.cell[piece][lane]
            put_where(due, &lanes.snapshot.cell[piece][lane], cell)
            put_where(due, &lanes.snapshot.depth[piece][lane], lanes.now.depth[piece][lane])
            put_where(due, &lanes.snapshot.way[piece][lane], lanes.now.way[piece][lane])
            put_where(due, &lanes.visited.top[piece][lane], cell & ROW_ONLY)
            put_where(due, &lanes.visited.bottom[piece][lane], cell & ROW_ONLY)
            put_where(due, &lanes.visited.left[piece][lane], cell & COLUMN)
            put_where(due, &lanes.visited.right[piece][lane], cell & COLUMN)
            put_where(due, &lanes.doubts[piece][lane], NOT_HOME_BEFORE)


cdef void note_who_is_away "hexstack_check"(Lanes* lanes, uint8_t doubt) noexcept nogil:
    cdef Py_ssize_t piece, lane
    cdef uint8_t differs
    for piece in range(lanes.count):
        for lane in range(LANES):
            differs = (
                (lanes.now.cell[piece][lane] ^ lanes.snapshot.cell[piece][lane])
                | (lanes.now.depth[piece][lane] ^ lanes.snapshot.depth[piece][lane])
                | (lanes.now.way[piece][lane] ^ lanes.snapshot.way[piece][lane])
            )
            lanes.doubts[piece][lane] |= doubt & -(differs != 0)


cdef void judge_groups "hexstack_judge"(Lanes* lanes) noexcept nogil:
    """Doubts spread between pieces whose boxes touch, until each has those of its whole group.

    A group that came home in an earlier round has boxes that no longer grow. Whoever reaches it
    later has not come home, and brings that doubt along.
    """
    cdef Boxes* box = &lanes.visited
    cdef uint8_t[SMALL_PIECES][SMALL_PIECES][LANES] touch
    cdef uint8_t news = 1, unshared, settled
    cdef uint8_t[LANES] own, changed
    cdef Py_ssize_t a, b, lane
    for a in range(lanes.count):
        for b in range(a):
            for lane in range(LANES):
                touch[a][b][lane] = (
                    -(box.top[a][lane] <= box.bottom[b][lane])
                    & -(box.top[b][lane] <= box.bottom[a][lane])
                    & -(box.left[a][lane] <= box.right[b][lane])
                    & -(box.left[b][lane] <= box.right[a][lane])
                )
    while news:
        memset(changed, 0, LANES)
        for a in range(lanes.count):
            memcpy(own, lanes.doubts[a], LANES)
            for b in range(a):
                for lane in range(LANES):
                    unshared = touch[a][b][lane] & (own[lane] ^ lanes.doubts[b][lane])
                    own[lane] |= unshared
                    lanes.doubts[b][lane] |= unshared
                    changed[lane] |= unshared
            memcpy(lanes.doubts[a], own, LANES)
        news = 0
        for lane in range(LANES):
            news |= changed[lane]
    memset(lanes.repeats, 0xFF, LANES)
    for a in range(lanes.count):
        for lane in range(LANES):
            settled = -(lanes.doubts[a][lane] != EVERY_DOUBT)
            lanes.repeats[lane] &= settled
            lanes.doubts[a][lane] = NOT_HOME_BEFORE & ~settled


cdef void play_round "hexstack_round"(Lanes* lanes) noexcept nogil:
    cdef Py_ssize_t turn, piece, lane
    cdef Move move
    memset(&move, 0, sizeof(Move))
    memset(lanes.survived, 0, LANES)
    take_snapshots(lanes)
    for turn in range(1, ROUND + 1):
        for piece in range(lanes.count):
            look_around(lanes, piece)
            if lanes.bottom_only:
                hold_riders(lanes, &move, piece)
            plan_move(lanes, &move, piece)
            make_move(lanes, &move)
        for lane in range(LANES):
            lanes.survived[lane] += move.deepest[lane] < FULL_DEPTH
        if turn % 2 == 0:
            note_who_is_away(lanes, 2 << turn // 2)
    judge_groups(lanes)


cdef void play_straight "hexstack_straight"(Lanes* lanes, int turns) noexcept nogil:
    """With no proof. A game that ends is held as it then stands."""
    cdef Py_ssize_t piece, lane
    cdef Move move
    memset(&move, 0, sizeof(Move))
    for _ in range(turns):
        for piece in range(lanes.count):
            look_around(lanes, piece)
            if lanes.bottom_only:
                hold_riders(lanes, &move, piece)
            for lane in range(LANES):
                move.held[lane] |= -(<int8_t>move.deepest[lane] >= FULL_DEPTH)
            plan_move(lanes, &move, piece)
            make_move(lanes, &move)


cdef void straight_avx2 "hexstack_straight_avx2"(Lanes* lanes, int turns) noexcept nogil:
    play_straight(lanes, turns)


cdef void round_avx2 "hexstack_round_avx2"(Lanes* lanes) noexcept nogil:
    play_round(lanes)


cdef void survey_board(uint8_t* surroundings, const uint8_t* game) noexcept nogil:
    cdef uint8_t[CELLS] colours, halves
    cdef int cell
    memset(colours, BLUE, CELLS)
    paint(colours, ROW, game)
    for cell in range(CELLS):
        halves[cell] = (BLUE_HALF & -(colours[cell] == BLUE)) | (RED_HALF & -(colours[cell] == RED))
    memset(surroundings, BLUE_HALF, ROW)
    for cell in range(ROW, CELLS - ROW):
        surroundings[cell] = ((halves[cell + 1] & RIGHT) | (halves[cell - 1] & LEFT)
                              | (halves[cell - ROW] & UP) | (halves[cell + ROW] & DOWN))


cdef inline void set_age(Lanes* lanes, int lane, int64_t age) noexcept nogil:
    """The window after a snapshot is half as long as the game so far, and a round or so more."""
    cdef bint is_due = age == lanes.next_snapshot[lane]
    lanes.age[lane], lanes.wants_snapshot[lane] = age, -is_due
    lanes.next_snapshot[lane] += is_due * ROUND * ((age // ROUND + 3) // 2)


cdef void start_game(Lanes* lanes, int lane, const uint8_t* game) noexcept nogil:
    cdef const uint8_t* start = first_piece(game)
    cdef Py_ssize_t piece
    survey_board(lanes.surroundings[lane], game)
    for piece in range(lanes.count):
        lanes.now.depth[piece][lane] = 0
        if piece < piece_count(game):
            lanes.now.cell[piece][lane] = ROW * start[0] + start[1]
            lanes.now.way[piece][lane] = RIGHT << (start[2] - 1)
            start += 3
        else:
            lanes.now.cell[piece][lane] = piece
            lanes.now.way[piece][lane] = RIGHT
    lanes.next_snapshot[lane] = 0
    set_age(lanes, lane, 0)


cdef inline bint settle(Lanes* lanes, int lane, int64_t limit) noexcept nogil:
    """After a round: write the lane's answer if it has one, and say whether the lane is free."""
    cdef int64_t survived = lanes.age[lane] + lanes.survived[lane], age = lanes.age[lane] + ROUND
    if (survived < age) | lanes.repeats[lane] | (age >= min(limit, LAST_TURN)):
        if survived < min(age, limit):
            lanes.answer[lane][0] = survived + 1
        elif lanes.repeats[lane] or age >= limit:
            lanes.answer[lane][0] = -1
        lanes.answer[lane] = NULL
        return True
    set_age(lanes, lane, age)
    return False


cdef int answer_all(
    Lanes* lanes, bint avx2, const uint8_t* game, const uint8_t* end, int64_t* answer,
    int64_t limit, Prover prover,
) except -1 nogil:
    """Large games and stragglers are left without an answer."""
    cdef const uint8_t* scout = game
    cdef int lane, busy = 0
    while scout < end:
        if is_small(scout):
            lanes.count = max(lanes.count, piece_count(scout))
        scout = next_game(scout)
    while True:
        for lane in range(LANES):
            if lanes.answer[lane]:
                if not settle(lanes, lane, limit):
                    continue
                busy -= 1
            while game < end and not lanes.answer[lane]:
                if is_small(game):
                    start_game(lanes, lane, game)
                    lanes.answer[lane] = answer
                    busy += 1
                game = next_game(game)
                answer += 1
        if busy <= STRAGGLERS:
            return 0
        if avx2:
            round_avx2(lanes)
        else:
            play_round(lanes)
        prover.count_moves(ROUND * lanes.count * LANES // 8)


cdef void read_position(const Lanes* lanes, int lane, int16_t* out) noexcept nogil:
    cdef uint8_t[CELLS] deepest     # by cell, where there is a piece
    cdef Py_ssize_t piece
    cdef uint8_t cell
    for piece in range(lanes.count):
        deepest[lanes.now.cell[piece][lane]] = 0
    for piece in range(lanes.count):
        cell = lanes.now.cell[piece][lane]
        deepest[cell] = max(deepest[cell], lanes.now.depth[piece][lane])
    for piece in range(lanes.count):
        cell = lanes.now.cell[piece][lane]
        out[0], out[1] = cell // ROW, cell % ROW
        out[2] = lowest_bit(lanes.now.way[piece][lane]) + 1
        out[3] = deepest[cell] - lanes.now.depth[piece][lane]
        out += FIELDS


cdef int position_all(
    Lanes* lanes, bint avx2, const uint8_t* game, Py_ssize_t games, int16_t* out, int turns,
    Prover prover,
) except -1 nogil:
    """All the games are small, and have as many pieces."""
    cdef int lane, busy
    lanes.count = piece_count(game)
    while games:
        busy = min(games, LANES)
        for lane in range(busy):
            start_game(lanes, lane, game)
            game = next_game(game)
        if avx2:
            straight_avx2(lanes, turns)
        else:
            play_straight(lanes, turns)
        for lane in range(busy):
            read_position(lanes, lane, out)
            out += lanes.count * FIELDS
        games -= busy
        prover.count_moves(turns * lanes.count * LANES // 8)
    return 0


cdef bytearray lanes_memory():
    return bytearray(sizeof(Lanes) + LANES)


cdef Lanes* lanes_in(bytearray memory, bint bottom_only):
    """Aligned, so that no vector straddles two cache lines."""
    cdef Lanes* lanes = <Lanes*>((<uintptr_t><char*>memory + LANES) & ~<uintptr_t>(LANES - 1))
    lanes.bottom_only = bottom_only
    return lanes
