"""The statements' limits, which are narrower than the solvers'."""

SIZE = (4, 12)
PIECES = (4, 10)
QUERIES = (1, 200)
TILE = (1, 10_000)
