"""Playing plans out on a state imagined from a view, with dice that always fall at their mean."""

from collections.abc import Callable

from msgspec.structs import replace

from nineTox.ai.estimate import die_moments, forecaster
from nineTox.ai.planner import Plan, Turn
from nineTox.ai.style import Style
from nineTox.rules.engine import decide
from nineTox.rules.knowledge.advice import good_answer
from nineTox.rules.knowledge.imagine import imagine
from nineTox.rules.model.orders import Answer, EndTurn, Seal, TurnOrder
from nineTox.rules.model.questions import AskStrategy, Question
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.state import State
from nineTox.rules.model.terms import Faces, Refusal
from nineTox.rules.model.view import View
from nineTox.rules.sections import sight

Step = Callable[[Turn, Style], Plan]

_HIT, _MISS = 9, 2


class MeanDice:
    def __init__(self, ruleset: Ruleset) -> None:
        self._mean = die_moments(ruleset)[0]

    def pool(self, roll: int, dice: int) -> Faces:
        hits = round(dice * self._mean)
        return (_HIT,) * hits + (_MISS,) * (dice - hits)

    def die(self, roll: int, faces: int) -> int:
        return (faces + 1) // 2


def stage(view: View) -> State:
    """The imagined state, in which enemies' marines depend on their planets as real ones do.

    Their guards' equipment is unknown, so it is left out and takes nothing from the marines.
    """
    state = imagine(view)
    for side in state.sides:
        if side != view.me:
            units = sorted(state.armies[side].units.values(), key=lambda unit: unit.rank)
            guessed = {unit.id: unit if unit.marine else replace(unit, kit=()) for unit in units}
            state = state.with_army(side, units=guessed, self_sufficient=False)
    return state


def rehearse(state: State, step: Step, style: Style) -> tuple[State, tuple[TurnOrder, ...]]:
    """The state after the side whose turn it is has taken a step, and the orders that it gave."""
    side, dice, given = state.turn, MeanDice(state.ruleset), []
    turn = Turn(sight.view(state, side), 0)
    for order in step(turn, style._replace(staff=False)):
        try:
            state = decide(state, order, dice)[1]
        except Refusal:
            continue
        while question := state.question:
            state = decide(state, _answer(state, question), dice)[1]
        given.append(order)
        turn.view = sight.view(state, side)
    return state, tuple(given)


def end_turn(state: State) -> State:
    return decide(state, EndTurn(), MeanDice(state.ruleset))[1]


def _answer(state: State, question: Question) -> Answer:
    if not isinstance(question, AskStrategy):
        return good_answer(sight.view(state, question.side), question)
    battle = state.fighting
    typical = forecaster(state.ruleset)(battle.arena, *battle.powers, battle.forced).typical
    wish = typical[battle.role_of(question.side)]
    return Seal(wish if wish in question.strategies else question.strategies[0])
