"""Time and peak memory as the work grows tenfold: python bench/scaling.py [--far]

Each row is a process of its own, on Linux. --far adds tiles 10^11 and 10^12. Sizes that
`pytest --benchmark-only --beyond` times are left out.
Answers are checked against tests/reference.py, and far tiles against tests/cases/far-tiles.txt,
which far_tiles.c prints.
"""

import subprocess
import sys
from pathlib import Path

from summary import figure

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
# The games come on standard input, so that importing the tests' helpers does not raise the peak.
MIX = "games = stacks.parse(sys.stdin.read())"
# A row's name, its unit, the powers of ten for n, and its code for PROGRAM: setup, call and check.
ROWS = [
    (
        "sequence",
        "tile",
        [5, 6],
        "known = {near}[n]",
        "spiral.sequence(n)",
        "list(result[-40:]) == known",
    ),
    (
        "sequence(40, start)",
        "tile",
        [10] + [11, 12] * ("--far" in sys.argv),
        "known = {far}[n - 39]",
        "spiral.sequence(40, start=n - 39)",
        "list(result) == known",
    ),
    (
        "solve_many",
        "game",
        [5, 6, 7],
        MIX + "; known = {answers}",
        "stacks.solve_many(itertools.islice(itertools.cycle(games[1:]), n), workers=1)",
        "result[:300] == known",
    ),
    (
        "solve",
        "turn",
        [3, 5, 7],
        MIX + "; assert stacks.outcome(games[0], n).status == 'undecided'",  # all turns are played
        "stacks.solve(games[0], n)",
        "result == -1",
    ),
]


def main():
    sys.path.append(str(ROOT / "tests"))
    from helpers import endless_game, far_tiles
    from reference import spiral_sequence
    from workloads import random_mix, reference_answer

    text = "".join(map(str, [endless_game(), *random_mix(3000)]))
    tiles = spiral_sequence(10**6)
    known = {
        "near": {10**power: list(tiles[10**power - 40 : 10**power]) for power in (5, 6)},
        "far": far_tiles(),
        "answers": list(map(reference_answer, random_mix(300))),
    }
    print("| call | work | seconds | ns a unit | peak MB |\n| --- | --- | --- | --- | --- |")
    for name, unit, powers, setup, call, check in ROWS:
        for power in powers:
            program = PROGRAM.format(
                n=10**power, setup=setup.format(**known), call=call, check=check
            )
            printed = subprocess.check_output(
                [sys.executable, "-c", program], input=text, text=True
            )
            seconds, peak = map(float, printed.split())
            cost = seconds / 10**power * 1e9
            times = f"{figure(seconds, 3)} | {figure(cost, 3)}"
            print(f"| `{name}` | 10^{power} {unit}s | {times} | {peak:.0f} |")


if __name__ == "__main__":
    main()
