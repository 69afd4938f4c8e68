"""Shares one event loop among many apps, so that a key does not wait for others' screens.

asyncio runs all that is ready in turn, and a key takes dozens of turns to become a frame. Here each
app's callbacks wait in a queue of its own, and the queue of whoever has just typed goes first.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from contextvars import Context, ContextVar
from math import exp, inf
from time import monotonic
from typing import Any, Final

# All in seconds.
_SLICE: Final = 0.001  # for which one queue runs, before the sockets are looked at again
_FRAME: Final = 0.02  # after a key, in which no other work is begun: its frame waits for a timer
_ACTIVE: Final = 0.3  # after a key, for which its app goes before the idle ones
_JOINING: Final = 1.0  # and the same for an app that has just begun
_TYPING: Final = 1.0  # after a key, in which another is likely
_GREEDY: Final = 0.6  # of work in about the last second, with which it no longer does
_PATIENCE: Final = 0.2  # after which an idle app has a slice, however many others are typing


class Share:
    """One app's callbacks, and how much it has had of the loop."""

    def __init__(self) -> None:
        self.ready: deque[asyncio.Handle] = deque()
        self.typed_at, self.joined_at, self.since_key = -inf, monotonic(), 0.0
        self._load, self._loaded_at = 0.0, monotonic()

    def load(self, now: float) -> float:
        return self._load * exp(self._loaded_at - now)

    def is_active(self, now: float) -> bool:
        is_awaited = now - self.typed_at < _ACTIVE or now - self.joined_at < _JOINING
        return is_awaited and self.load(now) < _GREEDY

    def run(self, began: float) -> float:
        """Run for a slice, and return the time at which that ended."""
        now = began
        while self.ready and now - began < _SLICE:
            if not (handle := self.ready.popleft()).cancelled():
                handle._run()
            now = monotonic()
        self.since_key += now - began
        self._load, self._loaded_at = self.load(now) + now - began, now
        return now


_SHARE: Final[ContextVar[Share | None]] = ContextVar("share", default=None)


class Scheduler:
    """It takes over the running loop's `call_soon` and its task factory until it is closed."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._call_soon, self._context = self._loop.call_soon, Context()
        self._waiting: set[Share] = set()
        self._next: asyncio.Handle | None = None
        self._typed_at = self._ran_at = self._held_until = self._resting_until = -inf
        self._idle_served_at = monotonic()  # when an idle app last ran, or none was waiting
        # Each app that starts asks for eager tasks, which would begin out of turn.
        self._set_task_factory = self._loop.set_task_factory
        self._set_task_factory(None)
        self._loop.set_task_factory = lambda factory: None  # type: ignore[method-assign]
        self._loop.call_soon = self._enqueue  # type: ignore[method-assign, assignment]

    def close(self) -> None:
        self._loop.call_soon = self._call_soon  # type: ignore[method-assign]
        self._loop.set_task_factory = self._set_task_factory  # type: ignore[method-assign]

    @staticmethod
    def new_share() -> Share:
        """The queue for all that is done in the current context from now on."""
        _SHARE.set(share := Share())
        return share

    def note_input(self, share: Share) -> None:
        now = share.typed_at = monotonic()
        share.since_key = 0
        if share.is_active(now):
            self._typed_at, self._held_until = now, now + _FRAME
        self._wake()

    def _enqueue(
        self, callback: Callable[..., object], *args: Any, context: Context | None = None
    ) -> asyncio.Handle:
        share = _SHARE.get() if context is None else context.get(_SHARE)
        if share is None:
            return self._call_soon(callback, *args, context=context)
        if not self._waiting:
            self._idle_served_at = monotonic()
        share.ready.append(handle := asyncio.Handle(callback, args, self._loop, context))
        self._waiting.add(share)
        self._wake()
        return handle

    def _wake(self) -> None:
        if isinstance(self._next, asyncio.TimerHandle):
            self._next.cancel()
        elif self._next:
            return
        self._next = self._call_soon(self._run, context=self._context)

    def _run(self) -> None:
        self._next, now = None, monotonic()
        if not self._waiting:
            return
        active = {each for each in self._waiting if each.is_active(now)}
        idle = self._waiting - active
        if not idle:
            self._idle_served_at = now
        if active and now - self._idle_served_at > _PATIENCE:
            share, due = min(idle, key=lambda each: each.load(now)), now
        elif active:
            share = min(active, key=lambda each: each.since_key)
            due = now if now - share.typed_at < _FRAME else self._held_until
        else:
            share = min(idle, key=lambda each: each.load(now))
            due = max(self._held_until, self._resting_until)
        if now < due and now - self._ran_at < 3 * _FRAME:
            self._next = self._loop.call_at(due, self._run, context=self._context)
            return
        # The sockets and the host's own screen have no share, and go before idle apps.
        if active or not self._loop._ready or now - self._ran_at > _FRAME:  # type: ignore[attr-defined]
            self._ran_at = share.run(now)
            if share in idle:
                self._idle_served_at = self._ran_at
            if not active and now - self._typed_at < _TYPING:
                # A callback cannot be interrupted, so leave most of the time free for the next key.
                self._resting_until = self._ran_at + 2 * (self._ran_at - now)
            if not share.ready:
                self._waiting.discard(share)
        if self._waiting:
            self._wake()
