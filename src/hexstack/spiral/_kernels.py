"""The spiral's kernels, compiled or in Python. They trust their values: callers check them."""

from typing import TYPE_CHECKING

from hexstack._common.backend import BACKEND

if TYPE_CHECKING or BACKEND == "python":
    from . import _far_py as far
    from . import _generate_py as generate
    from . import _places_py as places
    from . import _read_py as read
else:
    from . import _far_c as far
    from . import _generate_c as generate
    from . import _places_c as places
    from . import _read_c as read

__all__ = ["far", "generate", "places", "read"]
