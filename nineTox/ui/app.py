"""The application: which screen opens when, and the keys that work everywhere."""

import gc
import os
import signal
import sys
import traceback
from collections.abc import Callable, Coroutine, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

from msgspec.structs import replace
from rich.text import Text
from textual import events
from textual.content import Content
from textual.geometry import Size
from textual.screen import Screen
from textual.widget import Widget

from nineTox.errors import GameError
from nineTox.ui.base_app import BaseApp, NewSave
from nineTox.ui.input_queue import InputQueue
from nineTox.ui.keys import ANY_KEY, EVERYWHERE, Action, actions
from nineTox.ui.text import dim, lines, text

MIN_SIZE: Final = Size(80, 24)
if TYPE_CHECKING:
    from nineTox.chronicle.war_log import WarLog
    from nineTox.play.keyboard import Keyboard
    from nineTox.rules.model.view import View


def is_too_small(size: Size) -> bool:
    return size.width < MIN_SIZE.width or size.height < MIN_SIZE.height


class TooSmall(Widget):
    """The notice. It lies over a screen instead of being one, so nothing beneath is disturbed."""

    DEFAULT_CSS = """
    TooSmall {
        overlay: screen; position: absolute; offset: 0 0; constrain: inside;
        width: 100vw; height: 100vh;
        background: $background; content-align: center middle; text-align: center;
    }
    """

    def render(self) -> Content:
        width, height = self.app.size
        needs, has = f"Needs {MIN_SIZE.width}x{MIN_SIZE.height}", dim(f"has {width}x{height}")
        return lines([text(("Too small", "bold $accent")), needs, has, dim("Ctrl+Q quits")])


