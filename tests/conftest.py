import signal
from pathlib import Path

import pytest
from backends import backend, compiled  # noqa: F401
from hypothesis import settings

HERE = Path(__file__).parent

# A background job ignores Ctrl-C, and so would the commands that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run tests/slow")


def pytest_ignore_collect(collection_path, config):
    is_left_out = collection_path == HERE / "slow" and not config.getoption("slow")
    return is_left_out or config.getoption("benchmark_only", False) or None


@pytest.fixture
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
