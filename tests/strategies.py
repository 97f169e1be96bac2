"""Hypothesis's settings and games. They stand apart, since the benchmarks run without it."""

from hypothesis import example, given, settings
from hypothesis import strategies as st

from hexstack import stacks

__all__ = ["example", "games", "given", "settings", "st"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@st.composite
def games(draw, largest=6, most_pieces=12):
    size = draw(st.integers(1, largest))
    colours = st.sampled_from(draw(st.sampled_from([[0, 1], [0, 1, 0, 1, 0, 1, 2], [0, 1, 2]])))
    board = [[draw(colours) for _ in range(size)] for _ in range(size)]
    cells = draw(st.permutations(range(size * size)))[: draw(st.integers(1, most_pieces))]
    pieces = [(c // size + 1, c % size + 1, draw(st.integers(1, 4))) for c in cells]
    return stacks.Game(board, pieces)
