"""How a war starts, with every name resolved and every default filled in."""

from typing import Annotated, Final

from msgspec import Meta

from nineTox.rules.model.army import Briefing, Commander, Unit
from nineTox.rules.model.battle import Battle
from nineTox.rules.model.caching import cached
from nineTox.rules.model.galaxy import Galaxy, Trait
from nineTox.rules.model.perks import Dealt, PerkKeys
from nineTox.rules.model.scoreboard import Victory
from nineTox.rules.model.teams import Teams, teams_of
from nineTox.rules.model.terms import (
    MAX_COMMANDERS,
    MAX_ROUNDS,
    MAX_SIDES,
    MAX_UNITS,
    Count,
    Jobs,
    LostJobs,
    Name,
    People,
    Place,
    Record,
    Round,
    Score,
    Side,
    Small,
    Text,
)
from nineTox.rules.model.triggers import Triggers

MAX_EARLIER: Final = 500
Units = Annotated[tuple[Unit, ...], Meta(max_length=MAX_UNITS)]


class PlanetSetup(Record, frozen=True):
    holder: Side
    jobs: Jobs  # one for each unit of population
    doctrine: Name  # how its guards fight while it is neutral
    tapped: People = 0
    structure: Trait | None = None
    scouted: bool = False  # a neutral planet whose doctrine everybody knows
    flashpoint: bool = False  # one of the war's first
    work: Name | None = None  # a key of `Ruleset.works`
    drained: People = 0  # beside those in `jobs`
    blockaded: bool = False
    # The rest are for a position from a war, and are as in a `Planet`.
    next_flashpoint: bool = False
    building: Small = 0  # upkeeps until `work` is finished
    idle: bool = False
    retooled: bool = False
    levied: Count = 0
    taken_in: Round = 0
    lost_jobs: LostJobs = {}  # noqa: RUF012
    prize: Name | None = None  # a key of `Ruleset.perks`


class SideSetup(Record, frozen=True):
    name: Name
    units: Units  # in order of priority
    commanders: Annotated[tuple[Commander, ...], Meta(max_length=MAX_COMMANDERS)] = ()
    team: Name | None = None  # sides with the same one are allies (G5)
    points: Score = 0  # scored before the war opens
    opening_score: Score | None = None  # if the war began before this position (V3)
    lead: Small = 0  # turns running that it has opened with a winning lead
    out: bool = False
    briefings: Annotated[tuple[Briefing, ...], Meta(max_length=MAX_UNITS)] = ()
    checked: bool = False  # a last stand has broken its lead (V3)
    perks: PerkKeys = ()  # its faction, and any others that it starts with
    offer: PerkKeys = ()  # of upgrades, in a position from a war
    doctrine: Name | None = None  # makes it an open side, which picks so when nobody leads (C11)


class Scenario(Record, frozen=True, dict=True, gc=True):
    name: Name
    description: Text
    rounds: Annotated[int, Meta(ge=1, le=MAX_ROUNDS)]
    truce: Round
    operations: bool
    galaxy: Galaxy
    planets: tuple[PlanetSetup, ...]  # one for each of the galaxy's worlds
    sides: Annotated[tuple[SideSetup, ...], Meta(min_length=2, max_length=MAX_SIDES)]
    neutrals: Units = ()
    round: Round = 1  # in which it opens
    turn: Side = 0
    flashpoint_pay: Count | None = None  # if not the ruleset's first
    deal: tuple[Dealt, ...] = ()  # what is dealt anew for each war, where the rules have it (P6)
    twist: Name | None = None
    storms: tuple[Place, ...] = ()
    coming_storms: tuple[Place, ...] = ()
    triggers: Triggers = ()
    turned_off: tuple[Victory, ...] = ()  # the ordinary ways to win that it does without
    # Battles of earlier wars between these sides, which doctrines and dossiers count too (C12).
    earlier: Annotated[tuple[Battle, ...], Meta(max_length=MAX_EARLIER)] = ()

    @cached
    def teams(self) -> Teams:
        return teams_of(tuple([side.team for side in self.sides]))
