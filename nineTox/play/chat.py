"""A hosted war's chat. It lasts as long as the host's process, and is in no save."""

from collections import deque
from collections.abc import Callable, Hashable
from time import monotonic
from typing import Final, NamedTuple

from nineTox.chronicle.file_names import printable
from nineTox.rules.model.teams import Teams
from nineTox.rules.model.terms import Refusal, Side

MAX_LINE: Final = 200  # characters
_KEPT: Final = 100  # lines for each team
_BURST: Final = 6  # lines from one sender, in so many seconds:
_BURST_SECONDS: Final = 10


class ChatLine(NamedTuple):
    number: int  # it counts other teams' lines, so it is never shown
    sender: str  # empty for the game's own announcements
    words: str
    side: Side | None = None  # the sender's
    to_allies: bool = False


class Chat:
    """Each team has its own copy, so that no line to allies can push another's out of it."""

    def __init__(self, teams: Teams, on_change: Callable[[], None]) -> None:
        self._teams, self._on_change = teams, on_change
        self._logs: dict[Side | None, deque[ChatLine]] = {
            first: deque(maxlen=_KEPT) for first in (None, *teams.firsts)
        }
        self._times: dict[Hashable, deque[float]] = {}
        self._count = 0

    def read_by(self, side: Side | None) -> deque[ChatLine]:
        """The lines that a side may read, or with None those to all. The latest is last."""
        return self._logs[None if side is None else self._teams.firsts[side]]

    def say(self, sender: str, side: Side | None, words: str, *, to_allies: bool = False) -> None:
        """Add somebody's line, or raise `Refusal`."""
        if len(words) > MAX_LINE:
            raise Refusal(f"A line has {MAX_LINE} letters at most.")
        if to_allies and (side is None or not self._teams.allies(side)):
            raise Refusal("You have no allies.")
        times = self._times.setdefault((sender, side), deque(maxlen=_BURST))
        if len(times) == _BURST and monotonic() - times[0] < _BURST_SECONDS:
            raise Refusal("That is too many lines at once. Wait a moment.")
        if words := printable(" ".join(words.split())):
            times.append(monotonic())
            self._add(ChatLine(self._count + 1, sender, words, side, to_allies))

    def announce(self, words: str) -> None:
        self._add(ChatLine(self._count + 1, "", words))

    def _add(self, line: ChatLine) -> None:
        self._count = line.number
        for log in [self.read_by(line.side)] if line.to_allies else self._logs.values():
            log.append(line)
        self._on_change()
