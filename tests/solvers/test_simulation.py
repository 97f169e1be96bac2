import copy
import pickle
import random
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from xml.etree import ElementTree

import numpy as np
import pytest
from helpers import corridor_game, random_game, sparse_game, start_of, stored_game
from reference import stacks_after, stacks_moves, stacks_outcome
from strategies import games, given, settings, st

from hexstack import InputError, stacks

pytestmark = pytest.mark.usefixtures("backend")
WHITE = stacks.Game([[0] * 4] * 4, [(1, column, 4) for column in (1, 2, 3, 4)])


def state(simulation):
    return simulation.turn, simulation.ended, simulation.position


@given(games(), st.lists(st.integers(0, 20), max_size=3), st.booleans())
@settings(max_examples=60)
def test_any_steps_lead_where_the_reference_goes(game, steps, bottom_only):
    simulation = stacks.Simulation(game, bottom_only)
    assert all(simulation.advance(turns) is simulation.ended for turns in steps)
    assert state(simulation) == stacks_after(game.board, start_of(game), sum(steps), bottom_only)


@pytest.mark.parametrize("bottom_only", [False, True])
@pytest.mark.parametrize(("size", "count"), [(200, 300), (17, 40), (5, 9), (1, 1)])
def test_going_on_from_a_position_with_stacks(size, count, bottom_only):
    rng = random.Random(size)
    game = random_game(rng, size, count, 0.2)
    places = [(*game.pieces[i - i % 3][:2], rng.randint(1, 4), i % 3) for i in range(count)]
    rng.shuffle(places)
    simulation = stacks.Simulation(game, bottom_only, position=np.array(places))
    assert state(simulation) == (0, False, tuple(places))
    simulation.advance(3)
    assert state(simulation) == stacks_after(game.board, places, 3, bottom_only)
    moves = stacks.trace(game, 3, bottom_only, position=places)
    expected = islice(stacks_moves(game.board, places, bottom_only), 3 * count)
    assert [move.position for move in moves] == list(expected)


