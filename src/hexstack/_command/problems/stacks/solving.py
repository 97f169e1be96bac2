"""hexstack solve stacks"""

from __future__ import annotations

from argparse import ArgumentTypeError
from collections.abc import Generator, Iterator

from hexstack._command.arguments import Option, integer
from hexstack._common.game_limits import STATEMENT_TURNS
from hexstack._common.lines import Lines
from hexstack.stacks._outcome import decide_chunks, outcomes_of
from hexstack.stacks._parse import read_chunks
from hexstack.stacks._solve import solve_chunks

_JSON_LINE = '{{"answer": {}, "status": "{}", "turn": {}, "cycle_start": {}, "period": {}}}\n'


def _turns(text: str) -> int | None:
    try:
        return None if text.lower() == "none" else integer(0)(text)
    except ArgumentTypeError as error:
        raise ArgumentTypeError(f"{error}, or none") from None


MAX_TURNS = Option(
    "--max-turns N|none",
    _turns,
    f"the last turn played (default: {STATEMENT_TURNS}); none plays to the end or to a repeat",
)


class StacksSolver:
    def __init__(self, bottom_only: bool) -> None:
        self._bottom_only = bottom_only

    def options(self) -> list[Option]:
        return [MAX_TURNS]

    def answers(
        self, lines: Lines, jobs: int | None, as_json: bool, max_turns: int | None = STATEMENT_TURNS
    ) -> Generator[str, None, None]:
        report = _outcome_lines if as_json else _answer_lines
        return report(read_chunks(lines), max_turns, self._bottom_only, jobs)


def _answer_lines(
    chunks: Iterator[bytes], max_turns: int | None, bottom_only: bool, jobs: int | None
) -> Generator[str, None, None]:
    for block in solve_chunks(chunks, max_turns, bottom_only, jobs):
        answers = tuple(memoryview(block).cast("q"))
        yield "%d\n" * len(answers) % answers


def _outcome_lines(
    chunks: Iterator[bytes], max_turns: int | None, bottom_only: bool, jobs: int | None
) -> Generator[str, None, None]:
    for outcomes in map(outcomes_of, decide_chunks(chunks, max_turns, bottom_only, jobs)):
        lines = (_JSON_LINE.format(outcome.turn or -1, *outcome) for outcome in outcomes)
        yield "".join(lines).replace("None", "null")
