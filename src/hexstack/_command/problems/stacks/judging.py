"""The game, as the judge sees it."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import takewhile
from pathlib import Path

from rich.text import Text

from hexstack import stacks
from hexstack._command.dice import Dice
from hexstack._command.judge.clues import Clue, Lab, Marks
from hexstack._command.judge.problem import Mistake, Package, numbered
from hexstack._command.judge.strict import StrictLines
from hexstack._command.judge.trials import Search
from hexstack._command.judge.verdict import Trial
from hexstack._common.checks import checked_int, counted, listed
from hexstack._common.lines import Lines
from hexstack.stacks import Game
from hexstack.stacks._checks import GameChecker
from hexstack.stacks._parse import read_games

from . import PIECES, SIZE, clues, mistakes, remarks, shrink
from .games import Shape, latest_ending, sample_games
from .replay import Replay
from .terminal import stacks_lines

_ASSETS = Path(__file__).with_name("assets")
_BOTTOM_RULE = "A piece that has another piece below it does nothing on its move."


def suite_file(bottom_only: bool) -> Path:
    return Path(__file__).with_name(f"suite-stacks{'-bottom' * bottom_only}.txt")


class StacksProblem:
    log_words: tuple[str, ...] = ("move", "turn", "piece", "row", "column")
    log_pattern = remarks.LOG_LINE

    def __init__(self, name: str, bottom_only: bool) -> None:
        self.name, self._bottom_only = name, bottom_only

    def text(self, case: Game) -> str:
        return str(case)

    def answers(self, case: Game) -> Sequence[int]:
        return [stacks.solve(case, bottom_only=self._bottom_only)]

    def describe(self, case: Game) -> str:
        coloured = counted(len(shrink.coloured_cells(case)), "coloured cell")
        return f"{case.size} x {case.size} with {len(case.pieces)} pieces and {coloured}"

    def read(self, lines: Lines) -> list[Game]:
        games = read_games(lines)
        for i, game in enumerate(games, 1):
            checked_int(game.size, f"game {i}: N, by the statement", *SIZE)
            checked_int(len(game.pieces), f"game {i}: K, by the statement", *PIECES)
        return games

    def check_format(self, lines: StrictLines) -> None:
        size, count = lines.numbers(2, "N and K")
        checker = GameChecker(checked_int(size, "N", *SIZE), checked_int(count, "K", *PIECES))
        for i in range(1, size + 1):
            checker.add_row(lines.numbers(size, f"row {i} of {size}"))
        for i in range(1, count + 1):
            checker.add_piece(lines.numbers(3, f"piece {i} of {count}"))

    def suite(self) -> dict[Game, str]:
        return numbered({game: name for game, (name, *_) in self._stored.items()})

    @cached_property
    def _stored(self) -> dict[Game, list[str]]:
        """A name; and for a lesson its topic, the turn and piece of its move, and its words."""
        lines = suite_file(self._bottom_only).read_text().splitlines()
        rows = (line.split(" | ") for line in lines if not line.startswith("#"))
        return {stacks.parse(text)[0]: fields for text, *fields in rows}

    def lesson(self, case: Game, passed: Callable[[Game], bool]) -> Clue[Game] | None:
        earlier = list(takewhile(case.__ne__, self._stored))
        if len(self._stored.get(case, ())) <= 1 or not all(map(passed, earlier)):
            return None
        _, topic, turn, piece, words = self._stored[case]
        topics = dict.fromkeys(self._stored[game][1] for game in earlier)
        topics.pop(topic, None)
        start = f"passed the lessons on {listed(topics)}, and failed the first" if topics else ""
        mark = {(int(turn), int(piece)): "the lesson's move"}
        return Clue(f"{start or 'failed the first lesson'} in which {words}", marks=lambda _: mark)

    def samples(self) -> list[Game]:
        return sample_games(self._bottom_only)

    def extremes(self) -> list[Game]:
        """The largest games of each kind, and the smallest that make the tallest stacks."""
        suite = self.suite()
        largest = [game for game in suite if (game.size, len(game.pieces)) == (SIZE[1], PIECES[1])]
        kinds = {suite[game].partition("-")[2]: game for game in largest}
        crowded = [game for game in suite if game.size == SIZE[0]][-6:]
        return list(dict.fromkeys([*largest[:4], *list(kinds.values())[-8:], *crowded]))

    def fresh(self, dice: Dice) -> Iterator[Game]:
        while True:
            shape = Shape(size=dice.choice([4, 5, 12, None, None]))
            yield latest_ending(dice, shape, self._bottom_only, tries=dice.choice([1, 4, 12, 12]))

    def mistakes(self) -> list[Mistake[Game]]:
        return mistakes.mistakes(self._bottom_only)

    def mistake_pairs(self) -> Iterator[Mistake[Game]]:
        return mistakes.mistake_pairs(self._bottom_only)

    def shrink(self, search: Search[Game], dice: Dice) -> None:
        shrink.shrink(search, dice, self._bottom_only)

    def clues(self, lab: Lab[Game], dice: Dice) -> list[Clue[Game]]:
        return clues.clues(lab, dice, self._bottom_only, list(self.suite()))

    def remarks(self, failure: Trial[Game]) -> list[Clue[Game]]:
        return remarks.remarks(failure, self._bottom_only)

    def show_arguments(self, failure: Trial[Game], file: str, index: int | None) -> list[str]:
        return [self.name, file, *(["--game", str(index)] if index else [])]

    def explain(
        self, failure: Trial[Game], marks: Marks, arguments: list[str] | None, is_whole: bool = True
    ) -> Iterator[Text | str]:
        first = min(marks, default=(1, 1))[0]
        turns = None if is_whole else range(first, first + 1)
        return stacks_lines(Replay(failure.case, self._bottom_only), turns, arguments, marks)

    def package(self) -> Package:
        statement, validator, solution = (
            (_ASSETS / name).read_text()
            for name in ("statement.txt", "validator.py", "accepted.py")
        )
        if not self._bottom_only:
            return Package("The stacking game", statement, validator, solution)
        return Package(
            "The stacking game, bottom pieces only",
            statement.replace("\n\nThe game is over", f"\n\n{_BOTTOM_RULE}\n\nThe game is over"),
            validator,
            solution.replace("BOTTOM_ONLY = False", "BOTTOM_ONLY = True"),
        )
