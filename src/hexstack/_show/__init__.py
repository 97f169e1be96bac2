"""Traces and pictures: for a terminal, as SVG, and as a page."""
