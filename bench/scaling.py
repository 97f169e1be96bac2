"""Time and peak memory as the work grows tenfold: python bench/scaling.py [--far]

Each row is a process of its own, on Linux. --far adds tiles 10^11 and 10^12.
Far tiles are checked against tests/cases/far-tiles.txt, which far_tiles.c prints.
"""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
PROGRAM = """
import itertools, sys, time
from hexstack import spiral, stacks
n = {n}
{setup}
times = []
while sum(times) < 2:
    start = time.perf_counter()
    result = {call}
    times.append(time.perf_counter() - start)
    assert {check}
    del result
# Not getrusage, whose peak starts at the parent's.
peak = int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
print(sorted(times)[len(times) // 2], peak / 1024)
"""
# Read as text, so that the peak holds no test library.
MIX = "games = stacks.parse(sys.stdin.read())"
ROWS = [
    ("sequence", "tile", [4, 5, 6], "", "spiral.sequence(n)", "len(result) == n"),
    (
        "sequence(40, start)",
        "tile",
        [8, 9, 10] + [11, 12] * ("--far" in sys.argv),
        "known = {far}[n - 39]",
        "spiral.sequence(40, start=n - 39)",
        "list(result) == known",
    ),
    (
        "solve_many",
        "game",
        [4, 5, 6, 7],
        MIX,
        "stacks.solve_many(itertools.islice(itertools.cycle(games[1:]), n), workers=1)",
        "result[-1] == stacks.solve(games[1 + (n - 1) % 3000])",
    ),
    ("solve", "turn", [3, 4, 5, 6, 7], MIX, "stacks.solve(games[0], n)", "result == -1"),
]


def main():
    sys.path.append(str(ROOT / "tests"))
    from helpers import endless_game, far_tiles
    from workloads import random_mix

    text = "".join(map(str, [endless_game(), *random_mix(3000)]))
    print("| call | work | seconds | ns a unit | peak MB |\n| --- | --- | --- | --- | --- |")
    for name, unit, powers, setup, call, check in ROWS:
        for power in powers:
            program = PROGRAM.format(
                n=10**power, setup=setup.format(far=far_tiles()), call=call, check=check
            )
            printed = subprocess.check_output(
                [sys.executable, "-c", program], input=text, text=True
            )
            seconds, peak = map(float, printed.split())
            cost = seconds / 10**power * 1e9
            print(f"| `{name}` | 10^{power} {unit}s | {seconds:.3g} | {cost:.3g} | {peak:.0f} |")


if __name__ == "__main__":
    main()
