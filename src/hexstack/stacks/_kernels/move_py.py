"""The loop that plays a turn of the stacking game. move_c.pyx is its twin."""

from __future__ import annotations

from hexstack._common.cells import BLUE, RED
from hexstack._common.game_limits import FULL_HEIGHT

from .record import games_of, pieces_of, rows_of

Stack = tuple[int, ...]


class Table:
    """A board with its pieces, ready to be played: the first of one or more packed games."""

    def __init__(self, games: bytes, bottom_only: bool) -> None:
        game = games_of(games)[0]
        self.width = width = game[0] + 1  # a cell is width * row + column
        self.bottom_only, self.turn, self.ended = bottom_only, 0, False
        # A wall of blue all round, so that the edge needs no test.
        wall = bytes([BLUE])
        self.colours = wall.join([wall * width, *rows_of(game), wall * width])
        self.is_blue = [colour == BLUE for colour in self.colours]
        step_of = (0, 1, -1, -width, width)  # by direction: right, left, up, down
        # By piece, from 0: its cell, the step that a move adds to the cell, and the cell where its
        # own last move ended. Only cycles_py.py reads the last.
        self.cells = [width * row + column for row, column, _ in pieces_of(game)]
        self.steps = [step_of[direction] for _, _, direction in pieces_of(game)]
        self.landings = self.cells[:]
        self.pieces = list(range(len(self.cells)))
        # A stack is a tuple, bottom first. The stack of a lone piece is made only once, so that
        # `is` can tell quickly that a piece is alone.
        self.alone: list[Stack] = [(piece,) for piece in self.pieces]
        self.stacks: list[Stack] = [()] * len(self.colours)
        for cell, stack in zip(self.cells, self.alone, strict=True):
            self.stacks[cell] = stack

    def play(self, turns: int) -> bool:
        """Play up to that many turns. Returns whether the game has ended."""
        if not self.ended:
            finished = self._move(self.pieces, turns)
            self.ended = finished < turns
            self.turn += finished + 1 if self.ended else finished
        return self.ended

    def move_piece(self, piece: int) -> bool:
        """Make one piece's move, for a trace. Returns whether that move ends the game."""
        return self._move([piece - 1], 1) == 0

    def _move(self, pieces: list[int], turns: int) -> int:
        """The pieces move in order, turn after turn. Returns the turns played without an end."""
        colours, is_blue, stacks = self.colours, self.is_blue, self.stacks
        cells, steps, landings = self.cells, self.steps, self.landings
        alone, bottom_only = self.alone, self.bottom_only
        for finished in range(turns):
            for piece in pieces:
                source = cells[piece]
                here = stacks[source]
                if bottom_only and here[0] != piece:
                    continue

                # Facing blue or the edge, a piece turns round. If that way is blue too, it stays.
                target = source + steps[piece]
                if is_blue[target]:
                    steps[piece] = step = -steps[piece]
                    target = source + step
                    if is_blue[target]:
                        continue
                cells[piece] = landings[piece] = target

                # The load is the piece and the pieces above it. Red reverses the load.
                load = alone[piece]
                if here is load:
                    stacks[source] = ()
                else:
                    level = here.index(piece)
                    stacks[source] = alone[here[0]] if level == 1 else here[:level]
                    if here[-1] != piece:
                        load = here[level:][::-1] if colours[target] == RED else here[level:]
                        for rider in load:
                            cells[rider] = target

                # The load goes on top of what is there. Four or more on a cell end the game.
                if not stacks[target]:
                    stacks[target] = load
                    continue
                stacks[target] = stack = stacks[target] + load
                if len(stack) >= FULL_HEIGHT:
                    return finished
        return turns
