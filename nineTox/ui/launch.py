"""The interface's entry points. Each runs until the player quits, and returns an exit code."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from nineTox.ui.app import NineToxApp

if TYPE_CHECKING:
    from nineTox.play.seat import Seat


def open_menu() -> int:
    return _run(lambda _: None)


def open_war(seat: "Seat") -> int:
    return _run(lambda app: app.open_war(seat))


def open_save(path: Path) -> int:
    return _run(lambda app: app.open_save(path))


def open_replay(path: Path) -> int:
    return _run(lambda app: app.open_replay(path))


def _run(opening: Callable[[NineToxApp], None]) -> int:
    app = NineToxApp(opening)
    app.run()
    return app.return_code or 0
