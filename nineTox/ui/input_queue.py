"""What happens to a key or a click before a screen gets it.

Inputs are delivered one at a time, each after the screens have dealt with the last. So a burst
over a slow link does what the same keys do when typed slowly, except that a key's quick repeat
never commits the player to anything. Caps Lock makes no difference.
"""

import asyncio
import os
import re
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from time import monotonic
from typing import Final

from textual import events
from textual._xterm_parser import XTermParser

from nineTox.ui.base_app import BaseApp
from nineTox.ui.keys import ANY_KEY, key_name

# A terminal does not say that a key is held, so it is told from the times, in seconds.
_REPEAT_GAP: Final = 0.12  # between a held key's repeats, at most
_REPEAT_DELAY: Final = 1.05  # before its first repeat, at most
_QUIET_PASSES: Final = 12  # of the event loop, with no message waiting
_MAX_WAIT: Final = 0.25  # seconds, since an AI's turn may keep the screens busy

# These follow an Esc in the codes of real keys: the arrows, and Shift+Tab on Linux's console.
_AFTER_ESCAPE: Final = "[O\t" if os.environ.get("TERM") == "linux" else "[O"

_keys_in = XTermParser._sequence_to_key_events


def _escape_and_key(parser: XTermParser, sequence: str, alt: bool = False) -> Iterator[events.Key]:
    """Read an Esc and a key that come together as two keys.

    Textual takes them for Alt and the key, so "Esc, Enter" would give the order that Esc cancelled.
    """
    if len(sequence) == 2 and sequence[0] == "\x1b" and sequence[1] not in _AFTER_ESCAPE:
        yield events.Key("escape", "\x1b")
        sequence = sequence[1]
    yield from _keys_in(parser, sequence, alt)


XTermParser._sequence_to_key_events = _escape_and_key  # type: ignore[assignment]


class InputQueue:
    def __init__(self, app: BaseApp, deliver: Callable[[events.Event], object]) -> None:
        self._app, self._deliver = app, deliver
        self._waiting: deque[events.Event] = deque()
        self._arrived = asyncio.Event()
        self._last_key: events.Key | None = None
        self._said_held = False

    def __len__(self) -> int:
        return len(self._waiting)

    def put(self, event: events.Event) -> None:
        self._waiting.append(event)
        self._arrived.set()

    async def run(self) -> None:
        while True:
            await self._next()
            event: events.Event | None = self._waiting.popleft()
            if not isinstance(event, events.MouseMove):
                await self._until_quiet()
            if isinstance(event, events.Key):
                event = await self._as_meant(event)
            if event is not None:
                self._deliver(event)

    async def _next(self) -> events.Event:
        while not self._waiting:
            self._arrived.clear()
            await self._arrived.wait()
        return self._waiting[0]

    async def _until_quiet(self) -> None:
        app, deadline, quiet = self._app, monotonic() + _MAX_WAIT, 0
        while quiet < _QUIET_PASSES and monotonic() < deadline:
            if quiet == 0:
                await app.screens_built()
                nodes = [app, *app.screen_stack, *app.screen.walk_children()]
            await asyncio.sleep(0)
            quiet = 0 if any(node.message_queue_size for node in nodes) else quiet + 1

    async def _as_meant(self, event: events.Key) -> events.Key | None:
        """The key to deliver for the one that came, if any."""
        last, self._last_key = self._last_key, event
        focused, bound = self._app.focused, self._app.screen.active_bindings
        if focused and focused.check_consume_key(event.key, event.character):
            return event
        meant, letter = event, event.character or ""
        if event.key not in bound and event.is_printable and not letter.isascii():
            self._app.notify(f"“{letter}” is not a key here. Is the keyboard in another layout?")
        elif event.key not in bound and letter.isupper():
            meant = events.Key(letter.lower(), letter.lower())
        if not (self._commits(meant.key) and await self._is_held(event, last)):
            self._said_held = False
            return meant
        if not (self._said_held or self._takes_any_key):
            self._app.notify(f"{key_name(meant.key)} is held down. Press it afresh.", timeout=2)
            self._said_held = True
        return None

    @property
    def _takes_any_key(self) -> bool:
        return getattr(self._app.screen, "commits", ()) == ANY_KEY

    def _commits(self, key: str) -> bool:
        screen = self._app.screen
        bound = screen.active_bindings.get(key)
        name = re.split(r"[.(]", bound.binding.id)[1] if bound and bound.binding.id else None
        return self._takes_any_key or name in getattr(screen, "commits", ())

    async def _is_held(self, event: events.Key, last: events.Key | None) -> bool:
        if last is None or last.key != event.key or event.time - last.time > _REPEAT_DELAY:
            return False
        if event.time - last.time < _REPEAT_GAP:
            return True
        # A first repeat looks like a second press, until the next repeat comes.
        with suppress(TimeoutError):
            async with asyncio.timeout(event.time + _REPEAT_GAP - monotonic()):
                following = await self._next()
            is_same = isinstance(following, events.Key) and following.key == event.key
            return is_same and following.time - event.time < _REPEAT_GAP
        return False
