"""The `backend` fixture, which runs a test on each backend."""

import os

import pytest

from hexstack import use_backend

# A missing extension is an error, not a skip, unless the fallback was asked for.
BACKENDS = ["python"] if os.environ.get("HEXSTACK_BACKEND") == "python" else ["cython", "python"]


@pytest.fixture(
    scope="module", params=BACKENDS, ids=lambda name: name.replace("python", "fallback")
)
def backend(request):
    """Switches this thread, and the commands that it starts, to one backend."""
    with pytest.MonkeyPatch.context() as patch, use_backend(request.param):
        patch.setenv("HEXSTACK_BACKEND", request.param)
        yield request.param


@pytest.fixture
def compiled(backend):
    if backend != "cython":
        pytest.skip("this is about the compiled kernels")
