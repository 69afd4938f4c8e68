"""The enemy in a puzzle, whose every move can be foreseen. It uses no part of the AI."""

from collections.abc import Iterator
from typing import Final

from nineTox.rules.knowledge.advice import good_answer
from nineTox.rules.knowledge.order_building import has_enemy, raid_outlook
from nineTox.rules.knowledge.preview import is_lawful
from nineTox.rules.model.army import Unit, ids_of, power_of
from nineTox.rules.model.orders import (
    Attack,
    Blockade,
    EndTurn,
    Move,
    Order,
    PlaceSteps,
    Raid,
    TurnOrder,
)
from nineTox.rules.model.questions import AskSteps
from nineTox.rules.model.terms import PlanetId
from nineTox.rules.model.view import View

AUTOMATON: Final = "automaton"  # its name in a war's list of players


class Automaton:
    """Sends its strongest fleet straight for its first objective, and moves nothing else.

    It attacks whatever is in the way, at any odds.
    """

    def choose(self, view: View) -> Order:
        aim, question, galaxy = _aim(view), view.question, view.galaxy
        if isinstance(question, AskSteps) and aim and aim[1] in question.planets:
            return PlaceSteps(((aim[1], min(question.steps, view.planets[aim[1]].steps_left)),))
        if question:
            return good_answer(view, question)
        fleet = max(map(view.units_at, (*galaxy.orbits, *galaxy.lane_places)), key=power_of)
        orders = _orders(view, fleet, *aim) if aim and fleet else ()
        return next((each for each in orders if is_lawful(view, each)), EndTurn())


def _aim(view: View) -> tuple[str, PlanetId] | None:
    """The first condition of the side's objectives that names a planet: its test, and that."""
    conditions = (it for goal in view.goals if goal.side == view.me for it in goal.conditions)
    return next(((it.test, it.planet) for it in conditions if it.planet is not None), None)


def _orders(view: View, fleet: list[Unit], test: str, planet: PlanetId) -> Iterator[TurnOrder]:
    """The orders that would serve the aim, the most direct first."""
    units, orbit = ids_of(fleet), view.galaxy.orbit(planet)
    if test == "raid" and planet in raid_outlook(view, fleet, ()).planets:
        yield Raid(units)
    if test == "holds":
        yield Attack(units, planet)
    if test == "blockades":
        yield Blockade(planet)
    way = list(view.galaxy.route(fleet[0].place, [orbit]) or ())[1:]
    for place in reversed(way):
        if has_enemy(view, place):
            yield Attack(units, place)
        elif place in view.galaxy.orbits:
            yield Move(units, place)
