"""The app at the owner's terminal: which screen opens when, and the files that it can open."""

import os
import signal
import sys
import traceback
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace
from rich.text import Text
from textual import events
from textual.screen import Screen
from textual.worker import WorkerError

from nineTox.errors import GameError
from nineTox.ui.base_app import NewSave
from nineTox.ui.game_app import GameApp
from nineTox.ui.keys import EVERYWHERE, EXPORT, Action, actions
from nineTox.ui.settings import Settings, load_settings, save_settings

if TYPE_CHECKING:
    from nineTox.chronicle.war_log import WarLog
    from nineTox.play.keyboard import Keyboard
    from nineTox.ui.menus.hosting import OwnHosting
    from nineTox.ui.remote.hosting import Wishes


class NineToxApp(GameApp):
    """The app with the main menu, the saves and the settings."""

    KEYLESS = (
        (EXPORT.name, EXPORT.label, EXPORT.help),  # for the war room, which has no key to spare
        ("open_settings", "settings", "Theme, animation, playback speed and keys"),
        ("main_menu", "main menu", "Leave for the main menu; a war is always saved"),
    )

    BINDINGS = actions(
        EVERYWHERE,
        Action("hosting", "ctrl+l", "links", "Host this war, or show its links", False, True),
    )

    def __init__(self, opening: Callable[["NineToxApp"], object] = lambda _: None) -> None:
        """`opening` is called once the app runs, to put a screen over the main menu."""
        self._warnings: list[str] = []  # for when the app runs
        super().__init__(load_settings(self._warnings.append), no_color="NO_COLOR" in os.environ)
        self._opening = opening
        self._hosting: OwnHosting | None = None

    def get_default_screen(self) -> Screen[None]:
        from nineTox.ui.menus.main import MainMenu

        return MainMenu(id="_default")

    def begin(self) -> None:
        self._opening(self)
        self.call_after_refresh(self._check_settings)

    def change_settings(self, settings: Settings) -> None:
        """Apply new settings and save them. A failure to save is shown as a warning."""
        super().change_settings(settings)
        try:
            save_settings(settings)
        except GameError as error:
            self.notify(error.message, title=error.title, severity="warning")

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
        if keyboard.is_hosted:
            from nineTox.ui.remote.room import hosted_room as war_room
        else:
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

    def open_save(
        self, path: Path | None, players: Sequence[str] = (), *, hosted: bool = False
    ) -> None:
        """Resume a saved war, with other `players` if they are given.

        It does nothing for None, which is what a screen left by Esc returns.
        """
        from nineTox.ui.opening import resume

        if path and self._hosting and path.resolve() == self._hosting.war.path.resolve():
            self._hosting.show_war()
        elif path:
            then = self.host_war if hosted else self.open_war
            self._open(partial(resume, self, path, then, players))

    def open_new(self, new_save: NewSave, *, hosted: bool = False) -> None:
        from nineTox.ui.opening import open_new_war

        then = self.host_war if hosted else self.open_war
        self._open(partial(open_new_war, self, new_save, then))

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

    def action_export(self) -> None:
        from nineTox.ui.replay.exporting import export_war

        shown = (getattr(screen, "replay", None) for screen in reversed(self.screen_stack))
        if replay := next(filter(None, shown), None):
            self._open(partial(export_war, self, replay, replay.view().round))
        elif self._war_shown and self._keyboard and (owner := self._keyboard.owner):
            replay = owner.replay()
            self._open(partial(export_war, self, replay, replay.rounds[-1]))
        else:
            self.notify("Open a war or a replay first.", title="Nothing to export")

    def action_open_settings(self) -> None:
        from nineTox.ui.menus.settings import SettingsScreen

        self._open_once(SettingsScreen)

    # Hosting

    @property
    def hosted_title(self) -> str | None:
        return self._hosting.war.host.title if self._hosting else None

    def host_war(
        self, keyboard: "Keyboard", wishes: "Wishes | None" = None, *, keeps_seats: bool = False
    ) -> None:
        """Open a war to guests, and show its links.

        The first time, the host has the first person's seat, or as a referee none.
        """
        from nineTox.ui.menus.hosting import OwnHosting
        from nineTox.ui.remote.hosting import Wishes

        self.to_menu()
        if keyboard.part_of:
            keyboard.close()
            self.show_error(GameError("Cannot host", "That war is one to play alone."))
            return
        sides = tuple(keyboard.sides)
        here = sides if keeps_seats else () if keyboard.public.referee else sides[:1]
        if keyboard.owner:
            keyboard.owner.report_to(self._enter_in_record)
        hosting = self._hosting = OwnHosting(self, keyboard)

        async def host() -> None:
            hot_seat = await hosting.run(wishes or Wishes(), here)
            self._hosting = None
            self.open_war(hot_seat)

        self._hosting_worker = self.run_worker(host())

    def action_hosting(self) -> None:
        if self._hosting:
            self._hosting.show_links()
        elif self._keyboard:
            self.host_war(self._keyboard, keeps_seats=True)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "hosting" and not self._hosting:
            keyboard = self._keyboard
            is_open = any(getattr(each, "keyboard", None) is keyboard for each in self.screen_stack)
            return bool(keyboard and is_open and not (keyboard.part_of or keyboard.public.ending))
        return super().check_action(action, parameters)

    async def on_unmount(self) -> None:
        if self._hosting:  # its worker has been cancelled, and is saying goodbye to the guests
            with suppress(WorkerError):
                await self._hosting_worker.wait()

    # Input

    async def _deliver(self, event: events.Event) -> None:
        key = event.key if isinstance(event, events.Key) else None
        if key == "ctrl+z" and key not in ",".join(self.settings.keys.values()).split(","):
            self._suspend()
        else:
            await super()._deliver(event)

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
