"""The app that one guest sees. It holds a `HostedKeyboard`, and nothing else of the host's."""

import logging
import sys
from typing import Any, Final

from msgspec.structs import replace
from rich.color import ColorSystem
from textual.driver import Driver

from nineTox.errors import GameError
from nineTox.play.hosted import REFEREE, HostedWar, Role
from nineTox.play.hosted_keyboard import HostedKeyboard
from nineTox.rules.model.terms import Refusal
from nineTox.ui.game_app import GameApp
from nineTox.ui.remote.attendance import Attendance
from nineTox.ui.remote.room import HostedRoom, leave_dialog
from nineTox.ui.settings import Settings
from nineTox.ui.theme import PALETTES
from nineTox.ui.widgets.dialogs import Confirm

# The app's own actions that a guest may run. Textual has others, and some of those write files.
_ALLOWED: Final = frozenset(
    {"chat", "focus_next", "focus_previous", "help", "help_quit", "main_menu", "manual"}
    | {"next_theme", "palette", "perks", "quit"}
)


class GuestApp(GameApp):
    """Any number of these can run in one event loop."""

    KEYLESS = (("next_theme", "theme", "Change the colours, for this visit"),)

    def __init__(
        self,
        war: HostedWar,
        role: Role,
        driver_class: type[Driver] | None = None,
    ) -> None:
        """Raises `Refusal` if the war has no such role."""
        self.keyboard = HostedKeyboard(war, role)
        super().__init__(Settings(), no_color=False, driver_class=driver_class)
        self.console._color_system = ColorSystem.TRUECOLOR  # which the driver may reduce
        self._keyboard = self.keyboard

    def begin(self) -> None:
        Attendance(self, self.keyboard, self.exit)
        if self.keyboard.member == REFEREE and self.keyboard.waiting:
            self.run_worker(self._seat_referee)  # type: ignore[arg-type]
        else:
            self.push_screen(HostedRoom(self.keyboard))

    async def _seat_referee(self) -> None:
        from nineTox.ui.remote.referee_room import RefereeRoom

        message = (
            "This war has no referee yet. You will see every side's secrets and can change "
            "anything, on the record. Everybody is told. With no, you only watch."
        )
        question = Confirm("Be the referee?", message)
        agrees = None if self.keyboard.public.referee else await self.push_screen_wait(question)
        if agrees or self.keyboard.public.referee:
            try:
                self.push_screen(RefereeRoom(self.keyboard))
                return
            except (Refusal, GameError) as error:
                self.notify(str(error), severity="warning")
        self.push_screen(HostedRoom(self.keyboard))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action in _ALLOWED and super().check_action(action, parameters)

    def action_main_menu(self) -> None:
        self.push_screen(leave_dialog(), lambda yes: self.exit() if yes else None)

    def to_menu(self) -> None:
        """A guest has no menu to go to."""
        self.exit()

    def action_next_theme(self) -> None:
        themes = list(PALETTES)
        following = themes[(themes.index(self.settings.theme) + 1) % len(themes)]
        self.change_settings(replace(self.settings, theme=following))

    def action_help_quit(self) -> None:
        self.notify("Ctrl+Q leaves. Every order is saved as you give it.")

    def set_connected(self, is_connected: bool) -> None:
        """Say that the link has dropped or is back, while the app is kept for it."""
        self.keyboard.set_connected(is_connected)

    def exit(self, result: None = None, return_code: int = 0, message: Any = None) -> None:
        if isinstance(self.attendance, Attendance):
            self.attendance.end()
        super().exit(result, return_code, message)

    async def _process_messages(self, *arguments: Any, **options: Any) -> None:
        # Textual puts these in place of the process's streams, and apps do not end in order.
        self._capture_stdout, self._capture_stderr = sys.stdout, sys.stderr  # type: ignore[assignment]
        try:
            await super()._process_messages(*arguments, **options)
        finally:
            self.keyboard.leave()

    def _handle_exception(self, error: Exception) -> None:
        logging.getLogger(__name__).error("A guest's screen failed", exc_info=error)
        super()._handle_exception(error)

    def panic(self, *_: object) -> None:
        """End with nothing printed."""
        self._close_messages_no_wait()

    _fatal_error = panic
