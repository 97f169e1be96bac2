"""One game of any size, and the proof that a game never ends.

A stack is one word of 16-bit piece numbers, from 1, with the top piece lowest. At rest it holds
at most three. A table of routes says where a piece goes from each cell, so a move meets no edge
and no colour.

The proof. Snapshots are taken at doubling turns, as in Brent's cycle check. Pieces that have
visited a common cell since the last one form a group, so no two groups have touched. A group that
is back where the snapshot had it does the same again, on the same cells, unless another comes
there. So once every group has been back, each at a turn of its own, all repeat for ever.
"""

from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cpython.object cimport PyObject
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from .grid cimport fits_grid
from .nibbles_c cimport play_small
from .record cimport (
    BLUE, HEADER, RED, UNKNOWN, Watch, count_games, first_piece, next_game, piece_count,
    watch_moves,
)

cdef enum:
    PIECE_BITS = 16
    PIECE_MASK = 0xFFFF
    # A route, from its lowest bit: whether it lands on red, the new direction, the new cell.
    LANDS_ON_RED = 1
    DIRECTION_SHIFT = 1
    CELL_SHIFT = 3
    FIRST_SNAPSHOT = 8
    TURNS_A_CHECK = 4   # where only the answer is wanted

cdef enum Result:
    ENDED
    REPEATS
    AT_LIMIT

cdef int64_t NO_LIMIT = (<int64_t>1) << 62

cdef struct Piece:
    uint32_t cell
    uint32_t direction

cdef struct Position:
    uint64_t* stacks    # by cell
    Piece* pieces       # by number

cdef struct Member:     # of a union-find forest, whose roots speak for their groups
    uint32_t parent
    int64_t last_away   # the last check at which one of the group was not at home
    int64_t period      # the turns that the group took to come home; 0 until it has

cdef struct Table:
    const uint8_t* game
    int count
    bint bottom_only
    Watch* watch
    uint32_t* routes    # by 4 * cell + direction
    Position now
    Position other      # the snapshot, or a second runner
    uint16_t* visitor   # by cell: one piece that has been there since the snapshot, or 0
    Member* members     # by number
    int64_t turn
    int64_t snapshot_turn


cdef inline uint32_t route(int cell, int step, int direction, int ahead, int behind) noexcept nogil:
    """In arithmetic, since a branch on a random colour is mispredicted."""
    cdef int turns = ahead == BLUE, moves = (turns & (behind == BLUE)) ^ 1
    cdef int target = cell + moves * (step - 2 * turns * step)
    cdef int lands_on_red = (ahead == RED) | (turns & (behind == RED))
    return target << CELL_SHIFT | (direction ^ turns) << DIRECTION_SHIFT | lands_on_red


cdef void lay_routes(uint32_t* routes, const uint8_t* game) noexcept nogil:
    cdef int size = game[0], row, column, cell, west, east, north, south
    cdef const uint8_t* board = game + HEADER
    for row in range(size):
        for column in range(size):
            cell = row * size + column
            west = board[cell - 1] if column else BLUE
            east = board[cell + 1] if column + 1 < size else BLUE
            north = board[cell - size] if row else BLUE
            south = board[cell + size] if row + 1 < size else BLUE
            routes[4 * cell] = route(cell, 1, 0, east, west)
            routes[4 * cell + 1] = route(cell, -1, 1, west, east)
            routes[4 * cell + 2] = route(cell, -size, 2, north, south)
            routes[4 * cell + 3] = route(cell, size, 3, south, north)


cdef int open_table(
    Table* table, const uint8_t* game, bint bottom_only, Watch* watch
) except -1 nogil:
    """Each array has an allocation of its own, so that a sanitizer sees any overrun."""
    cdef size_t cells = game[0] * game[0], slots = piece_count(game) + 1
    table.game, table.count = game, piece_count(game)
    table.bottom_only, table.watch = bottom_only, watch
    table.routes = <uint32_t*>calloc(4 * cells, sizeof(uint32_t))
    table.now.stacks = <uint64_t*>calloc(cells, sizeof(uint64_t))
    table.other.stacks = <uint64_t*>calloc(cells, sizeof(uint64_t))
    table.now.pieces = <Piece*>calloc(slots, sizeof(Piece))
    table.other.pieces = <Piece*>calloc(slots, sizeof(Piece))
    table.visitor = <uint16_t*>calloc(cells, sizeof(uint16_t))
    table.members = <Member*>calloc(slots, sizeof(Member))
    if not (table.routes and table.now.stacks and table.other.stacks and table.now.pieces
            and table.other.pieces and table.visitor and table.members):
        close_table(table)
        with gil:
            raise MemoryError
    lay_routes(table.routes, game)
    return 0


cdef void close_table(Table* table) noexcept nogil:
    free(table.routes)
    free(table.now.stacks)
    free(table.other.stacks)
    free(table.now.pieces)
    free(table.other.pieces)
    free(table.visitor)
    free(table.members)


