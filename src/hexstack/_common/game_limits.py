"""The stacking game's limits. game_limits.pxd has them for Cython, and says what rests on them."""

FULL_HEIGHT = 4  # so many pieces on a cell end the game
MAX_SIZE = 200
MAX_PIECES = 10_000
