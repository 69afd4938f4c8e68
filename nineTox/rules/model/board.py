"""The public position: who holds each planet, and where the fleets are."""

from collections import defaultdict
from typing import NamedTuple

from nineTox.rules.model.caching import cache_last, cached, cached_by_side
from nineTox.rules.model.galaxy import Galaxy
from nineTox.rules.model.perks import Perk, Setting
from nineTox.rules.model.ruleset import CampaignRules, Ruleset, ScoreRules, Work
from nineTox.rules.model.teams import Teams
from nineTox.rules.model.terms import (
    Count,
    Jobs,
    LostJobs,
    People,
    Place,
    PlanetId,
    Record,
    Round,
    Side,
    Strategy,
)


class Site(Record, frozen=True):
    """A work that is being built, and the upkeeps until it is finished (W7)."""

    work: Work
    turns: Count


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
    lost_jobs: LostJobs = {}  # the workers drained since its holder has had it  # noqa: RUF012
    levied: Count = 0  # since its holder's turn opened, where the rules count that (W6)
    work: Work | None = None  # finished (W7)
    site: Site | None = None

    @property
    def population(self) -> int:
        """The undrained population."""
        return self.fresh + self.tapped

    @property
    def steps_left(self) -> int:
        """How many steps would drain it wholly."""
        return 2 * self.fresh + self.tapped

    @property
    def output(self) -> Jobs:
        """What its workers and its work make together."""
        if self.work and self.work.output:
            made = self.work.output.items()
            return self.jobs | {job: self.jobs.get(job, 0) + count for job, count in made if count}
        return self.jobs

    @property
    def any_work(self) -> Work | None:
        """Its work, finished or not."""
        return self.site.work if self.site else self.work

    @property
    def fortified(self) -> bool:
        return self.work is not None and self.work.fortified

    def score(self, rules: ScoreRules, *, capital: bool) -> int:
        """What it adds to its holder's score (V2)."""
        people = self.population * rules.population + self.fresh * rules.fresh
        return people + rules.planet + rules.capital * capital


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


