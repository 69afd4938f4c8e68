"""Building and checking the units and commanders that a scenario file describes."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Final

from msgspec.structs import replace

from nineTox.rules.model.army import Briefing, Commander, Goal, Unit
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
from nineTox.rules.sections.battle_math import engaged_power
from nineTox.rules.sections.garrison import guard_limit, is_trained
from nineTox.scenarios.file_schema import (
    COMMANDER_KEYS,
    CommanderSchema,
    FleetSchema,
    ScenarioSchema,
    UnitSchema,
    UnitSchemas,
)
from nineTox.scenarios.name_resolution import NameIndex, ResolvedNames
from nineTox.scenarios.problems import Vocabulary, quoted
from nineTox.scenarios.toml_document import Address, FileCheck

_KIND: Final = re.compile(
    r"(?:(?:up to )?(?P<count>\d+) ?x? )?(?P<rank>[^\W\d]+)(?: (?P<arm>\w+))?"
)
_RANKS: Final = Vocabulary(CLASSES)
_GUARD_OR_MARINE: Final = Vocabulary(("guard", "marine"))


@dataclass
class _Batch:
    """The like units of one entry in a list of units."""

    entry: UnitSchema
    unit: Unit
    count: int

    @property
    def is_optional(self) -> bool:
        """Whether the file asks for only as many as the guard limit has room for."""
        return name_key(self.entry.kind).startswith("up to ")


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
        self.briefings: dict[Side, list[Briefing]] = {side: [] for side in sides}
        self.unlimited: set[PlanetId] = set()  # where the guard limit is lifted
        self.trimmed: set[PlanetId] = set()  # where it leaves out militia that the file asked for
        self._owners: dict[Place, Side] = {}
        self._power: Counter[Side] = Counter()
        for index in range(len(schema.planet)):
            self._add_planet_forces(index)
        self._fleets = [self._add_fleet(fleet) for fleet in schema.fleet]
        self._priorities: dict[Side, list[int]] = {}  # of each side's units, in order
        for side, units in self.units.items():
            units.sort(key=lambda unit: (unit.id, *_best_first(unit)))
            self._priorities[side] = [unit.id for unit in units]
            self.units[side] = [replace(unit, id=number) for number, unit in enumerate(units, 1)]
        self._check_pools()
        self._appoint_commanders()

    def _add_planet_forces(self, planet_id: PlanetId) -> None:
        """Add a planet's garrison and fleet."""
        planet, side = self._schema.planet[planet_id], self._resolved.holders[planet_id]
        garrison, orbit = planet.units, len(self._schema.planet) + planet_id
        if garrison is None:
            garrison = (f"up to {planet.population * (2 if planet.capital else 1)} militia",)
        landed = self._batches(garrison, planet.at("units"), side, planet_id, planet_id)
        if planet.guard_limit:
            self._fit_guard_limit(planet_id, landed)
        self._enlist(side, landed)
        self._enlist(side, self._batches(planet.fleet, planet.at("fleet"), side, planet_id, orbit))

    def _fit_guard_limit(self, planet_id: PlanetId, landed: list[_Batch]) -> None:
        """Bring a garrison within its limit (U7), or report that it cannot be.

        A map may have been drawn for rules without `most_guards`. Its militia are then left out,
        and if that is not enough, the limit is lifted.
        """
        planet, ruleset = self._schema.planet[planet_id], self._ruleset
        limit = guard_limit(ruleset, planet, planet.population)
        guards = [it for it in landed if not it.unit.marine and is_trained(ruleset, it.unit.rank)]

        def excess() -> int:
            return max(0, sum(each.count for each in guards) - limit)

        def leave_out(batches: list[_Batch]) -> None:
            for each in reversed(batches):
                each.count -= min(each.count, excess())

        leave_out([each for each in guards if each.is_optional])
        if not excess() or self._schema.under_way:
            return
        if not ruleset.units.most_guards:
            self._check.report(
                planet.at("units"),
                f"{limit + excess()} trained guards are more than {limit} people can keep.",
                "Make some of them militia, or add guard_limit = false.",
            )
            return
        if militia := [each for each in guards if each.count and not each.unit.rank]:
            leave_out(militia)
            self.trimmed.add(planet_id)
        if excess():
            self.unlimited.add(planet_id)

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
        if self._owners.get(place, side) != side:
            self._check.report(fleet.at("where"), "Another side's fleet is there.", "Move one.")
        self._enlist(side, self._batches(fleet.units, fleet.at("units"), side, ends[0], place))
        return side, place

    def _batches(
        self, entries: UnitSchemas, address: Address, side: Side, planet: PlanetId, place: Place
    ) -> list[_Batch]:
        """The units of a list in the file. `planet` is the nearest planet."""
        tables = [
            UnitSchema(entry, address=(*address, index)) if isinstance(entry, str) else entry
            for index, entry in enumerate(entries)
        ]
        return [self._batch(entry, side, planet, place) for entry in tables]

    def _batch(self, entry: UnitSchema, side: Side, planet: PlanetId, place: Place) -> _Batch:
        report = self._check.report
        self._owners[place] = side
        count, rank, marine = parse_kind(self._check, entry, in_fleet=place != planet)
        if marine and side == NEUTRAL:
            report(entry.at(), "A neutral planet has guards only.", "Give the planet a side.")
        elif place != planet and not marine:
            advice = "Write marine, or move it to units."
            report(entry.at(), "A guard cannot be in a fleet.", advice)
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
        return _Batch(entry, self._with_its_past(entry, side, unit), count)

    def _enlist(self, side: Side, batches: list[_Batch]) -> None:
        for each in batches:
            self._power[side] += each.count * each.unit.power
            rolling = engaged_power(self._ruleset, self._power[side])
            if len(self.units[side]) + each.count > MAX_UNITS or rolling > MAX_POWER:
                limit = f"A side may start with {MAX_UNITS:,} units and {MAX_POWER:,} power."
                self._check.stop(each.entry.at(), "These make the army too large.", limit)
            self.units[side] += [each.unit] * each.count

    def _with_its_past(self, entry: UnitSchema, side: Side, unit: Unit) -> Unit:
        """A unit with its goal, and with what a war has done to it."""
        if entry.goal:
            aim = UnitSchema(entry.goal, address=entry.at("goal"))
            unit = replace(unit, goal=Goal(*parse_kind(self._check, aim, in_fleet=False)[1:]))
        if entry.best_class:
            best = self._check.look_up(entry.at("best_class"), entry.best_class, _RANKS, "class")
            unit = replace(unit, best_rank=max(unit.rank, CLASSES.index(best) if best else 0))
        if entry.flown:
            unit = replace(unit, flown=entry.flown, start=unit.place)
        if entry.briefing and side != NEUTRAL:
            briefing = self._briefing(entry.at("briefing"), side, entry.briefing)
            unit = replace(unit, briefing=briefing)
        invests = self._ruleset.units.invests + self._ruleset.most_added["invests"]
        return replace(
            unit,
            denied=kit_of(*entry.denied),
            may_take=min(entry.may_take, invests - 1),
            **dict.fromkeys(entry.marks, True),
        )

    def _briefing(self, address: Address, side: Side, briefing: Briefing) -> int | None:
        """The index of a briefing among its side's. Units with the same one share it (C7)."""
        known, briefings = Vocabulary(self._ruleset.manoeuvres), self.briefings[side]
        if not (key := self._check.look_up(address, briefing.manoeuvre, known, "manoeuvre")):
            return None
        if (briefing := replace(briefing, manoeuvre=key)) not in briefings:
            briefings.append(briefing)
        return briefings.index(briefing)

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
        power = engaged_power(self._ruleset, max(self._power.values(), default=0))
        if (dice := power * percent // 100) > MAX_DICE:
            fault = f"One side could roll {dice:,} dice at once, and the limit is {MAX_DICE:,}."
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
            if wanted := entry.rides_with:  # if that unit has been edited out, any other will do
                there = [it for it in there if self._priorities[side][it.id - 1] == wanted] or there
            if side == NEUTRAL or not there:
                where = quoted(entry.planet or "that fleet")
                fault = f"No side has a unit at {where} to ride with."
                check.report(entry.at("planet"), fault, "Choose a planet with a side and units.")
                continue
            if len(staff) == MAX_COMMANDERS:
                limit = f"A side may have {MAX_COMMANDERS}."
                check.report(entry.at(), "This is one commander too many.", limit)
            riders = Counter(each.unit for each in staff)
            unit = min(there, key=lambda each: (riders[each.id], *_best_first(each))).id
            written = {key: getattr(entry, key) for key in COMMANDER_KEYS}
            staff.append(Commander(entry.name, doctrine=doctrine or "", unit=unit, **written))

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


def parse_kind(check: FileCheck, entry: UnitSchema, *, in_fleet: bool) -> tuple[int, Rank, bool]:
    """The count, the class and whether they are marines, from "2 elite marines"."""
    words = _KIND.fullmatch(name_key(entry.kind))
    if words is None or (not words["arm"] and _GUARD_OR_MARINE.exact(_singular(words["rank"]))):
        advice = 'Write a count, a class, and guard or marine: "2 regular guards".'
        check.report(entry.at(), f"{quoted(entry.kind)} is not a kind of unit.", advice)
        return 1, 0, in_fleet
    rank = check.look_up(entry.at(), _singular(words["rank"]), _RANKS, "class")
    arm = _singular(words["arm"] or ("marine" if in_fleet else "guard"))
    marine = check.look_up(entry.at(), arm, _GUARD_OR_MARINE, "kind") == "marine"
    return int(words["count"] or 1), CLASSES.index(rank) if rank else 0, marine


def _best_first(unit: Unit) -> tuple[bool, int]:
    return not unit.marine, -unit.rank


def _singular(word: str) -> str:
    return re.sub("ies$", "y", word).removesuffix("s")