def test_a_stack_of_six_ends_it_and_nothing_changes_after_that():
    game = stacks.Game([[0, 1, 0]] * 3, [(r, c, 1) for r in (1, 2) for c in (1, 2, 3)])
    places = [(1, 1 + i // 3, 1, i % 3) for i in range(6)]
    simulation = stacks.Simulation(game, position=places)
    for turns in (1, 0, 5, 10**30):
        assert simulation.advance(turns)
        assert (simulation.turn, [p.level for p in simulation.position]) == (1, [5, 4, 3, 0, 1, 2])


@pytest.mark.parametrize("bottom_only", [False, True])
def test_a_far_turn_is_found_through_the_cycle(bottom_only):
    rng, repeating = random.Random(8), 0
    for _ in range(40):
        game = random_game(rng, rng.randint(4, 16), 5, 0.3)
        status, turn, start, period = stacks_outcome(game.board, game.pieces, 300, bottom_only)
        if status != "undecided":
            far, simulation = 10 ** rng.choice([5, 12, 25]), stacks.Simulation(game, bottom_only)
            simulation.advance(2), simulation.advance(far - 2)
            same = turn or start + (far - start) % period
            position = stacks_after(game.board, start_of(game), same, bottom_only)[2]
            assert state(simulation) == (turn or far, bool(turn), position)
            repeating += not turn
    assert repeating > 10


def test_periods_that_multiply_are_skipped_too():
    simulation = stacks.Simulation(sparse_game())
    assert not simulation.advance(10**12)
    simulation.advance()
    assert simulation.position[0].column == 102 - abs(101 - (10**12 + 1) % 202)
    assert simulation.turn == 10**12 + 1


@pytest.mark.parametrize("turns", [0, 500, 5000])
@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_a_copy_goes_on_by_itself(clone, turns):
    simulation = stacks.Simulation(stored_game("ends-999-0"))
    simulation.advance(turns)
    before, branch = state(simulation), clone(simulation)
    assert (state(branch), type(branch)) == (before, stacks.Simulation)
    assert (branch.advance(2000), branch.turn, state(simulation)) == (True, 999, before)
    bottom = clone(stacks.Simulation(stored_game("ends-999-0"), bottom_only=True))
    assert (bottom.advance(999), bottom.turn) == (True, 55)


def test_a_stored_pickle_opens_and_names_nothing_private():
    stored = (
        b"chexstack.stacks\nSimulation\n(chexstack.stacks\nGame\n(((I0\nI0\nt(I0\nI0\ntt"
        b"((I1\nI1\nI1\ntttRI00\ntR(((I2\nI2\nI3\nI0\ntlI7\nI00\ntb."
    )
    simulation = pickle.loads(stored)
    assert state(simulation) == (7, False, ((2, 2, 3, 0),))
    assert b"._" not in pickle.dumps(simulation)


def test_threads_lose_no_turn():
    game = corridor_game([4, 6, 9])
    shared, alone = stacks.Simulation(game), stacks.Simulation(game)
    steps = [1, 10**9 + 1, 3, 70_000] * 40

    def work(turns):
        return shared.advance(turns), len(shared.position), copy.copy(shared).ended

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(work, steps)) == {(False, 3, False)}
    alone.advance(sum(steps))
    assert state(shared) == state(alone)


def test_jupyter_draws_it():
    simulation = stacks.Simulation(WHITE)
    simulation.advance(2)
    assert "After turn 2" in "".join(ElementTree.fromstring(simulation._repr_svg_()).itertext())
    assert repr(simulation) == "<Simulation, after turn 2>"


@pytest.mark.parametrize(
    ("levels", "message"),
    [
        ([0, 2, 0, 0], "piece 2: found level 2 of row 1, column 1, expected a piece below it"),
        ([0, 1, 2, 3], "piece 4: found level 3 .* four on a cell"),
        ([0, 0, 0, 0], "piece 2: .* where piece 1 stands"),
        ([0, -1, 0, 0], "level of piece 2: found -1"),
        ([0, 1.0, 0, 0], "level of piece 2: found 1.0"),
        ([0, 1, 0], "found 3 pieces, expected 4; piece 4 is missing"),
        ([0, 1, 0, 0, 0], "the game has no piece 5"),
    ],
)
def test_illegal_positions(levels, message):
    position = [(1, 1 if i < 2 or level else i, 1, level) for i, level in enumerate(levels)]
    for call in (stacks.Simulation, stacks.trace):
        with pytest.raises(InputError, match=message):
            call(WHITE, position=position)


def test_other_refusals():
    for position, message in [
        (WHITE.pieces, "piece 1: found 3 numbers, expected 4"),
        ([(5, 1, 1, 0)] * 4, "row of piece 1: found 5"),
        (7, "position: found 7"),
    ]:
        with pytest.raises(InputError, match=message):
            stacks.Simulation(WHITE, position=position)
    for turns in (-1, 1.0, "1", None):
        with pytest.raises(InputError, match="turns: found"):
            stacks.Simulation(WHITE).advance(turns)
    with pytest.raises(InputError, match="expected a Game"):
        stacks.Simulation([WHITE])
    for use in (lambda x: x.advance(), lambda x: x.advance(0), lambda x: x.advance(10**9), repr):
        with pytest.raises(AttributeError):
            use(stacks.Simulation.__new__(stacks.Simulation))


CLONES = [
    copy.copy,
    copy.deepcopy,
    *(lambda x, p=p: pickle.loads(pickle.dumps(x, p)) for p in (0, 5)),
]


@pytest.mark.parametrize("clone", CLONES)
def test_the_copy_of_an_ended_game_stays_ended(clone):
    simulation = stacks.Simulation(stored_game("exactly-four"))
    simulation.advance(1000)
    branch = clone(simulation)
    assert branch.ended
    assert (branch.advance(5), state(branch)) == (True, state(simulation))


class Node(stacks.Simulation):
    """As a search would write it, and with a `game` of its own."""

    __slots__ = ("__dict__", "__secret", "unset")

    def __init__(self, path, game):
        super().__init__(game, True)
        self.path, self.game, self.__secret, self.itself = path, "mine", 7, self


@pytest.mark.parametrize("clone", CLONES)
def test_a_subclass_keeps_its_attributes(clone):
    node = Node([1], stored_game("ends-999-0"))
    node.advance(3)
    branch = clone(node)
    assert (type(branch), state(branch)) == (Node, state(node))
    assert (branch.path, branch.game, branch._Node__secret) == ([1], "mine", 7)
    assert (branch.path is node.path) == (branch.itself is node) == (clone is copy.copy)
    assert (branch.advance(999), branch.turn) == (True, 55)


APART, FULL = start_of(WHITE), [(1, 1, 1, level) for level in range(4)]


@pytest.mark.parametrize(
    "damaged",
    [
        (APART, -1, False),
        (APART, 1.5, False),
        (APART, 3, True),
        (APART, 3, "no"),
        (APART, 3),
        (APART[1:], 3, False),
        (None, 3, False),
        (FULL, 3, False),
        (FULL, 0, True),
        ([*FULL[:3], (1, 1, 1, 10**6)], 3, True),
        (APART, 3, False, "game", False, {}),
        None,
    ],
)
def test_a_damaged_state_is_refused(damaged):
    with pytest.raises(InputError):
        stacks.Simulation(WHITE).__setstate__(damaged)


def test_its_game_and_its_stacks():
    position = [(2, 2, 1, 1), (1, 3, 1, 0), (2, 2, 1, 2), (2, 2, 1, 0)]
    simulation = stacks.Simulation(WHITE, position=position)
    assert (simulation.game, simulation.stacks) == (WHITE, {(1, 3): (2,), (2, 2): (4, 1, 3)})
    with pytest.raises(AttributeError):
        simulation.game = WHITE


@given(
    st.lists(
        st.tuples(*[st.integers(0, 2)] * 2, st.integers(0, 5), st.integers(0, 3)),
        min_size=2,
        max_size=2,
    )
)
@settings(max_examples=300)
def test_a_list_is_taken_or_refused_as_an_iterator_is(position):
    """A plain list takes the compiled way."""

    def result(position):
        try:
            return stacks.Simulation(
                stacks.Game([[0, 0]] * 2, [(1, 1, 1), (1, 2, 1)]), position=position
            ).position
        except InputError as error:
            return str(error)

    assert result(position) == result(iter(position))
