"""Which war room a war opens in, from wherever it is opened."""

from contextlib import suppress

from nineTox.chronicle.records import PartOf
from nineTox.errors import GameError
from nineTox.play.keyboard import Keyboard
from nineTox.play.tutorial import mission_of
from nineTox.ui.war.screen import WarScreen


def war_room(keyboard: Keyboard) -> WarScreen:
    """The war room for what the war is part of. Each kind has its own `WarScreen.conclude`.

    Those are imported only when they are needed, so that a plain war opens sooner.
    """
    if keyboard.part_of:
        return _solo_room(keyboard, keyboard.part_of) or WarScreen(keyboard)
    if mission := mission_of(keyboard):
        from nineTox.ui.tutorial.progress import MissionScreen

        return MissionScreen(keyboard, mission)
    return WarScreen(keyboard)


def _solo_room(keyboard: Keyboard, part_of: PartOf) -> WarScreen | None:
    from nineTox.solo.challenge import challenge_of
    from nineTox.solo.puzzles import file_of, load_puzzle
    from nineTox.solo.today import day_of
    from nineTox.ui.solo.challenge import ChallengeScreen
    from nineTox.ui.solo.puzzles import PuzzleScreen
    from nineTox.ui.solo.today import TodayWarScreen

    if part_of.kind == "tour":
        from nineTox.ui.solo.tour import TourWarScreen

        return TourWarScreen(keyboard)
    if day := day_of(part_of):
        return TodayWarScreen(keyboard, day)
    if keyboard.owner and (challenge := challenge_of(part_of)):
        return ChallengeScreen(keyboard, keyboard.owner, challenge)
    match part_of:
        case PartOf("puzzle", key, tries):
            with suppress(GameError):  # if its file has gone, it is played as a plain war
                return PuzzleScreen(keyboard, load_puzzle(file_of(key)), tries)
    return None
