import sys

DR = [0, 0, -1, 1]
DC = [1, -1, 0, 0]


def solve():
    read = sys.stdin.readline
    n, k = map(int, read().split())
    color = [list(map(int, read().split())) for _ in range(n)]
    cells = [[[] for _ in range(n)] for _ in range(n)]
    pieces = []
    for i in range(k):
        r, c, d = map(int, read().split())
        pieces.append([r - 1, c - 1, d - 1])
        cells[r - 1][c - 1].append(i)

    def blocked(r, c):
        return not (0 <= r < n and 0 <= c < n) or color[r][c] == 2

    for turn in range(1, 1001):
        for i in range(k):
            r, c, d = pieces[i]
            nr, nc = r + DR[d], c + DC[d]
            if blocked(nr, nc):
                d ^= 1
                nr, nc = r + DR[d], c + DC[d]
                pieces[i][2] = d
                if blocked(nr, nc):
                    continue
            at = cells[r][c].index(i)
            load = cells[r][c][at:]
            del cells[r][c][at:]
            if color[nr][nc] == 1:
                load.reverse()
            for p in load:
                pieces[p][0] = nr
                pieces[p][1] = nc
            cells[nr][nc].extend(load)
            if len(cells[nr][nc]) >= 4:
                return turn
    return -1


print(solve())
