"""A program run in a pseudo-terminal, timed from outside as a player would see it."""

import fcntl
import os
import pty
import select
import signal
import struct
import subprocess
import sys
import termios
from time import perf_counter
from typing import Final, Self

_QUIET: Final = 0.045  # nearly three of Textual's frames


class Terminal:
    def __init__(self, code: str, *arguments: str, columns: int = 140, rows: int = 45) -> None:
        self._keyboard, screen = pty.openpty()
        fcntl.ioctl(screen, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))
        look = {"TERM": "xterm-256color", "COLUMNS": str(columns), "LINES": str(rows)}
        self._started = perf_counter()
        self._process = subprocess.Popen(
            [sys.executable, "-c", code, *arguments],
            stdin=screen,
            stdout=screen,
            stderr=screen,
            env=os.environ | look,
            start_new_session=True,
        )
        os.close(screen)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        os.killpg(self._process.pid, signal.SIGKILL)  # its own session: the game and its AI
        self._process.wait()
        os.close(self._keyboard)

    def _read(self, patience: float) -> bytes:
        ready, _, _ = select.select([self._keyboard], [], [], patience)
        return os.read(self._keyboard, 1 << 20) if ready else b""

    def wait_for(self, words: str) -> float:
        """Seconds from the start of the process until these words were drawn."""
        drawn = b""
        while words.encode() not in drawn:
            if not (more := self._read(30)):
                raise TimeoutError(f"{words!r} was never drawn")
            drawn += more
        return perf_counter() - self._started

    def drain(self, quiet: float = _QUIET, longest: float = 1) -> float | None:
        """Read until the screen is still. The time of the last byte, if there was any."""
        last, deadline = None, perf_counter() + longest
        while perf_counter() < deadline and self._read(quiet):
            last = perf_counter()
        return last

    def press(self, key: str) -> float | None:
        """Seconds from a key to the end of the last frame that followed it, if any did."""
        pressed = perf_counter()
        os.write(self._keyboard, key.encode())
        drawn = self._read(0.25) and perf_counter()
        return (self.drain() or drawn) - pressed if drawn else None

    def megabytes(self) -> float:
        """The resident memory of the process and its children."""
        listing = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,rss="], text=True)
        rows = [list(map(int, line.split())) for line in listing.splitlines()]
        return sum(size for *ids, size in rows if self._process.pid in ids) / 1000
