# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: auto_pickle=False, freethreading_compatible=True
"""The functions of bulk_c.pyx, with small games played side by side in SIMD lanes.

A *lane* is one byte of a vector, and holds one game. A *team* is as many games as a vector has
lanes. The games are played in *rounds* of a few turns, and after each round the lanes whose games
are done get the next games. bulk_py.py is the twin of this module.

On x86-64 this module is built for AVX2, so only a CPU that has AVX2 may import it, and no other
module may cimport it.
"""

from cpython.bytes cimport PyBytes_AS_STRING
from libc.stdint cimport int16_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from hexstack._common.game_limits cimport FULL_HEIGHT
from hexstack._common.machine cimport allocated, lowest_bit
from hexstack._common.vector cimport (
    LANES, Vector, above, bits_of, both, differing, either, equal, every, greater, if_negative,
    lesser, loaded, look_up, mean, minus, pick, plus, signed_by, store, without,
)

from .bulk_c cimport answer_the_rest, room_for_positions
from .cycles_c cimport Prover
from .move_c cimport PIECE_BITS, WAYS, Table, lift_pieces
from .outcome_c cimport NONE, Decider, Outcome, common_multiple
from .position cimport FIELDS
from .record cimport (
    BLUE, CELLS, NO_LIMIT, RED, ROW, SMALL_PIECES, Extent, extent_of, first_piece, is_small,
    next_game, paint, piece_count,
)

from . import bulk_c

include "lanes_move.pxi"
include "lanes_cycles.pxi"
include "lanes_history.pxi"

cdef enum:
    TEAMS = 2           # the CPU does one team's look-ups while it moves the other; must be 1 to 8
    ROUND = 2 * CHECKS  # turns; most periods are even, so every second turn checks who is home
    MOVE_COST = 8       # a move in all lanes takes about as long as so many moves of one game
    FEWEST_GAMES = 32   # with fewer, the longest game keeps too many idle lanes running
    STRAGGLERS = 16     # this few games are faster finished one at a time; must be 0 or more
    LAST_ROUND = 185    # the Prover finishes a longer game; for `least_period`, must be 1 to 185
    MOST_STRAIGHT_TURNS = 2000  # a later position is found sooner by a proof, one game at a time

cdef struct Queue:          # the games that are still to be started, and where their answers go
    const uint8_t* game
    const uint8_t* end
    int64_t* answer

cdef struct Team:
    Games games
    Watch watch
    History history         # only outcomes need one; otherwise its `entries` are NULL
    Vector rounds           # how many each game has played
    Vector last_snapshot    # the rounds that each game had played at its last snapshot
    Vector next_snapshot    # the round in which each game's next snapshot is due
    Vector survived         # the turns of this round that each game has played without ending
    uint32_t idle           # bit i is lane i
    Queue sources[LANES]    # the queue as each lane's game left it: that game, and its answer


cdef inline void play_turn(
    Team* teams, size_t count, bint bottom_only, bint watched
) noexcept nogil:
    """Play one turn in every lane.

    Games that are played for their answers are `watched`: their boxes grow, and they play on after
    their end, which is quicker. Games that are played for their positions stop at their end.
    """
    cdef Vector held, landing
    cdef Games* games
    cdef size_t piece, team
    for piece in range(count):
        for team in range(TEAMS):
            look_around(&teams[team].games, piece)
        for team in range(TEAMS):
            games = &teams[team].games
            held = every(0) if watched else has_ended(games)
            if bottom_only:
                held = either(held, above(level_of(games, piece, count), every(0)))
            landing = move(games, piece, count, held)
            if watched:
                widen(&teams[team].watch.boxes[piece], landing)


cdef inline void start_round(Team* team, size_t count) noexcept nogil:
    """Take the snapshots that are due. The next is due when the game is about 1.5 times as old."""
    cdef Vector due = equal(team.rounds, team.next_snapshot)
    take_snapshots(&team.watch, &team.games, count, due)
    put_where(due, &team.last_snapshot, team.rounds)
    # `mean` rounds up, so the snapshots come in rounds 0, 1, 3, 6, 10, ...
    put_where(due, &team.next_snapshot, plus(team.rounds, mean(team.rounds, every(2))))
    team.rounds, team.survived = plus(team.rounds, every(1)), every(0)
    if team.history.entries:    # some lanes have new games, whose turn 0 this is
        record(&team.history, &team.games, count, advance=0)


