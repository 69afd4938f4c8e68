"""`random`: about a dozen lawful orders a turn, of every kind but disbanding and conceding."""

from collections.abc import Callable
from typing import Final

from nineTox.ai.planner import Plan, Planner, Turn
from nineTox.odds.random_stream import RandomStream
from nineTox.rules.knowledge.advice import good_answer
from nineTox.rules.knowledge.preview import is_lawful
from nineTox.rules.model import orders, questions
from nineTox.rules.model.army import Goal, Unit, by_place, ids_of
from nineTox.rules.model.battle import Passage
from nineTox.rules.model.orders import Answer, TurnOrder
from nineTox.rules.model.terms import CLASSES, INVESTABLE, OPERATIONS, RESOURCES, Place
from nineTox.rules.model.view import View
from nineTox.rules.sections import routes
from nineTox.rules.sections.operation_targets import lawful_targets

_MIN_ORDERS, _MAX_ORDERS, _TRIES_EACH = 9, 15, 6


class RandomPlayer(Planner):
    def plan(self, turn: Turn) -> Plan:
        chance = turn.chance
        for _ in range(_MIN_ORDERS + chance.below(_MAX_ORDERS - _MIN_ORDERS + 1)):
            tries = (chance.pick(_ORDER_MAKERS)(turn.view, chance) for _ in range(_TRIES_EACH))
            if order := next((each for each in tries if each and is_lawful(turn.view, each)), None):
                yield order

    def answer(self, view: View, question: questions.Question) -> Answer:
        chance = self.random_for(view)
        match question:
            case questions.AskStrategy():
                return _before_the_reveal(view, question, chance)
            case questions.AskSoak():
                return orders.Soak(chance.below(question.most + 1))
            case questions.AskManoeuvre():
                return orders.Adopt(chance.pick((None, *question.manoeuvres)))
        return good_answer(view, question)


def _before_the_reveal(view: View, question: questions.AskStrategy, chance: RandomStream) -> Answer:
    options: list[Answer] = [orders.Direct(each) for each in question.directors]
    if question.can_improvise:
        options.append(orders.Improvise())
    if question.can_rally:
        options.append(orders.Rally(1 + chance.below(view.agency.resolve)))
    if question.can_drop_briefing:
        options.append(orders.DropBriefing())
    if options and chance.below(2):
        return chance.pick(options)
    return orders.Seal(chance.pick(question.strategies))


def _force(view: View, chance: RandomStream, marine: bool) -> list[Unit]:
    """Some of the marines, or of the guards, in one place."""
    units = [unit for unit in view.army.units.values() if unit.marine == marine]
    if not units:
        return []
    stack = view.units_at(chance.pick(units).place)
    return chance.some([unit for unit in stack if unit.marine == marine])


def _any_force(view: View, chance: RandomStream) -> tuple[int, ...]:
    return ids_of(_force(view, chance, marine=bool(chance.below(2))))


def _home(view: View, chance: RandomStream) -> Place:
    return chance.pick(view.held_by(view.me) or [0])


def _goal(chance: RandomStream) -> Goal | None:
    return Goal(chance.below(len(CLASSES)), bool(chance.below(2))) if chance.below(3) else None


def _levy(view: View, chance: RandomStream) -> TurnOrder:
    return orders.Levy(_home(view, chance), 1, _goal(chance))


def _invest(view: View, chance: RandomStream) -> TurnOrder:
    return orders.Invest(_any_force(view, chance)[:2], chance.pick(INVESTABLE))


def _administer(view: View, chance: RandomStream) -> TurnOrder:
    units = _any_force(view, chance)
    options: tuple[TurnOrder, ...] = (
        orders.SetGoal(units, _goal(chance)),
        orders.Prioritise(units, last=bool(chance.below(2))),
        orders.Divest(units[:1], chance.pick(INVESTABLE)),
    )
    return chance.pick(options)


def _retool(view: View, chance: RandomStream) -> TurnOrder | None:
    at = _home(view, chance)
    staffed = [job for job in RESOURCES if job in view.planets[at].jobs]
    return orders.Retool(at, chance.pick(staffed), chance.pick(RESOURCES)) if staffed else None


def _ferry(view: View, chance: RandomStream) -> TurnOrder:
    return orders.Ferry(ids_of(_force(view, chance, marine=False)), _home(view, chance))


def _move(view: View, chance: RandomStream) -> TurnOrder:
    return orders.Move(ids_of(_force(view, chance, marine=True)), chance.pick(view.galaxy.places))


def _attack(view: View, chance: RandomStream) -> TurnOrder | None:
    units = _force(view, chance, marine=True)
    targets = routes.attack_targets(view.board, view.me, units[0].place) if units else []
    return orders.Attack(ids_of(units), chance.pick(targets)) if targets else None


def _raid(view: View, chance: RandomStream) -> TurnOrder:
    lanes = sorted(view.board.closed_lanes(view.me))
    passing = lanes and chance.below(2)
    passages = (Passage(chance.pick(lanes), fight=bool(chance.below(2))),) if passing else ()
    return orders.Raid(ids_of(_force(view, chance, marine=True)), passages)


def _blockade(view: View, chance: RandomStream) -> TurnOrder | None:
    orbits = view.galaxy.orbits
    below = [
        place - orbits.start for place in by_place(view.army.units.values()) if place in orbits
    ]
    if not below:
        return None
    at = chance.pick(below)
    return orders.Blockade(at, lift=view.planets[at].blockaded)


def _command(view: View, chance: RandomStream) -> TurnOrder | None:
    units = _any_force(view, chance)
    if not units or not view.army.commanders:
        return None
    commander = chance.below(len(view.army.commanders))
    if chance.below(2):
        unbriefed = all(view.army.units[unit].briefing is None for unit in units)
        return orders.Council(commander, units) if unbriefed else None
    return orders.Transfer(commander, units[0])


def _operate(view: View, chance: RandomStream) -> TurnOrder | None:
    if not view.agency.resolve:
        return None
    operation = chance.pick([each for each in OPERATIONS if each != "rally"])
    targets = lawful_targets(view, operation)
    resolve = 1 + chance.below(view.agency.resolve)
    return orders.Operate(operation, chance.pick(targets), resolve) if targets else None


_ORDER_MAKERS: Final[tuple[Callable[[View, RandomStream], TurnOrder | None], ...]] = (
    *(_levy, _invest, _invest, _administer, _retool, _ferry, _move, _move, _move),
    *(_attack, _raid, _blockade, _command, _operate),
)
