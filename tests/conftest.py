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

gc.set_threshold(100_000)  # the default would spend a fifteenth of the time looking for cycles


def pytest_collection_finish():
    gc.freeze()  # the modules and the tests themselves never become garbage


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
