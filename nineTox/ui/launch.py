"""The interface's entry points. Each runs until the player quits, and returns an exit code."""

import asyncio
import os
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from nineTox.ui.app import NineToxApp

if TYPE_CHECKING:
    from nineTox.play.keyboard import Keyboard
    from nineTox.ui.remote.hosting import Wishes


def open_menu() -> int:
    return _run(lambda _: None)


def open_war(keyboard: "Keyboard") -> int:
    return _run(lambda app: app.open_war(keyboard))


def host_war(keyboard: "Keyboard", wishes: "Wishes") -> int:
    return _run(lambda app: app.host_war(keyboard, wishes))


def open_save(path: Path, players: Sequence[str] = ()) -> int:
    return _run(lambda app: app.open_save(path, players))


def open_replay(path: Path) -> int:
    return _run(lambda app: app.open_replay(path))


def open_tour() -> int:
    from nineTox.ui.solo.tour import show_tour

    return _run(show_tour)


def open_today(day: date) -> int:
    from nineTox.ui.solo.today import show_day

    return _run(lambda app: show_day(app, day))


def open_puzzle(path: Path) -> int:
    from nineTox.ui.solo import puzzles

    return _run(lambda app: puzzles.open_puzzle(app, path))


class _Terminal:
    """A terminal's stream, which discards what is written once the terminal has gone.

    An error would end Textual's thread that writes, and the app would wait for it for ever.
    """

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> object:
        return getattr(self._stream, name)

    def write(self, drawn: str) -> None:
        with suppress(OSError):
            self._stream.write(drawn)

    def flush(self) -> None:
        with suppress(OSError):
            self._stream.flush()


def _run(opening: Callable[[NineToxApp], None]) -> int:
    # Textual draws on standard error, which may have been sent elsewhere.
    stream = sys.__stderr__ if sys.__stderr__ and sys.__stderr__.isatty() else sys.stdout
    sys.__stderr__ = _Terminal(stream)  # type: ignore[misc, assignment]

    def start(app: NineToxApp) -> None:
        _leave_when_told(app)
        opening(app)

    app = NineToxApp(start)
    app.run()
    return app.return_code or 0


def _leave_when_told(app: NineToxApp) -> None:
    """Exit in good order, with the terminal put back, on a signal or if the terminal has gone."""
    if sys.platform == "win32":
        return
    for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(
            number, partial(app.exit, return_code=128 + number)
        )
    # A hang-up sends no signal to a game that has no controlling terminal.
    app.set_interval(1, lambda: None if os.isatty(0) else app.exit(return_code=128 + signal.SIGHUP))
