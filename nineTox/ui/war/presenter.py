"""The display that the war room's parts share: the panes, the note, and screens opened on top."""

import asyncio
from collections.abc import Sequence
from typing import Any, Literal, TypeVar

from textual.content import Content
from textual.message import Message
from textual.screen import Screen

from nineTox.play.keyboard import Keyboard
from nineTox.rules.model.terms import Place
from nineTox.rules.model.view import View
from nineTox.ui.base_app import BaseApp, app_of, key_for
from nineTox.ui.panes.position_panes import PositionPanes
from nineTox.ui.text import lines

T = TypeVar("T")

# What the keys do now. "aside": a question is open, and the player is looking at the map.
# "studying": others are deciding elsewhere. "called": they have done, and the player may go on.
Mode = Literal[
    "waiting", "orders", "aiming", "splitting", "aside", "playback", "studying", "called"
]


class Shown(Message):
    """Posted when the war room shows another view."""


class Presenter:
    """Shows views and notes in the war room, opens screens over it, and holds its key mode."""

    def __init__(self, screen: Screen[Any], keyboard: Keyboard) -> None:
        self.panes = PositionPanes(race_action="war_room.race")
        self.mode: Mode = "waiting"
        self.uncovered = asyncio.Event()
        self._screen, self._keyboard = screen, keyboard
        self.said: Sequence[Content] = ()  # the rows of the note
        self._title, self._note_cursor = "", 0

    @property
    def app(self) -> BaseApp:
        return app_of(self._screen)

    def key(self, action_id: str) -> str:
        """The name of the player's key for an action."""
        return key_for(self._screen, action_id)

    def enter(self, mode: Mode) -> None:
        """Switch to a mode, which decides the keys that are live."""
        if mode != self.mode:
            self.mode = mode
            self._screen.refresh_bindings()

    def show(self, view: View) -> None:
        # Allies' views are of the present, so they would not fit a scene from the past.
        keyboard = self._keyboard
        with_allies = view.side is not None and view.side == keyboard.seat.side and view.allies
        is_now = with_allies and view.bars == keyboard.seat.view.bars
        self.panes.show(view, keyboard.seat.allied_views if is_now else ())
        self._screen.post_message(Shown())

    def say(self, rows: Sequence[Content] = (), title: str = "") -> None:
        """Show `rows` in the note under the map. With no rows, the note is hidden."""
        self.panes.set_note(lines(rows) if rows else None, title)
        self.said, self._title, self._note_cursor = rows, title, self.panes.cursor

    def add(self, rows: Sequence[Content]) -> bool:
        """Add `rows` to the note if it has room for them whole, and return whether it had."""
        if fits := self.panes.note_holds(lines([*self.said, *rows])):
            self.say([*self.said, *rows], self._title)
        return fits

    def move_cursor(self, place: Place) -> None:
        """Move the cursor, and keep the note."""
        self.panes.move_cursor(place)
        self._note_cursor = self.panes.cursor

    def drop_stale_note(self) -> None:
        """Hide the note if the cursor has moved since, so that the map gets the room back."""
        if self._note_cursor != self.panes.cursor:
            self.say()

    def wipe(self) -> None:
        """Clear the last player's panes and notifications."""
        self.app.clear_notifications()
        self.said = ()
        self.panes.reset()
        self.panes.map.focus()

    async def wait_until_on_top(self) -> None:
        """Wait until the war room is the top screen, with no help, palette or settings over it."""
        while self.app.screen is not self._screen:
            self.uncovered.clear()
            await self.uncovered.wait()

    async def ask(self, screen: Screen[T]) -> T:
        """Open a screen once the war room is on top, and return what it dismisses with."""
        await self.wait_until_on_top()
        with self.app.batch_update():  # or the war room is painted while the last screen is removed
            await self.app._flush_next_callbacks()
        return await self.app.push_screen_wait(screen)
