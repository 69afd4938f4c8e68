"""What a guest's connection may cost. docs/hosting.md states each figure."""

from collections.abc import Callable
from time import monotonic
from typing import Final

MAX_WATCHERS: Final = 30  # every other link has one window
MAX_STRANGERS: Final = 64  # connections that have yet to show a key
LOGIN_SECONDS: Final = 30  # in which to show one
PING_SECONDS: Final = 15  # a connection that misses two answers is dead
KEPT_SECONDS: Final = 600  # for which a dropped guest's screen stays as it was

MAX_COLUMNS: Final = 300
MAX_ROWS: Final = 100
MAX_QUEUED_OUTPUT: Final = 2 << 20  # bytes

MAX_INPUT: Final = 16 << 10  # bytes at once
INPUT_A_SECOND: Final = 4 << 10  # bytes
MAX_QUEUED_KEYS: Final = 1000
MESSAGE_COST: Final = 16  # the least that any message counts as, in bytes of input
RESIZE_COST: Final = 100


def window_size(columns: int, rows: int) -> tuple[int, int]:
    """The size to draw for a window. A larger one is only partly used."""
    return min(max(columns, 1), MAX_COLUMNS), min(max(rows, 1), MAX_ROWS)


class InputAllowance:
    """A token bucket of bytes."""

    def __init__(self) -> None:
        self._left, self._since = float(MAX_INPUT), monotonic()

    def covers(self, cost: int) -> bool:
        """Spend `cost`, and say whether there was that much."""
        now = monotonic()
        earned, self._since = (now - self._since) * INPUT_A_SECOND, now
        self._left = min(MAX_INPUT, self._left + earned) - max(cost, MESSAGE_COST)
        return self._left >= 0


class Strangers:
    """The connections that have shown no key, each with the function that cuts it.

    The oldest gives way to a new one, so idle connections cannot keep a guest out.
    """

    def __init__(self) -> None:
        self._cuts: dict[object, Callable[[], None]] = {}

    def add(self, connection: object, cut: Callable[[], None]) -> None:
        self._cuts[connection] = cut
        if len(self._cuts) > MAX_STRANGERS:
            self._cuts.pop(next(iter(self._cuts)))()

    def discard(self, connection: object) -> None:
        self._cuts.pop(connection, None)

    def cut_all(self) -> None:
        while self._cuts:
            self._cuts.popitem()[1]()
