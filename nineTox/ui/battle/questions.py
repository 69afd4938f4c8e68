"""Chooses the screen for each kind of question that the rules can ask."""

from collections.abc import Sequence
from typing import Any

from textual.screen import Screen

from nineTox.rules.model.questions import (
    AskLosses,
    AskManoeuvre,
    AskPoints,
    AskSoak,
    AskSteps,
    AskStrategy,
    AskStrike,
)
from nineTox.rules.model.terms import Side
from nineTox.rules.model.view import View
from nineTox.ui.battle.allocation import PointsScreen, StepsScreen
from nineTox.ui.battle.losses import LossesScreen
from nineTox.ui.battle.manoeuvres import ManoeuvreScreen
from nineTox.ui.battle.reveal import RevealScreen
from nineTox.ui.battle.sealing import SealingScreen
from nineTox.ui.battle.strike_groups import StrikeScreen


def question_screen(view: View, people: Sequence[Side] = (), *, again: bool = False) -> Screen[Any]:
    """The screen for `view.question`.

    It dismisses with a lawful answer, a `Prepared` one, or None to put it off. For `people` and
    `again`, see `SealingScreen`.
    """
    match question := view.question:
        case AskManoeuvre() if question.units:
            return ManoeuvreScreen(view, question)
        case AskStrategy() | AskManoeuvre():
            return SealingScreen(view, people, again=again)
        case AskPoints():
            return PointsScreen(view, question)
        case AskSoak():
            return RevealScreen(view.fighting, view, soak=question, animate=False)
        case AskStrike():
            return StrikeScreen(view, question)
        case AskLosses():
            return LossesScreen(view, question)
        case AskSteps():
            return StepsScreen(view, question)
    raise ValueError("nothing is being asked of this side")
