"""A war in memory: its entries, less those undone, and the state at any point among them.

A *point* is a number of entries: 0 is the opening, and `len(log)` is now. It counts secret
orders too, so it is never shown.
"""

from bisect import bisect_right
from collections.abc import Iterator
from copy import copy
from typing import Final

from nineTox.chronicle.records import (
    Advised,
    EarlyAnswer,
    Entry,
    Header,
    LogRecord,
    PartOf,
    Takeover,
    humans_among,
)
from nineTox.rules.engine import decide
from nineTox.rules.events import fold
from nineTox.rules.events.referee import Reseated
from nineTox.rules.events.war import TurnOpened
from nineTox.rules.model.orders import Appoint, Begin, Order
from nineTox.rules.model.referee import Referee
from nineTox.rules.model.state import State, opening_state
from nineTox.rules.model.terms import NEUTRAL, Players, Side
from nineTox.rules.sections.dice import SeededDice

_SNAPSHOT_EVERY: Final = 32


class WarLog:
    """A war's header, entries and current state, with snapshots for seeking to any point."""

    def __init__(self, header: Header) -> None:
        self.header = header
        self.teams = header.scenario.teams
        self.entries: list[Entry] = []
        self.state = opening_state(header.scenario, header.ruleset)
        self.advised = False
        self.early: EarlyAnswer | None = None  # until its side has answered, or the battle is gone
        self._snapshots = [self.state]
        self._takeovers: list[tuple[int, Takeover]] = []
        self._reseats: list[tuple[int, Players]] = []

    def __len__(self) -> int:
        return len(self.entries)

    def add(self, entry: Entry, state: State) -> None:
        """Append an entry. `state` is the state that it leads to."""
        self.entries.append(entry)
        if entry.side == NEUTRAL:
            changes = [each for each in entry.events if isinstance(each, Reseated)]
            self._reseats += [(len(self), each.players) for each in changes]
        self.state = state
        if self.early and (entry.side == self.early.side or not state.battle):
            self.early = None
        if len(self) % _SNAPSHOT_EVERY == 0:
            self._snapshots.append(state)

    def take_back(self, entries: int) -> None:
        """Remove the last `entries` entries, and go back to the state before them."""
        point = len(self) - entries
        self.state = self.state_at(point)
        if not self.state.battle:
            self.early = None
        del self.entries[point:]
        del self._snapshots[point // _SNAPSHOT_EVERY + 1 :]

    def take_over(self, takeover: Takeover) -> None:
        """Record that other players and another seed apply from the current point."""
        self._takeovers.append((len(self), takeover))

    @property
    def seed(self) -> int:
        """The seed of the dice: the last takeover's, or the header's."""
        return (self._takeovers[-1][1] if self._takeovers else self.header).seed

    @property
    def part_of(self) -> PartOf | None:
        return (self._takeovers[-1][1] if self._takeovers else self.header).part_of

    @property
    def players(self) -> Players:
        return self.players_at(len(self))

    def players_at(self, point: int) -> Players:
        """Who played each side at a point."""
        return self.seatings(point)[-1]

    def seatings(self, point: int) -> list[Players]:
        """Who played each side at first, and after each change up to a point."""
        changes = [*self._reseats, *((at, each.players) for at, each in self._takeovers)]
        made = sorted((each for each in changes if each[0] <= point), key=lambda each: each[0])
        return [self.header.players, *(players for _, players in made)]

    @property
    def people(self) -> list[Side]:
        """The sides that people play or have played, since any takeover."""
        first = self._takeovers[-1][1].players if self._takeovers else self.header.players
        later = (players for at, players in self._reseats if at > self.seated_at)
        return sorted({side for players in (first, *later) for side in humans_among(players)})

    @property
    def was_taken_over(self) -> bool:
        return bool(self._takeovers)

    @property
    def seated_at(self) -> int:
        """The point of the last takeover, or 0 if there was none."""
        return self._takeovers[-1][0] if self._takeovers else 0

    @property
    def turn_opened_at(self) -> int:
        """The point at which the current turn opened."""
        point = len(self)
        while point and not self.entries[point - 1].has(TurnOpened):
            point -= 1
        return point

    def end_of(self, round_: int) -> int:
        """The last point in a round: 0 for one before the war, and now for one that is not over."""
        points = range(1, len(self) + 1)
        return bisect_right(points, round_, key=lambda point: self.state_at(point).round)

    def state_at(self, point: int) -> State:
        if point == len(self):
            return self.state
        snapshot = point // _SNAPSHOT_EVERY
        state = self._snapshots[snapshot]
        for entry in self.entries[snapshot * _SNAPSHOT_EVERY : point]:
            state = fold(state, entry.events)
        return state

    def walk(
        self, since: int = 0, until: int | None = None
    ) -> Iterator[tuple[State, Entry, State]]:
        """Each entry between two points, with the states before and after it."""
        before = self.state_at(since)
        for point, entry in enumerate(self.entries[since:until], since + 1):
            after = self.state if point == len(self) else fold(before, entry.events)
            yield before, entry, after
            before = after

    def copy(self) -> "WarLog":
        """A copy that can be added to without changing this one."""
        other = copy(self)
        other.entries, other._snapshots = self.entries.copy(), self._snapshots.copy()
        other._takeovers, other._reseats = self._takeovers.copy(), self._reseats.copy()
        return other

    def until(self, point: int) -> "WarLog":
        """A separate copy of this history, cut off at `point`."""
        past = self.copy()
        past.early = None
        past.take_back(len(self) - point)
        past._takeovers = [each for each in self._takeovers if each[0] < point]
        past._reseats = [each for each in self._reseats if each[0] <= point]
        return past

    def records(self) -> list[Header | LogRecord]:
        """The records for a save of the whole war in today's format, without what was undone."""
        log_records: list[LogRecord] = [*self.entries]
        for point, takeover in reversed(self._takeovers):
            log_records.insert(point, takeover)
        advised = [Advised()] if self.advised else []
        early = [self.early] if self.early else []
        return [self.header.brought_up_to_date(), *advised, *log_records, *early]


def new_log(header: Header, referee: Referee | None = None) -> WarLog:
    """The log of a new war, with any referee appointed and its opening triggers fired (X4)."""
    log = WarLog(header)
    opening: list[Order] = [Appoint(referee)] if referee else []
    if header.scenario.triggers:
        opening.append(Begin())
    for order in opening:
        if not log.state.ending:
            events, state = decide(log.state, order, SeededDice(header.seed))
            log.add(Entry(NEUTRAL, order, events), state)
    return log
