import pytest


@pytest.fixture(autouse=True)
def steady_frames(monkeypatch):
    """No frame is painted by the clock, so two runs can be compared frame by frame."""
    monkeypatch.setattr("textual.screen.UPDATE_PERIOD", 1_000)
