"""The spiral for the commands, and the statement's limits, which are narrower than the solver's."""

QUERIES = (1, 200)
TILE = (1, 10_000)
