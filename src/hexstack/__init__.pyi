# Editors and type checkers read this, since they cannot follow the lazy imports.
from . import spiral, stacks
from ._kernels import BACKEND

__all__ = ["BACKEND", "InputError", "spiral", "stacks"]
__version__: str

class InputError(ValueError): ...
