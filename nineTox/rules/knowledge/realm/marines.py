"""Choosing the units that are to be pickets and the fleet, and giving them their goals."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable
from itertools import zip_longest
from typing import Final, NamedTuple, get_args

from nineTox.rules.knowledge.fleet_supply import (
    Demand,
    Limit,
    Means,
    best_fleet,
    jobs_for,
    limits,
    means_of,
)
from nineTox.rules.knowledge.preview import Draft
from nineTox.rules.knowledge.realm.economy import lacking, main_region, most_elites, planets_in
from nineTox.rules.model.army import Goal, Pickets, Unit, ids_of
from nineTox.rules.model.orders import SetGoal
from nineTox.rules.model.terms import (
    EQUIPMENT,
    INPUTS,
    INVESTABLE,
    Kit,
    Place,
    PlanetId,
    UnitId,
    kit_of,
    rank_of,
)
from nineTox.rules.model.view import View
from nineTox.rules.sections.bars import is_force
from nineTox.rules.sections.flashpoints import frontier_of

PICKETS: Final[tuple[Pickets, ...]] = get_args(Pickets)
_CHEAPEST_FIRST: Final = sorted(EQUIPMENT, key=lambda product: INPUTS[product] == "metal")


class Recruitment(NamedTuple):
    """How many units are wanted for a task, and where they come from."""

    wanted: int
    trained: int  # units that get a new goal
    levied: int
    short: int


def fleet_of(units: Iterable[Unit]) -> list[Unit]:
    """The marines, and the units that are training to be."""
    return [unit for unit in units if not stays_a_guard(unit)]


def stays_a_guard(unit: Unit) -> bool:
    """Whether a unit is neither a marine nor training to be one."""
    return not (unit.marine or (unit.goal and unit.goal.marine))


def picket_goal(view: View) -> Goal:
    """The least class of marine that keeps raiders off by itself (R1, W4)."""
    powers = view.ruleset.units.power
    enough = (rank for rank, power in enumerate(powers) if is_force(view.board, view.me, power))
    return Goal(next(enough, len(EQUIPMENT)), marine=True)


class Roster:
    """A side's units, shared out: a picket for each planet that wants one, and then the fleet.

    It recruits only the guards that are `free`, and nobody outside the main region.
    """

    def __init__(self, view: View, pickets: Pickets, free: Container[UnitId]) -> None:
        self._view, self._goal, self._main = view, picket_goal(view), main_region(view)
        units = view.army.units.values()
        barred = {unit.id for unit in units if stays_a_guard(unit) and unit.id not in free}
        too_good = {
            unit.id
            for unit in fleet_of(units)
            if max(unit.rank, unit.goal.rank if unit.goal else 0) > self._goal.rank
        }
        self._pickets = {
            planet: self._best_picket(planet, barred | too_good)
            for planet in self._picketed(pickets)
        }
        barred |= {unit.id for unit in self._pickets.values() if unit}
        self._to_the_front = view.galaxy.distances(frontier_of(view.board, view.me))
        able = [unit for unit in units if self._is_in_main(unit) or not stays_a_guard(unit)]
        self._candidates = sorted([unit for unit in able if unit.id not in barred], key=self._order)
        self._held = Demand(
            each for unit in self._candidates if self._is_in_main(unit) for each in unit.kit
        )
        means = means_of(view, planets_in(view, self._main))
        self._spare = means.without(self.demands([])[self._main])

    def _order(self, unit: Unit) -> tuple[int, ...]:
        """A sort key: the best prepared first, and then those nearest the front."""
        prepared = not unit.marine, stays_a_guard(unit), -len(unit.kit), not self._is_at_home(unit)
        return *prepared, self._to_the_front.get(unit.place, 0)

    def _is_in_main(self, unit: Unit) -> bool:
        return self._region_of(unit.place) == self._main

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
        planets = view.planets
        return [each for each in held if planets[each].population and not planets[each].fortified]

    def _best_picket(self, planet: PlanetId, barred: set[UnitId]) -> Unit | None:
        view = self._view
        there = [*view.units_at(planet), *view.units_at(view.galaxy.orbit(planet))]
        able, goal = [unit for unit in there if unit.id not in barred], self._goal
        able.sort(key=lambda unit: (not unit.marine, unit.goal != goal, abs(unit.rank - goal.rank)))
        return next(iter(able), None)

    def most_elites(self) -> int:
        most = most_elites(self._view, lambda size: self.demands([INVESTABLE] * size)[self._main])
        return max(most, sum([unit.kit == INVESTABLE for unit in self._candidates]))

    def limits(self) -> dict[Limit, int]:
        return limits(self._view.ruleset, self._spare, self._held)

    def strongest(self) -> list[Kit]:
        """The kit of each unit in the strongest fleet that retooling could supply."""
        room = self._spare.room.copy()
        while True:
            best = best_fleet(self._view.ruleset, Means(room, self._spare.workers), self._held)[1]
            kits, used = self._share_out(best - self._held), jobs_for(best - self._held)
            # A planet may have room for a job, and no worker to spare for it.
            short = lacking(self._view, self.demands(kits)[self._main]) & used
            if not short:
                return kits
            for job, count in short.items():
                room[job] = used[job] - count

    def _share_out(self, new: Demand) -> list[Kit]:
        """The fleet's kits with some new products. Equipment goes first to those who can invest."""
        kept = [unit for unit in self._candidates if unit.marine or not self._is_in_main(unit)]
        size = max(len(kept), sum([unit.marine for unit in kept]) + new["starships"])
        chosen: list[Unit | None] = [*self._candidates[:size]]
        chosen += [None] * (size - len(chosen))
        kits = [kit_of("starships", *(unit.kit if unit else ())) for unit in chosen]
        able = [index for index, unit in enumerate(chosen) if not unit or self._is_in_main(unit)]
        away = [bool(unit and not self._is_at_home(unit)) for unit in chosen]
        able.sort(key=lambda index: (away[index], -len(kits[index])))
        for product in EQUIPMENT:
            for index in [each for each in able if product not in kits[each]][: new[product]]:
                kits[index] = kit_of(product, *kits[index])
        return kits

    def enlisted(self, kits: list[Kit]) -> list[Kit]:
        """Those of a fleet's kits that need no levy."""
        return kits[: len(self._candidates)]

    def claimed(self, fleet: int) -> set[UnitId]:
        """The units that are pickets, or in a fleet of so many."""
        return {unit.id for unit in (*self._candidates[:fleet], *self._pickets.values()) if unit}

    def demands(self, kits: list[Kit]) -> dict[Place | None, Demand]:
        """What the pickets, a fleet with these kits, and all others would use in each region."""
        demands: dict[Place | None, Demand] = defaultdict(Counter)
        claimed = self.claimed(len(kits))
        for each, kit in zip(self._candidates, kits, strict=False):
            demands[self._region_of(each.place)].update(kit)
        for kit in kits[len(self._candidates) :]:
            demands[self._main].update(kit)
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

    def raise_fleet(self, draft: Draft, kits: list[Kit]) -> Recruitment:
        """Give the fleet's units their goals, the highest first, and levy those that it lacks."""
        changed: dict[Goal | None, list[Unit]] = defaultdict(list)
        for unit, kit in zip_longest(self._candidates, self.enlisted(kits), fillvalue=None):
            assert unit is not None
            if kit and kit != unit.kit:
                if unit.goal != (goal := Goal(rank_of(kit), marine=True)):
                    changed[goal].append(unit)
            elif unit.goal and unit.goal.marine and (unit.rank < unit.goal.rank or not unit.marine):
                changed[None].append(unit)  # it would wait at home for what is not coming
        for each in sorted(changed, key=lambda goal: -goal.rank if goal else -len(INVESTABLE)):
            draft.give(SetGoal(ids_of(changed[each]), each))
        wanted = Counter(map(rank_of, kits[len(self._candidates) :]))
        short = wanted.copy()
        for planet in self._depots():
            for rank in sorted(short, reverse=True):
                short[rank] -= len(draft.levy(planet, short[rank], Goal(rank, marine=True)))
        trained = sum([len(units) for goal, units in changed.items() if goal])
        return Recruitment(len(kits), trained, wanted.total() - short.total(), short.total())

    def _depots(self) -> list[PlanetId]:
        """Where to levy marines: near the front, but not on it, nor where workers could return."""
        view, lanes = self._view, self._to_the_front
        return sorted(
            planets_in(view, self._main),
            key=lambda planet: (
                bool(view.planets[planet].drained),
                not lanes.get(planet, 1),
                lanes.get(planet, 0),
                -view.planets[planet].fresh,
            ),
        )
