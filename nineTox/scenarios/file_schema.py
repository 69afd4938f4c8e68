"""A scenario as it is written: the keys of the file, with their limits and defaults."""

from typing import Annotated, Final

from msgspec import Meta

from nineTox.rules.model.army import Figure
from nineTox.rules.model.galaxy import Trait
from nineTox.rules.model.terms import (
    EQUIPMENT,
    MOST_PLANETS,
    MOST_ROUNDS,
    MOST_SIDES,
    MOST_UNITS,
    Jobs,
    Name,
    People,
    Record,
    Resource,
    Round,
    Text,
)
from nineTox.scenarios.graph import FARTHEST
from nineTox.scenarios.schema_reader import Placed

MOST_COMMANDERS: Final = 50  # of one side
MOST_TRAITS: Final = 4  # of one sector

Offset = Annotated[int, Meta(ge=-FARTHEST, le=FARTHEST)]


class UnitForm(Placed, frozen=True):
    """The long way to write units. The short way is the `kind` alone."""

    kind: Name  # such as "2 elite marines"
    name: Name | None = None
    power: Annotated[int, Meta(ge=1, le=100)] | None = None
    equipment: Annotated[tuple[Resource, ...], Meta(max_length=len(EQUIPMENT))] | None = None
    origin: Name | None = None


UnitForms = Annotated[tuple[Name | UnitForm, ...], Meta(max_length=MOST_UNITS)]


class PlanetForm(Placed, frozen=True):
    name: Name
    side: Name | None = None
    capital: bool = False
    sector: Name | None = None
    position: tuple[Offset, Offset] | None = None
    lanes: Annotated[tuple[Name, ...], Meta(max_length=MOST_PLANETS)] = ()
    population: People = 10
    tapped: People = 0
    jobs: Jobs | None = None
    most_jobs: Jobs | None = None
    units: UnitForms | None = None
    fleet: UnitForms = ()
    guard_limit: bool = True
    structure: Trait | None = None
    doctrine: Name = "gambler"


class SectorForm(Placed, frozen=True):
    name: Name
    traits: Annotated[tuple[Trait, ...], Meta(max_length=MOST_TRAITS)] = ()


class CommanderForm(Placed, frozen=True):
    name: Name
    planet: Name
    brains: Figure = 2
    clout: Figure = 2
    reaction: Figure = 2
    strategy: Figure = 2
    doctrine: Name = "gambler"
    headstrong: bool = False


class ScenarioForm(Record, frozen=True):
    name: Name
    description: Text = ""
    rounds: Annotated[int, Meta(ge=1, le=MOST_ROUNDS)] = 20
    truce: Round = 2
    operations: bool = False
    sides: Annotated[tuple[Name, ...], Meta(max_length=MOST_SIDES)] | None = None
    planet: Annotated[tuple[PlanetForm, ...], Meta(max_length=MOST_PLANETS)] = ()
    sector: Annotated[tuple[SectorForm, ...], Meta(max_length=MOST_PLANETS)] = ()
    commander: Annotated[
        tuple[CommanderForm, ...], Meta(max_length=MOST_SIDES * MOST_COMMANDERS)
    ] = ()
