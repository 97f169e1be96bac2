"""Wrong solutions as real programs: edits to the right ones in cases/solutions/."""

import json
from pathlib import Path

from helpers import hexstack, written

SOLUTIONS = Path(__file__).parent / "cases" / "solutions"
BOTTOM_ONLY = ("    load = cells", "    if level:\n        return 0\n    load = cells")
TURN = "        pieces[i][2] = d = d ^ 1\n"
LAND = "    cells[nr][nc] += load[::-1] if red else load\n"
CHECK = "            if move(i) >= 4:\n                return turn\n"

# name: (words of the judge's sentence, or None for a mistake that it has no model of; edits)
STACKS = {
    "end-of-turn": (
        "only at the end of a turn",
        (
            CHECK,
            "            move(i)\n"
            "        if any(len(s) >= 4 for row in cells for s in row):\n"
            "            return turn\n",
        ),
    ),
    "reverse-all": (
        "whole stack on a red",
        (LAND, "    cells[nr][nc] = (cells[nr][nc] + load)[:: -1 if red else 1]\n"),
    ),
    "no-red-after-bounce": (
        "red cells after turning round",
        ("[nc] == 1", "[nc] == 1 and not bounced"),
    ),
    "carried-turn": (
        "carried pieces round too",
        (TURN, "        d ^= 1\n        for j in load:\n            pieces[j][2] ^= 1\n"),
    ),
    "exactly-four": ("exactly 4", (">= 4", "== 4")),
    "turn-twice": (
        "back again",
        ("nc):\n        return 0", "nc):\n        pieces[i][2] ^= 1\n        return 0"),
    ),
    "turns-and-stays": (
        "round but did not move it",
        ("    nr, nc = r + DR[d]", "    if bounced:\n        return 0\n    nr, nc = r + DR[d]"),
    ),
    "plays-1001": ("played turn 1001", ("1001", "1002")),
    "stops-at-999": ("before turn 1000", ("1001", "1000")),
    "below-moved": ("pieces below", ("cells[r][c].index(i)", "0")),
    "no-minus-one": ("1001 in place of -1", ("return -1", "return 1001")),
    "swapped": ("rows and columns", ("cells = [", "board = list(zip(*board))\ncells = [")),
    "other-rule": ("BOJ 17780", BOTTOM_ONLY),
    "turn-not-kept": ("did not keep it", (TURN, "        d ^= 1\n")),
    "turn-by-two": ("(d + 2) % 4", ("d = d ^ 1", "d = (d + 2) % 4")),
    "up-for-down": ("swapped up and down", ("(0, 0, -1, 1)", "(0, 0, 1, -1)")),
    "from-zero": ("counted turns from 0", ("range(1, 1001)", "range(1000)")),
    "needs-five": ("more than 4", (">= 4", "> 4")),
    "no-end-after-bounce": (
        "height after turning round",
        ("return len(cells[nr][nc])", "return len(cells[nr][nc]) * (not bounced)"),
    ),
    "riders-not-updated": (None, ("for j in load:", "for j in [i]:")),
    "no-edge-after-bounce": (None, ("if is_blue(nr, nc):", "if board[nr][nc] == 2:")),
    "stops-at-500": (None, ("1001", "501")),
    "plays-1002": (None, ("1001", "1003")),
    "stuck-on-blue": (None, ("if is_blue(nr, nc):", "if is_blue(nr, nc) or is_blue(r, c):")),
    "three-not-reversed": (None, ("if red else", "if red and len(load) < 3 else")),
    "misses-six": (None, (">= 4", "in (4, 5)")),
    "last-column-lost": (None, ("0 <= c < n", "0 <= c < min(n, 11)")),
}

SPIRAL = {
    "highest-on-a-tie": ("highest number", ("], resource))", "], -resource))")),
    "open-ring": (
        "last tile with its first",
        ("dr in WAYS]", "dr in WAYS if (q, r, dq, dr) != (ring, 0, 0, -1)]"),
    ),
    "centre-not-counted": ("count the first tile", ("[0, 1, 0, 0, 0, 0]", "[0] * 6")),
    "small-array": (None, ("laid.append(grid[q, r])", "laid.append(grid[q, r] * (ring < 58))")),
    "sorted-queries": (None, ("for n in queries:", "for n in sorted(queries):")),
    "repeats-dropped": (None, ("for n in queries:", "for n in dict.fromkeys(queries):")),
}


def edited(source, *edits):
    code = (SOLUTIONS / source).read_text(encoding="utf-8")
    for old, new in edits:
        assert code.count(old) == 1, old
        code = code.replace(old, new)
    return code


def judged(name, code, *options, encoding="utf-8", problem="spiral", case="1 5"):
    """The JSON report of one real solution on one case."""
    arguments = [written(name, code, encoding), "--replay", written("one.in", case), *options]
    done = hexstack("judge", problem, *arguments, "--json", "-t", 60)
    assert done.stdout, done.stderr
    return json.loads(done.stdout)
