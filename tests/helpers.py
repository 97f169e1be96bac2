import random
import subprocess
import sys
from pathlib import Path

from hypothesis import strategies as st

from hexstack import stacks

CASES = Path(__file__).parent / "cases"
COMMAND = [sys.executable, "-m", "hexstack"]


def hexstack(*arguments, stdin=b"", **options):
    """Run the command line, and decode what it printed."""
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=stdin.encode() if isinstance(stdin, str) else stdin,
        capture_output=True,
        timeout=600,
        **options,
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr
    return done


def stored_game(name):
    (game,) = stacks.parse((CASES / "stacks" / f"made-{name}.in").read_bytes())
    return game


def far_tiles():
    lines = (CASES / "far-tiles.txt").read_text().splitlines()
    return {int(start): list(map(int, digits)) for start, digits in map(str.split, lines)}


def random_game(rng, size, count, blue):
    board = [
        [2 if rng.random() < blue else rng.randrange(2) for _ in range(size)] for _ in range(size)
    ]
    cells = rng.sample(range(size * size), min(count, size * size))
    return stacks.Game(board, [(c // size + 1, c % size + 1, rng.randint(1, 4)) for c in cells])


def mixed_games(count, seed=1):
    """Sizes on both sides of what a vector lane holds."""
    rng = random.Random(seed)
    return [
        random_game(rng, rng.randint(1, 16), rng.randint(1, 18), rng.choice([0, 0.1, 0.35]))
        for _ in range(count)
    ]


def corridor_game(lengths):
    """Lone pieces in rows of these lengths: the period is the lcm of 2 * (length - 1)."""
    size = max(*lengths, len(lengths))
    rows = [[0] * length + [2] * (size - length) for length in lengths]
    rows += [[0] * size] * (size - len(rows))
    return stacks.Game(rows, [(row, 1, 1) for row in range(1, len(lengths) + 1)])


PRIMES = (101, 103, 107, 109, 113, 127, 131, 137, 139, 149)


def sparse_game():
    """Ten pieces that never meet. Its first repeat is more than 10**20 turns away."""
    return corridor_game([prime + 1 for prime in PRIMES])


def endless_game():
    """One group, which neither ends nor repeats for more than 10**12 turns.

    Lone pieces run along rows, and are in column 1 on multiples of 10 turns. One more runs along
    that column, and so joins them all, but it crosses their rows on other turns.
    """
    primes = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)
    size = 5 * primes[-1] + 1
    board = [[0] + [2] * (size - 1) for _ in range(size)]
    for i, prime in enumerate(primes):
        board[10 * i + 5][: 5 * prime + 1] = [0] * (5 * prime + 1)
    return stacks.Game(board, [(1, 1, 4), *((10 * i + 6, 1, 1) for i in range(len(primes)))])


@st.composite
def games(draw, largest=6, most_pieces=12):
    size = draw(st.integers(1, largest))
    colours = st.sampled_from(draw(st.sampled_from([[0, 1], [0, 1, 0, 1, 0, 1, 2], [0, 1, 2]])))
    board = [[draw(colours) for _ in range(size)] for _ in range(size)]
    cells = draw(st.permutations(range(size * size)))[: draw(st.integers(1, most_pieces))]
    pieces = [(c // size + 1, c % size + 1, draw(st.integers(1, 4))) for c in cells]
    return stacks.Game(board, pieces)
