"""What the parts of the war room share: the picture, the note under it, and screens over it."""

import asyncio
from collections.abc import Sequence
from typing import Any, Literal, TypeVar

from textual.content import Content
from textual.message import Message
from textual.screen import Screen

from nineTox.rules.model.view import View
from nineTox.ui.base_app import BaseApp, game
from nineTox.ui.map.highlights import Highlights
from nineTox.ui.panes.position_panes import PositionPanes
from nineTox.ui.text import lines

T = TypeVar("T")

# What the keys do now. "aside": a question is open, and the player is looking at the map.
Mode = Literal["waiting", "orders", "aiming", "aside", "playback"]


class Shown(Message):
    """The war room shows another view."""

    def __init__(self, view: View) -> None:
        super().__init__()
        self.view = view


class Presenter:
    def __init__(self, screen: Screen[Any]) -> None:
        self.panes = PositionPanes()
        self.mode: Mode = "waiting"
        self.uncovered = asyncio.Event()
        self._screen = screen
        self._said_at = 0

    @property
    def app(self) -> BaseApp:
        return game(self._screen)

    def enter(self, mode: Mode) -> None:
        if mode != self.mode:
            self.mode = mode
            self._screen.refresh_bindings()

    def show(self, view: View) -> None:
        self.panes.show(view)
        self._screen.post_message(Shown(view))

    def say(self, rows: Sequence[Content] = (), title: str = "") -> None:
        """With no rows, the note is taken away."""
        self.panes.set_note(lines(rows) if rows else None, title)
        self._said_at = self.panes.cursor

    def drop_stale_note(self) -> None:
        """Once the player looks elsewhere, the map can have the room back."""
        if self._said_at != self.panes.cursor:
            self.say()

    def unmark(self) -> None:
        self.panes.mark(Highlights())

    def wipe(self) -> None:
        """Leave nothing of the last player's."""
        self.app.clear_notifications()
        self.panes.reset()
        self.panes.map.focus()

    async def in_front(self) -> None:
        """Wait for the player to close the help, the palette or the settings."""
        while self.app.screen is not self._screen:
            self.uncovered.clear()
            await self.uncovered.wait()

    async def ask(self, screen: Screen[T]) -> T:
        await self.in_front()
        return await self.app.push_screen_wait(screen)
