"""The JSON lines of `hexstack show`, which students print from their own code and diff."""

from __future__ import annotations

import json
from collections.abc import Iterator

from .. import spiral
from .._base.checks import whole
from ..stacks import Move
from .words import stack_at

_MOST_TILES = 10**7


def move_line(move: Move) -> str:
    return json.dumps(
        {
            "turn": move.turn,
            "piece": move.piece,
            "rule": move.rule,
            "load": move.load,
            "from": move.source,
            "to": move.target,
            "direction": move.position[move.piece - 1].direction,
            "stack": stack_at(move, move.target),
        }
    )


def tile_lines(last: int) -> Iterator[str]:
    whole(last, "N, for a line a tile", 1, _MOST_TILES)
    for n, resource in enumerate(spiral.sequence(last), 1):
        yield f'{{"tile": {n}, "resource": {resource}}}'
