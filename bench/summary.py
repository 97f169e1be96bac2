"""The lines below pytest-benchmark's tables: the contenders against each other, or against before.

A row is one of the tables' rows, as a dict. One from a saved run has that run's `path`.
"""

from itertools import pairwise

from contenders import CYTHON, FALLBACK, GAME_STEPS, LABELS, PLAIN_C, SPIRAL_STEPS, steps_among


def figure(value, digits=2):
    rounded = float(f"{value:.{digits}g}")
    return f"{rounded:,.0f}" if rounded >= 10 ** (digits - 1) else f"{rounded:#.{digits}g}"


def unit_of(seconds):
    """What to multiply the seconds by, and the name of that unit."""
    return (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "us")


def with_spread(row):
    scale, unit = unit_of(row["median"])
    median, low, high = (figure(scale * row[key], 3) for key in ("median", "q1", "q3"))
    return f"{median} {unit} ({low} to {high})"


def contender_of(row):
    return row["extra_info"]["contender"]


def summary_lines(rows, has_bmi, has_lanes):
    yield "Each time is a median. In brackets: the range of the middle half of its rounds."
    is_compared = any(row["path"] for row in rows)
    for workload in dict.fromkeys(row["group"] for row in rows):
        own = [row for row in rows if row["group"] == workload]
        now = {contender_of(row): row for row in own if not row["path"]}
        yield workload
        if is_compared:
            yield from against_before(now, [row for row in own if row["path"]])
        else:
            yield from against_each_other(now)
            yield from steps(now, has_bmi, has_lanes)
    if any(contender_of(row) == PLAIN_C for row in rows):
        yield "Plain C is bench/baseline.c at -O2, with its parsing. It has no cycle detection."


def speed_up(row, over):
    return figure(over["median"] / row["median"])


def against_each_other(now):
    for contender, row in now.items():
        yield f"    {LABELS[contender]:20}  {with_spread(row)}"
    ratios = [
        f"{speed_up(now[CYTHON], now[rival])} times as fast as {label}"
        for rival, label in ((FALLBACK, "the fallback"), (PLAIN_C, "plain C"))
        if rival in now and CYTHON in now
    ]
    if ratios:
        yield f"    Cython is {', and '.join(ratios)}."


def steps(now, has_bmi, has_lanes):
    last_labels = {
        SPIRAL_STEPS: "with BMI" if has_bmi else "the same again (no BMI here)",
        GAME_STEPS: "in SIMD lanes" if has_lanes else "in one call (no SIMD lanes here)",
    }
    if taken := steps_among(now):
        yield "    Each step against the one before it, starting from plain C:"
        for last, step in pairwise(taken):
            label = last_labels[taken] if step == CYTHON else LABELS[step]
            yield f"        {label}: {speed_up(now[step], now[last])} times as fast"


def against_before(now, saved):
    for contender, after in now.items():
        label = f"    {LABELS[contender]:20}"
        befores = [row for row in saved if contender_of(row) == contender]
        for row in befores:
            yield (
                f"{label}  before {with_spread(row)}, after {with_spread(after)}: "
                f"{row['median'] / after['median']:.2f} times as fast as in {row['source']}"
            )
        if not befores:
            yield f"{label}  not in the saved run, now {with_spread(after)}"
