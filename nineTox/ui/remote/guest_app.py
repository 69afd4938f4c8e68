"""The app that one guest sees. It holds a `HostedKeyboard`, and nothing else of the host's."""

import logging
import sys
from typing import Any, Literal

from rich.console import COLOR_SYSTEMS
from textual.driver import Driver

from nineTox.play.hosted import HostedWar, Role
from nineTox.play.hosted_keyboard import HostedKeyboard
from nineTox.ui.game_app import GameApp
from nineTox.ui.settings import Settings
from nineTox.ui.war.screen import WarScreen

Colours = Literal["truecolor", "256", "standard"] | None


class GuestApp(GameApp):
    """Any number of these can run in one event loop. Once it has ended, `farewell` says why."""

    def __init__(
        self,
        war: HostedWar,
        role: Role,
        driver_class: type[Driver] | None = None,
        colours: Colours = "truecolor",
    ) -> None:
        """Raises `Refusal` if the war has no such role."""
        self.keyboard = HostedKeyboard(war, role)
        super().__init__(Settings(), no_color=colours is None, driver_class=driver_class)
        self.console._color_system = COLOR_SYSTEMS[colours or "standard"]
        self._keyboard = self.keyboard
        self.farewell = "You have left the war. The same link brings you back."

    def begin(self) -> None:
        self.keyboard.arrive(self.send_away)
        self.push_screen(WarScreen(self.keyboard))

    def set_connected(self, is_connected: bool) -> None:
        """Say that the link has dropped or is back, while the app is kept for it."""
        self.keyboard.set_connected(is_connected)

    def send_away(self, why: str) -> None:
        self.farewell = why
        self.exit()

    async def _process_messages(self, *arguments: Any, **options: Any) -> None:
        # Textual puts these in place of the process's streams, and apps do not end in order.
        self._capture_stdout, self._capture_stderr = sys.stdout, sys.stderr  # type: ignore[assignment]
        try:
            await super()._process_messages(*arguments, **options)
        finally:
            self.keyboard.leave()

    def _handle_exception(self, error: Exception) -> None:
        self.farewell = "Something went wrong. Every order is saved: open your link again."
        logging.getLogger(__name__).error("A guest's screen failed", exc_info=error)
        super()._handle_exception(error)

    def panic(self, *_: object) -> None:
        """End with nothing printed."""
        self._close_messages_no_wait()

    _fatal_error = panic
