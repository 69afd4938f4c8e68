import gc
import os
import sys
from pathlib import Path

import pytest

# Where no bytecode may be written beside the sources, each of the many processes that the tests
# start would compile the game and its libraries again. They share a folder of it instead.
if sys.dont_write_bytecode:
    sys.dont_write_bytecode = False
    sys.pycache_prefix = str(Path(__file__).parents[1] / ".bytecode_cache")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ["PYTHONPYCACHEPREFIX"] = sys.pycache_prefix

OBJECTS_A_COLLECTION = 150_000


def pytest_collection():
    gc.disable()


def pytest_collection_finish():
    gc.freeze()


def pytest_runtest_logfinish():
    """Collect garbage seldom, and only between tests, when all of an app's objects are dead."""
    if gc.get_count()[0] > OBJECTS_A_COLLECTION:
        gc.collect(0)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees or touches a player's own files."""
    folder = tmp_path / "home"
    monkeypatch.setenv("NINETOX_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    """Only a loss of power would show a difference. The tests of syncing set their own."""
    monkeypatch.setattr(os, "fsync", lambda _: None)
