# The stacking game's limits. A test checks that game_limits.py has the same values.

cdef enum:
    # So many pieces on a cell end the game. Until then a stack fits a 64-bit word, at 16 bits a
    # piece, and a load is one, two or three pieces, which are the three cases of `move`.
    FULL_HEIGHT = 4
    # N and a row fit a byte. The cells, with their wall, can be numbered in 16 bits.
    MAX_SIZE = 200
    # K and a piece's number fit 16 bits.
    MAX_PIECES = 10_000