cdef void set_up(Table* table) noexcept nogil:
    cdef int size = table.game[0], piece, cell
    cdef const uint8_t* start = first_piece(table.game)
    memset(table.now.stacks, 0, size * size * sizeof(uint64_t))
    for piece in range(1, table.count + 1):
        cell = (start[0] - 1) * size + start[1] - 1
        table.now.pieces[piece] = Piece(cell, start[2] - 1)
        table.now.stacks[cell] = piece
        start += 3
    table.turn = 0


cdef inline uint32_t root_of(Member* members, uint32_t piece) noexcept nogil:
    cdef uint32_t root = members[piece].parent
    while members[root].parent != root:
        members[piece].parent = root = members[root].parent
    return root


cdef void visit(Table* table, uint32_t piece, uint32_t cell) noexcept nogil:
    cdef uint32_t ours = root_of(table.members, piece), theirs
    if table.visitor[cell]:
        theirs = root_of(table.members, table.visitor[cell])
        if ours != theirs:
            table.members[max(ours, theirs)].parent = min(ours, theirs)
            table.members[min(ours, theirs)].period = 0     # they must come home together
    table.visitor[cell] = piece


cdef inline bint play_turn(Table* table, Position position, bint notes_visits) noexcept nogil:
    """Whether the game ends. A blocked load is lifted and put back, which needs no case."""
    cdef uint64_t* stacks = position.stacks
    cdef Piece* pieces = position.pieces
    cdef uint64_t piece, source, way, target, here, there, top, middle, load, upside_down
    cdef int load_bits
    for piece in range(1, <uint64_t>table.count + 1):
        source = pieces[piece].cell
        way = table.routes[4 * source + pieces[piece].direction]
        target = way >> CELL_SHIFT
        here = stacks[source]
        top = here & PIECE_MASK
        if top == piece:
            load, load_bits = piece, PIECE_BITS
            if table.bottom_only and here != load:
                continue
        else:
            middle = here >> PIECE_BITS & PIECE_MASK
            load_bits = PIECE_BITS * (3 - (middle == piece))
            load = here & (<uint64_t>1 << load_bits) - 1
            if table.bottom_only and here != load:
                continue
            upside_down = top << 2 * PIECE_BITS | middle << PIECE_BITS | here >> 2 * PIECE_BITS
            upside_down >>= 3 * PIECE_BITS - load_bits
            load ^= (load ^ upside_down) & (0 - (way & LANDS_ON_RED))
            pieces[top].cell = pieces[middle].cell = target
        stacks[source] = here >> load_bits
        there = stacks[target]
        if there >> (3 * PIECE_BITS - load_bits):   # no room for the load among three
            return True
        stacks[target] = there << load_bits | load
        pieces[piece] = Piece(target, way >> DIRECTION_SHIFT & 3)
        # The mover stands for its riders, who shared its last cell and so are in its group.
        if notes_visits and (
            table.members[table.visitor[target]].parent != table.members[piece].parent
        ):
            visit(table, piece, target)
    return False


cdef inline bint is_as_other(const Table* table, int piece) noexcept nogil:
    cdef Piece now = table.now.pieces[piece], other = table.other.pieces[piece]
    return (now.cell == other.cell and now.direction == other.direction
            and table.now.stacks[now.cell] == table.other.stacks[now.cell])


cdef inline void copy_to_other(Table* table, int piece) noexcept nogil:
    """Only occupied cells are copied: `is_as_other` reads no others."""
    cdef uint32_t cell = table.now.pieces[piece].cell
    table.other.pieces[piece] = table.now.pieces[piece]
    table.other.stacks[cell] = table.now.stacks[cell]


cdef void take_snapshot(Table* table) noexcept nogil:
    cdef int piece
    memset(table.visitor, 0, table.game[0] * table.game[0] * sizeof(uint16_t))
    for piece in range(1, table.count + 1):
        copy_to_other(table, piece)
        table.members[piece] = Member(piece, 0, 0)
        visit(table, piece, table.now.pieces[piece].cell)
    table.snapshot_turn = table.turn


cdef inline bint every_group_came_home(Table* table) noexcept nogil:
    """A root is its group's lowest piece, so going downwards meets it after all the others."""
    cdef bint every = True
    cdef Member* member
    cdef int piece
    for piece in range(table.count, 0, -1):
        member = table.members + piece
        if not is_as_other(table, piece):
            table.members[root_of(table.members, piece)].last_away = table.turn
        if member.parent == <uint32_t>piece and not member.period:
            if member.last_away == table.turn:
                every = False
            else:
                member.period = table.turn - table.snapshot_turn
    return every


cdef int run(Table* table, int64_t limit, int turns_a_check) except -1 nogil:
    """Play from the start to a Result. `turns_a_check` is a power of two."""
    set_up(table)
    take_snapshot(table)
    while table.turn < limit:
        table.turn += 1
        if play_turn(table, table.now, True):
            return ENDED
        if table.turn & (turns_a_check - 1) == 0:
            if every_group_came_home(table):
                return REPEATS
            if table.turn == max(2 * table.snapshot_turn, FIRST_SNAPSHOT):
                take_snapshot(table)
            watch_moves(table.watch, turns_a_check * table.count)
    return AT_LIMIT


