"""The part of the app that screens use. It imports no screen, so any screen can import it."""

import asyncio
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Protocol

from textual.app import App
from textual.dom import DOMNode
from textual.driver import Driver
from textual.filter import NoColor
from textual.notifications import Notification, Notify, SeverityLevel
from textual.widget import Widget

from nineTox.errors import GameError
from nineTox.ui.keys import ACTIONS, key_name, keymap
from nineTox.ui.settings import Settings
from nineTox.ui.theme import PALETTES, Palette, build_theme
from nineTox.ui.widgets.dialogs import ErrorDialog

if TYPE_CHECKING:
    from nineTox.play.keyboard import Keyboard

# Starts a war with a new save in a folder. None is the usual folder.
NewSave = Callable[[Path | None], "Keyboard"]


class Attendance(Protocol):
    """What a hosted war adds to every screen."""

    def line(self) -> Widget: ...

    def redraw(self) -> None: ...

    def open_chat(self) -> None: ...


class _Toast(Notification):
    """A notification that is safe to show again just as it expires.

    Each new screen sets a timer for the time left, and Textual's timer spins on one below 0.
    """

    @property
    def time_left(self) -> float:
        return max(0.1, super().time_left)

    @property
    def has_expired(self) -> bool:
        return super().time_left <= 0


class BaseApp(App[None]):
    """The settings, the theme and messages to the player. `NineToxApp` opens the screens."""

    # The palette's commands that only this kind of app has: each one's action, label and help.
    KEYLESS: ClassVar[Sequence[tuple[str, str, str]]] = ()

    def __init__(
        self, settings: Settings, *, no_color: bool, driver_class: type[Driver] | None = None
    ) -> None:
        # Without `ansi_color`, NO_COLOR turns colours into greys, and red into near black.
        super().__init__(driver_class, ansi_color=no_color or None)
        # Textual goes by this process's environment, which is not a guest's.
        self.no_color = no_color
        self._filters[1:] = [NoColor()] if no_color else []
        for name in PALETTES:
            self.register_theme(build_theme(name, colourless=no_color))
        self.attendance: Attendance | None = None  # while it shows a hosted war
        self.keys_and_clicks = 0  # so far
        self.settings = settings
        self.theme = settings.theme

    @property
    def palette(self) -> Palette:
        return PALETTES[self.settings.theme]

    def change_settings(self, settings: Settings) -> None:
        self.settings = settings
        self._apply_settings()

    def _apply_settings(self) -> None:
        self.theme = self.settings.theme
        self.animation_level = "basic" if self.settings.animation else "none"
        self.set_keymap(keymap(self.settings.keys))

    def notify(
        self,
        message: str,
        *,
        title: str = "",
        severity: SeverityLevel = "information",
        timeout: float | None = None,
        markup: bool = False,
    ) -> None:
        """Show a toast. Markup is never parsed, whatever `markup` says."""
        seconds = self.NOTIFICATION_TIMEOUT if timeout is None else timeout
        self.post_message(Notify(_Toast(message, title, severity, seconds, markup=False)))

    def exit(self, result: None = None, return_code: int = 0, message: Any = None) -> None:
        self.workers.cancel_all()  # so that none opens a screen that can no longer be built
        super().exit(result, return_code, message)

    def show_error(self, error: GameError) -> None:
        self.push_screen(ErrorDialog(error))

    def to_menu(self) -> None:
        """Close every screen above the main menu."""
        while len(self.screen_stack) > 1:
            self.pop_screen()

    action_main_menu = to_menu

    async def screens_built(self) -> None:
        """Wait until every screen is mounted: until then one can neither take a key nor close."""
        while self.is_running and not all(screen.is_mounted for screen in self.screen_stack):
            await asyncio.sleep(0)

    @property
    def hosted_title(self) -> str | None:
        """The name of the war that this app is hosting, if there is one."""
        return None

    def open_war(self, keyboard: "Keyboard") -> None:
        raise NotImplementedError

    @property
    def offers_advice(self) -> bool:
        """Whether the open war, if there is one, has an adviser."""
        return True

    def note_advice(self) -> None:
        """Mark the open war as advised. Raises `SaveFailed`."""
        raise NotImplementedError

    def open_save(
        self, path: Path | None, players: Sequence[str] = (), *, hosted: bool = False
    ) -> None:
        raise NotImplementedError

    def open_new(self, new_save: NewSave, *, hosted: bool = False) -> None:
        raise NotImplementedError

    def open_replay(self, path: Path) -> None:
        raise NotImplementedError


def app_of(node: DOMNode) -> BaseApp:
    """The app of a screen or widget, typed as `BaseApp`."""
    assert isinstance(node.app, BaseApp)
    return node.app


def key_for(node: DOMNode, action_id: str) -> str:
    """The name of the player's key for an action, to use in a sentence."""
    return key_name(
        app_of(node).settings.keys.get(action_id, ACTIONS[action_id].keys).split(",")[0]
    )
