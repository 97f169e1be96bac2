"""The spiral's kernels, compiled and in Python. Most assume that their input is legal."""

from functools import cache
from typing import TYPE_CHECKING

from hexstack._common.backend import backend_in_use, loading_compiled_kernels

RESOURCES = (1, 2, 3, 4, 5)


class Kernels:
    """The kernel functions of one backend. A backend is imported when it is first used."""

    def __init__(self, backend: str) -> None:
        if TYPE_CHECKING or backend == "python":
            from hexstack._common import integers_py as integers

            from . import arrays_py as arrays
            from . import far_py as far
            from . import generate_py as generate
            from . import read_py as read
        else:
            with loading_compiled_kernels():
                import hexstack._common.integers_c as integers
                import hexstack.spiral._kernels.arrays_c as arrays
                import hexstack.spiral._kernels.far_c as far
                import hexstack.spiral._kernels.generate_c as generate
                import hexstack.spiral._kernels.read_c as read

        self.sequence = generate.sequence
        self.allow_bmi = generate.allow_bmi
        self.Walker = far.Walker
        self.coordinates = arrays.coordinates
        self.numbers = arrays.numbers
        self.plain_numbers = read.plain_numbers
        self.clean_queries = read.clean_queries
        self.pack = integers.pack
        self.pick = integers.pick
        self.as_list = integers.as_list
        self.ascending = integers.ascending


_kernels_of = cache(Kernels)


def kernels() -> Kernels:
    """The kernels of the backend that is in use."""
    return _kernels_of(backend_in_use())
