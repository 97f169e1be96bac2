"""The statement's directions."""

from hexstack._common.cells import Cell

WAYS = {1: "right", 2: "left", 3: "up", 4: "down"}
STEP = {1: (0, 1), 2: (0, -1), 3: (-1, 0), 4: (1, 0)}
OPPOSITE = {1: 2, 2: 1, 3: 4, 4: 3}


def beside(cell: Cell, direction: int) -> Cell:
    return cell[0] + STEP[direction][0], cell[1] + STEP[direction][1]
