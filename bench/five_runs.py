"""Runs the benchmarks five times, and prints the tables of docs/performance.md.

python bench/five_runs.py [OPTIONS FOR PYTEST]

Each figure is the median of the five runs, with their range. A ratio is taken within each run,
since a machine's speed changes between runs. The runs are saved in build/five-runs, for chart.py.
"""

import json
import subprocess
import sys
from itertools import pairwise
from pathlib import Path
from statistics import median

from contenders import CYTHON, FALLBACK, LABELS, PLAIN_C, steps_among
from summary import contender_of, figure, unit_of

FOLDER = Path("build", "five-runs")


def saved_times(paths):
    """By workload and then by contender, the median time of each run."""
    times = {}
    for path in paths:
        for row in json.loads(path.read_bytes())["benchmarks"]:
            contenders = times.setdefault(row["group"], {})
            contenders.setdefault(contender_of(row), []).append(row["stats"]["median"])
    return times


def with_range(values, unit=""):
    return f"{figure(median(values))}{unit} ({figure(min(values))} to {figure(max(values))})"


def duration(times, contender):
    if contender not in times:
        return ""
    scale, unit = unit_of(median(times[contender]))
    return with_range([scale * time for time in times[contender]], f" {unit}".replace("u", "µ"))


def speed_up(times, contender, over):
    if contender not in times or over not in times:
        return ""
    runs = zip(times[over], times[contender], strict=True)
    return with_range([theirs / ours for theirs, ours in runs])


def contenders_table(workloads):
    yield "work", "Cython", "fallback", "plain C", "over the fallback", "over plain C"
    for workload, times in workloads.items():
        durations = [duration(times, contender) for contender in (CYTHON, FALLBACK, PLAIN_C)]
        yield workload, *durations, *(speed_up(times, CYTHON, over) for over in (FALLBACK, PLAIN_C))


def steps_table(times):
    yield "step", "time", "over the step before"
    for last, step in pairwise([None, *steps_among(times)]):
        yield LABELS[step], duration(times, step), speed_up(times, step, last)


def print_table(heading, *rows):
    for cells in (heading, ["---"] * len(heading), *rows):
        print("|", " | ".join(cells), "|")
    print()


if __name__ == "__main__":
    FOLDER.mkdir(parents=True, exist_ok=True)
    paths = [FOLDER / f"{run}.json" for run in range(1, 6)]
    for path in paths:
        options = ["--benchmark-only", "--benchmark-quiet", "-q", f"--benchmark-json={path}"]
        command = [sys.executable, "-m", "pytest", *options, *sys.argv[1:]]
        if status := subprocess.run(command, stdout=sys.stderr).returncode:
            sys.exit(status)
    workloads = saved_times(paths)
    print_table(*contenders_table(workloads))
    for times in workloads.values():
        if steps_among(times):
            print_table(*steps_table(times))
