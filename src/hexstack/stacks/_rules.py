"""The rules written out move by move, for traces, pictures and the judge's known mistakes."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple, SupportsIndex

from hexstack._common.pickling import by_public_name

from ._game import Game, packed_form
from ._position import Cell, Piece, stacks_of
from ._record import BLUE, FULL_HEIGHT, RED
from ._solve import STATEMENT_TURNS, turn_limit

Rule = Literal["white", "red", "turned", "blocked", "not at the bottom"]

STEP = {1: (0, 1), 2: (0, -1), 3: (-1, 0), 4: (1, 0)}
OPPOSITE = {1: 2, 2: 1, 3: 4, 4: 3}


class Move(NamedTuple):
    """One piece's move. `load` is the piece and all above it, bottom first, before the move.

    `reversed` says that the load landed on red, `ends` that the game ended with this move, and
    `position[i]` is piece i + 1 after it.

    >>> move = next(trace(Game([[0, 1], [0, 0]], [(1, 1, 2)])))
    >>> move.rule, move.target, move.reversed
    ('turned', (1, 2), True)
    """

    turn: int
    piece: int
    load: tuple[int, ...]
    source: Cell
    target: Cell
    rule: Rule
    reversed: bool
    ends: bool
    position: tuple[Piece, ...]

    def __reduce__(self) -> tuple[Any, ...]:
        return by_public_name(self, *self)


class Plan(NamedTuple):
    """A move that is decided and not yet made."""

    piece: int
    load: tuple[int, ...]
    source: Cell
    target: Cell
    direction: int
    rule: Rule
    reversed: bool


def beside(cell: Cell, direction: int) -> Cell:
    return cell[0] + STEP[direction][0], cell[1] + STEP[direction][1]


class Play:
    """A game in progress. A known mistake is a subclass that overrides one step."""

    def __init__(self, game: Game, bottom_only: bool) -> None:
        self.board, self.bottom_only = game.board, bottom_only
        self.colours = {
            (row, column): colour
            for row, colours in enumerate(self.board, 1)
            for column, colour in enumerate(colours, 1)
        }
        self.cells = {i: (row, column) for i, (row, column, _) in enumerate(game.pieces, 1)}
        self.directions = {i: direction for i, (_, _, direction) in enumerate(game.pieces, 1)}
        self.stacks: dict[Cell, tuple[int, ...]] = {cell: (i,) for i, cell in self.cells.items()}

    def colour(self, cell: Cell) -> int:
        return self.colours.get(cell, BLUE)

    def turned_round(self, direction: int) -> int:
        return OPPOSITE[direction]

    def plan(self, piece: int) -> Plan:
        source, direction = self.cells[piece], self.directions[piece]
        stack = self.stacks[source]
        load = stack[stack.index(piece) :]
        if self.bottom_only and stack[0] != piece:
            return Plan(piece, load, source, source, direction, "not at the bottom", False)
        turned = self.colour(beside(source, direction)) == BLUE
        if turned:
            direction = self.turned_round(direction)
        target = beside(source, direction)
        if self.colour(target) == BLUE:
            return Plan(piece, load, source, source, direction, "blocked", False)
        red = self.colour(target) == RED
        rule: Rule = "turned" if turned else "red" if red else "white"
        return Plan(piece, load, source, target, direction, rule, red)

    def make(self, plan: Plan) -> None:
        self.directions[plan.piece] = plan.direction
        if plan.target != plan.source:
            self.stacks[plan.source] = tuple(
                piece for piece in self.stacks[plan.source] if piece not in plan.load
            )
            self.stacks[plan.target] = self.land(plan, self.stacks.get(plan.target, ()))
            for piece in plan.load:
                self.cells[piece] = plan.target

    def land(self, plan: Plan, there: tuple[int, ...]) -> tuple[int, ...]:
        return there + (plan.load[::-1] if plan.reversed else plan.load)

    def is_over(self, plan: Plan) -> bool:
        return self.is_full(self.stacks[plan.target])

    def is_full(self, stack: tuple[int, ...]) -> bool:
        return len(stack) >= FULL_HEIGHT

    def moves(self, limit: int, first: int = 1) -> Iterator[tuple[int, Plan, bool]]:
        """Make each move, and yield its turn, its plan and whether it ends the game."""
        for turn in range(first, limit + 1):
            for piece in self.directions:
                plan = self.plan(piece)
                self.make(plan)
                over = self.is_over(plan)
                yield turn, plan, over
                if over:
                    return

    def answer(self, limit: int = STATEMENT_TURNS) -> int:
        watch = RepeatWatch()
        for turn, plan, over in self.moves(limit):
            if over:
                return turn
            if plan.piece == len(self.cells) and watch.has_seen(self.position(), turn):
                break
        return -1

    def piece(self, piece: int) -> Piece:
        cell = self.cells[piece]
        return Piece(*cell, self.directions[piece], self.stacks[cell].index(piece))

    def position(self) -> tuple[Piece, ...]:
        return tuple(map(self.piece, self.cells))

    def take_up(self, position: tuple[Piece, ...]) -> None:
        self.stacks = stacks_of(position)
        for i, piece in enumerate(position, 1):
            self.cells[i], self.directions[i] = piece[:2], piece.direction


class RepeatWatch:
    """Brent's check, on the position after each turn."""

    def __init__(self) -> None:
        self._saved: tuple[Piece, ...] = ()

    def has_seen(self, position: tuple[Piece, ...], turn: int) -> bool:
        seen = position == self._saved
        if turn.bit_count() == 1:
            self._saved = position
        return seen


def trace(
    game: Game, max_turns: SupportsIndex | None = STATEMENT_TURNS, bottom_only: bool = False
) -> Iterator[Move]:
    """Each move in order, lazily, until the game ends or `max_turns` are played.

    Args:
        game: a Game.
        max_turns: the last turn played. With None, a game that never ends stops once its whole
            position is seen to repeat.
        bottom_only: as for `solve`.

    Raises:
        InputError: `game` is no Game, or `max_turns` is negative or no integer.

    >>> [move.target for move in trace(Game([[0, 0], [0, 0]], [(1, 1, 1)]), max_turns=3)]
    [(1, 2), (1, 1), (1, 2)]
    """
    packed_form(game)
    return moves_of(Play(game, bool(bottom_only)), 1, turn_limit(max_turns), max_turns is None)


def moves_of(play: Play, first: int, last: int, until_repeat: bool = False) -> Iterator[Move]:
    pieces = list(play.position())
    watch = RepeatWatch()
    for turn, plan, over in play.moves(last, first):
        for piece in plan.load:
            pieces[piece - 1] = play.piece(piece)
        position = tuple(pieces)
        yield Move(
            turn,
            plan.piece,
            plan.load,
            plan.source,
            plan.target,
            plan.rule,
            plan.reversed,
            over,
            position,
        )
        if until_repeat and plan.piece == len(pieces) and watch.has_seen(position, turn):
            return
