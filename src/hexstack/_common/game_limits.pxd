# The stacking game's limits. game_limits.py must have the same values.
# Here and in every kernel, setup.py stops the build if a constant is not what it "must be".

cdef enum:
    # So many pieces on a cell end the game. Until then a stack fits a 64-bit word, at 16 bits a
    # piece, and a load is one, two or three pieces, which are the three cases of `move`.
    FULL_HEIGHT = 4         # must be 3 to 4
    # N and a row fit a byte. The cells, with their wall, can be numbered in 16 bits.
    MAX_SIZE = 200          # must be 1 to 254
    # K and a piece's number fit 16 bits.
    MAX_PIECES = 10_000     # must be 1 to 65535
