"""Each rule of the game, seen in the moves; `solve` is tied to the moves by the properties."""

import copy
import pickle
from itertools import islice

import pytest
from helpers import corridor_game, sparse_game
from reference import stacks_turns
from strategies import games, given, st

from hexstack import spiral, stacks

pytestmark = pytest.mark.usefixtures("backend")
RIGHT, LEFT, UP, DOWN = 1, 2, 3, 4


def first_turn(row, pieces, bottom_only=False):
    """Play in one row of colours, with blue below it. Pieces are (column, direction)."""
    board = [row] + [[2] * len(row)] * (len(row) - 1)
    game = stacks.Game(board, [(1, column, direction) for column, direction in pieces])
    return list(stacks.trace(game, 1, bottom_only))


def stack_at(move, column):
    here = [(piece.level, i) for i, piece in enumerate(move.position, 1) if piece.column == column]
    return [i for _, i in sorted(here)]


def test_white_keeps_the_order_and_riders_keep_their_directions():
    move = first_turn([0, 0, 0, 0], [(3, LEFT), (2, RIGHT)])[1]
    assert move[:8] == (1, 2, (2, 1), (1, 2), (1, 3), "white", False, False)
    assert move.position == ((1, 3, LEFT, 1), (1, 3, RIGHT, 0))


def test_red_reverses_the_load_and_not_what_was_there():
    move = first_turn([0, 0, 1, 0], [(1, RIGHT), (2, RIGHT), (3, UP)])[1]
    assert (move.rule, stack_at(move, 3)) == ("red", [3, 1, 2])


@pytest.mark.parametrize("row", [[1, 0, 2], [1, 0]], ids=["blue", "edge"])
def test_only_the_mover_turns_and_red_still_counts(row):
    move = first_turn(row, [(1, RIGHT), (2, RIGHT)])[1]
    assert (move.rule, move.reversed, stack_at(move, 1)) == ("turned", True, [1, 2])
    assert [piece.direction for piece in move.position] == [RIGHT, LEFT]


def test_a_blocked_piece_stays_turned():
    (move,) = first_turn([0, 0], [(1, UP)])
    assert (move.rule, move.target, move.position) == ("blocked", (1, 1), ((1, 1, DOWN, 0),))


def test_a_piece_leaves_a_blue_start():
    (move,) = first_turn([2, 0], [(1, RIGHT)])
    assert (move.rule, move.target) == ("white", (1, 2))


def test_pieces_below_stay_and_bottom_only_holds_the_rest():
    game = stacks.Game([[0, 0, 0], [2, 2, 2], [2, 2, 2]], [(1, 1, RIGHT), (1, 2, UP)])
    free, held = (list(stacks.trace(game, 2, bottom_only))[2] for bottom_only in (False, True))
    assert (free.load, stack_at(free, 2), stack_at(free, 3)) == ((1,), [2], [1])
    assert (held.rule, stack_at(held, 2)) == ("not at the bottom", [2, 1])


def test_the_game_ends_in_the_middle_of_a_turn_and_at_more_than_four():
    moves = first_turn([0] * 6, [(1, RIGHT), (5, LEFT), (2, RIGHT), (3, RIGHT), (4, RIGHT)])
    assert [move.ends for move in moves] == [False, False, False, True]
    assert len(stack_at(moves[-1], 4)) == 5


@given(games(), st.integers(1, 60), st.booleans())
def test_trace_agrees_with_solve_and_the_reference(game, max_turns, bottom_only):
    moves = list(stacks.trace(game, max_turns, bottom_only))
    assert stacks.solve(game, max_turns, bottom_only) == (moves[-1].turn if moves[-1].ends else -1)
    turn_ends = [move for move in moves if move.piece == len(game.pieces) and not move.ends]
    expected = islice(stacks_turns(game.board, game.pieces, bottom_only), 1, None)
    for move, (places, piles) in zip(turn_ends, expected, strict=False):
        assert move.position == tuple(
            (r + 1, c + 1, d, piles[r, c].index(i)) for i, (r, c, d) in enumerate(places)
        )


def test_trace_is_lazy():
    assert next(stacks.trace(sparse_game(), max_turns=None)).target == (1, 2)


def test_without_a_limit_a_trace_stops_at_a_repeat():
    *earlier, last = stacks.trace(corridor_game([4, 6]), max_turns=None)
    assert last.position in [move.position for move in earlier if move.piece == 2]


@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy, pickle.dumps])
def test_a_trace_or_a_stream_cannot_be_copied(clone):
    """A copy would share its progress with the original."""
    for lazy in (stacks.trace(stacks.Game([[0]], [(1, 1, 1)])), spiral.stream(3)):
        with pytest.raises(TypeError, match="cannot copy or pickle a"):
            clone(lazy)
