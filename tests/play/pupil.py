"""A newcomer who does what the first open goal's hint says, and guesses by chance."""

from random import Random

from nineTox.rules.knowledge import order_building as build
from nineTox.rules.knowledge.advice import good_answer
from nineTox.rules.knowledge.battles import known_strategy
from nineTox.rules.knowledge.preview import is_lawful
from nineTox.rules.knowledge.realm import plan_realm, wishes_of
from nineTox.rules.model.army import power_of
from nineTox.rules.model.orders import (
    Blockade,
    Build,
    Direct,
    EndTurn,
    Seal,
    Transfer,
    Upgrade,
)
from nineTox.rules.model.questions import AskStrategy
from nineTox.rules.model.terms import STRATEGIES
from nineTox.rules.sections.doctrines import COUNTER_TO
from tests.kit import place_in


class Pupil:
    def __init__(self, seed):
        self._rng = Random(seed)

    def choose(self, view):
        if isinstance(view.question, AskStrategy):
            return self._pick(view, view.question)
        if view.question:
            return good_answer(view, view.question)
        return next((each for each in _orders(view) if is_lawful(view, each)), EndTurn())

    def _pick(self, view, question):
        """It answers a pick that it knows, or the last that it saw there."""
        if question.directors:
            return Direct(question.directors[0])
        battle = view.fighting
        theirs = 1 - battle.role_of(view.me)
        seen = [it for it in view.history if it.place == battle.place and not it.forced]
        last = seen and seen[-1].revealed[theirs].strategy
        scouted = view.scouted.get(battle.place) == "bulwark" and "cautious"
        pick = COUNTER_TO[known_strategy(view) or scouted or last or self._rng.choice(STRATEGIES)]
        return Seal(pick if pick in question.strategies else question.strategies[0])


def _orders(view):
    def at(name):
        return place_in(view.galaxy, name)

    goal, *_ = view.goals
    match goal.goal.split():
        case ["Take", "an", "upgrade"]:
            yield from map(Upgrade, view.variety.offers.get(view.me, ()))
        case ["Take", "Karth"] if 2 * view.power_at(at("Karth")) > view.power_at(at("Karth orbit")):
            yield from _blockade(view, at("Karth"))
        case ["Take", planet]:
            yield from _attack(view, at(planet))
        case ["Out-guess", *_]:
            yield from _attack(view, at("Gleam"))
        case ["Get", "through", *_]:
            yield from _move(view, at("Gate-Karth"))
        case ["Have", "60", *_]:
            yield from plan_realm(view, wishes_of(view)).orders[:1]
        case ["Win", "a", "battle", *_]:
            yield from _attack(view, at("Karth orbit"))
            yield from _attack(view, at("Karth"))
            yield from _attack(view, *[it for it, side in view.board.fleets.items() if side][:1])
        case ["Blockade" | "Let", *_]:
            yield from _blockade(view, at("Karth"))
        case ["Have" | "Bring", "Ila", *rest]:
            unit = view.army.units[view.army.commanders[0].unit]
            for strongest in build.forces(view)[:1]:
                if unit not in strongest:
                    yield Transfer(0, strongest[0].id)
            escort = build.ready_marines(view, view.units_at(unit.place))
            if "Beacon," in rest:
                yield from _attack(view, at("Beacon"))
            for place in [*(it for it, side in view.board.fleets.items() if side), at("Karth")]:
                if place == at("Karth") and "Beacon," in rest:
                    break
                if escort and place in build.attack_targets(view, escort):
                    yield build.attack_orders(view, escort, place)[0]
            if "Beacon," not in rest:
                yield from _move(view, at("Gate orbit"))
        case ["Build", *_]:
            yield from (Build(planet, "fortress") for planet in view.held_by(view.me))
        case ["Score" | "Reach", *_]:
            for planet in ("Ashby", "Bellow") if "Reach" in goal.goal else ():
                yield from _attack(view, at(planet), stay=True)
            race = view.scoreboard
            open_ = [view.galaxy.orbit(each) for each in race.coming or race.flashpoints]
            if not any(view.board.force_at(each) == view.me for each in open_):
                for orbit in open_:
                    yield from _move(view, orbit)


def _move(view, place):
    """Each force goes to a place, or towards it."""
    for units in build.forces(view):
        goal = build.furthest_towards(view, units, place)
        goal = place if place in build.destinations(view, units) else goal
        if goal is not None and any(unit.place != place for unit in units):
            yield from build.moves(view, units, goal)[:1]


def _attack(view, place=None, stay=False):
    if place is None:
        return
    units = build.able_to_attack(view, place)
    is_enough = power_of(units) >= min(26, 2 * view.power_at(place))
    if units and is_enough and place in build.attack_targets(view, units):
        yield build.attack_orders(view, units, place)[0]
    if not stay:
        planet = view.galaxy.planet_at(place)
        yield from _move(view, place if planet is None else view.galaxy.orbit(planet))


def _blockade(view, planet):
    yield from _move(view, view.galaxy.orbit(planet))
    yield Blockade(planet)