class NineToxApp(BaseApp):
    """The Textual app, which opens the screens.

    Screens are imported when they are first needed, so that the first frame comes soon.
    """

    TITLE = "nineTox"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS = actions(
        EVERYWHERE,
        Action("palette", "k", "commands", "List every command", priority=True),
        Action("help", "question_mark", "help", "Explain the words, then the keys", priority=True),
    )

    def __init__(self, opening: Callable[["NineToxApp"], object] = lambda _: None) -> None:
        """`opening` is called once the app runs, to put a screen over the main menu."""
        super().__init__()
        # A frame makes thousands of short-lived objects. By default, a fifth of its time goes on
        # looking for cycles among them. The middle generation is kept small, so that its pause is.
        gc.set_threshold(50_000, 1, 50)
        self._opening = opening
        self._keyboard: Keyboard | None = None  # of the war that was last opened
        self._inputs = InputQueue(self, partial(self.call_later, self._deliver))

    def get_default_screen(self) -> Screen[None]:
        from nineTox.ui.menus.main import MainMenu

        return MainMenu(id="_default")

    def on_mount(self) -> None:
        self.screen_change_signal.subscribe(self, lambda _: self._cover_if_too_small())
        self._apply_settings()
        self.run_worker(self._inputs.run, group="input")  # type: ignore[arg-type]
        self._opening(self)
        self.call_after_refresh(self._check_settings)

    def _check_settings(self) -> None:
        """Make room for the player's own keys, and say what has changed or was left out.

        It needs every screen to be imported, so it waits for the first frame.
        """
        if self.settings.keys:
            from nineTox.ui.menus.settings import without_clashes

            keys = without_clashes(self.settings.keys, self._warnings.append)
            if keys != self.settings.keys:
                self.change_settings(replace(self.settings, keys=keys))
            self._apply_settings()
        for warning in self._warnings:
            self.notify(warning, title="Your settings", severity="warning", timeout=15)

    def _fatal_error(self) -> None:
        """Print a plain traceback: Textual's own lists local variables, and so leaks secrets."""
        self.panic(Text(f"{traceback.format_exc()}\nEvery order that was shown is saved."))

    # Navigation

    def open_war(self, keyboard: "Keyboard") -> None:
        """Open a war's room over the main menu."""
        from nineTox.ui.solo.war_rooms import war_room

        self.to_menu()
        self._keyboard = keyboard
        if keyboard.owner:
            keyboard.owner.report_to(self._enter_in_record)
        self.push_screen(war_room(keyboard))
        if keyboard.owner and keyboard.owner.torn:
            self.notify("The save ended in half an order, which is left out.", severity="warning")

    def _enter_in_record(self, path: Path, log: "WarLog") -> None:
        from nineTox.solo.record_keeping import enter_war

        try:
            enter_war(path, log)
        except GameError as error:
            self.notify(error.message, title="Not in your service record", severity="warning")

    def note_advice(self) -> None:
        if self._keyboard:
            self._keyboard.note_advice()

    def open_save(self, path: Path | None, players: Sequence[str] = ()) -> None:
        """Resume a saved war, with other `players` if they are given.

        It does nothing for None, which is what a screen left by Esc returns.
        """
        from nineTox.ui.opening import resume

        if path:
            self._open(partial(resume, self, path, players))

    def open_new(self, new_save: NewSave) -> None:
        from nineTox.ui.opening import open_new_war

        self._open(partial(open_new_war, self, new_save))

    def _open(self, opener: Callable[[], Coroutine[None, None, None]]) -> None:
        """Run `opener` in an exclusive worker, so that a key pressed twice opens only one war."""
        self.run_worker(opener, group="opening", exclusive=True)  # type: ignore[arg-type]

    def open_replay(self, path: Path) -> None:
        from nineTox.play.replay import Replay
        from nineTox.ui.replay.screen import ReplayScreen

        try:
            self.push_screen(ReplayScreen(Replay(path)))
        except GameError as error:
            self.show_error(error)

    def action_open_settings(self) -> None:
        from nineTox.ui.menus.settings import SettingsScreen

        self._open_once(SettingsScreen)

    def action_manual(self) -> None:
        from nineTox.ui.help.manual import ManualScreen

        self._open_once(ManualScreen)

    def action_help(self) -> None:
        from nineTox.ui.help.commands import HelpDialog

        if isinstance(self.screen, HelpDialog):
            self.screen.action_turn_page()
        self._open_once(HelpDialog, self.screen)

    def action_palette(self) -> None:
        from nineTox.ui.help.commands import CommandPalette

        self._open_once(CommandPalette, self.screen)

    def action_perks(self) -> None:
        from nineTox.ui.staff.perks import PerksPage

        self._open_once(PerksPage, self._war_shown)

    @property
    def _war_shown(self) -> "View | None":
        """The war that the topmost war room or replay is showing."""
        views = (getattr(screen, "war_shown", None) for screen in reversed(self.screen_stack))
        return next(filter(None, views), None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("help", "palette"):
            return getattr(self.screen, "commits", ()) != ANY_KEY
        return action != "perks" or bool((view := self._war_shown) and view.has_perks)

    def _open_once(self, kind: type[Screen[Any]], *arguments: Any) -> None:
        if not any(isinstance(screen, kind) for screen in self.screen_stack):
            self.push_screen(kind(*arguments))

    # A terminal that is too small

    def on_resize(self) -> None:
        self.call_later(self._cover_if_too_small)

    def _cover_if_too_small(self) -> None:
        if not self.screen_stack:
            return
        if not is_too_small(self.size):
            for screen in self.screen_stack:
                screen.query_children(TooSmall).remove()
        elif not self.screen.query_children(TooSmall):
            self.screen.mount(TooSmall())

    # Input

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            self._inputs.put(event)
        else:
            await super().on_event(event)

    async def _deliver(self, event: events.Event) -> None:
        key = event.key if isinstance(event, events.Key) else None
        if key == "ctrl+z" and key not in ",".join(self.settings.keys.values()).split(","):
            self._suspend()
            return
        if is_too_small(self.size) and key != "ctrl+q":
            return  # the notice hides the screen, so input could give an unseen order
        await self.screens_built()
        if self.return_code is None:
            await super().on_event(event)

    def _suspend(self) -> None:
        """Stop the whole job, as the terminal would. With no shell to go back to, nothing stops.

        Textual's own action stops only this process, and for good: `make play` would hang.
        """
        if sys.platform == "win32" or not (self._driver and self._driver.can_suspend):
            self.notify("The game cannot be suspended here. Ctrl+Q quits, and your war is saved.")
            return
        with self.suspend():
            handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
            os.killpg(0, signal.SIGTSTP)
            signal.signal(signal.SIGTSTP, handler)

    def action_help_quit(self) -> None:
        self.notify("Ctrl+Q quits. Every order is saved as you give it.")
