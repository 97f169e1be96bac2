import pytest
from workloads import Baseline


@pytest.fixture(scope="session")
def baseline(tmp_path_factory):
    return Baseline(tmp_path_factory.mktemp("baseline"))


@pytest.fixture
def measure(benchmark):
    """Time `call` in a group, and check what it returns. Slow calls run `rounds` times."""

    def measure(group, call, expected, rounds=None):
        benchmark.group = group
        result = benchmark.pedantic(call, rounds=rounds) if rounds else benchmark(call)
        assert list(result) == list(expected)

    return measure
