"""Chooses the screen for each kind of question that the rules can ask."""

from collections.abc import Sequence
from typing import Any

from textual.screen import Screen

from nineTox.rules.events.combat import RaidRolled
from nineTox.rules.model import questions
from nineTox.rules.model.orders import Answer
from nineTox.rules.model.view import View
from nineTox.ui.battle.allocation import LossesScreen, PointsScreen, StepsScreen, StrikeScreen
from nineTox.ui.battle.manoeuvres import ManoeuvreScreen
from nineTox.ui.battle.pick_page import Directed
from nineTox.ui.battle.reveal import RevealScreen
from nineTox.ui.battle.sealing import SealingScreen


def question_screen(
    view: View,
    players: Sequence[str] = (),
    *,
    earlier: Answer | Directed | None = None,
    raid: RaidRolled | None = None,
) -> Screen[Any]:
    """The screen for `view.question`.

    It dismisses with a lawful answer, a `Prepared` or `Directed` one, or None to put it off. For
    `players` and `earlier`, see `SealingScreen`. `raid` is a roll whose damage is to be placed.
    """
    match question := view.question:
        case questions.AskManoeuvre() if question.units:
            return ManoeuvreScreen(view, question)
        case questions.AskStrategy() | questions.AskManoeuvre():
            return SealingScreen(view, players, earlier=earlier)
        case questions.AskPoints():
            return PointsScreen(view, question)
        case questions.AskSoak():
            return RevealScreen(view.fighting, view, soak=question, animate=False)
        case questions.AskStrike():
            return StrikeScreen(view, question)
        case questions.AskLosses():
            return LossesScreen(view, question)
        case questions.AskSteps():
            return StepsScreen(view, question, raid)
    raise ValueError("nothing is being asked of this side")
