"""Each copy of the two rules against the reference. After a change of the rules, run this first.

A copy of the move tells the *story* of a game as far as it can: a dict of facts, such as the
position after each move, or only the answer. A failure shows the smallest game whose story differs.
A copy of the spiral's rule gives its tiles, and a failure names the first that is wrong.
"""

import io
import random
import runpy
import shutil
import subprocess
from functools import cache, partial
from itertools import zip_longest
from pathlib import Path

import pytest
from backends import BACKENDS
from helpers import random_game, start_of, twin, written
from reference import spiral_sequence, stacks_after, stacks_answer, stacks_moves

import hexstack
from hexstack import arrays, stacks, use_backend
from hexstack._command.problems.spiral.laying import laying
from hexstack._command.problems.stacks.rules import Play
from hexstack.spiral._explain import candidates, laid_neighbours
from hexstack.stacks._vectors import vector_path

ROOT, PACKAGE = Path(__file__).parents[2], Path(hexstack.__file__).parent
TURNS = 16  # every game here ends by then
ANSWER = "the answer"


def by_move(game, positions):
    count = len(game.pieces)
    return {
        f"the position after piece {i % count + 1} moves in turn {i // count + 1}": position
        for i, position in zip(range(TURNS * count), positions, strict=False)
    }


def by_turn(positions):
    return {f"the position after turn {i}": position for i, position in enumerate(positions, 1)}


def plain(position):
    return tuple(map(tuple, position))


@cache
def right_stories(bottom_only):
    """By game, the smallest first."""
    rng, stories = random.Random(1), {}
    for size, count in [(2, 4), (3, 4), (3, 5), (3, 7), (4, 6), (4, 10), (5, 10)]:
        for blue in [0, 0.15, 0.3] * 25:
            game = random_game(rng, size, count, blue)
            turn, ended, _ = stacks_after(game.board, start_of(game), TURNS, bottom_only)
            if ended:
                moves = list(stacks_moves(game.board, start_of(game), bottom_only))
                turns = [moves[: count * (i + 1)][-1] for i in range(TURNS)]
                stories[game] = by_move(game, moves) | by_turn(turns) | {ANSWER: turn}
    return stories


def kernel(backend, games, bottom_only):
    if backend not in BACKENDS:
        pytest.skip("there is one backend")
    for game in games:
        with use_backend(backend):
            moves = [plain(move.position) for move in stacks.trace(game, TURNS, bottom_only)]
            simulation, turns = stacks.Simulation(game, bottom_only), []
        for _ in range(TURNS):
            simulation.advance()
            turns.append(plain(simulation.position))
        answer = simulation.turn if simulation.ended else -1
        yield by_move(game, moves) | by_turn(turns) | {ANSWER: answer}


def lanes(games, bottom_only):
    if vector_path() == "plain":
        pytest.skip("no vectors here")
    turns = list(range(1, TURNS + 1)) * 4  # enough games to be played side by side
    for game in games:
        positions = arrays.positions(game.board, game.pieces, turns, bottom_only=bottom_only)
        yield by_turn(map(plain, positions[:TURNS].tolist()))


def rules(games, bottom_only):
    def positions(play):
        for piece in list(play.cells) * TURNS:
            play.make(plan := play.plan(piece))
            yield tuple(
                (*cell, play.directions[i], play.stacks[cell].index(i))
                for i, cell in play.cells.items()
            )
            if play.is_over(plan):
                return

    for game in games:
        moves = by_move(game, positions(Play(game, bottom_only)))
        yield moves | {ANSWER: Play(game, bottom_only).answer(TURNS)}


def accepted(games, bottom_only):
    path = PACKAGE / "_command/problems/stacks/assets/accepted.py"
    last_turn = runpy.run_path(str(path))["last_turn"]
    for game in games:
        last_turn.__globals__.update(BOTTOM_ONLY=bottom_only, input=io.StringIO(str(game)).readline)
        yield {ANSWER: last_turn()}


def second_reference(games, bottom_only):
    return ({ANSWER: stacks_answer(g.board, g.pieces, TURNS, bottom_only)} for g in games)


def c_source(name):
    if not shutil.which("cc") or not (ROOT / name).exists():
        pytest.skip(f"needs cc and {name}")
    return (ROOT / name).read_text("utf-8")


def output_of(program, given, *arguments):
    subprocess.run(["cc", written("main.c", program), "-o", "main"], check=True)
    command = [Path("main").resolve(), *arguments]
    return subprocess.run(
        command, input=given, text=True, stdout=subprocess.PIPE, timeout=60
    ).stdout


def in_c(name, statements, games, bottom_only):
    """The `statements` turn the `text` of one game into its `result`."""
    program = (
        f"#include <stdio.h>\n#include <stdlib.h>\n{c_source(name)}\n"
        f"int main(void) {{ char line[999], *text; int bottom_only = {bottom_only:d}, result;\n"
        f"while ((text = fgets(line, sizeof line, stdin))) {{ {statements}\n"
        'printf("%d\\n", result); } }\n'
    )
    lines = "".join(" ".join(str(game).split()) + "\n" for game in games)
    return ({ANSWER: int(answer)} for answer in output_of(program, lines).split())


