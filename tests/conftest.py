import gc
import os
import sys
from itertools import count
from pathlib import Path

import pytest

# Where no bytecode may be written beside the sources, each of the many processes that the tests
# start would compile the game and its libraries again. They share a folder of it instead.
if sys.dont_write_bytecode:
    sys.dont_write_bytecode = False
    sys.pycache_prefix = str(Path(__file__).parents[1] / ".bytecode_cache")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ["PYTHONPYCACHEPREFIX"] = sys.pycache_prefix

_HOMES = count()
_OBJECTS_A_SEARCH = 400_000  # several apps' worth


def pytest_collection_finish():
    gc.freeze()  # the modules and the tests themselves never become garbage


@pytest.fixture(autouse=True)
def garbage_waits():
    """Search for cycles only between tests, and never twice among what outlives them."""
    gc.disable()
    yield
    if gc.get_count()[0] > _OBJECTS_A_SEARCH:
        gc.collect()
        gc.freeze()


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test sees or touches a player's own files. A `tmp_path` for each would be slow to make."""
    folder = tmp_path_factory.getbasetemp() / "homes" / str(next(_HOMES))
    monkeypatch.setenv("NINETOX_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    """Only a loss of power would show a difference. The tests of syncing set their own."""
    monkeypatch.setattr(os, "fsync", lambda _: None)
