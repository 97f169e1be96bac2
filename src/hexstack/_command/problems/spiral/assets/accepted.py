#!/usr/bin/env python3
"""Lays the tiles as the statement tells it."""

# A cell is the complex number q + r * 1j, in axial coordinates. These steps go round anticlockwise.
STEPS = (-1j, -1, -1 + 1j, 1j, 1, 1 - 1j)


def main() -> None:
    queries = [int(input()) for _ in range(int(input()))]
    last = max(queries)
    cell, ring, laid, used = 0j, 0, {0j: 1}, {1: 1, 2: 0, 3: 0, 4: 0, 5: 0}
    while len(laid) < last:
        ring += 1
        walk = [step for step in STEPS for _ in range(ring)]
        walk[0] = STEPS[-1]  # the first step leaves the inner ring
        for step in walk:
            cell += step
            taken = {laid.get(cell + other) for other in STEPS}
            laid[cell] = min((used[r], r) for r in used if r not in taken)[1]
            used[laid[cell]] += 1
    resources = list(laid.values())
    for n in queries:
        print(resources[n - 1])


if __name__ == "__main__":
    main()
