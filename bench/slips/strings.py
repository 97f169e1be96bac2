import sys

n, k = map(int, input().split())
width = n + 2
# One flat string, with a blue border all round.
board = "2" * width
for _ in range(n):
    board += "2" + "".join(input().split()) + "2"
board += "2" * width

names = "ABCDEFGHIJ"[:k]
pile = [""] * len(board)
where = {}
step = {}
for name in names:
    r, c, d = map(int, input().split())
    where[name] = r * width + c
    step[name] = [1, -1, -width, width][d - 1]
    pile[where[name]] = name


def go(name, bounced):
    here = where[name]
    there = here + step[name]
    if board[there] == "2":
        if not bounced:
            step[name] = -step[name]
            go(name, True)
        return
    below, _, above = pile[here].partition(name)
    load = name + above
    pile[here] = below
    if board[there] == "1":
        load = load[::-1]
    pile[there] += load
    for other in load:
        where[other] = there


for turn in range(1, 1001):
    for name in names:
        go(name, False)
        if len(pile[where[name]]) >= 4:
            print(turn)
            sys.exit()
print(-1)
