"""A cell of the stacking game's board, and its colours."""

Cell = tuple[int, int]  # row and column, from 1

WHITE, RED, BLUE = range(3)
