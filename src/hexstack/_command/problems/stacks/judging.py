"""The game, as the judge sees it."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from rich.text import Text

from hexstack import stacks
from hexstack._command.dice import Dice
from hexstack._command.judge.findings import Clue, Lesson, LogNote, Marks, Mistake
from hexstack._command.judge.lab import Lab, Search
from hexstack._command.judge.problem import Package, numbered
from hexstack._command.judge.strict import StrictLines
from hexstack._command.judge.verdict import Trial
from hexstack._common.checks import checked_int, counted
from hexstack._common.lines import Lines
from hexstack.stacks import Game
from hexstack.stacks._checks import GameChecker
from hexstack.stacks._parse import read_games

from . import PIECES, SIZE, clues, mistakes, move_log, shrink
from .games import Shape, latest_ending, sample_games
from .lessons import LessonGame
from .replay import Replay
from .terminal import stacks_lines

_ASSETS = Path(__file__).with_name("assets")
_BOTTOM_RULE = "A piece that has another piece below it does nothing on its move."


def suite_file(bottom_only: bool) -> Path:
    name = "suite-stacks-bottom.txt" if bottom_only else "suite-stacks.txt"
    return Path(__file__).with_name(name)


class _Stored(NamedTuple):
    name: str
    lesson_game: LessonGame | None


def _read_line(line: str) -> tuple[Game, _Stored]:
    """A line of a suite's file, whose first lines describe the format."""
    text, name, *lesson_fields = line.split(" | ")
    (game,) = stacks.parse(text)
    if not lesson_fields:
        return game, _Stored(name, None)
    key, moves = lesson_fields
    pairs = (move.split(":") for move in moves.split())
    return game, _Stored(name, LessonGame(key, [(int(turn), int(piece)) for turn, piece in pairs]))


class StacksProblem:
    log_words: tuple[str, ...] = ("move", "turn", "piece", "row", "column")
    log_pattern = move_log.LOG_LINE
    step_words = "the move of piece {1} in turn {0}"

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
        return self._suite

    def lessons(self) -> dict[Game, Lesson]:
        return self._lessons

    @cached_property
    def _stored(self) -> dict[Game, _Stored]:
        lines = suite_file(self._bottom_only).read_text().splitlines()
        return dict(_read_line(line) for line in lines if not line.startswith("#"))

    @cached_property
    def _suite(self) -> dict[Game, str]:
        return numbered({game: stored.name for game, stored in self._stored.items()})

    @cached_property
    def _lessons(self) -> dict[Game, Lesson]:
        taught = ((game, stored.lesson_game) for game, stored in self._stored.items())
        return {game: row.lesson(game, self._bottom_only) for game, row in taught if row}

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

    def shrink(self, search: Search[Game], dice: Dice) -> None:
        shrink.shrink(search, dice, self._bottom_only)

    def clues(self, lab: Lab[Game], dice: Dice) -> list[Clue[Game]]:
        return clues.clues(lab, dice, self._bottom_only, list(self.suite()))

    def log_notes(self, failure: Trial[Game]) -> list[LogNote]:
        return move_log.log_notes(failure, self._bottom_only)

    def show_arguments(self, failure: Trial[Game], file: str, index: int | None) -> list[str]:
        return [self.name, file, *(["--game", str(index)] if index else [])]

    def explain(
        self, failure: Trial[Game], marks: Marks, arguments: list[str] | None
    ) -> Iterator[Text | str]:
        return stacks_lines(Replay(failure.case, self._bottom_only), None, arguments, marks)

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
