"""What the owner's app and a guest's have in common: input, and the keys that work everywhere."""

import gc
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

from textual import events
from textual.content import Content
from textual.geometry import Size
from textual.screen import Screen
from textual.widget import Widget

from nineTox.ui.base_app import BaseApp
from nineTox.ui.input_queue import InputQueue
from nineTox.ui.keys import ANY_KEY, EVERYWHERE, Action, actions
from nineTox.ui.text import dim, lines, text

MIN_SIZE: Final = Size(80, 24)
if TYPE_CHECKING:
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


class GameApp(BaseApp):
    """An app that can show a war, and reaches no file and no menu.

    Screens are imported when they are first needed, so that the first frame comes soon.
    """

    TITLE = "nineTox"
    CSS_PATH = Path(__file__).with_name("app.tcss")
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS = actions(
        EVERYWHERE,
        Action("palette", "k", "commands", "List every command", priority=True),
        Action("help", "question_mark", "help", "Explain the words, then the keys", priority=True),
        Action("chat", "slash", "chat", "Talk, in a hosted war", show=False, priority=True),
    )

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        # A frame makes thousands of short-lived objects. By default, a fifth of its time goes on
        # looking for cycles among them. The middle generation is kept small, so that its pause is.
        gc.set_threshold(50_000, 1, 50)
        self._keyboard: Keyboard | None = None  # of the war that was last opened
        self._inputs = InputQueue(self, partial(self.call_later, self._deliver))

    def on_mount(self) -> None:
        self.screen_change_signal.subscribe(self, self._on_new_top)
        self._apply_settings()
        self.run_worker(self._inputs.run, group="input")  # type: ignore[arg-type]
        self.begin()

    def _on_new_top(self, _: object) -> None:
        self._cover_if_too_small()
        if self.attendance:
            self.attendance.redraw()

    def begin(self) -> None:
        """Open the first screens, once the app runs."""

    @property
    def offers_advice(self) -> bool:
        return self._keyboard is None or self._keyboard.seat.people_are_allies

    def note_advice(self) -> None:
        if self._keyboard:
            self._keyboard.note_advice()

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

    def action_chat(self) -> None:
        if self.attendance:
            self.attendance.open_chat()

    def action_perks(self) -> None:
        from nineTox.ui.staff.perks import PerksPage

        self._open_once(PerksPage, self._war_shown)

    @property
    def _war_shown(self) -> "View | None":
        """The war that the topmost war room or replay is showing."""
        views = (getattr(screen, "war_shown", None) for screen in reversed(self.screen_stack))
        return next(filter(None, views), None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "chat":
            return self.attendance is not None
        if action in ("help", "palette"):
            return getattr(self.screen, "commits", ()) != ANY_KEY
        if action == "export":
            return hasattr(self, "action_export")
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

    @property
    def backlog(self) -> int:
        """About how many inputs have yet to reach a screen."""
        return len(self._inputs) + self.message_queue_size

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            self._inputs.put(event)
        else:
            await super().on_event(event)

    async def _deliver(self, event: events.Event) -> None:
        key = event.key if isinstance(event, events.Key) else None
        if is_too_small(self.size) and key != "ctrl+q":
            return  # the notice hides the screen, so input could give an unseen order
        self.keys_and_clicks += isinstance(event, events.Key | events.MouseDown | events.Paste)
        await self.screens_built()
        if self.return_code is None:
            await super().on_event(event)
