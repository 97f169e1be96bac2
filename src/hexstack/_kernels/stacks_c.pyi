from collections.abc import Callable

def play(game: bytes, limit: int, bottom_only: bool) -> int: ...
def play_chunk(
    chunk: bytes,
    limit: int,
    bottom_only: bool,
    poll: Callable[[], None] | None = None,
    path: str | None = None,
) -> bytes: ...
def decide(
    game: bytes, limit: int, bottom_only: bool, poll: Callable[[], None] | None = None
) -> tuple[int, int, int]: ...
