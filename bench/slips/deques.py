from collections import defaultdict, deque

WHITE, RED, BLUE = 0, 1, 2
STEPS = {1: (0, 1), 2: (0, -1), 3: (-1, 0), 4: (1, 0)}


def play():
    n, k = map(int, input().split())
    board = [list(map(int, input().split())) for _ in range(n)]
    piles = defaultdict(deque)  # left end is the bottom
    where, facing = {}, {}
    for piece in range(k):
        r, c, d = map(int, input().split())
        where[piece] = (r - 1, c - 1)
        facing[piece] = STEPS[d]
        piles[where[piece]].append(piece)

    def colour_at(r, c):
        if 0 <= r < n and 0 <= c < n:
            return board[r][c]
        return BLUE

    for turn in range(1, 1001):
        for piece in range(k):
            r, c = where[piece]
            dr, dc = facing[piece]
            colour = colour_at(r + dr, c + dc)
            if colour == BLUE:
                dr, dc = -dr, -dc
                facing[piece] = (dr, dc)
                colour = colour_at(r + dr, c + dc)
            if colour == BLUE:
                continue
            target = (r + dr, c + dc)
            load = deque()
            while piece not in load:
                load.appendleft(piles[r, c].pop())
            if colour == RED:
                load.reverse()
            piles[target].extend(load)
            for rider in load:
                where[rider] = target
            if len(piles[target]) >= 4:
                return turn
    return -1


print(play())
