"""The mistakes that people make with the game, alone and in pairs."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from itertools import combinations, product
from typing import NamedTuple

from hexstack._command.judge.clues import Marks
from hexstack._command.judge.problem import Mistake
from hexstack._common.game_limits import STATEMENT_TURNS
from hexstack.stacks import Game, solve

from .rules import Play
from .wrong_rules import AT_ONE_EDGE, WRONG_RULES


class _Model(NamedTuple):
    """One way to make a mistake. Two combine if they change different fields."""

    habit: str
    rules: type[Play] = Play
    misreadings: tuple[Callable[[Game], Game], ...] = ()
    limit: int = STATEMENT_TURNS
    other_rule: bool = False
    offset: int = 0  # added to the turn that is printed
    for_no_end: int = -1

    def mistake(self, bottom_only: bool) -> Mistake[Game]:
        bottom_only ^= self.other_rule

        def misread(game: Game) -> Game:
            return reduce(lambda game, change: change(game), self.misreadings, game)

        def marks(game: Game) -> Marks:
            plays = (
                Play(game, bottom_only ^ self.other_rule),
                self.rules(misread(game), bottom_only),
            )
            for turn, piece in product(range(1, STATEMENT_TURNS + 1), plays[0].cells):
                right, wrong = (play.effects_of_move(piece) for play in plays)
                if right != wrong:
                    return {(turn, piece): "the named mistake first plays otherwise here"}
                if right[0]:
                    break
            return {}

        def gives(game: Game, printed: Sequence[int]) -> bool:
            if len(printed) != 1:
                return False
            game = misread(game)
            # Play past the printed turn could not match it.
            last = self.limit if printed[0] == self.for_no_end else printed[0] - self.offset
            last = max(0, min(last, self.limit))
            if self.rules is Play:
                turn = solve(game, last, bottom_only)
            else:
                turn = self.rules(game, bottom_only).answer(last)
            return printed[0] == (turn + self.offset if turn > 0 else self.for_no_end)

        return Mistake(self.habit, gives, marks)


def _board_transposed(game: Game) -> Game:
    return Game(list(zip(*game.board, strict=True)), game.pieces)


def _pieces_transposed(game: Game) -> Game:
    return Game(game.board, [(column, row, way) for row, column, way in game.pieces])


def _up_for_down(game: Game) -> Game:
    return Game(game.board, [(*cell, {3: 4, 4: 3}.get(way, way)) for *cell, way in game.pieces])


def _models(bottom_only: bool) -> list[_Model]:
    other_rule = (
        "let every piece move, as in BOJ 17837"
        if bottom_only
        else "moved only the bottom piece of a stack, as in BOJ 17780"
    )
    transposed = _board_transposed, _pieces_transposed
    last = STATEMENT_TURNS
    return [
        *(_Model(habit, rules) for habit, ways in WRONG_RULES.items() for rules in ways),
        _Model(f"played turn {last + 1}", limit=last + 1),
        _Model(f"stopped before turn {last}", limit=last - 1),
        *(_Model("counted turns from 0", offset=-1, limit=limit) for limit in (last, last + 1)),
        _Model(other_rule, other_rule=True),
        *(
            _Model("swapped rows and columns", misreadings=misreadings)
            for misreadings in (transposed[:1], transposed[1:], transposed)
        ),
        _Model("swapped up and down", misreadings=(_up_for_down,)),
        *(_Model(f"printed {n} in place of -1", for_no_end=n) for n in (0, last, last + 1)),
    ]


def _together(one: _Model, other: _Model) -> Iterator[_Model]:
    plain = _Model("")
    changes = {
        name: getattr(other, name)
        for name in ("limit", "other_rule", "offset", "for_no_end")
        if getattr(other, name) != getattr(plain, name)
    }
    if one.habit == other.habit or any(getattr(one, n) != getattr(plain, n) for n in changes):
        return
    both = one._replace(
        habit=f"{one.habit}, and also {other.habit}",
        misreadings=one.misreadings + other.misreadings,
        **changes,
    )
    if Play in (one.rules, other.rules):
        yield both._replace(rules=other.rules if one.rules is Play else one.rules)
        return
    # Where both change the same step, either may come first.
    for bases in ((one.rules, other.rules), (other.rules, one.rules)):
        yield both._replace(rules=type("Both", bases, {}))


def mistakes(bottom_only: bool) -> list[Mistake[Game]]:
    habit = "turned a piece back again when it is blocked both ways, at one edge only"
    unpaired = [_Model(habit, rules) for rules in AT_ONE_EDGE]
    return [model.mistake(bottom_only) for model in _models(bottom_only) + unpaired]


def mistake_pairs(bottom_only: bool) -> Iterator[Mistake[Game]]:
    for pair in combinations(_models(bottom_only), 2):
        yield from (model.mistake(bottom_only) for model in _together(*pair))
