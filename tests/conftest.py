import pytest


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees or touches a player's own files."""
    folder = tmp_path / "home"
    monkeypatch.setenv("NINETOX_HOME", str(folder))
    return folder
