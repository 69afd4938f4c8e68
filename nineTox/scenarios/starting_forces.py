"""Building and checking the units and commanders that a scenario file describes."""

import re
from collections import Counter
from typing import Final

from msgspec.structs import replace

from nineTox.rules.model.army import Commander, Goal, Unit
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.terms import (
    CLASSES,
    EQUIPMENT,
    MAX_COMMANDERS,
    MAX_DICE,
    MAX_POWER,
    MAX_UNITS,
    NEUTRAL,
    Kit,
    Place,
    PlanetId,
    Rank,
    Side,
    kit_of,
    name_key,
)
from nineTox.rules.sections.garrison import guard_limit, is_trained
from nineTox.scenarios.file_schema import (
    CommanderSchema,
    FleetSchema,
    PlanetSchema,
    ScenarioSchema,
    UnitSchema,
)
from nineTox.scenarios.name_resolution import NameIndex, ResolvedNames
from nineTox.scenarios.problems import FileCheck, Vocabulary, quoted

_KIND: Final = re.compile(r"(?:(?P<count>\d+) ?x? )?(?P<rank>[^\W\d]+)(?: (?P<arm>\w+))?")
_RANKS: Final = Vocabulary(CLASSES)
_GUARD_OR_MARINE: Final = Vocabulary(("guard", "marine"))


