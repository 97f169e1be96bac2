"""The mistakes that people make with the game."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from hexstack._command.judge.findings import Marks, Mistake
from hexstack._common.game_limits import STATEMENT_TURNS
from hexstack.stacks import Game, solve

from .rules import Play
from .wrong_rules import WRONG_RULES


class Model(NamedTuple):
    """A wrong solution. With the default of every field, it would be a right solution."""

    name: str  # of its mistake
    rules: type[Play] = Play
    misreadings: tuple[Callable[[Game], Game], ...] = ()  # each changes the input
    limit: int = STATEMENT_TURNS  # the last turn that is played
    other_rule: bool = False  # it solves the other one of BOJ 17837 and 17780
    offset: int = 0  # added to the turn that is printed
    for_no_end: int = -1  # printed for a game that does not end

    def _misread(self, game: Game) -> Game:
        for misreading in self.misreadings:
            game = misreading(game)
        return game

    def prints(self, answer: int, game: Game, bottom_only: bool) -> bool:
        game, bottom_only = self._misread(game), bottom_only != self.other_rule
        # Playing past the turn of `answer` could not give that answer.
        last = self.limit if answer == self.for_no_end else answer - self.offset
        last = max(0, min(last, self.limit))
        if self.rules is Play:
            turn = solve(game, last, bottom_only)
        else:
            turn = self.rules(game, bottom_only).answer(last)
        return answer == (turn + self.offset if turn > 0 else self.for_no_end)

    def first_wrong_move(self, game: Game, bottom_only: bool) -> tuple[int, int] | None:
        """The move's turn and piece."""
        right = Play(game, bottom_only)
        wrong = self.rules(self._misread(game), bottom_only != self.other_rule)
        for turn, piece in product(range(1, STATEMENT_TURNS + 1), right.cells):
            effects = right.effects_of_move(piece)
            if effects != wrong.effects_of_move(piece):
                return turn, piece
            is_over = effects[0]
            if is_over:
                break
        return None

    def mistake(self, bottom_only: bool) -> Mistake[Game]:
        prints = cache(self.prints)  # a long game is slow to play, and is compared twice

        def gives(game: Game, printed: Sequence[int]) -> bool:
            return len(printed) == 1 and prints(printed[0], game, bottom_only)

        def marks(game: Game) -> Marks:
            move = self.first_wrong_move(game, bottom_only)
            return {move: "the mistake first shows here"} if move else {}

        return Mistake(self.name, gives, marks)


def _board_transposed(game: Game) -> Game:
    return Game(list(zip(*game.board, strict=True)), game.pieces)


def _pieces_transposed(game: Game) -> Game:
    return Game(game.board, [(column, row, way) for row, column, way in game.pieces])


def _up_for_down(game: Game) -> Game:
    return Game(game.board, [(*cell, {3: 4, 4: 3}.get(way, way)) for *cell, way in game.pieces])


def all_models(bottom_only: bool) -> list[Model]:
    if bottom_only:
        other_rule = "let every piece move, as in BOJ 17837"
    else:
        other_rule = "moved only the bottom piece of a stack, as in BOJ 17780"
    transposed = _board_transposed, _pieces_transposed
    last = STATEMENT_TURNS
    return [
        *(Model(name, rules) for name, ways in WRONG_RULES.items() for rules in ways),
        Model(f"played turn {last + 1}", limit=last + 1),
        Model(f"stopped before turn {last}", limit=last - 1),
        *(Model("counted turns from 0", offset=-1, limit=limit) for limit in (last, last + 1)),
        Model(other_rule, other_rule=True),
        *(
            Model("swapped rows and columns", misreadings=misreadings)
            for misreadings in (transposed[:1], transposed[1:], transposed)
        ),
        Model("swapped up and down", misreadings=(_up_for_down,)),
        *(Model(f"printed {n} in place of -1", for_no_end=n) for n in (0, last, last + 1)),
    ]


def mistakes(bottom_only: bool) -> list[Mistake[Game]]:
    return [model.mistake(bottom_only) for model in all_models(bottom_only)]
