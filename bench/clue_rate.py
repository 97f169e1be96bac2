"""How often the judge's pointer is true: python bench/clue_rate.py [MUTATIONS] [SEED]

Each wrong program is compiled and judged as `hexstack judge stacks` would do it, with the default
time limits. What counts is the pointer in the final report: a name, a lesson or a clue.

The programs are the natural slips in bench/slips, and then so many random mutations of a right
program (see tools/mutations.py). Most mutations change the moves that have one to three traits, and
some change games of some size or length. A mutation that no test case catches is drawn again.
Both files of slips were known when the judge's rules were last changed.

- A name is true if its model prints what the program prints, on 95% of 200 other games.
- A clue is true if the program passes 1,500 other games that the clue calls safe.
- A lesson is true of a mutation that changes one of the moves that the lesson marks. It is true of
  a slip if it is among the slip's `true_lessons`, which are model-labelled.
"""

import json
import random
import sys
from collections import Counter
from itertools import islice
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

sys.path += [str(Path(__file__).parents[1] / folder) for folder in ("tests", "tools")]

import mutations
from helpers import random_game

from hexstack import stacks
from hexstack._command.judge.judging import Judge, JudgeOptions, judge_file_or_command
from hexstack._command.judge.trials import Tester
from hexstack._command.judge.verdict import Trial
from hexstack._command.problems import PROBLEMS
from hexstack._command.problems.stacks.lessons import RULES
from hexstack._command.run.process import Run
from hexstack._common.threads import available_cores

ROOT = Path(__file__).parents[1]
PROBLEM = PROBLEMS["stacks"].problem()
MAIN = """
#include <stdio.h>
int main(void) {
    static Game game;
    scanf("%%hhu %%hhu", &game.size, &game.count);
    for (int r = 0; r < game.size; r++)
        for (int c = 0; c < game.size && c < SIZE; c++) {
            scanf("%%hhu", &game.board[r][c]);
            if (c >= %(columns)d) game.board[r][c] = BLUE;
        }
    for (int i = 0; i < 3 * game.count; i++) scanf("%%hhu", &game.pieces[i / 3][i %% 3]);
    if (game.count > %(pieces)d) game.count = %(pieces)d;
    int turn = play(&game, 0, (Mutation){%(effect)d, %(facts)dULL}, %(limit)d, NULL);
    printf("%%d\\n", turn > 0 ? turn + %(offset)d : turn);
    return 0;
}
"""
NO_CHANGE = {"effect": len(mutations.EFFECTS), "facts": 0}
NO_CHANGE |= {"columns": 12, "pieces": 10, "limit": 1000, "offset": 0}


def has_rule(lesson, keys):
    return any(lesson.rule == RULES[key].words for key in keys)


def slips(file):
    """Each is a description, a file's name and code, and a test of whether a lesson is true."""
    for slip in json.loads(file.read_text()):
        code = file.with_name(slip["program"]).read_text().replace(slip["old"], slip["new"])
        keys = slip["true_lessons"]
        yield slip["name"], slip["program"], code, lambda lesson, _, k=keys: has_rule(lesson, k)


def mutated_moves(rng):
    traits = rng.sample([*mutations.TRAITS, mutations.BOUNDS], rng.choice([1, 2, 2, 3]))
    effect, *facts = mutation = rng.choice(list(mutations.EFFECTS)), *map(rng.choice, traits)

    def is_true(lesson, game):
        if has_rule(lesson, ["board", "two stacks", "piece on blue ahead"]):
            return False  # no mutation breaks these rules, whichever moves they mark
        if has_rule(lesson, ["fifth piece", "ends at once"]) and effect != "misses the end":
            return False
        moves = mutations.facts_of(mutations.record_of(game), False, stacks.solve(game))[0]
        is_changed = mutations.have_facts(moves, [mutations.EFFECTS[effect], *facts])
        count = len(game.pieces)
        return any(is_changed[(turn - 1) * count + piece - 1] for turn, piece in lesson.marks)

    (row,) = mutations.packed([mutation]).tolist()
    return "; ".join(mutation), {"effect": row[0], "facts": row[1]}, is_true


