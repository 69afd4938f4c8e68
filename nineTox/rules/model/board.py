"""The public position: who holds each planet, and where the fleets are."""

from collections import defaultdict
from typing import NamedTuple

from nineTox.rules.model.caching import remember_last
from nineTox.rules.model.galaxy import Galaxy
from nineTox.rules.model.terms import Jobs, People, Place, PlanetId, Record, Round, Side, Strategy


class Planet(Record, frozen=True):
    """The public, changing state of a planet. What is fixed about it is in its `World`."""

    holder: Side
    jobs: Jobs
    fresh: People
    tapped: People = 0
    drained: People = 0
    blockaded: bool = False
    idle: bool = False  # taken since its holder's turn opened (M3)
    retooled: bool = False
    taken_in: Round = 0  # the round in which it was last captured
    sheltered: bool = False  # from raids, by one of its holder's `graced` marines (U2, R1)
    lost_jobs: Jobs = {}  # the workers drained since its holder has had it  # noqa: RUF012

    @property
    def population(self) -> int:
        """The undrained population."""
        return self.fresh + self.tapped

    @property
    def steps_left(self) -> int:
        """How many steps would drain it wholly."""
        return 2 * self.fresh + self.tapped


class Bars(Record, frozen=True):
    """What everybody sees of the units in a place: their power and any forced strategy (I1)."""

    side: Side
    guard: int
    marine: int
    forced: Strategy | None = None

    @property
    def power(self) -> int:
        return self.guard + self.marine


class Holdings(NamedTuple):
    """The planets of one side, with all that decides their output."""

    ids: list[PlanetId]
    jobs: list[Jobs]
    idle: list[PlanetId]


class Board(Record, frozen=True):
    """The map, its planets, the owner of each fleet, and whether the truce holds."""

    galaxy: Galaxy
    planets: tuple[Planet, ...]
    fleets: dict[Place, Side]
    truce: bool

    def hostile(self, one: Side, other: Side) -> bool:
        """Whether two sides are at war. Any two different sides are, neutrals included (G2)."""
        return one != other

    def holdings(self, side: Side) -> Holdings:
        return _group_planets(None, self.planets)[0][side]

    def enemy_fleets(self, side: Side) -> frozenset[Place]:
        hostile = self.hostile
        return frozenset([place for place, owner in self.fleets.items() if hostile(side, owner)])

    def closed_lanes(self, side: Side) -> frozenset[Place]:
        """The lanes that an enemy of `side` interdicts (M4)."""
        first_lane, fleets = 2 * len(self.planets), self.fleets.items()
        return frozenset(
            [at for at, owner in fleets if at >= first_lane and self.hostile(side, owner)]
        )

    def supply_cuts(self, side: Side) -> frozenset[Place]:
        """Where the supply of `side` cannot pass: closed lanes and blockaded planets (E3)."""
        return self.closed_lanes(side).union(_group_planets(None, self.planets)[1])

    def keeps_blockade(self, side: Side, place: Place) -> bool:
        """Whether `place` is an orbit from which `side` blockades the planet."""
        orbits = self.galaxy.orbits
        return (
            place in orbits
            and self.planets[place - orbits.start].blockaded
            and self.fleets.get(place) == side
        )


@remember_last
def _group_planets(
    _: None, planets: tuple[Planet, ...]
) -> tuple[dict[Side, Holdings], list[PlanetId]]:
    """Each holder's planets, and those that are blockaded."""
    holdings: dict[Side, Holdings] = defaultdict(lambda: Holdings([], [], []))
    blockaded = []
    for at, planet in enumerate(planets):
        ids, jobs, idle = holdings[planet.holder]
        ids.append(at)
        jobs.append(planet.jobs)
        if planet.idle:
            idle.append(at)
        if planet.blockaded:
            blockaded.append(at)
    return holdings, blockaded
