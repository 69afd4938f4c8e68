"""Playing plans out on a state imagined from a view, with dice that always fall at their mean."""

from collections.abc import Callable, Iterator
from itertools import count

from msgspec.structs import replace

from nineTox.ai.estimate import die_moments, forecaster
from nineTox.ai.forces import by_place
from nineTox.ai.planner import Plan, Turn
from nineTox.ai.style import Style
from nineTox.rules.engine import decide
from nineTox.rules.knowledge.advice import good_answer
from nineTox.rules.knowledge.imagine import imagine
from nineTox.rules.model.army import Unit
from nineTox.rules.model.orders import Answer, EndTurn, Seal, TurnOrder
from nineTox.rules.model.questions import AskStrategy, Question
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.state import State
from nineTox.rules.model.terms import Faces, Refusal
from nineTox.rules.model.view import View
from nineTox.rules.sections import sight
from nineTox.rules.sections.draft import power_of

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
    """The imagined state, made quick to play on, with enemies who depend on their planets."""
    state = imagine(view)
    for side in state.sides:
        army = state.armies[side]
        units = list(army.units.values())
        if side != view.me:
            # Their guards' equipment is unknown, and is not to take any from the marines.
            units = [unit if unit.marine else replace(unit, kit=()) for unit in units]
            units.sort(key=lambda unit: unit.rank)
        ridden = {commander.unit for commander in army.commanders}
        militia = by_place([unit for unit in units if not unit.kit and unit.id not in ridden])
        lumped = {unit.id for stack in militia.values() for unit in stack}
        units = [unit for unit in units if unit.id not in lumped]
        ids = count(army.raised + 1)
        for stack in militia.values():
            for power in _lumps(power_of(stack), view.ruleset.units.power[0]):
                units.append(Unit(next(ids), stack[0].origin, stack[0].place, power))
        state = state.with_army(
            side, units={unit.id: unit for unit in units}, raised=next(ids), self_sufficient=False
        )
    return state


def _lumps(power: int, militia: int) -> Iterator[int]:
    """Militia by the dozen, as a few units that double in size: the first can still be trained."""
    size = militia
    while power:
        yield (lump := min(size, power))
        power, size = power - lump, 2 * size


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