class Board(Record, frozen=True, dict=True, gc=True):
    """The map, its planets, the owner of each fleet, and the rules that limit their moves."""

    galaxy: Galaxy
    planets: tuple[Planet, ...]
    fleets: dict[Place, Side]
    turn: Side
    truce: bool
    yet_to_move: int  # in the round after a truce, the sides whose turn has not come; else 0
    rules: CampaignRules  # before any side's own perks
    rulesets: tuple[Ruleset, ...]  # each side's own, and then the neutrals' (P1)
    perks: tuple[tuple[str, ...], ...]  # that made those, with the twist and any prizes
    storms: tuple[Place, ...]
    tokens: frozenset[Place]  # the fleets that are no force, being weak or back from a raid (W4)
    teams: Teams

    def rules_of(self, side: Side) -> Ruleset:
        return self.rulesets[side]

    def perks_of(self, side: Side) -> list[Perk]:
        """All that a side has: the twist, its own in the order gained, and then its prizes."""
        return [self.rulesets[side].perks[key] for key in self.perks[side]]

    def faction_of(self, side: Side) -> str | None:
        return next((perk.name for perk in self.perks_of(side) if perk.kind == "faction"), None)

    def changed_by(self, side: Side, *settings: Setting) -> list[str]:
        """The names of a side's perks that change any of these settings."""
        return [it.name for it in self.perks_of(side) if not {*settings}.isdisjoint(it.changes)]

    def why(self, side: Side, *settings: Setting) -> str:
        """The same in brackets, to follow a figure or a sentence's last word, or else nothing."""
        return f" ({', '.join(names)})" if (names := self.changed_by(side, *settings)) else ""

    def hostile(self, one: Side, other: Side) -> bool:
        """Whether two sides are at war. All but allies are, neutrals included (G2, G5)."""
        firsts = self.teams.firsts
        return firsts[one] != firsts[other]

    @cached
    def _groups(self) -> tuple[dict[Side, Holdings], list[PlanetId], list[PlanetId]]:
        return _group_planets(None, self.planets)

    def holdings(self, side: Side) -> Holdings:
        return self._groups[0][side]

    @cached_by_side
    def enemy_fleets(self, side: Side) -> frozenset[Place]:
        hostile = self.hostile
        return frozenset([place for place, owner in self.fleets.items() if hostile(side, owner)])

    @cached_by_side
    def allied_fleets(self, side: Side) -> frozenset[Place]:
        """The places that a side's fleets can pass through, but not stop in (G5)."""
        others = [place for place, owner in self.fleets.items() if owner != side]
        return frozenset(others) - self.enemy_fleets(side)

    def force_at(self, place: Place) -> Side | None:
        """The side whose fleet is in a place, unless that is only a token (W4)."""
        return None if place in self.tokens else self.fleets.get(place)

    @cached_by_side
    def halts(self, side: Side) -> frozenset[Place]:
        """Where a fleet's move ends: in a storm, and above a hostile or newly taken planet (W2)."""
        if not self.rulesets[side].campaign.halts:
            return frozenset(self.storms)
        holders = [each for each in self._groups[0] if self.hostile(side, each)]
        taken = self.holdings(side).idle if side == self.turn else []
        groups = [self.holdings(each).ids for each in holders]
        return _halts(side, len(self.planets), [*groups, taken], self.storms)

    def enemy_fortresses(self, side: Side) -> frozenset[Place]:
        """The orbits that the raids and strike groups of `side` cannot pass (W7)."""
        planets, orbit = self.planets, self.galaxy.orbit
        fortified = self._groups[2]
        return frozenset(
            [orbit(planet) for planet in fortified if self.hostile(side, planets[planet].holder)]
        )

    @cached_by_side
    def closed_lanes(self, side: Side) -> frozenset[Place]:
        """The lanes that an enemy of `side` interdicts (M4)."""
        first_lane, fleets = 2 * len(self.planets), self.fleets.items()
        lanes = [
            place for place, owner in fleets if place >= first_lane and self.hostile(side, owner)
        ]
        return frozenset(lanes) - self.tokens

    @cached_by_side
    def supply_cuts(self, side: Side) -> frozenset[Place]:
        """Where the supply of `side` cannot pass: closed lanes and blockaded planets (E3)."""
        return self.closed_lanes(side).union(self._groups[1])

    def keeps_blockade(self, side: Side, place: Place) -> bool:
        """Whether `place` is an orbit from which `side` blockades the planet."""
        orbits = self.galaxy.orbits
        return (
            place in orbits
            and self.planets[place - orbits.start].blockaded
            and self.fleets.get(place) == side
        )


def blockaded(planets: tuple[Planet, ...]) -> list[PlanetId]:
    """The planets that are under a blockade."""
    return _group_planets(None, planets)[1]


@cache_last
def _halts(
    _: Side, first_orbit: Place, groups: list[list[PlanetId]], storms: tuple[Place, ...]
) -> frozenset[Place]:
    return frozenset([*storms, *[first_orbit + planet for group in groups for planet in group]])


@cache_last
def _group_planets(
    _: None, planets: tuple[Planet, ...]
) -> tuple[dict[Side, Holdings], list[PlanetId], list[PlanetId]]:
    """Each holder's planets, those that are blockaded, and those that are fortified."""
    holdings: dict[Side, Holdings] = defaultdict(lambda: Holdings([], [], []))
    blockaded, fortified = [], []
    for planet_id, planet in enumerate(planets):
        ids, jobs, idle = holdings[planet.holder]
        ids.append(planet_id)
        jobs.append(planet.output if planet.work else planet.jobs)
        if planet.idle:
            idle.append(planet_id)
        if planet.blockaded:
            blockaded.append(planet_id)
        if planet.work and planet.work.fortified:
            fortified.append(planet_id)
    return holdings, blockaded, fortified
