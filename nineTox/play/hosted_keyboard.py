"""What one app holds of a hosted war: a keyboard, with the company and the chat."""

from collections.abc import Callable, Hashable, Sequence
from itertools import islice
from time import monotonic
from typing import NamedTuple

from msgspec.structs import replace

from nineTox.chronicle import news
from nineTox.chronicle.narration import NewsLine
from nineTox.chronicle.news import Scene
from nineTox.chronicle.records import name_of
from nineTox.play.chat import ChatLine
from nineTox.play.host import Bookmark
from nineTox.play.hosted import HOST, REFEREE, WATCHER, Departure, HostedWar, Member, Waiting
from nineTox.play.keyboard import Keyboard
from nineTox.play.replay import Replay
from nineTox.play.seats import RefereeSeat
from nineTox.rules.events.war import TurnEnded
from nineTox.rules.model.orders import Appoint
from nineTox.rules.model.referee import Referee
from nineTox.rules.model.terms import Refusal, Side
from nineTox.rules.model.view import View
from nineTox.rules.sections.views import view


class Person(NamedTuple):
    """The person who has a side."""

    side: Side
    name: str  # empty if they have given none
    is_connected: bool
    stand_in: str | None  # the AI that plays for them


class Company(NamedTuple):
    """Who is in the war and at it. It is all public."""

    people: tuple[Person, ...]
    has_referee: bool
    watchers: int


