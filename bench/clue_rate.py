"""How often the judge's lessons and clues are true: python bench/clue_rate.py [COUNT] [SEED]

Lessons are first tried on tests/wrong_player.py, with every set of one to three of its mistakes.
There a lesson is false if none of the mistakes belongs to the lesson's topic.

Then COUNT random mutations (see tools/mutations.py) are each put into a right program and judged.
Most change the moves that have one to three traits, and some change games of some size or length.
A mutation that no test case catches is drawn again. Known mistakes are not named, and the search
for clues has no time limit. A lesson is false if the mutation changes none of the moves that the
lesson marks. A clue is false if the program fails one of 4,500 more games that the clue calls safe.
"""

import random
import sys
from collections import Counter
from itertools import combinations
from pathlib import Path

sys.path += [str(Path(__file__).parents[1] / folder) for folder in ("tests", "tools")]

import mutations
from helpers import random_game
from runners import FunctionRunner, lesson_games
from wrong_player import MISTAKES, first_failed_topic

from hexstack import stacks
from hexstack._command.judge.judging import Judge, JudgeOptions
from hexstack._command.judge.verdict import Trial
from hexstack._command.problems.stacks import judging


class Unnamed(judging.StacksProblem):
    def mistakes(self):
        return []

    mistake_pairs = mistakes


def ending_games(rng, count, latest):
    while count:
        size = rng.choice([4, 5, rng.randint(4, 12)])
        game = random_game(rng, size, rng.randint(4, 10), rng.choice([0, 0.1, 0.2, 0.3]))
        if latest is None or stacks.solve(game, latest) > 0:
            count -= 1
            yield game


def mutated_moves(rng):
    """A description, the wrong program, and a test of whether a lesson is true of that program."""
    traits = rng.sample([*mutations.TRAITS, mutations.BOUNDS], rng.choice([1, 2, 2, 3]))
    effect, *facts = mutation = rng.choice(list(mutations.EFFECTS)), *map(rng.choice, traits)

    def is_true(lesson, game):
        moves = mutations.facts_of(mutations.record_of(game), False, stacks.solve(game))[0]
        is_changed = mutations.have_facts(moves, [mutations.EFFECTS[effect], *facts])
        count = len(game.pieces)
        return any(is_changed[(turn - 1) * count + piece - 1] for turn, piece in lesson.marks)

    return "; ".join(mutation), lambda game: mutations.answer(game, False, mutation), is_true


def mutated_games(rng):
    """As `mutated_moves`. Only the first topic covers reading the board and counting turns."""
    turn, offset = rng.randint(5, 990), rng.choice([-2, -1, 1, 2])
    size, count = rng.randint(6, 11), rng.randint(6, 9)

    def shifted(game):
        answer = stacks.solve(game)
        return answer + offset if answer > 0 else answer

    def cropped(game):
        board = [[c if i < size else 2 for i, c in enumerate(row)] for row in game.board]
        return stacks.solve(stacks.Game(board, game.pieces))

    name, answer = rng.choice(
        [
            (f"stops after turn {turn}", lambda game: stacks.solve(game, turn)),
            (f"plays to turn {turn + 1000}", lambda game: stacks.solve(game, turn + 1000)),
            (f"adds {offset}", shifted),
            (f"has {size} columns", cropped),
            (f"has {count} pieces", lambda g: stacks.solve(stacks.Game(g.board, g.pieces[:count]))),
        ]
    )
    return name, answer, lambda lesson, _: not lesson.passed


def is_false(clue, runner, games):
    for game in games:
        expected = [stacks.solve(game)]
        # A game that the clue allows to fail, whatever is printed, need not be played.
        if not clue.holds(Trial(game, expected, runner.printing(""))):
            trial = Trial(game, expected, runner.run(str(game), 10))
            if not (trial.passed or clue.holds(trial)):
                return True
    return False


def result(is_given, is_true):
    if not is_given:
        return "none"
    return "true" if is_true else "false"


def print_counts(title, results):
    counts = ", ".join(f"{results[name]:,} {name}" for name in ("true", "none", "false"))
    print(f"{title}, of {results.total():,}: {counts}", flush=True)


def lessons_on_mistakes(name):
    games, results = lesson_games(name), Counter()
    for mistakes in (some for count in (1, 2, 3) for some in combinations(MISTAKES, count)):
        topic = first_failed_topic(games, name == "stacks-bottom", mistakes)
        results[result(topic, any(topic in MISTAKES[mistake] for mistake in mistakes))] += 1
    print_counts(f"{name}: lessons for one to three mistakes", results)


def main(count=60, seed=1):
    lessons_on_mistakes("stacks")
    lessons_on_mistakes("stacks-bottom")
    rng, lessons, clues, helped = random.Random(seed), Counter(), Counter(), 0
    others = [
        *ending_games(rng, 4000, 30),
        *ending_games(rng, 400, 1000),
        *ending_games(rng, 100, None),
    ]
    while clues.total() < count:
        name, answer, is_true = (mutated_games if rng.random() < 0.15 else mutated_moves)(rng)
        runner = FunctionRunner(answer)
        settings = JudgeOptions(10, 1, rng.randrange(10**6), 0, shrink_seconds=1, clue_seconds=600)
        report = Judge(Unnamed("stacks", False), runner, settings, lambda *_: None).judge({})
        if not report.failure:
            continue
        lesson = result(
            report.lesson, report.lesson and is_true(report.lesson, report.failure.case)
        )
        clue = result(report.clues, not any(is_false(c, runner, others) for c in report.clues))
        lessons[lesson] += 1
        clues[clue] += 1
        helped += "true" in (lesson, clue)
        said = (clue.sentence for clue in report.clues)
        print(f"lesson {lesson:6}clue {clue:6}{name}:", *said, flush=True)
    print_counts("lessons for mutations", lessons)
    print_counts("clues for mutations", clues)
    print(f"{helped} got a true lesson or a true clue")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
