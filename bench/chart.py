"""Draws the two loops' benchmarks, and those of the statement's largest inputs, as bars.

python bench/five_runs.py
python bench/chart.py build/five-runs/*.json docs/images/speed.png
"""

from argparse import ArgumentParser
from pathlib import Path
from statistics import median

from contenders import CYTHON, FALLBACK, LABELS, PLAIN_C
from five_runs import saved_times
from matplotlib.figure import Figure
from summary import figure as digits
from summary import unit_of

COLOURS = {CYTHON: "#0072b2", PLAIN_C: "#e69f00", FALLBACK: "#999999"}


def duration(seconds):
    scale, unit = unit_of(seconds)
    return f"{digits(seconds * scale)} {unit}".replace("u", "µ")


def chart(times):
    figure = Figure(figsize=(8, 0.9 + 0.85 * len(times)), layout="constrained")
    axes = figure.subplots()
    for offset, (contender, colour) in enumerate(COLOURS.items(), -1):
        rows = {i: median(t[contender]) for i, t in enumerate(times.values()) if contender in t}
        places = [row + 0.27 * offset for row in rows]
        bars = axes.barh(places, list(rows.values()), 0.25, color=colour, label=LABELS[contender])
        axes.bar_label(bars, list(map(duration, rows.values())), padding=3, fontsize=9)
    axes.set_yticks(range(len(times)), [name.replace(": ", "\n") for name in times], fontsize=9)
    axes.set(xscale="log", xlabel="seconds (log scale; shorter is faster)")
    axes.margins(x=0.12)
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    return figure


if __name__ == "__main__":
    parser = ArgumentParser(description="Draw saved benchmarks as a bar chart.")
    parser.add_argument("json", type=Path, nargs="+", help="runs that --benchmark-json saved")
    parser.add_argument("picture", help="a .png or .svg file to write")
    options = parser.parse_args()
    try:
        times = saved_times(options.json)
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        parser.error(f"a file is not what --benchmark-json saves: {error}")
    shown = {name: t for name, t in times.items() if name.startswith(("a loop", "largest"))}
    chart(shown).savefig(options.picture, dpi=110)
