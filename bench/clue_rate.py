"""How often a clue is true, and how often false: python bench/clue_rate.py [SLIPS] [SEED]

Each slip is put into a right program, on the moves that have one to three traits, or on the
games of some size or length. Naming is off, and the search for clues has no time limit.
A slip that no case catches is drawn again. A clue is false if any of 4,500 further games fails
against it.
"""

import random
import sys
from collections import Counter
from pathlib import Path

sys.path += [str(Path(__file__).parents[1] / folder) for folder in ("tests", "tools")]

import slips
from helpers import random_game
from runners import FunctionRunner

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


def move_slip(rng):
    traits = rng.sample([*slips.TRAITS, slips.BOUNDS], rng.choice([1, 2, 2, 3]))
    slip = rng.choice(list(slips.EFFECTS)), *map(rng.choice, traits)
    return "; ".join(slip), lambda game: slips.answer(game, False, slip)


def game_slip(rng):
    turn, offset = rng.randint(5, 990), rng.choice([-2, -1, 1, 2])
    size, count = rng.randint(6, 11), rng.randint(6, 9)

    def cropped(game):
        board = [[c if i < size else 2 for i, c in enumerate(row)] for row in game.board]
        return stacks.solve(stacks.Game(board, game.pieces))

    return rng.choice(
        [
            (f"stops after turn {turn}", lambda game: stacks.solve(game, turn)),
            (f"plays to turn {turn + 1000}", lambda game: stacks.solve(game, turn + 1000)),
            (f"adds {offset}", lambda game: (a := stacks.solve(game)) + offset * (a > 0)),
            (f"has {size} columns", cropped),
            (f"has {count} pieces", lambda g: stacks.solve(stacks.Game(g.board, g.pieces[:count]))),
        ]
    )


def is_false(clue, runner, games):
    for game in games:
        expected = [stacks.solve(game)]
        # A game that the clue allows to fail, whatever is printed, need not be played.
        if not clue.holds(Trial(game, expected, runner.printing(""))):
            trial = Trial(game, expected, runner.run(str(game), 10))
            if not (trial.passed or clue.holds(trial)):
                return True
    return False


def main(count=60, seed=1):
    rng, results, lessons, helped = random.Random(seed), Counter(), 0, 0
    others = [
        *ending_games(rng, 4000, 30),
        *ending_games(rng, 400, 1000),
        *ending_games(rng, 100, None),
    ]
    while results.total() < count:
        name, answer = (game_slip if rng.random() < 0.15 else move_slip)(rng)
        runner = FunctionRunner(answer)
        settings = JudgeOptions(10, 1, rng.randrange(10**6), 0, shrink_seconds=1, clue_seconds=600)
        report = Judge(Unnamed("stacks", False), runner, settings, lambda *_: None).judge({})
        if report.failure:
            falsehood = any(is_false(clue, runner, others) for clue in report.clues)
            results[result := "false" if falsehood else "true" if report.clues else "none"] += 1
            lessons += bool(report.lesson)
            helped += bool(report.lesson or report.clues)
            print(f"{result:6}{name}:", *(clue.sentence for clue in report.clues), flush=True)
    print(", ".join(f"{name}: {results[name]} of {count}" for name in ("true", "none", "false")))
    print(f"{lessons} failed a lesson, and {helped} got a lesson or a clue")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
