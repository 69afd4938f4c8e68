import gc

import pytest


@pytest.fixture(autouse=True)
def garbage_waits():
    """An app's objects are searched for cycles only once, when the test is over."""
    gc.disable()
    yield
    gc.enable()