cdef int64_t answer(
    const uint8_t* game, int64_t limit, bint bottom_only, Watch* watch
) except 0 nogil:
    cdef Table table
    cdef int64_t turn = play_small(game, limit, bottom_only) if fits_grid(game) else UNKNOWN
    if turn != UNKNOWN:
        watch_moves(watch, 1000)    # about a small game's worth
        return turn
    open_table(&table, game, bottom_only, watch)
    try:
        return table.turn if run(&table, limit, TURNS_A_CHECK) == ENDED else -1
    finally:
        close_table(&table)


def play(bytes game not None, int64_t limit, bint bottom_only):
    """The turn on which the game ends, or -1."""
    cdef const uint8_t* start = game
    cdef Watch watch = Watch(0, <PyObject*>None)
    cdef int64_t turn
    count_games(game)
    with nogil:
        turn = answer(start, limit, bottom_only, &watch)
    return turn


def play_chunk(bytes chunk not None, int64_t limit, bint bottom_only, poll, bytes known=None):
    """The answers, as native 64-bit integers. Only those UNKNOWN in `known` are played."""
    cdef Py_ssize_t length = count_games(chunk) * sizeof(int64_t), i
    if known is None:
        known = bytes(length)
    elif len(known) != length:
        raise ValueError("the known answers are for another chunk")
    cdef bytes result = PyBytes_FromStringAndSize(known, length)
    cdef int64_t* answers = <int64_t*>PyBytes_AS_STRING(result)
    cdef const uint8_t* game = chunk
    cdef Watch watch = Watch(0, <PyObject*>poll)
    with nogil:
        for i in range(length // <Py_ssize_t>sizeof(int64_t)):
            if answers[i] == UNKNOWN:
                answers[i] = answer(game, limit, bottom_only, &watch)
            game = next_game(game)
    return result


cdef int64_t turns_until_as_other(Table* table, int64_t most, bint both_move) except -1 nogil:
    """From the start: the first turn at which the two positions agree, or `most` at the latest."""
    cdef int piece
    set_up(table)
    while table.turn < most:
        for piece in range(1, table.count + 1):
            if not is_as_other(table, piece):
                break
        else:
            break
        play_turn(table, table.now, False)
        if both_move:
            play_turn(table, table.other, False)
        table.turn += 1
        watch_moves(table.watch, 2 * table.count)
    return table.turn


cdef inline int64_t period_of(Table* table, int piece) noexcept nogil:
    return table.members[root_of(table.members, piece)].period


cdef int64_t first_turn_of_cycle(Table* table) except -1 nogil:
    """After a proof. The cycle is carried back to turn 0, group by group, and run beside the game.

    The two meet on the first turn that is part of the cycle, which is the snapshot's at the latest.
    """
    cdef int64_t longest = 0, turn
    cdef int piece
    for piece in range(1, table.count + 1):
        longest = max(longest, period_of(table, piece))
    memset(table.other.stacks, 0, table.game[0] * table.game[0] * sizeof(uint64_t))
    cdef int64_t* due = <int64_t*>calloc(table.count + 1, sizeof(int64_t))
    if not due:
        with gil:
            raise MemoryError
    try:
        for piece in range(1, table.count + 1):     # the wait for a multiple of its period
            due[piece] = period_of(table, piece) - 1 - (table.turn - 1) % period_of(table, piece)
        for turn in range(longest):
            for piece in range(1, table.count + 1):
                if due[piece] == turn:
                    copy_to_other(table, piece)
            play_turn(table, table.now, False)
            watch_moves(table.watch, table.count)
    finally:
        free(due)
    return turns_until_as_other(table, table.snapshot_turn, True)


def decide(bytes game not None, int64_t limit, bint bottom_only, poll=None):
    """(last turn, 0, []), or (-1, first turn of the cycle, the groups' periods), or (-1, 0, []).

    A cycle that closes within the limit is always found, and a longer one may be.
    """
    cdef const uint8_t* packed = game
    cdef Watch watch = Watch(0, <PyObject*>poll)
    cdef Table table
    cdef int64_t start = 0
    cdef int result, piece
    count_games(game)
    open_table(&table, packed, bottom_only, &watch)
    try:
        with nogil:
            result = run(&table, limit, 1)
            if result == AT_LIMIT:
                # The proof lags behind the first repeat, so look for the last position among
                # the earlier ones. If it is there, the proof is sure to come.
                take_snapshot(&table)
                if turns_until_as_other(&table, limit, False) < limit:
                    result = run(&table, NO_LIMIT, 1)
            if result == REPEATS:
                start = first_turn_of_cycle(&table)
        if result != REPEATS:
            return table.turn if result == ENDED else -1, 0, []
        return -1, start, [period_of(&table, piece) for piece in range(1, table.count + 1)]
    finally:
        close_table(&table)
