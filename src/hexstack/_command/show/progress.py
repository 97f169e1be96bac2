"""A progress bar that appears on a terminal only, and only once the work has taken a while."""

from __future__ import annotations

import sys
import time
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress


class ProgressBar:
    def __init__(self, description: str, delay: float = 1.0) -> None:
        self.description = description
        self._due = time.monotonic() + delay if sys.stderr and sys.stderr.isatty() else None
        self._bar: Progress | None = None

    def __enter__(self) -> ProgressBar:
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    def clear(self) -> None:
        """Remove the bar, to make way for other output. The next update draws it again."""
        if self._bar:
            self._bar.stop()
            self._bar = None

    def __call__(self, fraction: float, description: str | None = None) -> None:
        if self._due is None or time.monotonic() < self._due:
            return
        if self._bar is None:
            self._bar = _new_bar()
            self._bar.add_task(self.description, total=1)
            self._bar.start()
        task = self._bar.task_ids[0]
        if description not in (None, self.description):
            self.description = description or ""
            self._bar.reset(task, description=description)
        self._bar.update(task, completed=fraction)


def _new_bar() -> Progress:
    # rich is slow to import, so a command that finishes quickly never imports it.
    from rich.console import Console
    from rich.progress import Progress, TextColumn

    return Progress(
        TextColumn("{task.description}", markup=False),  # a file's name is not markup
        *Progress.get_default_columns()[1:],
        TextColumn("left"),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
