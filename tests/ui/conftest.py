import gc

import pytest


@pytest.fixture(autouse=True)
def garbage_waits():
    """Search an app's objects for cycles only once, after its test."""
    gc.disable()
    yield
    gc.set_threshold(400_000)  # several apps' worth, in place of what the app has set
    gc.enable()
