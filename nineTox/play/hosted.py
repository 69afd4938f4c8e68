"""`HostedWar`: a war whose people sit apart, each at a `HostedKeyboard`.

It knows who is connected and who is waited for, carries the chat, runs the clock, and plays the AI
sides whether or not anybody is watching.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Hashable, Iterable
from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import Final, Literal, NamedTuple, Protocol

from nineTox.chronicle.errors import SaveFailed
from nineTox.chronicle.records import is_human, name_of, player_words
from nineTox.chronicle.war_log import WarLog
from nineTox.play.auto_answers import answer_for_absent
from nineTox.play.chat import Chat
from nineTox.play.host import Bookmark
from nineTox.play.keyboard import Keyboard, Owner
from nineTox.rules.knowledge.realm import standing_plan
from nineTox.rules.model.orders import DeclinePlayOn, EndTurn
from nineTox.rules.model.terms import NEUTRAL, Refusal, Side

REFEREE: Final = "referee"
WATCHER: Final = "watcher"
HOST: Final = "host"
Role = Side | Literal["referee", "watcher"]  # what a link leads to
Member = Role | Literal["host"]
Task = Literal["orders", "a strategy", "the battle", "a roll", "whether to play on"]

STAND_IN: Final = "captain"
_RETRY_SECONDS: Final = 5  # after a failure
_CANNOT_SAVE: Final = "The host cannot save the war, which waits until it can."
_CANNOT_GO_ON: Final = "The game has failed to move for a side. The host can change who plays it."


class Waiting(NamedTuple):
    """Who is waited for, and for what. It is all public."""

    sides: tuple[Side, ...]  # none, if it is the referee or the host
    task: Task


class Attendee(Protocol):
    """One window on the war."""

    member: Member
    is_connected: bool

    def dismiss(self) -> None: ...


class Departure(NamedTuple):
    """How far somebody had followed the war and the chat when they left."""

    bookmark: Bookmark
    chat_read: int


class HostedWar:
    """A war that is open to guests. Nothing moves by itself unless `run` is running.

    Any method that writes may raise `Refusal` or `SaveFailed`.
    """

    def __init__(
        self, keyboard: Keyboard, here: Iterable[Side] = (), clock: float | None = None
    ) -> None:
        """Take a war over from its owner's `keyboard`, which is then spent.

        The sides `here` are played at the host's own keyboard. For `clock`, see `set_clock`.
        """
        self.host = keyboard.give_up()
        self.owner = Owner(self.host)
        self.here, self.clock = tuple(here), clock
        self.deadline: float | None = None  # by `time.monotonic`
        self.chat = Chat(self.log.teams, self.tell_all)
        self.opened_at = self.host.bookmark
        self.departures: dict[Member, Departure] = {}
        self.repainting = asyncio.Lock()  # idle windows take turns, so that no key waits for all
        self._attendees: list[Attendee] = []
        self._listeners: list[Callable[[], None]] = []
        self._timed: Hashable = None  # the decision that the deadline is for
        self._passed: dict[Side, Hashable] = {}  # the turn or battle that each is passed in
        self._changed = asyncio.Event()
        self._is_open = True
        self.host.has_guests, self.host.on_change = True, self.tell_all
        self._wind_clock()

    @property
    def log(self) -> WarLog:
        """The whole history, with every secret."""
        return self.host.log

    @property
    def path(self) -> Path:
        return self.host.path

    def stop(self) -> Keyboard:
        """Send the guests away, and return a keyboard with every seat, to go on in hot-seat."""
        self._is_open = False
        self.host.has_guests, self.host.on_change = False, lambda: None
        for each in self._attendees.copy():
            each.dismiss()
        self._changed.set()
        return Keyboard.of_owner(self.host)

    def close(self) -> None:
        """Send the guests away, and close the save."""
        self.stop().close()

    # Changes

    def listen(self, listener: Callable[[], None]) -> Callable[[], None]:
        """Call `listener` after each change of the war, the company or the chat.

        It is called for secret orders too, and must not change the war. Returns what stops it.
        """
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    async def changed(self) -> None:
        """Wait for the next such change."""
        await self._changed.wait()

    async def changes(self) -> AsyncIterator[None]:
        """Yield now, and again whenever there has been any change since the last time."""
        while True:
            changed = self._changed
            yield
            await changed.wait()

    def tell_all(self) -> None:
        self._wind_clock()
        self._changed.set()
        self._changed = asyncio.Event()
        for listener in self._listeners.copy():
            listener()

    # Who is here

    @property
    def roles(self) -> list[Role]:
        """What there are links for: each person's seat but the host's, the referee and watchers."""
        seats = [side for side in self.log.state.sides if self.person_of(side)]
        return [*(side for side in seats if side not in self.here), REFEREE, WATCHER]

    def person_of(self, side: Side) -> str | None:
        """The person who plays a side, or who last did."""
        played = (players[side] for players in reversed(self.log.seatings(len(self.log))))
        return next(filter(is_human, played), None)

    def name_of(self, member: Member) -> str:
        """Such as "Anna (Republic)", "Republic" or "The referee"."""
        if isinstance(member, str):
            return "A watcher" if member == WATCHER else f"The {member}"
        side = self.log.header.scenario.sides[member].name
        name = name_of(self.person_of(member) or "")
        return f"{name} ({side})" if name else side

    def connected(self, member: Member) -> int:
        """How many are connected in a role. The sides at the host's keyboard are if the host is."""
        member = HOST if member in self.here else member
        return sum(each.member == member and each.is_connected for each in self._attendees)

    def arrive(self, attendee: Attendee) -> None:
        """Any window that had the same seat, or the referee's, gives way to the new one."""
        if attendee.member != WATCHER:
            for each in [each for each in self._attendees if each.member == attendee.member]:
                each.dismiss()
        self._attendees.append(attendee)
        self.tell_all()

    def depart(self, attendee: Attendee, departure: Departure) -> None:
        if attendee in self._attendees:
            self._attendees.remove(attendee)
            if attendee.member != WATCHER:
                self.departures[attendee.member] = departure
            self.tell_all()

    # Who is waited for

    @property
    def waiting(self) -> Waiting | None:
        """None once the war is over. A secret question or roll counts as what it is part of."""
        host, state = self.host, self.log.state
        if ending := host.ending:
            winners = tuple(side for side in ending.winners if side in host.humans)
            return Waiting(winners, "whether to play on") if ending.provisional else None
        if (roll := host.wanted_roll) and roll.kind != "secret":
            return Waiting((roll.side,) if roll.side in host.humans else (), "a roll")
        if state.battle and not state.battle.revealed_sides:
            # The second is named even if it has sealed, or has had no choice, which are secrets.
            second = host.early_answers.second_to_seal
            sides = (state.decider,) if second is None else (state.decider, second)
            return Waiting(sides, "a strategy")
        in_battle = state.battle or state.decider != state.turn
        return Waiting((state.decider,), "the battle" if in_battle else "orders")

    # Absent players

    def set_clock(self, seconds: float | None) -> None:
        """Pass for any person whom the war has waited for so long at a stretch, or for nobody."""
        self.clock, self._timed = seconds, None
        self.chat.announce(
            f"The clock gives {duration(seconds)} at a time." if seconds else "The clock is off."
        )

    @property
    def _awaited_person(self) -> Side | None:
        """The person whom the rules wait for. A roll in the open is not one person's to make."""
        waiting = self.waiting
        if waiting and waiting.task != "a roll" and waiting.sides:
            return waiting.sides[0] if waiting.sides[0] in self.host.humans else None
        return None

    def _wind_clock(self) -> None:
        side, state = self._awaited_person, self.log.state
        timed = None if side is None else (side, state.round, state.turn, bool(state.ending))
        if timed != self._timed or not self.clock:
            self._timed = timed
            self.deadline = monotonic() + self.clock if self.clock and timed else None

    def pass_turn(self, side: Side | None = None, why: str = "The host passes") -> None:
        """End a person's turn, or answer plainly for it until the battle is over.

        By default it is whoever is waited for.
        """
        side = self._awaited_person if side is None else side
        waiting = self.waiting
        if not (waiting and side in waiting.sides and side in self.host.humans):
            raise Refusal("The war is not waiting for that person.")
        if self.host.wanted_roll and waiting.task == "a roll":
            raise Refusal("The war waits for the table's dice, which the referee can roll.")
        self._passed[side] = self._occasion(side)
        self.chat.announce(f"{why} for {self.name_of(side)}.")
        self._decide_for_passed()

    def _occasion(self, side: Side) -> Hashable:
        """A side's own turn, or the battle that it fights in another's."""
        state = self.log.state
        battle = state.battle or next(reversed(state.history), None)
        number = battle.number if battle and side != state.turn else None
        return state.round, state.turn, number, bool(state.ending)

    def _is_passed(self, side: Side) -> bool:
        return side in self.host.humans and self._passed.get(side) == self._occasion(side)

    def _decide_for_passed(self) -> None:
        host = self.host
        while (side := host.to_decide) is not None and self._is_passed(side):
            seen = host.view(side)
            try:
                if seen.question:
                    host.give(answer_for_absent(seen, seen.question, self.log.seed))
                    continue
                if plan := standing_plan(seen):
                    host.give(*plan.orders)
                if host.view(side).gives_orders:
                    host.give(EndTurn())
            except Refusal:  # whose words could give the side's secrets away
                host.give(host.fallback())
        waiting = self.waiting
        is_unasked = waiting and (not waiting.sides or any(map(self._is_passed, waiting.sides)))
        if host.ending and is_unasked:
            host.give(DeclinePlayOn())

    def stand_in(self, side: Side, level: str = STAND_IN) -> None:
        """Have an AI play a person's side until it is given back."""
        if side not in self.host.humans or is_human(level):
            raise Refusal("An AI can only stand in for a person.")
        self._seat(side, level)
        words = player_words(level).capitalize()
        self.chat.announce(f"{words} stands in for {self.name_of(side)}.")

    def give_back(self, side: Side) -> None:
        """Give a side back to the person whom an AI stands in for."""
        person = self.person_of(side) if side in self.log.state.sides else None
        if person is None or side in self.host.humans:
            raise Refusal("No AI stands in for anybody there.")
        self._passed.pop(side, None)
        self._seat(side, person)
        self.chat.announce(f"{self.name_of(side)} has the seat again.")

    def _seat(self, side: Side, player: str) -> None:
        players = list(self.host.players)
        players[side] = player
        self.host.reseat(players)

    # What happens by itself

    async def run(self) -> None:
        """Play the AI sides and keep the clock, until the war is over or no longer hosted.

        Whatever fails is announced once, and tried again.
        """
        announced = None
        while self._is_open and not self.log.state.is_over:
            try:
                await self._go_on()
                announced = None
            except Exception as error:  # whose own words could hold a path or a secret
                words = _CANNOT_SAVE if isinstance(error, SaveFailed) else _CANNOT_GO_ON
                if words != announced:
                    logging.getLogger(__name__).error(words, exc_info=words == _CANNOT_GO_ON)
                    self.chat.announce(announced := words)
                await asyncio.sleep(_RETRY_SECONDS)

    async def _go_on(self) -> None:
        host = self.host
        self._decide_for_passed()
        side = self._awaited_person
        left = None if self.deadline is None else self.deadline - monotonic()
        if side is not None and self._is_passed(side):
            left = None  # it still has a secret roll to make
        if host.to_decide not in (None, NEUTRAL, *host.humans):
            if await host.next_change(host.bookmark):
                self.chat.announce("An AI failed, and a plain order was given in its place.")
        elif left is not None and left <= 0:
            self.pass_turn(side, "The clock has run out, and passes")
            await asyncio.sleep(0)  # or a very short clock would leave no time for anything else
        elif not self.log.state.is_over:
            with suppress(TimeoutError):
                async with asyncio.timeout(left):
                    await self.changed()


def duration(seconds: float) -> str:
    """Such as "40 s", "5 min", "3 h" or "2 days", rounded up."""
    for unit, name in ((86_400, "days"), (3_600, "h"), (60, "min")):
        if seconds > 2 * unit or (seconds >= unit and seconds % unit == 0 and name != "days"):
            return f"{-int(-seconds // unit)} {name}"
    return f"{max(0, -int(-seconds // 1))} s"
