"""Writes the Python of each page of the manual as a file, for mypy: doc_scripts.py FOLDER

Each line of code keeps the number that it has on its page.
"""

import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
PROMPTS = (">>> ", "... ")


def script_of(page: str) -> str:
    lines, in_python, has_prompts = [], False, False
    for line in page.splitlines():
        if line.startswith("```"):
            in_python, has_prompts, line = line == "```python", False, ""
        elif in_python and line.startswith(PROMPTS):
            has_prompts, line = True, line[len(PROMPTS[0]) :]
        elif has_prompts or not in_python:  # what the example prints, or prose
            line = ""
        lines.append(line)
    return "\n".join(lines)


if __name__ == "__main__":
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        name = page.name.replace(".", "_").replace("-", "_")
        Path(sys.argv[1], f"{name}.py").write_text(script_of(page.read_text("utf-8")), "utf-8")
