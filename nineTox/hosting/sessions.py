"""Who has which screen. A session keeps a guest's app running while connections come and go."""

import asyncio
import secrets
from collections.abc import Callable
from contextvars import Context
from enum import Enum
from typing import TYPE_CHECKING, Final, NamedTuple, Protocol

from nineTox.hosting import limits
from nineTox.play.hosted import WATCHER
from nineTox.rules.model.terms import Refusal

if TYPE_CHECKING:
    from nineTox.hosting.links import Links

# The alternate screen, no cursor, no wrapping, the mouse and marked pastes; and all that undone.
_TAKE: Final = b"\x1b[22;2t\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1002h\x1b[?1006h\x1b[?2004h"
GIVE_BACK: Final = (
    b"\x1b[?2004l\x1b[?1006l\x1b[?1002l\x1b[?1000l\x1b[?7h\x1b[0m\x1b[?25h\x1b[?1049l\x1b[23;2t"
)


class Goodbye(Enum):
    """Why a connection is closed, in the words that its guest reads."""

    UNKNOWN = "This link does not open a war here. Ask the host for yours."
    NO_SEAT = "This side is not open to a guest just now. Ask the host."
    FULL = "There are too many watchers. Try again later."
    ELSEWHERE = "This link has been opened in another window."
    REPLACED = "The host has replaced this link. Ask for the new one."
    FLOODED = "Too much was typed at once. Open the link again to go on."
    LEFT = "You have left the war. The same link brings you back."
    FAILED = "The screen has failed, and every order is saved. Open the link again to go on."
    STALLED = "The connection is too slow."
    STOPPED = "The host has stopped. The same link works when the war is hosted again."

    @property
    def is_passing(self) -> bool:
        """Whether a page should keep trying to connect."""
        return self in (Goodbye.STALLED, Goodbye.STOPPED)


class Window(NamedTuple):
    """The terminal or the page that a guest looks at. A page keeps its `id` if it reconnects."""

    id: str
    columns: int
    rows: int
    true_colour: bool = True


class Connection(Protocol):
    @property
    def queued(self) -> int:
        """The bytes that have yet to be sent."""

    def write(self, data: bytes) -> None: ...

    def close(self, why: Goodbye) -> None: ...


class Terminal(Protocol):
    """A guest's app, as a connection sees it. It draws by `Session.write`."""

    async def run(self) -> Goodbye:
        """Run until the guest leaves or `stop` is called."""

    def stop(self) -> None: ...

    def attach(self, window: Window) -> None:
        """Draw everything afresh, in a window that has just connected."""

    def detach(self) -> None: ...

    def resize(self, columns: int, rows: int) -> None: ...

    def feed(self, typed: str, when: float | None) -> bool:
        """Take input, and say whether it is within the limits.

        With `when`, the time at which it was typed, it is a whole key and not part of a stream.
        """


