"""The twin of lanes_c.pyx. Python has no vectors, so it plays one game at a time."""

from .bulk_py import answers, positions

__all__ = ["answers", "positions"]