class HostedKeyboard(Keyboard):
    """A guest's has one seat or none, and no owner. The host's has the owner, and the sides here.

    It is among the company from `arrive` until `leave`.
    """

    is_hosted = True

    def __init__(self, war: HostedWar, member: Member) -> None:
        if member != HOST and member not in war.roles:
            raise Refusal("This war has no such seat for a guest.")
        self._war, self.member = war, member
        self.is_connected = True
        self.changes, self.repainting = war.changes, war.repainting
        sides = war.here if member == HOST else [] if isinstance(member, str) else [member]
        super().__init__(war.host, sides, war.owner if member == HOST else None)
        self.part_of = None
        self.side_names = self.public.side_names
        self._on_dismissal: Callable[[], None] = lambda: None
        self._chat_read = 0
        self._rolled_at: Bookmark | None = None
        self._is_referee = False
        self._left_at: Bookmark | None = None  # when somebody was last at this seat
        self._last_read = self.seat.view

    # Coming and going

    def arrive(self, on_dismissal: Callable[[], None] = lambda: None) -> None:
        """Join the company. `on_dismissal` is called if this window has to give way."""
        self._on_dismissal = on_dismissal
        self._war.arrive(self)
        if departure := self._war.departures.get(self.member):
            self._left_at, self._chat_read = departure

    def set_connected(self, is_connected: bool) -> None:
        """Say whether anybody is at this window, which is kept while a link is down."""
        if is_connected != self.is_connected:
            self.is_connected = is_connected
            self._left_at = self._left_at if is_connected else self._read_to
            self._war.tell_all()

    def leave(self) -> None:
        seen_to = self._read_to if self.is_connected else self._left_at or self._read_to
        self._war.depart(self, Departure(seen_to, self._chat_read))

    def dismiss(self) -> None:
        self.leave()
        self._on_dismissal()

    def close(self) -> None:
        """Nothing: the war stays open for the others."""

    # The seat

    def stand(self) -> None:
        if self.owner:
            super().stand()

    def sit(self) -> None:
        if self.owner:
            super().sit()

    def sit_as_at_first(self) -> None:
        """A guest never leaves its seat, even while an AI stands in."""
        if self.owner:
            super().sit_as_at_first()
        else:
            self.seat = next(iter(self._seats), self._watcher)

    @property
    def awaits_roll(self) -> bool:
        """The host is asked for another's roll only if nobody else is there to make it."""
        roll, war = self._host.wanted_roll, self._war
        if roll and self.owner and not any(seat.roll for seat in self._seats):
            rollers = [side for side in war.log.teams.of(roll.side) if side in self._host.humans]
            return not (war.connected(REFEREE) or any(map(war.connected, rollers)))
        return super().awaits_roll

    def type_hits(self, hits: int) -> None:
        super().type_hits(hits)
        self._rolled_at = self._host.bookmark

    def referee(self) -> RefereeSeat:
        """The referee's seat, for its guest. If the war has no referee, it now gets one."""
        if self.member != REFEREE:
            raise Refusal("You are not the referee.")
        if self.public.referee is None:
            self._host.give(Appoint(Referee()))
        self._is_referee = True
        return RefereeSeat(self._host)

    def replay(self) -> Replay:
        """The finished war. A guest's replay knows nothing of the host's files."""
        replay = self.seat.replay()
        return replay if self.owner else replay.for_guest()

    # Whose move it is

    @property
    def waiting(self) -> Waiting | None:
        """Who is waited for, less any side here that is known to have no more to do."""
        waiting = self._war.waiting
        if waiting and waiting.task == "a strategy" and waiting.sides[1:]:
            is_done = waiting.sides[1] in self.sides and self.wanted is None
            return waiting._replace(sides=waiting.sides[:1]) if is_done else waiting
        return waiting

    @property
    def has_answered(self) -> bool:
        """Whether the seat's side has made its choice in a battle that is not yet revealed."""
        seen, early = self.seat.view, self._host.log.early
        if seen.battle is None or seen.battle.revealed_sides or seen.battle_secrets is None:
            return False
        return bool(seen.battle_secrets.sealed or (early and early.side == seen.side))

    @property
    def seconds_left(self) -> float | None:
        """On the clock, unless that runs for another while a side here is asked early."""
        deadline = self._war.deadline
        return None if deadline is None or self.seat.early_view else deadline - monotonic()

    @property
    def is_called(self) -> bool:
        """Whether somebody here has something to do."""
        if self._is_referee:
            return self._host.wanted_roll is not None
        return self.wanted is not None or self.awaits_roll or self.winner is not None

    @property
    def decision(self) -> Hashable:
        """What is asked here. A screen that was opened for one value is of no use for another."""
        seen, roll = self._wanted_seat.view, self.awaits_roll and self._host.wanted_roll
        asked = seen.question and (seen.question, seen.battle, seen.spied, seen.agency.boons)
        return (self.wanted, seen.round, seen.turn, asked, roll, bool(self.winner))

    @property
    def made_last_change(self) -> bool:
        return self._host.bookmark in (self._rolled_at, *(seat.acted_at for seat in self._seats))

    # News

    @property
    def has_news(self) -> bool:
        """Whether anything has changed, for all that the seat knows, since the news was read."""
        log, seat = self._host.log, self.seat
        if self._read_to == self._host.bookmark:
            return False
        unread = log.entries[self._host.point_of(self._read_to) :]
        witnessed = any(news.events_seen(entry, seat.side, log.teams) for entry in unread)
        return witnessed or as_drawn(seat.view) != as_drawn(self._last_read)

    def unread_news(self) -> list[Scene]:
        self._last_read = self.seat.view
        return super().unread_news()

    @property
    def was_undone(self) -> bool:
        """Whether something that could be seen from here when the news was read is taken back."""
        point, seen = self._host.point_of(self._read_to), self._last_read
        if point >= self._read_to.point:
            return False
        return as_drawn(view(self._host.log.state_at(point), seen.side)) != as_drawn(seen)

    def missed_news(self) -> list[NewsLine]:
        """What was witnessed from the seat between its last window's going and this one's coming.

        Unless a turn was played for it, there is none for a newcomer, or before a briefing.
        """
        log, side = self._host.log, self.seat.side
        since = self._host.point_of(self._left_at or self._war.opened_at)
        was_played_for = any(it.side == side and it.has(TurnEnded) for it in log.entries[since:])
        is_briefed = log.state.turn in self.sides and since < log.turn_opened_at
        is_told = was_played_for or (self._left_at and not is_briefed)
        return news.news_lines(log, side, since) if is_told else []

    def latest_news(self, turns: int) -> list[NewsLine]:
        """What has been witnessed from the seat in this turn, and in so many before it."""
        log = self._host.log
        ends = (at + 1 for at in reversed(range(len(log))) if log.entries[at].has(TurnEnded))
        return news.news_lines(log, self.seat.side, next(islice(ends, turns, None), 0))

    async def wait(self) -> None:
        """Wait for any change of the war, the company or the chat."""
        await self._war.changed()

    # The company

    @property
    def company(self) -> Company:
        war, players = self._war, self._host.players
        people = (
            Person(side, name_of(person), bool(war.connected(side)), stand_in)
            for side in war.log.state.sides
            if (person := war.person_of(side))
            and (side not in war.log.state.out or war.connected(side))
            for stand_in in [None if players[side] == person else players[side]]
        )
        return Company(tuple(people), bool(war.connected(REFEREE)), war.connected(WATCHER))

    @property
    def _team_side(self) -> Side | None:
        """A side here, unless the people here have secrets from each other."""
        sides = [seat.side for seat in self._seats if seat.side is not None]
        return sides[0] if self._host.log.teams.count(sides) == 1 else None

    @property
    def has_allies(self) -> bool:
        return self._team_side is not None and bool(self._host.log.teams.allies(self._team_side))

    @property
    def chat(self) -> Sequence[ChatLine]:
        return self._war.chat.read_by(self._team_side)

    @property
    def unread_chat(self) -> list[ChatLine]:
        return [line for line in self.chat if line.number > self._chat_read]

    def mark_chat_read(self) -> None:
        self._chat_read = self.chat[-1].number if self.chat else 0

    def say(self, words: str, *, to_allies: bool = False) -> None:
        """Add a line to the chat, or raise `Refusal`."""
        side = self._team_side
        sender = self._war.name_of(
            side if side is not None and len(self._seats) == 1 else self.member
        )
        self._war.chat.say(sender, side, words, to_allies=to_allies)

    # Absent players

    @property
    def hosted(self) -> HostedWar | None:
        """The whole war, for its owner alone."""
        return self._war if self.owner else None

    def stand_in(self, level: str) -> None:
        """Have an AI play a guest's own seat."""
        self._war.stand_in(self._own_side(), level)

    def take_back(self) -> None:
        self._war.give_back(self._own_side())

    def _own_side(self) -> Side:
        if isinstance(self.member, str):
            raise Refusal("You have no seat.")
        return self.member


def as_drawn(seen: View) -> View:
    """A view without whose decision it is, which another's secret order can change."""
    return replace(seen, decider=seen.turn, awaits_roll=False, question=None)
