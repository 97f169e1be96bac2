"""A solution to BOJ 17837 with one common mistake, to try the judge on."""

n, k = map(int, input().split())
colour = {}
for row in range(1, n + 1):
    for column, value in enumerate(input().split(), 1):
        colour[row + column * 1j] = int(value)
at, way, stack = [], [], {cell: [] for cell in colour}
for piece in range(k):
    row, column, direction = map(int, input().split())
    at.append(row + column * 1j)
    way.append([1j, -1j, -1, 1][direction - 1])
    stack[at[piece]].append(piece)

for turn in range(1, 1001):
    for piece in range(k):
        here = at[piece]
        if colour.get(here + way[piece], 2) == 2:
            way[piece] *= -1
        there = here + way[piece]
        if colour.get(there, 2) != 2:
            level = stack[here].index(piece)
            stack[here], load = stack[here][:level], stack[here][level:]
            stack[there] += reversed(load) if colour[there] == 1 else load
            for rider in load:
                at[rider] = there
    if any(len(stack[cell]) >= 4 for cell in at):
        print(turn)
        break
else:
    print(-1)
