"""The referee's seat in a hosted war, which follows the war as it is played."""

import asyncio
from typing import Final

from textual.content import Content

from nineTox.chronicle.narration import NewsLine
from nineTox.play.hosted_keyboard import HostedKeyboard
from nineTox.ui.base_app import app_of, key_for
from nineTox.ui.keys import Action, actions
from nineTox.ui.phrases import marked, side_named
from nineTox.ui.referee.forms import hits_form
from nineTox.ui.referee.screen import RefereeScreen
from nineTox.ui.remote.room import show_the_end
from nineTox.ui.text import text
from nineTox.ui.war.game_loop import worth_telling

_REST_SECONDS: Final = 0.4  # between repaints
_NOTED: Final = 2  # lines of news


class RefereeRoom(RefereeScreen):
    BINDINGS = actions(
        "Referee",
        Action("roll", "r", "roll", "Type the hits of the dice that the table is to roll"),
    )

    def __init__(self, keyboard: HostedKeyboard) -> None:
        """If the war has no referee, it now gets one."""
        super().__init__(keyboard.referee(), min(keyboard.public.galaxy.capitals, default=0))
        self._keyboard = keyboard

    def on_mount(self) -> None:
        self.run_worker(self._follow, group="follow")  # type: ignore[arg-type]

    async def _follow(self) -> None:
        keyboard, seat = self._keyboard, self._seat
        lately: list[NewsLine] = []
        async for _ in keyboard.changes():
            if keyboard.waiting is None:
                break
            if (news := seat.unread_news()) is not None:
                lately = [*lately, *worth_telling(news)][-_NOTED:] if news else []  # else an undo
                self._show(*map(marked, lately))
                await asyncio.sleep(_REST_SECONDS)
        while self.app.screen is not self:
            await asyncio.sleep(_REST_SECONDS)
        await show_the_end(app_of(self), keyboard)

    def _show(self, *said: Content) -> None:
        self._seat.unread_news()  # so that what is said of the referee's own act stays
        if roll := self._seat.roll:
            key = key_for(self, "referee.roll")
            call = f" has dice to roll for {roll.purpose}. {key} takes the hits."
            said += (text(side_named(self._keyboard.public, roll.side), (call, "bold $accent")),)
        super()._show(*said)
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "roll":
            return self._seat.roll is not None
        return super().check_action(action, parameters) is True

    def action_roll(self) -> None:
        if roll := self._seat.roll:
            self.app.push_screen(hits_form(self._keyboard.public, roll, self._seat.hits_for(roll)))

    def action_leave(self) -> None:
        app_of(self).action_main_menu()
