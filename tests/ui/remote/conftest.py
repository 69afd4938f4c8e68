import pytest

from nineTox.ui.remote import hosted_loop, referee_room


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    """No frame is painted by the clock, and no window rests between its repaints."""
    monkeypatch.setattr("textual.screen.UPDATE_PERIOD", 1_000)
    monkeypatch.setattr(hosted_loop, "_REPAINT_SECONDS", 0)
    monkeypatch.setattr(hosted_loop, "_REST_SECONDS", 0)
    monkeypatch.setattr(referee_room, "_REST_SECONDS", 0)
