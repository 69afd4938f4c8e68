"""The units and commanders that a scenario file describes."""

import re
from collections import Counter
from typing import Final

from msgspec.structs import replace

from nineTox.rules.model.army import Commander, Unit
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.terms import (
    CLASSES,
    EQUIPMENT,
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
)
from nineTox.rules.sections.guard_limit import guard_limit, is_trained
from nineTox.scenarios.file_schema import MAX_COMMANDERS, ScenarioSchema, UnitSchema
from nineTox.scenarios.name_matching import Vocabulary, fold, quoted
from nineTox.scenarios.name_resolution import NameIndex, ResolvedNames
from nineTox.scenarios.problems import FileCheck

_KIND: Final = re.compile(r"(?:(?P<count>\d+) ?x? )?(?P<rank>[^\W\d]+)(?: (?P<arm>\w+))?")
_RANKS: Final = Vocabulary(CLASSES)
_ARMS: Final = Vocabulary(("guard", "marine"))


class StartingForces:
    """Each side's units, the best first, since their order is their priority for supply."""

    def __init__(
        self, check: FileCheck, form: ScenarioSchema, resolved: ResolvedNames, ruleset: Ruleset
    ) -> None:
        self._check, self._form, self._resolved, self._ruleset = check, form, resolved, ruleset
        sides = (*range(len(resolved.sides.names)), NEUTRAL)
        self.units: dict[Side, list[Unit]] = {side: [] for side in sides}
        self.commanders: dict[Side, list[Commander]] = {side: [] for side in sides}
        self._power: Counter[Side] = Counter()
        for at in range(len(form.planet)):
            self._station(at)
        for side, units in self.units.items():
            units.sort(key=lambda unit: (not unit.marine, -unit.rank))
            self.units[side] = [replace(unit, id=number) for number, unit in enumerate(units, 1)]
        self._check_pools()
        self._appoint_commanders()

    def _station(self, at: PlanetId) -> None:
        planet = self._form.planet[at]
        garrison = planet.units
        if garrison is None:
            garrison = (f"{planet.population * (2 if planet.capital else 1)} militia",)
        orbit, units = len(self._form.planet) + at, self.units[self._resolved.holders[at]]
        elsewhere = len(units)
        for key, entries, place in (("units", garrison, at), ("fleet", planet.fleet, orbit)):
            for index, entry in enumerate(entries):
                if isinstance(entry, str):
                    entry = UnitSchema(entry, address=planet.at(key, index))
                self._raise(entry, at, place)
        trained = sum(
            not unit.marine and is_trained(self._ruleset, unit.rank) for unit in units[elsewhere:]
        )
        if trained > guard_limit(planet, planet.population):
            self._check.report(
                planet.at("units"),
                f"{trained} trained guards are more than {planet.population} people can keep.",
                "Make some of them militia, or add guard_limit = false.",
            )

    def _raise(self, form: UnitSchema, at: PlanetId, place: Place) -> None:
        report, side = self._check.report, self._resolved.holders[at]
        count, rank, marine = self._kind(form, afloat=place != at)
        if marine and side == NEUTRAL:
            report(form.at(), "A neutral planet has guards only.", "Give the planet a side.")
        elif place != at and not marine:
            report(form.at(), "A guard cannot be in a fleet.", "Write marine, or move it to units.")
        most = self._ruleset.units.power[rank]
        if form.power and form.power > most:
            fault = f"{form.power} is more than the class can have."
            report(form.at("power"), fault, f"The most for {CLASSES[rank]} is {most}.")
        origin: int | None = self._resolved.sector_of[at]
        if form.origin:
            origin = self._resolved.sectors.number(form.origin, form.at("origin"))
        kit = self._equipment(form, rank)
        kit = kit_of("starships", *kit) if marine else kit
        unit = Unit(0, origin or 0, place, form.power or most, kit, rank, form.name)
        self._power[side] += count * unit.power
        if len(self.units[side]) + count > MAX_UNITS or self._power[side] > MAX_POWER:
            limit = f"A side may start with {MAX_UNITS:,} units and {MAX_POWER:,} power."
            report(form.at(), "These make the army too large.", limit)
            self._check.conclude()
        self.units[side] += [unit] * count

    def _kind(self, form: UnitSchema, *, afloat: bool) -> tuple[int, Rank, bool]:
        """The count, the class and whether they are marines, from "2 elite marines"."""
        words = _KIND.fullmatch(fold(form.kind))
        if words is None or (not words["arm"] and _ARMS.exact(_singular(words["rank"]))):
            advice = 'Write a count, a class, and guard or marine: "2 regular guards".'
            self._check.report(form.at(), f"{quoted(form.kind)} is not a kind of unit.", advice)
            return 1, 0, afloat
        rank = self._check.look_up(form.at(), _singular(words["rank"]), _RANKS, "class")
        marine = afloat
        if arm := words["arm"]:
            marine = self._check.look_up(form.at(), _singular(arm), _ARMS, "kind") == "marine"
        return int(words["count"] or 1), CLASSES.index(rank) if rank else 0, marine

    def _equipment(self, form: UnitSchema, rank: Rank) -> Kit:
        if form.equipment is None:
            return EQUIPMENT[:rank]
        kit = tuple(each for each in EQUIPMENT if each in form.equipment)
        if len(kit) != rank or not set(form.equipment) <= {"starships", *kit}:
            self._check.report(
                form.at("equipment"),
                f"This is not the equipment of the class {CLASSES[rank]}.",
                f"Name exactly {rank} of: {', '.join(EQUIPMENT)}.",
            )
        return kit

    def _check_pools(self) -> None:
        """The most that a side could roll, with all of it in one battle and every bonus."""
        form, matchups = self._form, self._ruleset.battle.matchups
        bonuses = (
            [percent for row in matchups.values() for percent in row.values()],
            [sum(max(0, trait.percent) for trait in each.traits) for each in form.sector],
            [each.structure.percent for each in form.planet if each.structure],
        )
        percent = 100 + sum(max([0, *options]) for options in bonuses)
        if (dice := max(self._power.values(), default=0) * percent // 100) > MAX_DICE:
            fault = f"One side could roll {dice:,} dice in a pool, and the limit is {MAX_DICE:,}."
            self._check.report((), fault, "Give it fewer units, or smaller percentages.")

    def _appoint_commanders(self) -> None:
        check, forms = self._check, self._form.commander
        NameIndex(check, "commander", ((form.name, form.at("name")) for form in forms))
        doctrines = Vocabulary(self._ruleset.doctrines)
        for form in forms:
            doctrine = check.look_up(form.at("doctrine"), form.doctrine, doctrines, "doctrine")
            at = self._resolved.planets.number(form.planet, form.at("planet"))
            if at is None:
                continue
            side = self._resolved.holders[at]
            staff, places = self.commanders[side], (at, len(self._form.planet) + at)
            there = [unit.id for unit in self.units[side] if unit.place in places]
            if side == NEUTRAL or not there:
                fault = f"No side has a unit at {quoted(form.planet)} to ride with."
                check.report(form.at("planet"), fault, "Choose a planet with a side and units.")
                continue
            if len(staff) == MAX_COMMANDERS:
                limit = f"A side may have {MAX_COMMANDERS}."
                check.report(form.at(), "This is one commander too many.", limit)
            riders = Counter(each.unit for each in staff)
            figures = (form.brains, form.clout, form.reaction, form.strategy)
            unit = min(there, key=riders.__getitem__)
            staff.append(Commander(form.name, *figures, doctrine or "", unit, form.headstrong))


def _singular(word: str) -> str:
    return re.sub("ies$", "y", word).removesuffix("s")
