from collections.abc import Callable

def paths() -> list[str]: ...
def fill_answers(
    chunk: bytes,
    answers: bytes,
    limit: int,
    bottom_only: bool,
    poll: Callable[[], None] | None,
    path: str | None,
) -> None: ...
