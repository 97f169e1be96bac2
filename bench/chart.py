"""Draws the two loops' benchmarks, and those of the statement's largest inputs, as bars.

pytest --benchmark-only --benchmark-json speed.json
python bench/chart.py speed.json docs/images/speed.png
"""

import json
from argparse import ArgumentParser
from pathlib import Path

from matplotlib.figure import Figure
from summary import duration

COLOURS = {"Cython": "#0072b2", "plain C": "#e69f00", "fallback": "#999999"}


def saved_times(saved):
    times = {}
    for run in saved["benchmarks"]:
        if run["group"].startswith(("a loop", "largest")):
            times.setdefault(run["group"], {})[run["name"]] = run["stats"]["median"]
    return times


def chart(times):
    figure = Figure(figsize=(8, 0.9 + 0.85 * len(times)), layout="constrained")
    axes = figure.subplots()
    for offset, (contender, colour) in enumerate(COLOURS.items(), -1):
        rows = {row: t[contender] for row, t in enumerate(times.values()) if contender in t}
        places = [row + 0.27 * offset for row in rows]
        bars = axes.barh(places, list(rows.values()), 0.25, color=colour, label=contender)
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
    parser.add_argument("json", type=Path, help="from pytest --benchmark-only --benchmark-json")
    parser.add_argument("picture", help="a .png or .svg file to write")
    options = parser.parse_args()
    try:
        times = saved_times(json.loads(options.json.read_bytes()))
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        parser.error(f"{options.json} is not what --benchmark-json saves: {error}")
    chart(times).savefig(options.picture, dpi=110)
