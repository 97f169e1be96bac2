#!/usr/bin/env python3
"""Plays the game as the statement tells it."""

BOTTOM_ONLY = False
RED, BLUE = 1, 2


def last_turn() -> int:
    size, count = map(int, input().split())
    # A cell is the complex number row + column * 1j, and so is a step.
    colours = {
        complex(row, column): int(colour)
        for row in range(1, size + 1)
        for column, colour in enumerate(input().split(), 1)
    }
    starts = [list(map(int, input().split())) for _ in range(count)]
    cells = [complex(row, column) for row, column, _ in starts]
    steps = [(1j, -1j, -1 + 0j, 1 + 0j)[direction - 1] for _, _, direction in starts]
    stacks = {cell: [piece] for piece, cell in enumerate(cells)}
    for turn in range(1, 1001):
        for piece in range(count):
            source = cells[piece]
            level = stacks[source].index(piece)
            if BOTTOM_ONLY and level > 0:
                continue
            if colours.get(source + steps[piece], BLUE) == BLUE:
                steps[piece] = -steps[piece]
            target = source + steps[piece]
            if colours.get(target, BLUE) == BLUE:
                continue
            stacks[source], load = stacks[source][:level], stacks[source][level:]
            stacks.setdefault(target, []).extend(load[::-1] if colours[target] == RED else load)
            for rider in load:
                cells[rider] = target
            if len(stacks[target]) >= 4:
                return turn
    return -1


if __name__ == "__main__":
    print(last_turn())