BASELINE = "(bottom_only ? bottom_text : stacks_text)(text, 1, &result);"
MUTATIONS = """
    Game game;
    game.size = strtol(text, &text, 10), game.count = strtol(text, &text, 10);
    for (int i = 0; i < game.size * game.size; i++)
        game.board[i / game.size][i % game.size] = strtol(text, &text, 10);
    for (int i = 0; i < 3 * game.count; i++) game.pieces[i / 3][i % 3] = strtol(text, &text, 10);
    result = answer(&game, bottom_only, &NO_MUTATION);
"""
COPIES = {
    "src/hexstack/stacks/_kernels/move_c.pyx": partial(kernel, "cython"),
    "src/hexstack/stacks/_kernels/move_py.py": partial(kernel, "python"),
    "src/hexstack/stacks/_kernels/lanes_move.pxi": lanes,
    "src/hexstack/_command/problems/stacks/rules.py": rules,
    "src/hexstack/_command/problems/stacks/assets/accepted.py": accepted,
    "tools/mutations.c": partial(in_c, "tools/mutations.c", MUTATIONS),
    "bench/baseline.c": partial(in_c, "bench/baseline.c", BASELINE),
    "tests/reference.py": second_reference,  # its `stacks_turns`
}


@pytest.mark.usefixtures("in_an_empty_folder")
@pytest.mark.parametrize("path", COPIES, ids=lambda path: Path(path).name)
def test_a_copy_of_the_move(path):
    for bottom_only in (False, True):
        stories = right_stories(bottom_only)
        assert len(stories) > 100, "too few of the games end to tell the copies apart"
        told = COPIES[path](list(stories), bottom_only)
        for (game, right), story in zip(stories.items(), told, strict=True):
            for fact, found in story.items():
                if found != (expected := right.get(fact, "the game to be over")):
                    pytest.fail(
                        f"{path} differs from `stacks_moves` in tests/reference.py\n"
                        f"in {fact} of this game, with bottom_only={bottom_only}:\n{game}"
                        f"found:    {found}\nexpected: {expected}\n"
                        "A position has each piece's row, column, direction and level.",
                        pytrace=False,
                    )


def spiral_kernel(name, backend):
    if backend not in BACKENDS:
        pytest.skip("there is one backend")
    return twin(f"hexstack.spiral._kernels.{name}", backend)


def generated(backend):
    return spiral_kernel("generate", backend).sequence(10_000)


def by_runs(backend):
    rings = 80  # the fallback keeps runs from ring 60 on
    walker, tiles = spiral_kernel("far", backend).Walker(rings), [1]
    for sides in range(1, 6 * rings + 1):
        walker.lay_until(sides)
        tiles += walker.last_side()
    return tiles


def explanations():
    """An explanation chooses nothing, but the right resource must be among its least used."""
    right, counts = spiral_sequence(10_000), [0] * 5
    for n, resource in enumerate(right, 1):
        _, least_used = candidates({m: right[m - 1] for m in laid_neighbours(n)}, counts)
        yield resource if resource in least_used else least_used
        counts[resource - 1] += 1


def models():
    return (choice.resource for choice in laying(10_000, lambda choice: choice))


def accepted_spiral():
    main = runpy.run_path(str(PACKAGE / "_command/problems/spiral/assets/accepted.py"))["main"]
    tiles = []
    main.__globals__.update(input=io.StringIO(ALL_QUERIES).readline, print=tiles.append)
    main()
    return tiles


def baseline_spiral():
    main = """#include <stdio.h>
    int main(void) {
        static char text[99999];
        static int answers[10000];
        if (fread(text, 1, sizeof text - 1, stdin)) spiral_text(text, answers);
        for (int i = 0; i < 10000; i++) printf("%d ", answers[i]);
    }"""
    return map(int, output_of(c_source("bench/baseline.c") + main, ALL_QUERIES).split())


def far_tiles_in_c():
    """It prints the SHOWN tiles that end at its first goal."""
    source = c_source("bench/far_tiles.c")
    program = source.replace("SHOWN = 40", "SHOWN = 9999").replace("= 1000000;", "= 10000;")
    return [1, *map(int, output_of(program, "", "6").removeprefix("2 ").strip())]


ALL_QUERIES = "".join(f"{n}\n" for n in [10_000, *range(1, 10_001)])
SPIRAL_COPIES = {
    "src/hexstack/spiral/_kernels/generate_c.pyx": partial(generated, "cython"),
    "src/hexstack/spiral/_kernels/generate_py.py": partial(generated, "python"),
    "src/hexstack/spiral/_kernels/far_c.pyx": partial(by_runs, "cython"),
    "src/hexstack/spiral/_kernels/far_py.py": partial(by_runs, "python"),
    "src/hexstack/spiral/_explain.py": explanations,
    "src/hexstack/_command/problems/spiral/laying.py": models,
    "src/hexstack/_command/problems/spiral/assets/accepted.py": accepted_spiral,
    "bench/baseline.c": baseline_spiral,
    "bench/far_tiles.c": far_tiles_in_c,
}


@pytest.mark.usefixtures("in_an_empty_folder")
@pytest.mark.parametrize("path", SPIRAL_COPIES, ids=lambda path: Path(path).name)
def test_a_copy_of_the_spirals_rule(path):
    tiles = list(SPIRAL_COPIES[path]())
    right = spiral_sequence(max(len(tiles), 10_000))
    for n, (found, expected) in enumerate(zip_longest(tiles, right), 1):
        if found != expected:
            pytest.fail(
                f"{path} differs from `spiral_sequence` in tests/reference.py\n"
                f"The first wrong tile is {n}: found {found}, expected {expected}.",
                pytrace=False,
            )
