"""The `backend` fixture, for the tests and the benchmarks."""

import os
from importlib import import_module, reload

import pytest

from hexstack import spiral, stacks
from hexstack._command.problems.stacks import replay
from hexstack.spiral import _solve
from hexstack.stacks import _simulation

# A missing extension is an error, not a skip, unless the fallback was asked for.
BACKENDS = ["python"] if os.environ.get("HEXSTACK_BACKEND") == "python" else ["cython", "python"]


def twin(module, backend):
    return import_module(
        module.__name__.rpartition("_")[0] + {"cython": "_c", "python": "_py"}[backend]
    )


@pytest.fixture(
    scope="module", params=BACKENDS, ids=lambda name: name.replace("python", "fallback")
)
def backend(request):
    """Switches this process, and the commands that it starts, to one backend."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HEXSTACK_BACKEND", request.param)
        patch.setattr(_solve, "_remembered", b"\0")
        patch.setattr(_solve, "integers", twin(_solve.integers, request.param))
        for kernels in (spiral._kernels, stacks._kernels):
            for name in kernels.__all__:
                patch.setattr(kernels, name, twin(getattr(kernels, name), request.param))
        # Its base class is a kernel, so it is made again.
        patch.setattr(_simulation, "Simulation", None)  # to be put back afterwards
        patch.setattr(stacks, "Simulation", reload(_simulation).Simulation)
        patch.setattr(replay, "Simulation", stacks.Simulation)
        yield request.param


@pytest.fixture
def compiled(backend):
    if backend != "cython":
        pytest.skip("this is about the compiled kernels")
