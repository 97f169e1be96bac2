"""The stage of experiments on a failure's cause. The first one that succeeds ends it."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import chain, islice, takewhile
from typing import Generic

from hexstack._command.dice import Dice

from .findings import Clue, Lesson, Mistake
from .lab import Lab
from .problem import Problem, not_among
from .verdict import Case, Trial, Verdict

# A known mistake is named if its model prints what the solution prints on so many cases.
_ANY_CASES = 16
_CASES_THAT_THE_MODEL_FAILS = 28


@dataclass(frozen=True)
class Cause(Generic[Case]):
    """What the experiments found. diagnosis.py decides what to make of it."""

    lesson: Lesson | None = None  # that the failed case teaches, if every earlier lesson passed
    lesson_is_refuted: bool = False  # it failed its test: cases without its rule fail too
    mistake: Mistake[Case] | None = None
    clues: list[Clue[Case]] | None = None  # None if none were sought
    time_note: str | None = None  # if that search ran out of time


def find_cause(
    problem: Problem[Case], lab: Lab[Case], failure: Trial[Case], seed: int
) -> Cause[Case]:
    lessons = problem.lessons()
    earlier = list(takewhile(lambda case: case != failure.case, lessons))
    lesson = lessons.get(failure.case)
    crashed_at_once = not earlier and failure.verdict is Verdict.RE  # most likely before any rule
    if lesson and (crashed_at_once or lab.first_failure(earlier)):
        lesson = None
    if not lab.budget.seconds or failure.run.stopped:  # every experiment could take as long
        return Cause(lesson)
    names = Dice(f"names {seed}")
    if failure.answers and (mistake := _known_mistake(problem, lessons, lab, names)):
        return Cause(lesson, mistake=mistake)
    if lesson and not lesson.has_objection(lab, Dice(f"lesson {seed}")):
        return Cause(lesson)
    clues = problem.clues(lab, Dice(f"clues {seed}"))
    # A later experiment may have disproved an earlier clue.
    true_clues = [clue for clue in clues if all(map(clue.holds, lab.failures()))]
    time_note = lab.budget.time_note("clues", "--clues")
    return Cause(lesson, lesson_is_refuted=bool(lesson), clues=true_clues, time_note=time_note)


def _known_mistake(
    problem: Problem[Case], lessons: Collection[Case], lab: Lab[Case], dice: Dice
) -> Mistake[Case] | None:
    """The mistake whose model prints the solution's answers, unless several do."""
    # The lessons come last, since their games are too short to tell most mistakes apart.
    suite = [*dice.shuffled(list(not_among(lessons, problem.suite()))), *lessons]

    def is_proved(mistake: Mistake[Case]) -> bool:
        rest = suite[_ANY_CASES:]
        failed = (case for case in rest if not mistake.gives(case, problem.answers(case)))
        cases = chain(suite[:_ANY_CASES], islice(failed, _CASES_THAT_THE_MODEL_FAILS))
        with lab.running(cases) as trials:
            return _fits(mistake, trials)

    proved = [m for m in problem.mistakes() if _fits(m, lab.failures()) and is_proved(m)]
    # A later model's cases may have disproved an earlier model.
    by_name = {mistake.name: mistake for mistake in proved if _fits(mistake, lab.trials())}
    return by_name.popitem()[1] if len(by_name) == 1 else None


def _fits(mistake: Mistake[Case], trials: Iterable[Trial[Case]]) -> bool:
    return all(t.answers is not None and mistake.gives(t.case, t.answers) for t in trials)