class StartingForces:
    """Each side's starting units and commanders. Faults are reported to `check`.

    Units are listed in their order for supply: by any `priority`, and then the best first.
    """

    def __init__(
        self, check: FileCheck, schema: ScenarioSchema, resolved: ResolvedNames, ruleset: Ruleset
    ) -> None:
        self._check, self._schema, self._resolved, self._ruleset = check, schema, resolved, ruleset
        sides = (*range(len(resolved.sides.names)), NEUTRAL)
        self.units: dict[Side, list[Unit]] = {side: [] for side in sides}
        self.commanders: dict[Side, list[Commander]] = {side: [] for side in sides}
        self.unlimited: set[PlanetId] = set()  # where the guard limit is lifted
        self._owners: dict[Place, Side] = {}
        self._power: Counter[Side] = Counter()
        for index in range(len(schema.planet)):
            self._add_planet_forces(index)
        self._fleets = [self._add_fleet(fleet) for fleet in schema.fleet]
        for side, units in self.units.items():
            units.sort(key=lambda unit: (unit.id, *_best_first(unit)))
            self.units[side] = [replace(unit, id=number) for number, unit in enumerate(units, 1)]
        self._check_pools()
        self._appoint_commanders()

    def _add_planet_forces(self, planet_id: PlanetId) -> None:
        """Add a planet's garrison and fleet, and check its guard limit (U7)."""
        planet = self._schema.planet[planet_id]
        garrison = planet.units
        if garrison is None:
            garrison = (f"{planet.population * (2 if planet.capital else 1)} militia",)
        orbit, units = (
            len(self._schema.planet) + planet_id,
            self.units[self._resolved.holders[planet_id]],
        )
        first_new = len(units)
        for key, entries, place in (("units", garrison, planet_id), ("fleet", planet.fleet, orbit)):
            for index, entry in enumerate(entries):
                if isinstance(entry, str):
                    entry = UnitSchema(entry, address=planet.at(key, index))
                self._add_units(entry, self._resolved.holders[planet_id], planet_id, place)
        self._trim_militia(units, first_new, planet)
        trained = sum(
            not unit.marine and is_trained(self._ruleset, unit.rank) for unit in units[first_new:]
        )
        if (
            trained > guard_limit(self._ruleset, planet, planet.population)
            and not self._schema.under_way
        ):
            if trained <= planet.population:  # the map was drawn for rules with more guards
                self.unlimited.add(planet_id)
                return
            self._check.report(
                planet.at("units"),
                f"{trained} trained guards are more than {planet.population} people can keep.",
                "Make some of them militia, or add guard_limit = false.",
            )

    def _trim_militia(self, units: list[Unit], first: int, planet: PlanetSchema) -> None:
        """Leave out the last of a planet's militia guards, where they would be over its limit."""
        if is_trained(self._ruleset, 0) and not self._schema.under_way:
            over = sum(not unit.marine for unit in units[first:])
            over -= guard_limit(self._ruleset, planet, planet.population)
            militia = [index for index in range(first, len(units)) if not units[index].kit]
            for index in militia[::-1][: max(0, over)]:
                del units[index]

    def _add_fleet(self, fleet: FleetSchema) -> tuple[Side, Place] | None:
        """Add the units of a [[fleet]] table, and return its side and place if they are valid."""
        resolved, planets = self._resolved, len(self._schema.planet)
        side = resolved.sides.number(fleet.side, fleet.at("side"))
        found = [resolved.planets.number(name, fleet.at("where")) for name in fleet.where]
        ends = [each for each in found if each is not None]
        if side is None or len(ends) < len(found):
            return None
        place, lane = planets + ends[0], (min(ends), max(ends))
        if ends[1:] and lane not in resolved.lanes:
            self._check.report(fleet.at("where"), "No lane joins these.", "Name a lane's two ends.")
        elif ends[1:]:
            place = 2 * planets + resolved.lanes.index(lane)
        if self.owner_of(place) not in (None, side):
            self._check.report(fleet.at("where"), "Another side's fleet is there.", "Move one.")
        for index, entry in enumerate(fleet.units):
            if isinstance(entry, str):
                entry = UnitSchema(entry, address=fleet.at("units", index))
            self._add_units(entry, side, ends[0], place)
        return side, place

    def owner_of(self, place: Place) -> Side | None:
        """The side that has units in a place, if any has."""
        return self._owners.get(place)

    def _add_units(self, entry: UnitSchema, side: Side, planet: PlanetId, place: Place) -> None:
        """Add the units of one entry in a list of units. `planet` is the nearest planet."""
        report = self._check.report
        self._owners[place] = side
        count, rank, marine = self._parse_kind(entry, in_fleet=place != planet)
        if marine and side == NEUTRAL:
            report(entry.at(), "A neutral planet has guards only.", "Give the planet a side.")
        elif place != planet and not marine:
            report(
                entry.at(), "A guard cannot be in a fleet.", "Write marine, or move it to units."
            )
        if not self._ruleset.campaign.range:
            if entry.needs_range:
                count = 0
            elif side != NEUTRAL and not (rank or marine):
                count = count * self._schema.without_range.militia_percent // 100
        most = self._ruleset.units.power[rank]
        if entry.power and entry.power > most:
            fault = f"{entry.power} is more than the class can have."
            report(entry.at("power"), fault, f"The most for {CLASSES[rank]} is {most}.")
        origin: int | None = self._resolved.sector_of[planet]
        if entry.origin:
            origin = self._resolved.sectors.number(entry.origin, entry.at("origin"))
        kit = self._equipment(entry, rank)
        kit = kit_of("starships", *kit) if marine else kit
        # Its priority stands for its number until the units are sorted.
        priority = entry.priority or MAX_UNITS + 1
        unit = Unit(priority, origin or 0, place, entry.power or most, kit, rank, entry.name)
        unit = self._with_its_past(entry, unit)
        self._power[side] += count * unit.power
        if len(self.units[side]) + count > MAX_UNITS or self._power[side] > MAX_POWER:
            limit = f"A side may start with {MAX_UNITS:,} units and {MAX_POWER:,} power."
            report(entry.at(), "These make the army too large.", limit)
            self._check.raise_if_problems()
        self.units[side] += [unit] * count

    def _with_its_past(self, entry: UnitSchema, unit: Unit) -> Unit:
        """A unit with its goal, and with what a war has done to it."""
        if entry.goal:
            aim = UnitSchema(entry.goal, address=entry.at("goal"))
            unit = replace(unit, goal=Goal(*self._parse_kind(aim, in_fleet=False)[1:]))
        if entry.best_class:
            best = self._check.look_up(entry.at("best_class"), entry.best_class, _RANKS, "class")
            unit = replace(unit, best_rank=max(unit.rank, CLASSES.index(best) if best else 0))
        if entry.flown:
            unit = replace(unit, flown=entry.flown, start=unit.place)
        return replace(unit, denied=kit_of(*entry.denied), **dict.fromkeys(entry.marks, True))

    def _parse_kind(self, entry: UnitSchema, *, in_fleet: bool) -> tuple[int, Rank, bool]:
        """The count, the class and whether they are marines, from "2 elite marines"."""
        words = _KIND.fullmatch(name_key(entry.kind))
        if words is None or (not words["arm"] and _GUARD_OR_MARINE.exact(_singular(words["rank"]))):
            advice = 'Write a count, a class, and guard or marine: "2 regular guards".'
            self._check.report(entry.at(), f"{quoted(entry.kind)} is not a kind of unit.", advice)
            return 1, 0, in_fleet
        rank = self._check.look_up(entry.at(), _singular(words["rank"]), _RANKS, "class")
        marine = in_fleet
        if arm := words["arm"]:
            marine = (
                self._check.look_up(entry.at(), _singular(arm), _GUARD_OR_MARINE, "kind")
                == "marine"
            )
        return int(words["count"] or 1), CLASSES.index(rank) if rank else 0, marine

    def _equipment(self, entry: UnitSchema, rank: Rank) -> Kit:
        if entry.equipment is None:
            return EQUIPMENT[:rank]
        kit = tuple(each for each in EQUIPMENT if each in entry.equipment)
        if len(kit) != rank or not set(entry.equipment) <= {"starships", *kit}:
            self._check.report(
                entry.at("equipment"),
                f"This is not the equipment of the class {CLASSES[rank]}.",
                f"Name exactly {rank} of: {', '.join(EQUIPMENT)}.",
            )
        return kit

    def _check_pools(self) -> None:
        """Report a side that could roll too many dice, all in one battle and with every bonus."""
        schema, matchups = self._schema, self._ruleset.battle.matchups
        bonuses = (
            [percent for row in matchups.values() for percent in row.values()],
            [sum(max(0, trait.percent) for trait in each.traits) for each in schema.sector],
            [each.structure.percent for each in schema.planet if each.structure],
            [each.gift.percent for each in schema.commander if each.gift],
        )
        percent = 100 + sum(max([0, *options]) for options in bonuses)
        if (dice := max(self._power.values(), default=0) * percent // 100) > MAX_DICE:
            fault = f"One side could roll {dice:,} dice in a pool, and the limit is {MAX_DICE:,}."
            self._check.report((), fault, "Give it fewer units, or smaller percentages.")

    def _appoint_commanders(self) -> None:
        check, entries = self._check, self._schema.commander
        NameIndex(check, "commander", ((entry.name, entry.at("name")) for entry in entries))
        doctrines = Vocabulary(self._ruleset.doctrines)
        for entry in entries:
            doctrine = check.look_up(entry.at("doctrine"), entry.doctrine, doctrines, "doctrine")
            if (post := self._post_of(entry)) is None:
                continue
            side, places = post
            staff = self.commanders[side]
            there = [unit for unit in self.units[side] if unit.place in places]
            if side == NEUTRAL or not there:
                fault = (
                    f"No side has a unit at {quoted(entry.planet or 'that fleet')} to ride with."
                )
                check.report(entry.at("planet"), fault, "Choose a planet with a side and units.")
                continue
            if len(staff) == MAX_COMMANDERS:
                limit = f"A side may have {MAX_COMMANDERS}."
                check.report(entry.at(), "This is one commander too many.", limit)
            riders = Counter(each.unit for each in staff)
            figures = (entry.brains, entry.clout, entry.reaction, entry.strategy)
            unit = min(there, key=lambda each: (riders[each.id], *_best_first(each))).id
            staff.append(
                Commander(
                    entry.name,
                    *figures,
                    doctrine or "",
                    unit,
                    entry.headstrong,
                    character=entry.character,
                    gift=entry.gift,
                )
            )

    def _post_of(self, entry: CommanderSchema) -> tuple[Side, tuple[Place, ...]] | None:
        """A commander's side, and the places in which it looks for a unit to ride with."""
        if entry.planet:
            planet = self._resolved.planets.number(entry.planet, entry.at("planet"))
            if planet is None:
                return None
            orbit = len(self._schema.planet) + planet
            places = {None: (planet, orbit), True: (planet,), False: (orbit,)}[entry.landed]
            return self._resolved.holders[planet], places
        if not entry.fleet:
            self._check.report(entry.at(), "It has no planet.", "Add planet = …")
        elif entry.fleet > len(self._fleets):
            self._check.report(entry.at("fleet"), "There is no such [[fleet]].", "Count from 1.")
        elif fleet := self._fleets[entry.fleet - 1]:
            return fleet[0], (fleet[1],)
        return None


def _best_first(unit: Unit) -> tuple[bool, int]:
    return not unit.marine, -unit.rank


def _singular(word: str) -> str:
    return re.sub("ies$", "y", word).removesuffix("s")
