"""The lines below pytest-benchmark's tables: the contenders against each other, or against before.

A row is one of the tables' rows, as a dict. One from a saved run has that run's `path`.
"""

CONTENDERS = {"cython": "Cython", "python": "fallback", "c": "plain C"}


def figure(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:#.3g}".rstrip(".")


def duration(seconds):
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "us")
    return f"{figure(seconds * scale)} {unit}"


def summary_lines(rows):
    is_compared = any(row["path"] for row in rows)
    for workload in dict.fromkeys(row["group"] for row in rows):
        own = [row for row in rows if row["group"] == workload]
        now = {row["name"]: row["median"] for row in own if not row["path"]}
        now = {name: now[name] for name in CONTENDERS.values() if name in now}
        yield workload
        yield from against_before(now, own) if is_compared else against_each_other(now)
    if any(row["name"] == "plain C" for row in rows):
        yield "Plain C is bench/baseline.c at -O2, from text. It has no cycle detection."


def against_each_other(now):
    yield "    " + ", ".join(f"{name} {duration(time)}" for name, time in now.items())
    ratios = [
        f"{figure(now[rival] / now['Cython'])} times as fast as {label}"
        for rival, label in (("fallback", "the fallback"), ("plain C", "plain C"))
        if rival in now and "Cython" in now
    ]
    if ratios:
        yield f"    Cython is {', and '.join(ratios)}."


def against_before(now, rows):
    for name, after in now.items():
        saved = [row for row in rows if row["name"] == name and row["path"]]
        for row in saved:
            yield (
                f"    {name:8}  before {duration(row['median']):>7}, after {duration(after):>7}: "
                f"{row['median'] / after:.2f} times as fast as in {row['source']}"
            )
        if not saved:
            yield f"    {name:8}  not in the saved run, now {duration(after)}"
