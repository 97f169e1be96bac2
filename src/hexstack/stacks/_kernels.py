"""The game's kernels, compiled or in Python. They trust their values: callers check them."""

from typing import TYPE_CHECKING

from hexstack._common.backend import BACKEND

if TYPE_CHECKING or BACKEND == "python":
    from . import _bulk_py as bulk
    from . import _cycles_py as cycles
    from . import _move_py as move
    from . import _outcome_py as outcome
    from . import _pack_py as pack
    from . import _random_py as random
    from . import _read_py as read
    from . import _simulation_py as simulation
    from . import _trace_py as trace
else:
    from . import _bulk_c as bulk
    from . import _cycles_c as cycles
    from . import _move_c as move
    from . import _outcome_c as outcome
    from . import _pack_c as pack
    from . import _random_c as random
    from . import _read_c as read
    from . import _simulation_c as simulation
    from . import _trace_c as trace

__all__ = ["bulk", "cycles", "move", "outcome", "pack", "random", "read", "simulation", "trace"]
