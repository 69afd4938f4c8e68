"""The public position: who holds each planet, and where the fleets are."""

from nineTox.rules.model.galaxy import Galaxy
from nineTox.rules.model.terms import Jobs, People, Place, Record, Round, Side, Strategy, hostile


class Planet(Record, frozen=True):
    holder: Side
    jobs: Jobs
    fresh: People
    tapped: People = 0
    drained: People = 0
    blockaded: bool = False
    idle: bool = False  # M3: taken since its holder's turn opened
    retooled: bool = False
    taken_in: Round = 0
    sheltered: bool = False  # R1: by one of its holder's `graced` marines

    @property
    def population(self) -> int:
        """The undrained population."""
        return self.fresh + self.tapped

    @property
    def steps_left(self) -> int:
        """How many steps would drain it wholly."""
        return 2 * self.fresh + self.tapped


class Bars(Record, frozen=True):
    """I1: what everybody sees of the units in a place."""

    side: Side
    guard: int
    marine: int
    forced: Strategy | None = None

    @property
    def power(self) -> int:
        return self.guard + self.marine


class Board(Record, frozen=True):
    galaxy: Galaxy
    planets: tuple[Planet, ...]
    fleets: dict[Place, Side]
    truce: bool

    def enemy_fleets(self, side: Side) -> frozenset[Place]:
        return frozenset([place for place, owner in self.fleets.items() if hostile(side, owner)])

    def closed_lanes(self, side: Side) -> frozenset[Place]:
        """M4: the lanes that an enemy of `side` interdicts."""
        lanes = self.galaxy.lane_places
        return frozenset(
            [
                place
                for place, owner in self.fleets.items()
                if place in lanes and hostile(side, owner)
            ]
        )

    def keeps_blockade(self, side: Side, place: Place) -> bool:
        """Whether `place` is an orbit from which `side` blockades the planet."""
        orbits = self.galaxy.orbits
        return (
            place in orbits
            and self.planets[place - orbits.start].blockaded
            and self.fleets.get(place) == side
        )
