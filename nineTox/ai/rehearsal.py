"""Playing a turn on the real rules, in a war that is imagined from a view, with average dice."""

from collections.abc import Callable

from nineTox.ai.estimate import forecast_of
from nineTox.ai.planner import Orders, Turn
from nineTox.rules.engine import decide
from nineTox.rules.knowledge.advice import good_answer
from nineTox.rules.knowledge.imagine import imagine
from nineTox.rules.model.battle import is_walkover
from nineTox.rules.model.orders import Answer, Attack, Concede, Council, Direct, Operate, Raid, Seal
from nineTox.rules.model.questions import AskStrategy, Question
from nineTox.rules.model.state import State
from nineTox.rules.model.terms import Refusal
from nineTox.rules.model.view import View
from nineTox.rules.sections import views
from nineTox.rules.sections.dice import AverageDice


def rehearse(
    view: View, seed: int, plan: Callable[[Turn], Orders]
) -> tuple[list[tuple[View, Attack | Raid]], View]:
    """A plan's attacks and raids, each with the view in which it is ordered, and the result.

    Every battle has its middle result. Operations, councils and a concession are left out.
    """
    state, dice = imagine(view), AverageDice(view.ruleset)
    turn, fought = Turn(views.view(state, view.me), seed), list[tuple[View, Attack | Raid]]()
    for order in plan(turn):
        if isinstance(order, Operate | Council | Concede):
            continue
        try:
            state = decide(state, order, dice)[1]
        except Refusal:
            continue
        if isinstance(order, Attack | Raid):
            fought.append((turn.view, order))
        while question := state.question:
            state = decide(state, _middling_answer(state, question), dice)[1]
        turn.view = views.view(state, view.me)
        if state.ending:
            break
    return fought, turn.view


def _middling_answer(state: State, question: Question) -> Answer:
    if not isinstance(question, AskStrategy):
        return good_answer(views.view(state, question.side), question)
    battle = state.fighting
    if question.directors and not is_walkover(battle.powers):
        return Direct(question.directors[0])
    picks = forecast_of(state.board, battle).middle_picks
    pick = picks[battle.role_of(question.side)]
    return Seal(pick if pick in question.strategies else question.strategies[0])