def mutated_games(rng):
    """Only the first lesson says how turns are counted, and no lesson is about a limit."""
    turn = rng.randint(5, 990)
    name, value = rng.choice(
        [
            ("limit", turn),
            ("limit", turn + 1000),
            ("offset", rng.choice([-2, -1, 1, 2])),
            ("columns", rng.randint(6, 11)),
            ("pieces", rng.randint(6, 9)),
        ]
    )
    keys = ["one turn"] if name == "offset" else []
    return f"{name} {value}", {name: value}, lambda lesson, _: has_rule(lesson, keys)


def mutants(rng):
    """As `slips`, without end."""
    player = (ROOT / "tools" / "mutations.c").read_text()
    while True:
        name, change, is_true = (mutated_games if rng.random() < 0.15 else mutated_moves)(rng)
        yield name, "mutant.c", player + MAIN % (NO_CHANGE | change), is_true


def other_games(rng):
    """Nine in ten end within 30 turns, since a long game has nearly every kind of move."""
    while True:
        size = rng.choice([4, 5, rng.randint(4, 12)])
        game = random_game(rng, size, rng.randint(4, 10), rng.choice([0, 0.1, 0.2, 0.3]))
        if stacks.solve(game, 30) > 0 or rng.random() < 0.05:
            yield game


def checked(report, tester, is_true_lesson, games):
    """The kind of pointer in the report, and whether it is true."""
    if report.pointer.lesson and not is_true_lesson(report.pointer.lesson, report.failure.case):
        return "lesson", False
    if report.pointer.mistake:
        trials = tester.trials(games[:200])
        fits = [bool(t.answers and report.pointer.mistake.gives(t.case, t.answers)) for t in trials]
        return "name", mean(fits) >= 0.95
    for clue in report.pointer.clues:
        failures = (Trial(game, PROBLEM.answers(game), Run("", "", 0, 0)) for game in games)
        safe = (failure.case for failure in failures if not clue.holds(failure))
        if not all(trial.passed for trial in tester.trials(islice(safe, 1500))):
            return "clue", False
    return ("lesson" if report.pointer.lesson else "clue" if report.pointer.clues else "none"), True


def judged(program, seed, games):
    """The pointer's kind, its truth and its words; or None if the program is accepted."""
    _, file, code, is_true_lesson = program
    options = JudgeOptions(10, available_cores(), seed, 0, shrink_seconds=None, clue_seconds=None)

    def judge(runner):
        report = Judge(PROBLEM, runner, options, lambda *_: None).judge({})
        tester = Tester(runner, PROBLEM.text, PROBLEM.answers, 10, options.jobs)
        return report.failure and (*checked(report, tester, is_true_lesson, games), report.in_brief)

    with TemporaryDirectory() as folder:
        Path(folder, file).write_text(code)
        return judge_file_or_command(PROBLEM, Path(folder, file), lambda *_: None, judge)


def measure(title, programs, count, seed, games):
    results = Counter()
    for program in programs:
        if results.total() == count:
            break
        if found := judged(program, seed + results.total(), games):
            kind, is_true, words = found
            result = kind if kind == "none" else f"{str(is_true).lower()} {kind}"
            results[result] += 1
            print(f"  {result:13}{program[0]}: {words}", flush=True)
    counts = ", ".join(f"{count} {result}" for result, count in sorted(results.items()))
    print(f"{title}, of {results.total()}: {counts}", flush=True)


def main(count=100, seed=1):
    rng = random.Random(seed)
    games = list(islice(other_games(rng), 4500))
    for file in sorted((ROOT / "bench" / "slips").glob("*.json")):
        measure(f"slips, {file.stem}", slips(file), None, seed, games)
    measure("mutations", mutants(rng), count, seed, games)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
