"""A side's agents: what they have tried, learned and prepared (O1 to O11)."""

from nineTox.rules.model.army import Unit
from nineTox.rules.model.galaxy import Trait
from nineTox.rules.model.terms import (
    CommanderId,
    Count,
    Name,
    Operation,
    Place,
    PlanetId,
    Record,
    Resource,
    Round,
    Side,
    Tagged,
    UnitId,
)


class AtPlace(Tagged, frozen=True):
    """Any place for O2 and O3; a planet, as its surface, for O5 to O7."""

    place: Place


class AtCommander(Tagged, frozen=True):
    side: Side
    commander: CommanderId


class AtUnit(Tagged, frozen=True):
    side: Side
    unit: UnitId
    resource: Resource


Target = AtPlace | AtCommander | AtUnit


class Report(Record, frozen=True):
    """O2: a place as it was seen. The units have their kit and power, and none of their plans."""

    place: Place
    round: Round
    side: Side
    units: tuple[Unit, ...]
    doctrines: tuple[tuple[Name, Name], ...] = ()  # whose, and which
    structure: Trait | None = None


class Mole(Record, frozen=True):
    """O3: the spy knows only `place`; which units it follows is the victim's secret."""

    spy: Side
    victim: Side
    place: Place
    units: tuple[UnitId, ...]


class Agency(Record, frozen=True):
    resolve: Count
    surveyed: tuple[PlanetId, ...]  # planets whose structure, or lack of one, is known
    reports: dict[Place, Report]
    demolitions: dict[PlanetId, Count]  # dice
    critical_locations: dict[PlanetId, Count]  # percent
    watching: tuple[Place, ...] = ()  # where reports are live, until the next upkeep
    tried: tuple[tuple[Operation, Target], ...] = ()  # in this turn
    alerted: tuple[Side, ...] = ()  # a side for each operation that it detected in this turn
