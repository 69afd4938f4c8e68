"""The application: the theme, the settings, and the ways from one screen to another."""

import os
from collections.abc import Callable

from textual.app import App
from textual.dom import DOMNode
from textual.notifications import SeverityLevel

from nineTox.errors import GameError
from nineTox.ui.keys import EVERYWHERE, Action, actions
from nineTox.ui.settings import Settings, load_settings, save_settings
from nineTox.ui.theme import PALETTES, Palette, build_theme


class NineToxApp(App[None]):
    """Screens are imported when they are first wanted, so that the first frame comes soon."""

    TITLE = "nineTox"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS = actions(
        EVERYWHERE,
        Action("palette", "k,ctrl+p", "commands", "List every command", priority=True),
        Action("help", "question_mark,f1", "help", "Explain this pane and its keys", priority=True),
    )

    def __init__(self, opening: Callable[["NineToxApp"], object] = lambda _: None) -> None:
        """`opening` is called once the app runs, to put a screen over the main menu."""
        # Without `ansi_color`, NO_COLOR turns colours into greys, and red into near black.
        super().__init__(ansi_color=True if "NO_COLOR" in os.environ else None)
        self._opening = opening
        self._settings_error: GameError | None = None
        for name in PALETTES:
            self.register_theme(build_theme(name, colourless=self.no_color))
        try:
            self.settings = load_settings()
        except GameError as error:
            self.settings, self._settings_error = Settings(), error
        self.theme = self.settings.theme

    @property
    def palette(self) -> Palette:
        return PALETTES[self.settings.theme]

    def on_mount(self) -> None:
        self._apply_settings()
        self._opening(self)
        if self._settings_error:
            self.show_error(self._settings_error)

    def change_settings(self, settings: Settings) -> None:
        self.settings = settings
        self._apply_settings()
        try:
            save_settings(settings)
        except GameError as error:
            self.notify(error.message, title=error.title, severity="warning")

    def _apply_settings(self) -> None:
        self.theme = self.settings.theme
        self.animation_level = "basic" if self.settings.animation else "none"
        self.set_keymap(self.settings.keys)

    def notify(
        self,
        message: str,
        *,
        title: str = "",
        severity: SeverityLevel = "information",
        timeout: float | None = None,
        markup: bool = False,
    ) -> None:
        """A toast, which shows its words as they are."""
        super().notify(message, title=title, severity=severity, timeout=timeout, markup=False)

    def show_error(self, error: GameError) -> None:
        from nineTox.ui.dialogs import ErrorDialog

        self.push_screen(ErrorDialog(error))

    def to_menu(self) -> None:
        """Close every screen above the main menu."""
        while len(self.screen_stack) > 1:
            self.pop_screen()


def game(node: DOMNode) -> NineToxApp:
    """A screen's or a widget's app, with its own type."""
    assert isinstance(node.app, NineToxApp)
    return node.app
