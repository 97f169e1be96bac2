"""Random games from SplitMix64. random_c.pyx is its twin, and explains the streams."""

import struct
from collections.abc import Iterator
from itertools import islice

from hexstack._common.cells import BLUE, RED, WHITE

_WORD = (1 << 64) - 1
_ROLLS_A_DRAW = 4


def _draws(state: int) -> Iterator[int]:
    while True:
        state = state + 0x9E3779B97F4A7C15 & _WORD
        mixed = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 & _WORD
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB & _WORD
        yield mixed ^ mixed >> 31


def games(
    many: int, size: int, count: int, blue_below: int, red_below: int, seed: int, first: int
) -> tuple[bytes, bytes]:
    """The boards and the pieces of that many of the seed's games, from its game `first` on.

    A roll is blue or red if it is below that bound.
    """
    cells, boards, pieces = size * size, bytearray(), bytearray()
    if count > cells:
        raise ValueError("the pieces do not fit")
    words = -(-cells // _ROLLS_A_DRAW)
    first_stream = next(_draws(seed)) + first
    for game in range(many):
        draws = _draws(next(_draws(first_stream + game)))
        rolls = struct.unpack_from(f"<{cells}H", struct.pack(f"<{words}Q", *islice(draws, words)))
        boards += bytes(
            [BLUE if roll < blue_below else RED if roll < red_below else WHITE for roll in rolls]
        )
        placed: dict[tuple[int, int], int] = {}
        while len(placed) < count:
            bits = next(draws)
            row, column = (bits >> 40) * size >> 24, (bits >> 16 & 0xFFFFFF) * size >> 24
            placed.setdefault((row + 1, column + 1), (bits & 3) + 1)
        pieces += bytes(
            [value for cell, direction in placed.items() for value in (*cell, direction)]
        )
    return bytes(boards), bytes(pieces)
