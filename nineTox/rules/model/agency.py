"""A side's agents: what they have tried, learned and prepared (O1 to O11)."""

from msgspec.structs import replace

from nineTox.rules.model.army import Unit
from nineTox.rules.model.galaxy import Trait
from nineTox.rules.model.referee import Boon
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
    """A place as an operation's target.

    It can be any place for reconnaissance and espionage (O2, O3). For sabotage, demolition and a
    critical location it is a planet's surface (O5 to O7).
    """

    place: Place


class AtCommander(Tagged, frozen=True):
    """A commander as an operation's target (O4, O9)."""

    side: Side
    commander: CommanderId


class AtUnit(Tagged, frozen=True):
    """One resource of an enemy unit, as the target of convoy sabotage (O5)."""

    side: Side
    unit: UnitId
    resource: Resource


Target = AtPlace | AtCommander | AtUnit


class Sighting(Record, frozen=True):
    """What reconnaissance found out about a commander, or about a neutral planet's guards."""

    round: Round
    name: Name
    doctrine: Name
    headstrong: bool = False


class Report(Record, frozen=True):
    """What reconnaissance saw in a place (O2). Its units have kit and power, but no plans."""

    place: Place
    round: Round
    side: Side
    units: tuple[Unit, ...]
    doctrines: tuple[tuple[Name, Name], ...] = ()  # (commander or neutral planet, doctrine)
    structure: Trait | None = None
    headstrong: tuple[Name, ...] = ()
    gone: tuple[Sighting, ...] = ()  # those that only earlier reports on the place saw

    @property
    def sightings(self) -> list[Sighting]:
        here = [Sighting(self.round, *each, each[0] in self.headstrong) for each in self.doctrines]
        return [*self.gone, *here]

    def after(self, earlier: "Report | None") -> "Report":
        """The same report, which also keeps the doctrines that an earlier one found out."""
        named = {each.name for each in self.sightings}
        gone = [each for each in (earlier.sightings if earlier else ()) if each.name not in named]
        return replace(self, gone=(*gone, *self.gone))


class Mole(Record, frozen=True):
    """Successful espionage that is waiting for a battle (O3).

    The spy knows only `place`. Which `units` it follows is the victim's secret.
    """

    spy: Side
    victim: Side
    place: Place
    units: tuple[UnitId, ...]


class Sabotage(Record, frozen=True):
    """Sabotage that has succeeded, and comes to light as its victim's next turn opens (O5)."""

    victim: Side
    target: Target
    steps: Count


class Agency(Record, frozen=True):
    """A side's resolve, and what its operations have found out and banked."""

    resolve: Count
    surveyed: tuple[PlanetId, ...]  # planets whose structure, or lack of one, is known
    reports: dict[Place, Report]
    demolitions: dict[PlanetId, Count]  # dice
    critical_locations: dict[PlanetId, Count]  # percent
    watching: tuple[Place, ...] = ()  # where reports are live, until the next upkeep
    tried: tuple[tuple[Operation, Target], ...] = ()  # in this turn
    alerted: tuple[Side, ...] = ()  # a side for each operation that it detected in this turn
    boons: tuple[Boon, ...] = ()  # from the referee
