"""`Hosting`: a hosted war together with its links, its servers and its guests' apps."""

import asyncio
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from contextvars import Context
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace
from textual.driver import Driver

from nineTox.errors import GameError
from nineTox.hosting.announcer import Announcer
from nineTox.hosting.reach import Place
from nineTox.hosting.sessions import Goodbye, Session, Sessions
from nineTox.hosting.webhook import Webhook
from nineTox.play.hosted import HOST, HostedWar, Member
from nineTox.rules.model.terms import Refusal, Side
from nineTox.ui.remote.driver import AppTerminal
from nineTox.ui.remote.guest_app import GuestApp
from nineTox.ui.remote.scheduler import Scheduler

if TYPE_CHECKING:
    from nineTox.hosting.links import Link

HostApp = Callable[["Hosting", type[Driver]], GuestApp]


class Wishes(NamedTuple):
    """How a war is to be hosted. What is not given stays as it was the last time."""

    place: Mapping[str, object] = {}  # fields of `Place`
    here: tuple[Side, ...] | None = None  # the sides at the host's keyboard
    clock: float | None = None  # in seconds, or 0 for none
    webhook: str | None = None  # or "" for none


class Hosting:
    """Any method that changes something may raise `GameError`."""

    def __init__(self, war: HostedWar, host_app: HostApp | None = None) -> None:
        """With a `host_app` the host has no keyboard, and has a link to that app instead."""
        # These are slow to import, and the settings screen imports every screen.
        from nineTox.hosting.links import Links
        from nineTox.hosting.server import Server

        self.war, self._host_app = war, host_app
        self.links = Links(war.path, war.log.seed)
        self.stopped = asyncio.Event()  # the host has asked for that, by its link
        self.announcer: Announcer | None = None
        self._scheduler = Scheduler()
        self._sessions = Sessions(self.links, self._open_terminal)
        self._server = Server(self._sessions)
        self._tasks: list[asyncio.Task[object]] = []
        members: list[Member] = [*war.log.state.sides, *war.roles, HOST]
        self._members = {str(each): each for each in members}

    async def start(self, wishes: Wishes) -> None:
        """Let guests in, and set the war going."""
        war, last = self.war, self.links.arrangements
        await self.move(replace(last.place, **wishes.place))
        self.links.add(self._members)
        if clock := last.clock if wishes.clock is None else wishes.clock:
            war.set_clock(clock)
        if self._progress < last.progress:
            war.chat.announce("The host has gone back to an earlier save of this war.")
        await self.post_to(last.webhook if wishes.webhook is None else wishes.webhook)
        self._keep_track()
        war.listen(self._keep_track)
        context = Context()
        context.run(self._scheduler.new_share)  # an AI's orders can wait for a key, too
        self._tasks.append(asyncio.create_task(war.run(), context=context))

    async def move(self, place: Place) -> None:
        await asyncio.create_task(self._server.listen(place), context=Context())

    async def post_to(self, webhook: str) -> None:
        """Announce the war in a Discord channel, or with "" in none."""
        old, self.announcer = self.announcer, None
        if old:
            await old.close()
        if webhook:
            self.announcer = Announcer(self.war, Webhook(webhook))
        self.links.remember(webhook=webhook)

    async def stop(self) -> None:
        """Send the guests away and stop listening. The save stays open."""
        for task in self._tasks:
            task.cancel()
        await self._server.close()
        self._scheduler.close()
        if self.announcer:
            await self.announcer.close()

    async def run(self) -> None:
        """Wait until the host asks to stop. A fault that stops the war is raised here."""
        self._tasks.append(asyncio.create_task(self.stopped.wait()))
        for task in asyncio.as_completed(self._tasks):
            await task
            if self.stopped.is_set():
                return

    @property
    def _progress(self) -> tuple[int, ...]:
        """What no player's undo takes back."""
        state = self.war.log.state
        return state.round, state.turn, state.rolls

    def _keep_track(self) -> None:
        with suppress(GameError):  # the war matters more, and its own save says what is wrong
            self.links.follow(self.war.path)
            self.links.remember(clock=self.war.clock, progress=self._progress)

    # Links

    @property
    def members(self) -> list[Member]:
        """Those who have a link."""
        return [*self.war.roles, HOST] if self._host_app else [*self.war.roles]

    def link(self, member: Member) -> "Link":
        return self.links[str(member)]

    def replace(self, member: Member) -> None:
        self._sessions.replace(str(member))

    def play_here(self, sides: Iterable[Side]) -> None:
        """Have the host's keyboard play just these sides, whose links are shut meanwhile."""
        war, here = self.war, tuple(sorted(sides))
        self.links.remember(here=here)
        before, war.here = war.here, here
        for side in here:
            self._sessions.end(str(side), Goodbye.NO_SEAT)
            if side not in before:
                war.chat.announce(f"{war.name_of(side)} is played at the host's keyboard.")
        war.tell_all()

    def _open_terminal(self, session: Session) -> AppTerminal:
        member = self._members[session.name]
        if member != HOST:
            return AppTerminal(session, self._scheduler, partial(GuestApp, self.war, member))
        if self._host_app is None:
            raise Refusal("The host is at the keyboard.")
        return AppTerminal(session, self._scheduler, partial(self._host_app, self))