class Session:
    """One running app, and the connection that shows it, if there is one."""

    def __init__(self, name: str, open_terminal: Callable[["Session"], Terminal]) -> None:
        self.name = name
        self.window_id = ""
        self.visit = ""  # the same for as long as that window has this session
        self.taken = 0  # the number of the visit's last input
        self.connection: Connection | None = None
        self.is_over = False
        self._allowance = limits.InputAllowance()
        self._expiry: asyncio.TimerHandle | None = None
        self._terminal = open_terminal(self)

    async def run(self) -> None:
        why = Goodbye.FAILED
        try:
            why = await self._terminal.run()
        finally:
            self.end(why)

    def end(self, why: Goodbye) -> None:
        if not self.is_over:
            self.is_over = True
            self.hang_up(why)
            self._keep_for_good()
            self._terminal.stop()

    def attach(self, connection: Connection, window: Window) -> None:
        is_same = window.id == self.window_id
        if self.connection:
            self.connection.close(Goodbye.STALLED if is_same else Goodbye.ELSEWHERE)
        self._keep_for_good()
        self.connection, self.window_id = connection, window.id
        if not is_same:
            self.visit, self.taken = secrets.token_hex(4), 0
        connection.write(_TAKE)
        size = limits.window_size(window.columns, window.rows)
        self._terminal.attach(Window(window.id, *size, window.true_colour))

    def detach(self, connection: Connection) -> None:
        """Note that a connection has gone. The app waits a while for another."""
        if connection is self.connection:
            self.connection = None
            self._terminal.detach()
            loop = asyncio.get_running_loop()
            self._expiry = loop.call_later(limits.KEPT_SECONDS, self.end, Goodbye.LEFT)

    def leave(self, connection: Connection) -> None:
        """Note that a window has been closed. A watcher's screen is of no use to the next."""
        if connection is self.connection and self.name == WATCHER:
            self.end(Goodbye.LEFT)
        self.detach(connection)

    def hang_up(self, why: Goodbye) -> None:
        if connection := self.connection:
            self.detach(connection)
            connection.close(why)

    def _keep_for_good(self) -> None:
        if self._expiry:
            self._expiry.cancel()

    def write(self, data: bytes) -> None:
        if self.connection and self.connection.queued > limits.MAX_QUEUED_OUTPUT:
            self.hang_up(Goodbye.STALLED)
        elif self.connection:
            self.connection.write(data)

    def accepts(self, connection: Connection, cost: int) -> bool:
        """Whether a message of this cost is to be heeded. One too many ends the session."""
        if connection is self.connection and not self._allowance.covers(cost):
            self.end(Goodbye.FLOODED)
        return connection is self.connection

    def feed(self, connection: Connection, typed: str, when: float | None = None) -> None:
        if self.accepts(connection, len(typed)) and not self._terminal.feed(typed, when):
            self.end(Goodbye.FLOODED)

    def resize(self, connection: Connection, columns: int, rows: int) -> None:
        if self.accepts(connection, limits.RESIZE_COST):
            self._terminal.resize(*limits.window_size(columns, rows))


class Sessions:
    """All the sessions of a war. A link has one, which its latest window takes over."""

    def __init__(self, links: "Links", open_terminal: Callable[[Session], Terminal]) -> None:
        self.links, self._open_terminal = links, open_terminal
        self.strangers = limits.Strangers()
        self._running: dict[Session, asyncio.Task[None]] = {}
        self._is_closed = False

    def of(self, name: str) -> list[Session]:
        return [each for each in self._running if each.name == name and not each.is_over]

    def find(self, key: str, window: Window, *, again: bool = False) -> Session | Goodbye:
        """The session that a window is to have, which is started if need be.

        One that is only connecting `again` takes nothing from a window that was opened since.
        """
        name = self.links.name_of(key)
        if name is None or self._is_closed:
            return Goodbye.STOPPED if name else Goodbye.UNKNOWN
        running = self.of(name)
        if own := [each for each in running if each.window_id == window.id]:
            return own[0]
        if running and name != WATCHER:
            return Goodbye.ELSEWHERE if again and running[0].connection else running[0]
        if len(running) >= limits.MAX_WATCHERS:
            if not (dropped := [each for each in running if not each.connection]):
                return Goodbye.FULL
            dropped[0].end(Goodbye.LEFT)
        # Textual finds its app in the context, so each has one that is empty.
        context = Context()
        try:
            session = context.run(Session, name, self._open_terminal)
        except Refusal:
            return Goodbye.NO_SEAT
        self._running[session] = asyncio.create_task(session.run(), context=context)
        self._running[session].add_done_callback(lambda _: self._running.pop(session))
        return session

    def replace(self, name: str) -> None:
        """Give a link a new key, and shut out whoever came by the old one."""
        self.links.replace(name)
        self.end(name, Goodbye.REPLACED)

    def end(self, name: str, why: Goodbye) -> None:
        for session in self.of(name):
            session.end(why)

    async def close(self) -> None:
        self._is_closed = True
        self.strangers.cut_all()
        for session in self._running:
            session.end(Goodbye.STOPPED)
        await asyncio.gather(*self._running.values(), return_exceptions=True)
