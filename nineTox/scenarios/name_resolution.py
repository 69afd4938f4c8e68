"""Resolving the names in a scenario file to indexes: each planet's holder, lanes and sector."""

import re
from collections.abc import Iterable, Sequence
from typing import Final

from nineTox.rules.model.galaxy import Sector, steps_from
from nineTox.rules.model.terms import (
    MAX_LANES,
    MAX_NAME_LENGTH,
    MAX_SIDES,
    NEUTRAL,
    PRINTABLE,
    PlanetId,
    Side,
    name_key,
)
from nineTox.scenarios.file_schema import ScenarioSchema
from nineTox.scenarios.graph import Lane, islands, links_of
from nineTox.scenarios.problems import Vocabulary, quoted
from nineTox.scenarios.toml_document import Address, FileCheck

_NEUTRAL_NAMES: Final = ("neutral", "neutrals")
_RENAME: Final = "Rename one; letter case and accents do not tell names apart."
_Entry = tuple[str, Address]  # a name, and where it is written


def teams_problem(labels: Sequence[str], sides: int) -> str | None:
    """What is wrong with these labels, or None. No labels at all means no teams."""
    if not labels:
        return None
    if len(labels) != sides:
        return f"There are {sides} sides, so {sides} team labels are needed, not {len(labels)}."
    if not all(0 < len(each) <= MAX_NAME_LENGTH and re.match(PRINTABLE, each) for each in labels):
        return f"A team's label is 1 to {MAX_NAME_LENGTH} printable characters."
    if len(set(map(name_key, labels))) < 2:
        return "A war needs at least two teams."
    return None


def team_names(labels: Sequence[str], sides: int) -> list[str | None]:
    """Each side's team, spelled as it first is. A side that has no ally has none."""
    folded = [name_key(label) for label in labels]
    names = [labels[folded.index(each)] if folded.count(each) > 1 else None for each in folded]
    return names or [None] * sides


class NameIndex:
    """Maps the names of one kind of thing to their indexes, and reports duplicate names."""

    def __init__(
        self, check: FileCheck, noun: str, entries: Iterable[_Entry], if_twice: str = _RENAME
    ) -> None:
        self._check, self._noun = check, noun
        self.names: list[str] = []
        self._numbers: dict[str, int] = {}
        for number, (name, address) in enumerate(entries):
            self.names.append(name)
            if self._numbers.setdefault(name_key(name), number) != number:
                check.report(address, f"There is already a {noun} called {quoted(name)}.", if_twice)
        self._known = Vocabulary(self.names)

    def number(self, name: str, address: Address) -> int | None:
        """A name's index. An unknown name is reported, and gives the nearest one's or None."""
        found = self._check.look_up(address, name, self._known, self._noun)
        return None if found is None else self._numbers[name_key(found)]


