"""The terminal, the SVG document and the page, for any problem to draw in."""
