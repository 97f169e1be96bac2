"""How long a student waits for each part of the judge's report: python bench/judge_speed.py

Each row is one whole `hexstack judge` of a wrong or a right solution, with the default options.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from helpers import COMMAND
from programs import STACKS, edited

SOLUTIONS = {
    "named.py": edited("stacks_lists.py", STACKS["turn-not-kept"][1]),
    "lesson.py": edited("stacks_lists.py", STACKS["stuck-on-blue"][1]),
    "clue.py": edited("stacks_lists.py", ("if red else", "if red or board[r][c] == 1 else")),
    "large-boards-only.py": edited("stacks_lists.py", STACKS["last-column-lost"][1]),
    "named.cpp": edited("stacks_levels.cpp", (">= 4", "> 4")),
    "clue.cpp": edited("stacks_levels.cpp", ("<= 1000", "<= 500")),
    "Named.java": edited("stacks_strings.java", (">= 4", "> 4")),
    "Lesson.java": edited("stacks_strings.java", ("[to] == 2)", "[to] == 2 || colour[from] == 2)")),
    "Clue.java": edited("stacks_strings.java", ("1000 * k", "500 * k")),
}
RIGHT = {
    "right.py": edited("stacks_lists.py"),
    "right.cpp": edited("stacks_levels.cpp"),
    "Right.java": edited("stacks_strings.java"),
}
PARTS = {  # each part of the report, and the words that its line starts with
    "verdict": ("Actual", "AC"),
    "smaller case": "It also fails",
    "name or lesson": ("It behaves", "Check this rule"),
    "clue": "Clue",
}


def seconds_to_each_part(folder, *arguments, parts):
    start, times = time.monotonic(), {}
    command = [*COMMAND, "judge", "stacks", *arguments]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as judge:
        for line in judge.stdout:
            for part in (part for part, words in parts.items() if line.startswith(words)):
                times.setdefault(part, f"{time.monotonic() - start:.1f}")
    return [times.get(part, "") for part in parts] + [f"{time.monotonic() - start:.1f}"]


def main():
    print("| solution |", " | ".join(PARTS), "| whole report | trace, with `--replay` |")
    print("| --- " * 7 + "|")
    for name, code in (SOLUTIONS | RIGHT).items():
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, name).write_text(code, encoding="utf-8")
            times = seconds_to_each_part(folder, name, "--seed", "1", parts=PARTS)
            replay = [name, "--replay", "stacks-fail-1.in"]
            trace = ""
            if name not in RIGHT:
                trace, _ = seconds_to_each_part(folder, *replay, parts={"trace": "What should"})
        print("|", " | ".join([name, *times, trace]), "|", flush=True)


if __name__ == "__main__":
    main()
