"""A war room with a panel that keeps the goal in sight, for a mission, a puzzle or a challenge."""

from collections.abc import Iterable
from typing import NamedTuple

from textual.content import Content
from textual.widgets import Static

from nineTox.play.keyboard import Keyboard
from nineTox.rules.model.view import View
from nineTox.ui.text import TextLike, dim, text
from nineTox.ui.war.screen import WarScreen


class Coaching(NamedTuple):
    goal: str
    words: TextLike = ""  # two lines at most
    keys: Iterable[tuple[str, str]] = ()  # each with its label


class CoachedScreen(WarScreen):
    """Override `coaching`. The seats cannot be changed, and there is no referee."""

    DEFAULT_CSS = """
    CoachedScreen #coach {
        dock: top; height: 4; padding: 0 1; background: $surface;
        border-top: heavy $accent; border-bottom: solid $faint;
        border-title-color: $accent; border-title-style: bold;
        border-subtitle-align: left; border-subtitle-color: $foreground;
    }
    """
    SCOPED_CSS = False

    def __init__(self, keyboard: Keyboard) -> None:
        super().__init__(keyboard, offers_to_play_on=False)
        self._coach = Static(id="coach")

    def coaching(self, view: View) -> Coaching:
        raise NotImplementedError

    def on_mount(self) -> None:
        self.call_later(self.mount, self._coach)

    def on_shown(self) -> None:
        if view := self.panes.view:
            goal, words, keys = self.coaching(view)
            named = (text((key, "bold $accent"), dim(f" {label}")) for key, label in keys)
            self._coach.border_title = text(goal)
            self._coach.border_subtitle = Content("  ").join(named)
            self._coach.update(text(words), layout=False)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "interrupt" and super().check_action(action, parameters)