cdef void play_round(Team* teams, size_t count, bint bottom_only) noexcept nogil:
    cdef Team* team
    cdef int turn, i
    for i in range(TEAMS):
        start_round(&teams[i], count)
    for turn in range(ROUND):
        if bottom_only:
            play_turn(teams, count, True, watched=True)
        else:
            play_turn(teams, count, False, watched=True)
        for i in range(TEAMS):
            team = &teams[i]
            team.survived = plus(team.survived, without(every(1), has_ended(&team.games)))
            if turn % 2:
                note_pieces_not_home(&team.watch, &team.games, count, turn // 2)
            if team.history.entries:
                record(&team.history, &team.games, count, advance=1)


cdef inline int rounds_within(int64_t limit) noexcept nogil:
    """The most rounds that a game stays in its lane."""
    return min(limit + ROUND - 1, ROUND * LAST_ROUND) // ROUND


cdef inline int ring_length(int64_t limit) noexcept nogil:
    """A place for turn 0, and one for each turn that a game can play in its lane.

    So a game has left its lane before the ring comes round to overwrite its turn 0.
    """
    return ROUND * rounds_within(limit) + 1


cdef int settle(
    Team* team, size_t count, int64_t limit, Prover prover, Decider decider
) except -1 nogil:
    """After a round, give their answers to the games that are done. Returns how many they are."""
    share_doubts(&team.watch, count)
    if decider is not None:
        note_homecomings(&team.history, &team.watch, count, team.rounds)
    cdef Vector repeats = every_group_was_home(&team.watch, count)
    cdef int last_round = rounds_within(limit), lane, freed = 0
    cdef uint32_t done = bits_of(
        either(either(has_ended(&team.games), repeats), equal(team.rounds, every(last_round)))
    ) & ~team.idle
    cdef int64_t played, survived
    team.idle |= done
    while done:
        lane, done = lowest_bit(done), done & (done - 1)
        played = ROUND * lanes_of(&team.rounds)[lane]
        survived = played - ROUND + lanes_of(&team.survived)[lane]
        if survived < played:   # it has ended, though perhaps after the limit
            team.sources[lane].answer[0] = survived + 1 if survived < limit else -1
        elif lanes_of(&repeats)[lane] or played >= limit:
            team.sources[lane].answer[0] = -1
            if decider is not None:
                decide_from_history(team, lane, lanes_of(&repeats)[lane], decider)
        else:
            finish_alone(team, lane, limit, prover, decider)
        freed += 1
    return freed


cdef void decide_from_history(Team* team, int lane, bint is_proved, Decider decider) noexcept nogil:
    """Record the cycle of a game that has not ended, if it has repeated by the limit."""
    cdef Queue source = team.sources[lane]
    cdef int played = ROUND * lanes_of(&team.rounds)[lane]
    cdef Past past = Past(&team.history, lane, piece_count(source.game), played)
    cdef Cycle cycle
    if is_proved:
        read_laps(past, lanes_of(&team.last_snapshot)[lane], &cycle)
    elif not find_repeat(past, &cycle):
        return
    cdef int64_t period = least_period(past, &cycle), start = start_of_cycle(past, &cycle)
    if start + period <= decider.limit:
        decider.found[source.answer - decider.answers] = Outcome(NONE, start, period)


cdef int refill(Team* team, size_t count, Queue* queue) noexcept nogil:
    """Give the next small games to the idle lanes. Returns how many were started."""
    cdef int lane, started = 0
    while team.idle and queue.game < queue.end:
        if is_small(queue.game):
            lane, team.idle = lowest_bit(team.idle), team.idle & (team.idle - 1)
            start_game(&team.games, lane, count, queue.game)
            lanes_of(&team.rounds)[lane] = lanes_of(&team.next_snapshot)[lane] = 0
            team.sources[lane] = queue[0]
            started += 1
        queue.game, queue.answer = next_game(queue.game), queue.answer + 1
    return started


cdef int finish_alone(
    Team* team, int lane, int64_t limit, Prover prover, Decider decider
) except -1 nogil:
    """Take a game out of its lane, and go on with it on the Prover's table."""
    cdef Queue source = team.sources[lane]
    prover.table.set_up(source.game)
    copy_to_table(&team.games, lane, prover.table)
    prover.table.turn = ROUND * lanes_of(&team.rounds)[lane]
    if decider is None:
        source.answer[0] = prover.answer(limit)
    else:
        decider.decide(source.game, index=source.answer - decider.answers)
    return 0


cdef int answer_small_games(
    Queue queue, size_t count, int64_t limit, Prover prover, Decider decider, Entry* entries
) except -1 nogil:
    """Large games are skipped. For outcomes, give a `decider`, and room for the histories."""
    cdef Team[TEAMS] teams
    cdef int busy = 0, i, lane
    memset(teams, 0, sizeof(teams))
    for i in range(TEAMS):
        if decider is not None:
            teams[i].history.length = ring_length(limit)
            teams[i].history.entries = entries + i * count * ring_length(limit)
        teams[i].idle = bits_of(every(0xFF))
        busy += refill(&teams[i], count, &queue)
    while busy > STRAGGLERS:
        play_round(teams, count, prover.table.bottom_only)
        for i in range(TEAMS):
            busy -= settle(&teams[i], count, limit, prover, decider)
            busy += refill(&teams[i], count, &queue)
        prover.count_moves(ROUND * count * MOVE_COST)
    for i in range(TEAMS):
        for lane in range(LANES):
            if not teams[i].idle >> lane & 1:
                finish_alone(&teams[i], lane, limit, prover, decider)
    return 0


cdef int64_t play_straight(
    const uint8_t* game, size_t games, const int64_t* turns, bint bottom_only, int16_t* out
) noexcept nogil:
    """The positions of up to TEAMS * LANES games of one N and K, with no cycle detection.

    Each game is stopped after its own `turns`. Returns the most of those.
    """
    cdef Team[TEAMS] teams
    cdef int16_t[TEAMS * LANES * SMALL_PIECES * FIELDS] positions
    cdef size_t count = piece_count(game), i
    cdef int64_t played = 0, next_stop = 0
    memset(teams, 0, sizeof(teams))
    for i in range(games):
        start_game(&teams[i // LANES].games, i % LANES, count, game)
        game = next_game(game)
    while next_stop != NO_LIMIT:
        while played < next_stop:
            play_turn(teams, count, bottom_only, watched=False)
            played += 1
        next_stop = NO_LIMIT
        for i in range(games):
            if turns[i] <= played:
                stop_game(&teams[i // LANES].games, i % LANES)
            else:
                next_stop = min(next_stop, turns[i])
    for i in range(TEAMS):
        read_positions(&teams[i].games, count, &positions[i * LANES * count * FIELDS])
    memcpy(out, positions, games * count * FIELDS * sizeof(int16_t))
    return played


def answers(bytes chunk not None, int64_t limit, bint bottom_only, poll):
    """The turn on which each game ends, or -1, as native 64-bit integers."""
    cdef Extent most = extent_of(chunk)
    if most.games < FEWEST_GAMES or not limit:
        return bulk_c.answers(chunk, limit, bottom_only, poll)
    cdef bytes result = bytes(most.games * sizeof(int64_t))
    cdef const uint8_t* first = chunk
    cdef Queue queue = Queue(first, first + len(chunk), <int64_t*>PyBytes_AS_STRING(result))
    cdef Prover prover = Prover(chunk, bottom_only, poll)
    with nogil:
        answer_small_games(queue, most.small_pieces, limit, prover, None, NULL)
        answer_the_rest(prover, first, most.games, limit, queue.answer)
    return result


def outcomes(bytes chunk not None, max_turns, bint bottom_only, poll):
    """The outcome of each game, as `Decider.records` gives them."""
    cdef Extent most = extent_of(chunk)
    cdef Decider decider = Decider(chunk, max_turns, bottom_only, poll)
    cdef const uint8_t* first = chunk
    cdef Queue queue = Queue(first, first + len(chunk), decider.answers)
    if most.games < FEWEST_GAMES or not decider.limit or not most.small_pieces:
        return decider.records()
    cdef size_t room = most.small_pieces * ring_length(decider.limit)
    cdef Entry* entries = <Entry*>allocated(TEAMS * room, sizeof(Entry))
    try:
        with nogil:
            answer_small_games(
                queue, most.small_pieces, decider.limit, decider.prover, decider, entries
            )
    finally:
        free(entries)
    return decider.records()


def positions(bytes chunk not None, bytes turns not None, bint bottom_only, poll):
    """Each game's packed position after its turn, or at its end. All have the same N and K.

    `turns` has a native 64-bit integer for each game.
    """
    cdef Extent most = extent_of(chunk)
    cdef bytes result = room_for_positions(most, turns)
    cdef const uint8_t* game = chunk
    cdef const int64_t* lasts = <const int64_t*>PyBytes_AS_STRING(turns)
    cdef Py_ssize_t length = next_game(game) - game, done = 0, more, i
    cdef int64_t latest = 0, played
    for i in range(most.games):
        latest = max(latest, lasts[i])
    if most.games < FEWEST_GAMES or latest > MOST_STRAIGHT_TURNS or not is_small(game):
        return bulk_c.positions(chunk, turns, bottom_only, poll)
    cdef int16_t* out = <int16_t*>PyBytes_AS_STRING(result)
    cdef Prover prover = Prover(chunk[:length], bottom_only, poll)  # only to count moves and poll
    with nogil:
        while done < most.games:
            more = min(most.games - done, TEAMS * LANES)
            played = play_straight(game + done * length, more, lasts + done, bottom_only,
                                   out + done * most.pieces * FIELDS)
            done += more
            prover.count_moves(played * most.pieces * MOVE_COST)
    return result