class ResolvedNames:
    """A scenario's planets, sides, lanes and sectors by index. Faults are reported to `check`."""

    def __init__(self, check: FileCheck, schema: ScenarioSchema) -> None:
        self._check, self._schema = check, schema
        planets = schema.planet
        self.planets = NameIndex(check, "planet", [(it.name, it.at("name")) for it in planets])
        self.sides = NameIndex(check, "side", self._side_names())
        self.holders = [self.side_or_neutral(it.side, it.at("side")) for it in planets]
        self.lanes = self._lanes()
        self._links = links_of(len(planets), self.lanes)
        self._capitals = [planet_id for planet_id, planet in enumerate(planets) if planet.capital]
        capitals = [planets[planet_id] for planet_id in self._capitals]
        self.sectors = NameIndex(
            check,
            "capital of a sector",
            ((each.sector or each.name, each.at("capital")) for each in capitals),
            if_twice="A sector has one capital. Take one away, or name another sector.",
        )
        self._check_connected()
        self._check_sides()
        self.sector_of = [self._sector_of(planet_id) for planet_id in range(len(planets))]

    def sector_records(self) -> tuple[Sector, ...]:
        """The sectors, each with its capital and the traits from its [[sector]] table."""
        schemas = self._schema.sector
        entries = ((each.name, each.at("name")) for each in schemas)
        NameIndex(self._check, "[[sector]]", entries, if_twice="Put its traits in one list.")
        traits = {self.sectors.number(each.name, each.at("name")): each.traits for each in schemas}
        return tuple(
            Sector(name, self._capitals[sector], traits.get(sector, ()))
            for sector, name in enumerate(self.sectors.names)
        )

    def _side_names(self) -> list[_Entry]:
        if self._schema.sides is not None:
            return [(name, ("sides", index)) for index, name in enumerate(self._schema.sides)]
        mentioned: dict[str, _Entry] = {}
        for planet in self._schema.planet:
            if planet.side and name_key(planet.side) not in _NEUTRAL_NAMES:
                mentioned.setdefault(name_key(planet.side), (planet.side, planet.at("side")))
        return list(mentioned.values())

    def side_or_neutral(self, name: str | None, address: Address) -> Side:
        """A side's index. No name, or an unknown one, gives the neutrals'."""
        if name is None or name_key(name) in _NEUTRAL_NAMES:
            return NEUTRAL
        side = self.sides.number(name, address)
        return NEUTRAL if side is None else side

    def _lanes(self) -> list[Lane]:
        lanes: dict[Lane, None] = {}  # a lane may be written at both of its ends
        for here, planet in enumerate(self._schema.planet):
            for index, name in enumerate(planet.lanes):
                address = planet.at("lanes", index)
                there = self.planets.number(name, address)
                if there == here:
                    self._check.report(address, "The lane ends where it starts.", "Take it out.")
                elif there is not None:
                    lanes[min(here, there), max(here, there)] = None
        if len(lanes) > MAX_LANES:
            fault = f"There are {len(lanes):,} lanes."
            self._check.stop((), fault, f"The limit is {MAX_LANES:,}.")
        return list(lanes)

    def _check_connected(self) -> None:
        names, groups = self.planets.names, islands(self._links)
        for group in groups[1:]:
            others = f" and {len(group) - 1} more" if len(group) > 1 else ""
            self._check.report(
                self._schema.planet[group[0]].at("lanes"),
                f"The galaxy is split: no lane joins {quoted(names[group[0]])}{others} "
                "to the rest.",
                f"Add one, such as lanes = [{quoted(names[groups[0][0]])}].",
            )

    def _check_sides(self) -> None:
        names = self.sides.names
        if not 2 <= len(names) <= MAX_SIDES:
            fault = f"A war needs 2 to {MAX_SIDES} sides, and this has {len(names)}."
            self._check.report(("sides",), fault, 'Give each side a planet with side = "…".')
        with_capital = {self.holders[planet_id] for planet_id in self._capitals}
        known_sides = Vocabulary(name for side, name in enumerate(names) if side in with_capital)
        for side, name in enumerate(names):
            if side in with_capital or (self._schema.under_way and self._capitals):
                continue
            address: Address = ("sides", side)
            advice = f"Give it a planet with side = {quoted(name)} and capital = true."
            if side in self.holders:
                planet = self._schema.planet[self.holders.index(side)]
                address, advice = planet.at("side"), "Add capital = true to one of its planets."
            if self._schema.sides is None and (guess := known_sides.nearest(name)):
                advice = f"Did you mean {quoted(guess)}? {advice}"
            self._check.report(address, f"The side {quoted(name)} has no capital.", advice)

    def _sector_of(self, planet_id: PlanetId) -> int:
        """A planet's sector: the one named, or else that of the nearest capital.

        For a planet that a side holds, only that side's capitals count.
        """
        planet, capitals = self._schema.planet[planet_id], self._capitals
        if planet.capital:
            return capitals.index(planet_id)
        if planet.sector:
            return self.sectors.number(planet.sector, planet.at("sector")) or 0
        holder, planets = self.holders[planet_id], self._schema.planet
        near = (each for each in steps_from(self._links, [planet_id]) if planets[each].capital)
        ours = (capitals.index(each) for each in near if holder in (NEUTRAL, self.holders[each]))
        return next(ours, 0)
