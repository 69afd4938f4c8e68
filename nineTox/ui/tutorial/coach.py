"""The tutorial's coach: a panel of advice on the war room and on the screens opened from it."""

import re
from typing import Any, Final

from msgspec.structs import replace
from textual.app import App
from textual.content import Content
from textual.message import Message
from textual.screen import Screen
from textual.widgets import Static

from nineTox.ui.base_app import key_for
from nineTox.ui.battle.allocation import LossesScreen, PointsScreen, StepsScreen
from nineTox.ui.battle.reveal import RevealScreen
from nineTox.ui.battle.roll_dialog import RollScreen
from nineTox.ui.battle.sealing import ForecastScreen, SealingScreen
from nineTox.ui.map.galaxy_map import GalaxyMap
from nineTox.ui.staff.operations import OperationsPage
from nineTox.ui.staff.realm import RealmPage
from nineTox.ui.staff.supply import SupplyPage
from nineTox.ui.text import lines, text
from nineTox.ui.tutorial import advice
from nineTox.ui.tutorial.advice import Advice
from nineTox.ui.tutorial.missions import Course, Mission
from nineTox.ui.war.briefing import BriefingDialog
from nineTox.ui.war.presenter import Shown
from nineTox.ui.war.screen import WarScreen

_KEY: Final = re.compile(r"\{(.+?)\}")
_PAGES: Final = {SupplyPage: "supply", RealmPage: "realm", OperationsPage: "operations"}
_FIXED_ADVICE: Final = {
    ForecastScreen: advice.FORECAST,
    LossesScreen: advice.LOSSES,
    PointsScreen: advice.POINTS,
    StepsScreen: advice.STEPS,
}


class CoachPanel(Static):
    """Shows a piece of advice, and how many lessons are done."""

    DEFAULT_CSS = """
    CoachPanel {
        dock: top; height: 4; padding: 0 1; background: $surface; border-top: heavy $accent;
        border-title-color: $accent; border-title-style: bold;
    }
    """

    def say(self, tip: Advice, done: int, lessons: int) -> None:
        self.border_title = text(f" Tutorial {'●' * done}{'○' * (lessons - done)} {tip.title} ")
        task = text(("▶ ", "$accent"), _with_keys(self.app, tip.task).stylize_before("bold"))
        self.update(lines([_with_keys(self.app, tip.idea), task]), layout=False)


class Coach(CoachPanel):
    """The war room's panel, which also puts one on each screen that the lessons lead to."""

    def __init__(self, war_screen: WarScreen, mission: Mission) -> None:
        super().__init__()
        self._mission = mission
        self._keyboard, self._war_screen = war_screen.keyboard, war_screen
        self._course = Course(war_screen.keyboard.seat.view, ())

    def on_mount(self) -> None:
        self._war_screen.message_signal.subscribe(self, self._on_war_screen_message)
        self._war_screen.bindings_updated_signal.subscribe(self, lambda _: self._advise())
        self.app.screen_change_signal.subscribe(self, self._follow)
        self._catch_up()
        self.call_later(self._follow, self.app.screen)

    def _on_war_screen_message(self, message: Message) -> None:
        if isinstance(message, Shown):
            self._catch_up()
        elif isinstance(message, GalaxyMap.CursorMoved):
            self._advise()

    def _catch_up(self) -> None:
        view, news = self._keyboard.seat.view, self._keyboard.seat.all_news()
        read = self._course.read if view.round == self._course.view.round else frozenset()
        self._course = Course(view, tuple(line.event for line in news), read)
        self._advise()

    def _tell(self, panel: CoachPanel, tip: Advice) -> None:
        lessons = self._mission.lessons
        panel.say(tip, lessons.index(self._mission.lesson_due(self._course)), len(lessons))

    def _advise(self) -> None:
        course, war_screen = self._course, self._war_screen
        panes, watching = war_screen.panes, war_screen.check_action("skip", ())
        covered = isinstance(self.app.screen, BriefingDialog | RollScreen)
        room = advice.Room(
            panes.cursor, war_screen.aiming, panes.units.has_focus, watching, covered
        )
        lesson = self._mission.lesson_due(course)
        task = advice.next_task(course, lesson, room)
        self._tell(self, Advice(lesson.title, lesson.idea_for(course), task))

    async def _follow(self, screen: Screen[Any]) -> None:
        if screen is not self.app.screen or not self.is_attached:
            return
        self._catch_up()
        if tip := self._advice_on(screen):
            panel = next(iter(screen.query_children(CoachPanel)), None)
            if panel is None:
                await screen.mount(panel := CoachPanel())
            self._tell(panel, tip)
        if page := _PAGES.get(type(screen)):
            self._course = replace(self._course, read=self._course.read | {page})
            self._advise()

    def _advice_on(self, screen: Screen[Any]) -> Advice | None:
        lesson = self._mission.lesson_due(self._course)
        match screen:
            case SealingScreen():
                return advice.on_sealing(self._course, lesson)
            case RevealScreen() if not self._course.view.ending:
                return advice.on_the_reveal(self._course)
        if page := _PAGES.get(type(screen)):
            task = lesson.on_page if lesson.action == page else "Press Esc to go back to the map."
            return Advice(lesson.title, lesson.idea_for(self._course), task)
        return _FIXED_ADVICE.get(type(screen))


def _with_keys(app: App[Any], words: str) -> Content:
    """`words` with each {action id} replaced by the player's key for that action."""
    parts = _KEY.split(words)  # every second part is an action's id
    return text(
        *(
            (key_for(app, part), "bold $accent") if index % 2 else part
            for index, part in enumerate(parts)
        )
    )
