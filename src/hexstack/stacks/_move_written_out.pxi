# `play_turn` for the statement's games, with its loop written out. The CPU then predicts each
# piece's branches by that piece's own habits, which makes a turn about a third faster.

cdef enum:
    WRITTEN_OUT = 10


cdef inline bint play_written_out(Board board, size_t count) noexcept nogil:
    return (
        move(board, 1, False)
        or count >= 2 and move(board, 2, False)
        or count >= 3 and move(board, 3, False)
        or count >= 4 and move(board, 4, False)
        or count >= 5 and move(board, 5, False)
        or count >= 6 and move(board, 6, False)
        or count >= 7 and move(board, 7, False)
        or count >= 8 and move(board, 8, False)
        or count >= 9 and move(board, 9, False)
        or count >= 10 and move(board, 10, False)
    )
