"""The stacking game's limits. game_limits.pxd has them for Cython, and says what rests on them."""

FULL_HEIGHT = 4  # so many pieces on a cell end the game
STATEMENT_TURNS = 1000  # by the statement, a longer game has the answer -1
MAX_SIZE = 200
MAX_PIECES = 10_000
