n, k = map(int, input().split())
board = [list(map(int, input().split())) for _ in range(n)]
pieces = [[int(word) - 1 for word in input().split()] for _ in range(k)]
cells = [[[] for _ in range(n)] for _ in range(n)]
for i, (r, c, _) in enumerate(pieces):
    cells[r][c].append(i)
DR, DC = (0, 0, -1, 1), (1, -1, 0, 0)


def is_blue(r, c):
    return not (0 <= r < n and 0 <= c < n) or board[r][c] == 2


def move(i):
    r, c, d = pieces[i]
    level = cells[r][c].index(i)
    load = cells[r][c][level:]
    bounced = is_blue(r + DR[d], c + DC[d])
    if bounced:
        pieces[i][2] = d = d ^ 1
    nr, nc = r + DR[d], c + DC[d]
    if is_blue(nr, nc):
        return 0
    del cells[r][c][level:]
    red = board[nr][nc] == 1
    cells[nr][nc] += load[::-1] if red else load
    for j in load:
        pieces[j][:2] = nr, nc
    return len(cells[nr][nc])


def play():
    for turn in range(1, 1001):
        for i in range(k):
            if move(i) >= 4:
                return turn
    return -1


print(play())
