"""hexstack solve stacks"""

from __future__ import annotations

from ...stacks._parse import read_chunks
from ...stacks._solve import STATEMENT_TURNS, solve_chunks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from ..._base.arguments import Option
    from ..._base.lines import Lines


class Solving:
    def __init__(self, name: str, bottom_only: bool) -> None:
        self.name, self._bottom_only = name, bottom_only

    def options(self) -> list[Option]:
        from .options import MAX_TURNS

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
    import json

    from ...stacks._outcome import decide_chunks

    for outcomes in decide_chunks(chunks, max_turns, bottom_only, jobs):
        facts = ({"answer": outcome.turn or -1, **outcome._asdict()} for outcome in outcomes)
        yield "".join(json.dumps(fact) + "\n" for fact in facts)
