queries = [int(input()) for _ in range(int(input()))]
WAYS = [(0, -1), (-1, 0), (-1, 1), (0, 1), (1, 0), (1, -1)]
grid, laid, used = {(0, 0): 1}, [None, 1], [0, 1, 0, 0, 0, 0]
q = r = ring = 0
while len(laid) <= max(queries):
    ring += 1
    steps = [5] + [0] * (ring - 1) + [way for way in range(1, 6) for _ in range(ring)]
    for way in steps:
        q, r = q + WAYS[way][0], r + WAYS[way][1]
        beside = [(q + dq, r + dr) for dq, dr in WAYS]
        free = {1, 2, 3, 4, 5} - {grid.get(cell) for cell in beside}
        grid[q, r] = min(free, key=lambda resource: (used[resource], resource))
        used[grid[q, r]] += 1
        laid.append(grid[q, r])
for n in queries:
    print(laid[n])
