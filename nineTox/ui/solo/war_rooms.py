"""Which war room a war opens in, from wherever it is opened."""

from nineTox.play.keyboard import Keyboard
from nineTox.play.tutorial import mission_of
from nineTox.solo.today import day_of
from nineTox.ui.solo.today import TodayWarScreen
from nineTox.ui.war.screen import WarScreen


def war_room(keyboard: Keyboard) -> WarScreen:
    """The war room for what the war is part of. Each kind has its own `WarScreen.conclude`."""
    match keyboard.part_of:
        case None if mission := mission_of(keyboard):
            from nineTox.ui.tutorial.progress import MissionScreen

            return MissionScreen(keyboard, mission)
        case part_of if day := day_of(part_of):
            return TodayWarScreen(keyboard, day)
    return WarScreen(keyboard)
