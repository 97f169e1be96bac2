import os
import signal
from importlib import import_module

import pytest
from hypothesis import settings

from hexstack import _kernels

# A background job ignores Ctrl-C, and so would the commands that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A missing extension is an error, not a skip, unless the fallback was asked for.
BACKENDS = ["python"] if os.environ.get("HEXSTACK_BACKEND") == "python" else ["cython", "python"]


@pytest.fixture(scope="module", params=BACKENDS)
def backend(request):
    """Switches this process, and the commands that it starts, to one backend."""
    compiled = request.param == "cython"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HEXSTACK_BACKEND", request.param)
        patch.setattr(_kernels, "BACKEND", request.param)
        for name in ("spiral", "stacks"):
            module = import_module(f"hexstack._kernels.{name}_{'c' if compiled else 'py'}")
            patch.setattr(_kernels, name, module)
        intake = import_module("hexstack._kernels.intake_c") if compiled else None
        patch.setattr(_kernels, "intake", intake)
        yield request.param
