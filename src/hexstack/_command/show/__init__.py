"""The terminal and the page, for any problem to draw in."""
