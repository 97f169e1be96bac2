STEP = {1: (0, 1), 2: (0, -1), 3: (-1, 0), 4: (1, 0)}
BACK = {1: 2, 2: 1, 3: 4, 4: 3}


class Piece:
    def __init__(self, row, col, facing):
        self.pos = (row, col)
        self.facing = facing
        self.level = 0

    def ahead(self):
        dr, dc = STEP[self.facing]
        return self.pos[0] + dr, self.pos[1] + dc


n, k = map(int, input().split())
board = {}
for row in range(1, n + 1):
    for col, value in enumerate(input().split(), 1):
        board[row, col] = int(value)
pieces = [Piece(*map(int, input().split())) for _ in range(k)]


def move(me):
    if board.get(me.ahead(), 2) == 2:
        me.facing = BACK[me.facing]
    target = me.ahead()
    paint = board.get(target, 2)
    if paint == 2:
        return False
    base = me.level
    load = [p for p in pieces if p.pos == me.pos and p.level >= base]
    height = sum(p.pos == target for p in pieces)
    for p in load:
        offset = p.level - base
        if paint == 1:
            offset = len(load) - 1 - offset
        p.level = height + offset
        p.pos = target
    return height + len(load) >= 4


turn = 0
over = False
while not over and turn < 1000:
    turn += 1
    for piece in pieces:
        if move(piece):
            over = True
            break
print(turn if over else -1)
