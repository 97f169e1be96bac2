"""The data for a game's page.

Most moves of a long game recur. Each distinct move is a "kind", and is stored once: its sentence,
and five numbers for each piece that it moves (piece, row, column, direction and level, afterwards).
The game itself is then `order`, a list of indexes into the kinds.
"""

from typing import Any

from hexstack._command.show.page import page
from hexstack._common.checks import refuse_above
from hexstack._pictures import board as svg

from .replay import Replay
from .words import move_sentence, waiting_sentence

_MOST_MOVES = 100_000
_TALLEST_STACK = 6  # three pieces land on three


class _Phrasebook:
    """Stores each word once, and a sentence as a list of word numbers, to keep the page small."""

    def __init__(self) -> None:
        self.words: dict[str, int] = {}

    def encode(self, sentence: str) -> list[int]:
        return [self.words.setdefault(word, len(self.words)) for word in sentence.split(" ")]


def stacks_page(replay: Replay, turns: range, title: str) -> str:
    game, count = replay.game, len(replay.game.pieces)
    refuse_above(
        (turns.stop - turns.start) * count,
        _MOST_MOVES,
        "moves, for a page",
        "pick fewer with --turn",
    )
    start = replay.position_after(turns.start - 1)
    picture = svg.board_svg(game.board, start, legend=False)
    phrases = _Phrasebook()
    kinds: dict[tuple[Any, ...], int] = {}
    order = []
    move = None
    for move in replay.moves(turns):
        places = tuple(number for i in move.load for number in (i, *move.position[i - 1]))
        sentence = tuple(phrases.encode(move_sentence(move, game.size)))
        order.append(kinds.setdefault((sentence, places), len(kinds)))
    held = f"turn {turns.start}" if len(turns) == 1 else f"turns {turns.start} to {turns.stop - 1}"
    part = f"This page holds only {held} of {replay.last_turn}."
    data = {
        "start": start,
        "firstTurn": str(turns.start),  # a JavaScript number would round it
        "size": game.size,
        "kinds": list(kinds),
        "order": order,
        "words": list(phrases.words),
        "part": "" if turns == replay.turns() or not turns else part,
        "ending": replay.ending,
        "reachesEnd": turns.stop > replay.last_turn,
        "fillsACell": bool(move and move.ends),
        "waiting": waiting_sentence(move) if move and move.ends else "",
        "cell": svg.CELL,
        "margin": svg.MARGIN,
        "angles": svg.ANGLES,
        "chips": [
            [svg.chip_place(level, height) for level in range(height)]
            for height in range(1, _TALLEST_STACK + 1)
        ],
    }
    return page(__package__, title, picture, data)
