"""The `random` AI: about a dozen lawful orders a turn, of any kind but disbanding and conceding."""

from collections.abc import Callable
from typing import Final

from nineTox.ai.planner import Orders, Planner, Turn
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
    def plan(self, turn: Turn) -> Orders:
        rng = turn.chance
        if offer := turn.view.variety.offers.get(turn.view.me):
            yield orders.Upgrade(rng.pick(offer))
        for _ in range(_MIN_ORDERS + rng.below(_MAX_ORDERS - _MIN_ORDERS + 1)):
            tries = (rng.pick(_ORDER_MAKERS)(turn.view, rng) for _ in range(_TRIES_EACH))
            if order := next((each for each in tries if each and is_lawful(turn.view, each)), None):
                yield order

    def answer(self, view: View, question: questions.Question) -> Answer:
        rng = self.random_for(view)
        match question:
            case questions.AskStrategy():
                return _before_the_reveal(view, question, rng)
            case questions.AskSoak():
                return orders.Soak(rng.below(question.most + 1))
            case questions.AskManoeuvre():
                return orders.Adopt(rng.pick((None, *question.manoeuvres)))
        return good_answer(view, question)


def _before_the_reveal(view: View, question: questions.AskStrategy, rng: RandomStream) -> Answer:
    options: list[Answer] = [orders.Direct(each) for each in question.directors]
    if question.can_improvise:
        options.append(orders.Improvise())
    if question.can_rally:
        options.append(orders.Rally(1 + rng.below(view.agency.resolve)))
    if question.can_drop_briefing:
        options.append(orders.DropBriefing())
    if options and rng.below(2):
        return rng.pick(options)
    return orders.Seal(rng.pick(question.strategies))


def _force(view: View, rng: RandomStream, marine: bool) -> list[Unit]:
    """Some of the marines, or of the guards, in one place."""
    units = [unit for unit in view.army.units.values() if unit.marine == marine]
    if not units:
        return []
    stack = view.units_at(rng.pick(units).place)
    return rng.some([unit for unit in stack if unit.marine == marine])


def _any_force(view: View, rng: RandomStream) -> tuple[int, ...]:
    return ids_of(_force(view, rng, marine=bool(rng.below(2))))


def _own_planet(view: View, rng: RandomStream) -> Place:
    return rng.pick(view.held_by(view.me) or [0])


def _goal(rng: RandomStream) -> Goal | None:
    return Goal(rng.below(len(CLASSES)), bool(rng.below(2))) if rng.below(3) else None


def _levy(view: View, rng: RandomStream) -> TurnOrder:
    return orders.Levy(_own_planet(view, rng), 1, _goal(rng))


def _invest(view: View, rng: RandomStream) -> TurnOrder:
    return orders.Invest(_any_force(view, rng)[:2], rng.pick(INVESTABLE))


def _administer(view: View, rng: RandomStream) -> TurnOrder:
    units = _any_force(view, rng)
    options: tuple[TurnOrder, ...] = (
        orders.SetGoal(units, _goal(rng)),
        orders.Prioritise(units, last=bool(rng.below(2))),
        orders.Divest(units[:1], rng.pick(INVESTABLE)),
    )
    return rng.pick(options)


def _retool(view: View, rng: RandomStream) -> TurnOrder | None:
    at = _own_planet(view, rng)
    staffed = [job for job in RESOURCES if job in view.planets[at].jobs]
    return orders.Retool(at, rng.pick(staffed), rng.pick(RESOURCES)) if staffed else None


def _build(view: View, rng: RandomStream) -> TurnOrder | None:
    works = sorted(view.ruleset.works)
    return orders.Build(_own_planet(view, rng), rng.pick(works)) if works else None


def _ferry(view: View, rng: RandomStream) -> TurnOrder:
    return orders.Ferry(ids_of(_force(view, rng, marine=False)), _own_planet(view, rng))


def _move(view: View, rng: RandomStream) -> TurnOrder:
    return orders.Move(ids_of(_force(view, rng, marine=True)), rng.pick(view.galaxy.places))


def _attack(view: View, rng: RandomStream) -> TurnOrder | None:
    units = _force(view, rng, marine=True)
    targets = routes.attack_targets(view.board, view.me, units[0].place) if units else []
    return orders.Attack(ids_of(units), rng.pick(targets)) if targets else None


def _raid(view: View, rng: RandomStream) -> TurnOrder:
    lanes = sorted(view.board.closed_lanes(view.me))
    passing = lanes and rng.below(2)
    passages = (Passage(rng.pick(lanes), fight=bool(rng.below(2))),) if passing else ()
    return orders.Raid(ids_of(_force(view, rng, marine=True)), passages)


def _blockade(view: View, rng: RandomStream) -> TurnOrder | None:
    orbits = view.galaxy.orbits
    below = [
        place - orbits.start for place in by_place(view.army.units.values()) if place in orbits
    ]
    if not below:
        return None
    at = rng.pick(below)
    return orders.Blockade(at, lift=view.planets[at].blockaded)


def _command(view: View, rng: RandomStream) -> TurnOrder | None:
    units = _any_force(view, rng)
    if not units or not view.army.commanders:
        return None
    commander = rng.below(len(view.army.commanders))
    if rng.below(2):
        unbriefed = all(view.army.units[unit].briefing is None for unit in units)
        return orders.Council(commander, units) if unbriefed else None
    return orders.Transfer(commander, units[0])


def _operate(view: View, rng: RandomStream) -> TurnOrder | None:
    if not view.agency.resolve:
        return None
    operation = rng.pick([each for each in OPERATIONS if each != "rally"])
    targets = lawful_targets(view, operation)
    resolve = 1 + rng.below(view.agency.resolve)
    return orders.Operate(operation, rng.pick(targets), resolve) if targets else None


_ORDER_MAKERS: Final[tuple[Callable[[View, RandomStream], TurnOrder | None], ...]] = (
    *(_levy, _invest, _invest, _administer, _retool, _ferry, _move, _move, _move),
    *(_attack, _raid, _blockade, _command, _operate, _build),
)
