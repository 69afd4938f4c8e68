"""The panel that keeps a mission's next goal in sight, with its hint."""

import re

from textual.content import Content
from textual.message import Message
from textual.widgets import Static

from nineTox.play.tutorial import PUPIL, Mission
from nineTox.rules.knowledge.objectives import objectives
from nineTox.ui.base_app import key_for
from nineTox.ui.map.symbols import OBJECTIVE
from nineTox.ui.text import dim, text
from nineTox.ui.war.presenter import Shown
from nineTox.ui.war.screen import ORDERS, WarScreen


class Coach(Static):
    """Shows the pupil's first open goal, its hint, and the keys of the orders that it names."""

    DEFAULT_CSS = """
    Coach {
        dock: top; height: 4; padding: 0 1; background: $surface;
        border-top: heavy $accent; border-bottom: solid $faint;
        border-title-color: $accent; border-title-style: bold;
        border-subtitle-align: left; border-subtitle-color: $foreground;
    }
    """

    def __init__(self, war_screen: WarScreen, mission: Mission) -> None:
        super().__init__()
        self._war_screen, self._mission = war_screen, mission

    def on_mount(self) -> None:
        self._war_screen.message_signal.subscribe(self, self._follow)
        self._follow(Shown())

    def _follow(self, message: Message) -> None:
        if not (isinstance(message, Shown) and (view := self._war_screen.panes.view)):
            return
        goal = next((each for each in objectives(view) if each.side == PUPIL), None)
        self.border_title = text(f"{OBJECTIVE} {goal.text}" if goal else self._mission.title)
        self.border_subtitle = self._keys_in(goal.hint) if goal else None
        self.update(text(goal.hint if goal else ""), layout=False)

    def _keys_in(self, hint: str) -> Content:
        words = hint.lower().replace("end the turn", "end turn").replace("move the cursor", "")
        named = {each.label: each.name for each in ORDERS} | {"race": "race"}
        keys = [
            (key_for(self.app, f"war_room.{named[label]}"), label)
            for label in dict.fromkeys(re.findall(rf"\b(?:{'|'.join(named)})\b", words))
        ]
        keys += [("Enter", "orders here"), (key_for(self.app, "everywhere.help"), "words")]
        return Content("  ").join(text((key, "bold $accent"), dim(f" {it}")) for key, it in keys)
