"""A tile's choice as plain sentences, in ASCII."""

from hexstack._common.checks import counted, listed
from hexstack.spiral._explain import Explanation


def choice_sentences(why: Explanation) -> list[str]:
    """One for each step of the rule."""
    if why.neighbours:
        beside_it = listed([f"{resource} (tile {n})" for n, resource in why.neighbours.items()])
        barred = f"Beside tile {why.tile}: {beside_it}. That leaves {listed(why.allowed)}."
    else:
        barred = f"Tile {why.tile} has no neighbours yet, so any resource will do."
    used = ", ".join(f"{r} used {counted(why.counts[r - 1], 'time')}" for r in why.allowed)
    if why.rule == "least used":
        decided = f"Resource {why.resource} is the least used, so it wins."
    else:
        decided = f"{listed(why.least_used)} tie, so the lowest wins: resource {why.resource}."
    return [barred, f"So far: {used}.", decided]
