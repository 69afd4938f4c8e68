"""Simulating plans on a state imagined from a view, with the AI's own dice and not the war's."""

from collections.abc import Callable, Iterator
from itertools import count

from msgspec.structs import replace

from nineTox.ai.battle_answers import is_close
from nineTox.ai.battle_estimate import die_moments, forecaster
from nineTox.ai.enemy_marines import likely_marines
from nineTox.ai.planner import Plan, Turn
from nineTox.ai.style import Style
from nineTox.odds.random_stream import RandomStream
from nineTox.rules.engine import decide
from nineTox.rules.knowledge.advice import good_answer
from nineTox.rules.knowledge.imagine import imagine
from nineTox.rules.model.army import Unit, by_place, power_of
from nineTox.rules.model.orders import Answer, Direct, EndTurn, Seal, TurnOrder
from nineTox.rules.model.questions import AskStrategy, Question
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.state import State
from nineTox.rules.model.terms import MAX_SIDES, Faces, Refusal
from nineTox.rules.model.view import View
from nineTox.rules.sections import views
from nineTox.rules.sections.dice import Dice, SeededDice

Step = Callable[[Turn, Style], Plan]

_HIT = 9
_ROLLS_PER_TURN = 1_000


class MeanDice:
    """Dice that always roll the average result."""

    def __init__(self, ruleset: Ruleset) -> None:
        self._mean = die_moments(ruleset)[0]

    def pool(self, roll: int, dice: int) -> Faces:
        # The misses are left out, since a ruleset may have no face that misses.
        return (_HIT,) * round(dice * self._mean)

    def die(self, roll: int, faces: int) -> int:
        return (faces + 1) // 2


def rollout_state(view: View) -> State:
    """The imagined state, adapted for simulation.

    Militia are merged into a few units for speed, and enemies need supply from their planets.
    """
    state = imagine(view)
    for side in state.sides:
        army = state.armies[side]
        units, ids = list(army.units.values()), count(army.raised + 1)
        if side != view.me:
            # Their guards' equipment is unknown, and must not take supply from their marines.
            guards = [replace(unit, kit=()) for unit in units if not unit.marine]
            units = [
                *likely_marines(view, side, [unit for unit in units if unit.marine], ids),
                *guards,
            ]
        with_commander = {commander.unit for commander in army.commanders}
        militia = by_place(
            [unit for unit in units if not unit.kit and unit.id not in with_commander]
        )
        merged = {unit.id for stack in militia.values() for unit in stack}
        units = [unit for unit in units if unit.id not in merged]
        for stack in militia.values():
            for power in _merged_powers(power_of(stack), view.ruleset.units.power[0]):
                units.append(Unit(next(ids), stack[0].origin, stack[0].place, power))
        state = state.with_army(
            side, units={unit.id: unit for unit in units}, raised=next(ids), self_sufficient=False
        )
    return state


def _merged_powers(power: int, militia: int) -> Iterator[int]:
    """Split militia power into a few units that double in size. The first can still be trained."""
    size = militia
    while power:
        yield (part := min(size, power))
        power, size = power - part, 2 * size


class _SimulatedTurn(Turn):
    """A turn whose view is built only when a plan looks at it, which most orders do not need."""

    _view: View

    def __init__(self, state: State, seed: int) -> None:
        self.state, self._viewed = state, state
        super().__init__(views.view(state, state.turn), seed)

    @property
    def view(self) -> View:
        if self._viewed is not self.state:
            self._view, self._viewed = views.view(self.state, self._view.me), self.state
        return self._view

    @view.setter
    def view(self, view: View) -> None:
        self._view = view


class Rollout:
    """Plays steps of a turn with dice seeded by `keys`, or with average dice if there are none."""

    def __init__(self, ruleset: Ruleset, seed: int = 0, keys: tuple[int, ...] = ()) -> None:
        self._forecast = forecaster(ruleset)
        self._seed, self._keys = seed, keys
        dice_seed = RandomStream("ai", "rollout", seed, *keys).below(1 << 40)
        self._dice: Dice = SeededDice(dice_seed) if keys else MeanDice(ruleset)

    def play(self, state: State, step: Step, style: Style) -> tuple[State, tuple[TurnOrder, ...]]:
        """The state after the side whose turn it is has taken a step, and the orders it gave."""
        turn, given = _SimulatedTurn(state, self._seed), []
        for order in step(turn, style._replace(operations=False)):
            try:
                state = decide(state, order, self._dice)[1]
            except Refusal:
                continue
            while question := state.question:
                state = decide(state, self._answer(state, question), self._dice)[1]
            given.append(order)
            turn.state = state
        return state, tuple(given)

    def end_turn(self, state: State) -> State:
        """End the turn, and reset the roll count so that all plans meet the same dice next."""
        state = decide(state, EndTurn(), self._dice)[1]
        return replace(state, rolls=(state.round * MAX_SIDES + state.turn) * _ROLLS_PER_TURN)

    def _answer(self, state: State, question: Question) -> Answer:
        if not isinstance(question, AskStrategy):
            return good_answer(views.view(state, question.side), question)
        battle = state.fighting
        if question.directors and is_close(battle.powers):
            return Direct(question.directors[0])
        role = battle.role_of(question.side)
        forecast = self._forecast(battle.arena, *battle.powers, battle.forced)
        preferred = forecast.typical[role]
        if self._keys:
            shares = forecast.shares[role]
            preferred = list(shares)[
                RandomStream("ai", *self._keys, state.rolls, role).weighted(list(shares.values()))
            ]
        return Seal(preferred if preferred in question.strategies else question.strategies[0])
