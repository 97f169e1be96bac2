"""The usual list-and-dict solutions. They share no code with the package."""

from itertools import count, cycle, islice


def spiral_cells():
    """Doubled-row grid coordinates (x, y) of tiles 1, 2, 3, ..."""
    x = y = 0
    yield x, y
    for ring in count(1):
        legs = [(1, -1, 1), (0, -2, ring - 1)]
        legs += [(dx, dy, ring) for dx, dy in [(-1, -1), (-1, 1), (0, 2), (1, 1), (1, -1)]]
        for dx, dy, length in legs:
            for _ in range(length):
                x, y = x + dx, y + dy
                yield x, y


def spiral_sequence(length, head_start=(0, 0, 0, 0, 0)):
    around = [(0, -2), (-1, -1), (-1, 1), (0, 2), (1, 1), (1, -1)]
    used = dict(enumerate(head_start, 1))
    grid = {}
    for x, y in islice(spiral_cells(), length):
        taken = {grid.get((x + dx, y + dy)) for dx, dy in around}
        grid[x, y] = min((r for r in used if r not in taken), key=used.get) if grid else 1
        used[grid[x, y]] += 1
    return bytes(grid.values())


def stacks_turns(board, pieces, bottom_only=False):
    """Yields the live (pieces, stacks) at the start and after each turn, until the game ends."""
    size = len(board)
    steps = {1: (0, 1), 2: (0, -1), 3: (-1, 0), 4: (1, 0)}
    pieces = [[row - 1, column - 1, direction] for row, column, direction in pieces]
    stacks = {(row, column): [] for row in range(size) for column in range(size)}
    for i, (row, column, _) in enumerate(pieces):
        stacks[row, column].append(i)
    while True:
        yield pieces, stacks
        for i, (row, column, direction) in enumerate(pieces):
            level = stacks[row, column].index(i)
            if bottom_only and level:
                continue
            r, c = row + steps[direction][0], column + steps[direction][1]
            if not (0 <= r < size and 0 <= c < size) or board[r][c] == 2:
                pieces[i][2] = direction = direction + 1 if direction % 2 else direction - 1
                r, c = row + steps[direction][0], column + steps[direction][1]
                if not (0 <= r < size and 0 <= c < size) or board[r][c] == 2:
                    continue
            load = stacks[row, column][level:]
            del stacks[row, column][level:]
            stacks[r, c] += load[::-1] if board[r][c] == 1 else load
            for rider in load:
                pieces[rider][:2] = r, c
            if len(stacks[r, c]) >= 4:
                return


def stacks_moves(board, position, bottom_only=False):
    """The position after each move, as (row, column, direction, level), until the game ends."""
    position = [list(piece) for piece in position]
    steps, back = {1: (0, 1), 2: (0, -1), 3: (-1, 0), 4: (1, 0)}, {1: 2, 2: 1, 3: 4, 4: 3}

    def ahead(piece):
        r, c = piece[0] + steps[piece[2]][0], piece[1] + steps[piece[2]][1]
        is_open = 0 < r <= len(board) and 0 < c <= len(board) and board[r - 1][c - 1] != 2
        return [r, c] if is_open else None

    for mover in cycle(position):
        if not (bottom_only and mover[3]):
            mover[2] = mover[2] if ahead(mover) else back[mover[2]]
            if target := ahead(mover):
                load = [p for p in position if p[:2] == mover[:2] and p[3] >= mover[3]]
                load.sort(key=lambda p: p[3], reverse=board[target[0] - 1][target[1] - 1] == 1)
                for level, rider in enumerate(load, sum(p[:2] == target for p in position)):
                    rider[:] = *target, rider[2], level
        yield tuple(map(tuple, position))
        if any(piece[3] >= 3 for piece in position):
            return


def stacks_after(board, position, turns, bottom_only=False):
    """(turn, whether it has ended, position)"""
    moves, now = 0, tuple(position)
    for now in islice(stacks_moves(board, position, bottom_only), turns * len(position)):  # noqa: B007
        moves += 1
    return -(-moves // len(position)), any(piece[3] >= 3 for piece in now), now


def stacks_answer(board, pieces, max_turns=1000, bottom_only=False):
    positions = sum(1 for _ in islice(stacks_turns(board, pieces, bottom_only), max_turns + 1))
    return -1 if positions > max_turns else positions


def stacks_outcome(board, pieces, max_turns, bottom_only=False):
    """(status, turn, cycle start, period), by remembering every position."""
    seen = {}
    for turn, (places, stacks) in enumerate(stacks_turns(board, pieces, bottom_only)):
        position = tuple((r, c, d, stacks[r, c].index(i)) for i, (r, c, d) in enumerate(places))
        if position in seen:
            return "never", None, seen[position], turn - seen[position]
        if turn == max_turns:
            return "undecided", None, None, None
        seen[position] = turn
    return "ends", turn + 1, None, None
