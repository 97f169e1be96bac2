"""The game for the commands, and the statement's limits, which are narrower than the solver's."""

SIZE = (4, 12)
PIECES = (4, 10)
STATEMENT_TURNS = 1000
