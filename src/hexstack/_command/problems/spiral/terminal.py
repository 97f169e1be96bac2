"""A tile and the hexagons around it, as text."""

from collections.abc import Callable, Iterator

from rich.text import Text

from hexstack.spiral._explain import survey
from hexstack.spiral._geometry import unchecked_number, unchecked_position

from .words import choice_sentences

_RESOURCE_STYLES = dict(enumerate(("yellow", "cyan", "green", "magenta", "red"), 1))
_RADIUS = 2


def spiral_lines(n: int, progress: Callable[[float], None] | None = None) -> Iterator[Text | str]:
    q, r = unchecked_position(n)
    span = range(-_RADIUS, _RADIUS + 1)
    near = {(dq, dr): unchecked_number(q + dq, r + dr) for dq in span for dr in span}
    laid = {at: m for at, m in near.items() if m <= n and abs(sum(at)) <= _RADIUS}
    why, resources = survey(n, laid.values(), progress)

    def label(m: int) -> str:
        form = "[{}]" if m == n else "({})" if m in why.neighbours else "{}"
        return form.format(resources[m])

    # A long number does not fit a hexagon; its last digits tell the tiles apart.
    tiles = {
        at: (f"#{m}" if m < 10**6 else f"..{str(m)[-5:]}", label(m), _RESOURCE_STYLES[resources[m]])
        for at, m in laid.items()
    }
    return iter(
        [
            Text(f"Tile {n} gets resource {why.resource}.", "bold"),
            Text("Each hexagon: #tile, then resource. [ ] this tile, ( ) its neighbours.\n", "dim"),
            *_hexagons(tiles),
            "",
            *choice_sentences(why),
        ]
    )


def _hexagons(tiles: dict[tuple[int, int], tuple[str, str, str]]) -> Iterator[Text]:
    canvas: dict[tuple[int, int], tuple[str, str]] = {}
    for (q, r), (name, label, colour) in tiles.items():
        top, left = 4 * r + 2 * q, 9 * q
        for dy, dx, text, style in (
            (0, 2, "_" * 7, ""),
            (1, 1, "/" + " " * 7 + "\\", ""),
            (2, 0, "/" + " " * 9 + "\\", ""),
            (3, 0, "\\" + " " * 9 + "/", ""),
            (4, 1, "\\" + "_" * 7 + "/", ""),
            (2, 2, name.center(7), "dim"),
            (3, 2, label.center(7), f"bold {colour}"),
        ):
            canvas |= {
                (top + dy, left + dx + i): (c, style) for i, c in enumerate(text) if c != " "
            }
    rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*canvas, strict=True))
    for y in rows:
        line = Text.assemble(*(canvas.get((y, x), " ") for x in columns))
        line.rstrip()
        yield line
