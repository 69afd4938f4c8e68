"""Choosing the units that are to be pickets and elite marines, and giving them their goals."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable
from typing import Final, NamedTuple, get_args

from nineTox.rules.knowledge.preview import Draft
from nineTox.rules.knowledge.realm.economy import Demand, main_region
from nineTox.rules.model.army import Goal, Pickets, Unit, ids_of
from nineTox.rules.model.orders import SetGoal
from nineTox.rules.model.terms import EQUIPMENT, INPUTS, INVESTABLE, Place, PlanetId, UnitId
from nineTox.rules.model.view import View
from nineTox.rules.sections.bars import is_force
from nineTox.rules.sections.flashpoints import frontier_of

PICKETS: Final[tuple[Pickets, ...]] = get_args(Pickets)
ELITE: Final = Goal(len(EQUIPMENT), marine=True)
_CHEAPEST_FIRST: Final = sorted(EQUIPMENT, key=lambda product: INPUTS[product] == "metal")


class Recruitment(NamedTuple):
    """How many units are wanted for a task, and where they come from."""

    wanted: int
    trained: int  # units that get a new goal
    levied: int
    short: int


def fleet_of(units: Iterable[Unit]) -> list[Unit]:
    """The elite marines, and the units that are training to be."""
    return [unit for unit in units if unit.goal == ELITE or unit.kit == INVESTABLE]


def stays_a_guard(unit: Unit) -> bool:
    """Whether a unit is neither a marine nor training to be one."""
    return not (unit.marine or (unit.goal and unit.goal.marine))


def picket_goal(view: View) -> Goal:
    """The least class of marine that keeps raiders off by itself (R1, W4)."""
    powers = view.ruleset.units.power
    enough = (rank for rank, power in enumerate(powers) if is_force(view.board, power))
    return Goal(next(enough, ELITE.rank), marine=True)


class Roster:
    """A side's units, shared out: a picket for each planet that wants one, and then the fleet.

    It recruits none of the guards of the `kept` planets, and nobody outside the main region.
    """

    def __init__(self, view: View, pickets: Pickets, kept: Container[PlanetId]) -> None:
        self._view, self._goal, self._main = view, picket_goal(view), main_region(view)
        units = view.army.units.values()
        fleet = set(ids_of(fleet_of(units)))
        self.elites = sum([unit.kit == INVESTABLE for unit in units])
        guards = {unit.id for unit in units if unit.place in kept and stays_a_guard(unit)}
        self._pickets = {
            planet: self._best_picket(planet, fleet | guards) for planet in self._picketed(pickets)
        }
        taken = {unit.id for unit in self._pickets.values() if unit}
        free = [
            unit
            for unit in units
            if unit.id not in taken and unit.id not in guards
            if unit.id in fleet or self._region_of(unit.place) == self._main
        ]
        to_the_front = view.galaxy.distances(frontier_of(view.board, view.me))
        self._candidates = sorted(
            free,
            key=lambda unit: (
                unit.id not in fleet,
                unit.goal not in (None, ELITE) and not unit.marine,
                -len(unit.kit),
                # Recruits take turns to invest, which they can do only at home.
                not self._is_at_home(unit),
                to_the_front.get(unit.place, 0),
            ),
        )

    def _region_of(self, place: Place) -> Place | None:
        """A place's region. Units that are cut off from every planet are provided for at home."""
        supply = self._view.supply
        return supply.zones[place] if supply.zones[place] in supply.regions else self._main

    def _is_at_home(self, unit: Unit) -> bool:
        planet = self._view.galaxy.planet_at(unit.place)
        return planet is not None and self._view.planets[planet].holder == self._view.me

    def _picketed(self, pickets: Pickets) -> list[PlanetId]:
        view = self._view
        held = view.held_by(view.me) if pickets == "everywhere" else []
        if pickets == "frontier":
            held = frontier_of(view.board, view.me)
        return [
            planet
            for planet in held
            if view.planets[planet].population and not view.planets[planet].fortified
        ]

    def _best_picket(self, planet: PlanetId, barred: set[UnitId]) -> Unit | None:
        view = self._view
        there = [*view.units_at(planet), *view.units_at(view.galaxy.orbit(planet))]
        return min(
            (unit for unit in there if unit.id not in barred),
            key=lambda unit: (
                not unit.marine,
                unit.goal != self._goal,
                abs(unit.rank - self._goal.rank),
            ),
            default=None,
        )

    def claimed(self, fleet: int) -> set[UnitId]:
        """The units that are pickets, or in a fleet of so many."""
        return {unit.id for unit in (*self._candidates[:fleet], *self._pickets.values()) if unit}

    def demands(self, fleet: int) -> dict[Place | None, Demand]:
        """What the pickets, a fleet of so many, and all other units would use in each region."""
        demands: dict[Place | None, Demand] = defaultdict(Counter)
        chosen, claimed = self._candidates[:fleet], self.claimed(fleet)
        demands[self._main].update(dict.fromkeys(INVESTABLE, fleet - len(chosen)))
        for each in chosen:
            demands[self._region_of(each.place)].update(INVESTABLE)
        for each in self._view.army.units.values():
            if each.kit and each.id not in claimed:
                demands[self._region_of(each.place)].update(each.kit)
        for planet, unit in self._pickets.items():
            kit, rank = (unit.kit, unit.rank) if unit else ((), 0)
            more = [product for product in _CHEAPEST_FIRST if product not in kit]
            needs = {"starships", *kit, *more[: max(0, self._goal.rank - rank)]}
            demands[self._region_of(unit.place if unit else planet)].update(needs)
        return demands

    def post_pickets(self, draft: Draft) -> Recruitment:
        goal = self._goal
        untrained = [
            unit
            for unit in self._pickets.values()
            if unit and unit.goal != goal and not (unit.marine and unit.rank >= goal.rank)
        ]
        if untrained:
            draft.give(SetGoal(ids_of(untrained), goal))
        empty = [planet for planet, unit in self._pickets.items() if unit is None]
        levied = sum([len(draft.levy(planet, 1, goal)) for planet in empty])
        return Recruitment(len(self._pickets), len(untrained), levied, len(empty) - levied)

    def raise_fleet(self, draft: Draft, wanted: int) -> Recruitment:
        chosen, rest = self._candidates[:wanted], self._candidates[wanted:]
        if surplus := [unit for unit in rest if unit.goal == ELITE and unit.kit != INVESTABLE]:
            draft.give(SetGoal(ids_of(surplus), None))
        if new := [unit for unit in chosen if not fleet_of([unit])]:
            draft.give(SetGoal(ids_of(new), ELITE))
        view, short = self._view, wanted - len(chosen)
        for planet in sorted(view.held_by(view.me), key=lambda planet: -view.planets[planet].fresh):
            if self._region_of(planet) == self._main:
                short -= len(draft.levy(planet, short, ELITE))
        return Recruitment(wanted, len(new), wanted - len(chosen) - short, short)
