"""A side's units and commanders, which are its own secret (I2)."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Annotated, Any

from msgspec import Meta

from nineTox.rules.model.galaxy import Galaxy
from nineTox.rules.model.terms import (
    CLASSES,
    Count,
    Kit,
    Name,
    Place,
    PlanetId,
    Rank,
    Record,
    Strategy,
    UnitId,
    rank_of,
)

Figure = Annotated[int, Meta(ge=0, le=4)]


class Goal(Record, frozen=True):
    """What a unit invests towards, by itself, each turn."""

    rank: Rank
    marine: bool

    @property
    def title(self) -> str:
        return f"{CLASSES[self.rank]} {'marine' if self.marine else 'guard'}"


class Unit(Record, frozen=True):
    id: UnitId
    origin: PlanetId  # a sector
    place: Place
    power: Count
    kit: Kit = ()
    best_rank: Rank = 0  # U4: only a class reached for the first time adds power
    name: Name | None = None
    goal: Goal | None = None
    briefing: Count | None = None
    denied: Kit = ()  # O5
    bloodied: bool = False  # E5: in a battle since the last upkeep
    # The rest last until the side's next turn.
    invested: bool = False
    fought: bool = False
    committed: bool = False
    raided: bool = False
    passes: tuple[Place, ...] = ()  # R3: the lanes that it broke through

    @property
    def rank(self) -> Rank:
        return rank_of(self.kit)

    @property
    def marine(self) -> bool:
        return "starships" in self.kit

    @property
    def kind(self) -> str:
        """Such as "elite marine"."""
        return Goal(self.rank, self.marine).title

    def title(self, galaxy: Galaxy) -> str:
        """Its given name, or one such as "3rd Corellian"."""
        return self.name or f"{ordinal(self.id)} {galaxy.sectors[self.origin].name}"


class Commander(Record, frozen=True):
    name: Name
    brains: Figure
    clout: Figure
    reaction: Figure
    strategy: Figure
    doctrine: Name
    unit: UnitId | None  # None while dead, until a junior takes the post
    headstrong: bool = False
    acted: bool = False
    transferred: bool = False
    vacant_for: Count = 0  # upkeeps since the death


class Briefing(Record, frozen=True):
    """C7: a manoeuvre that some units have been briefed on."""

    manoeuvre: Name
    ready: bool = False


class StandingOrders(Record, frozen=True):
    """How a side's defences are answered without calling it. The table carries them out."""

    mix: dict[Strategy, Count] = {}  # weights; with none, the side is called  # noqa: RUF012
    under: Count | None = None  # only where less than this much of its power defends
    call_when_forced: bool = False  # to rally or command, though the strategy is given


class Army(Record, frozen=True, dict=True):
    units: dict[UnitId, Unit]  # in order of supply priority (E4)
    raised: Count = 0  # the highest unit number so far
    commanders: tuple[Commander, ...] = ()
    briefings: tuple[Briefing, ...] = ()
    standing: StandingOrders = StandingOrders()
    raid_botches: Count = 0  # R1
    graced: tuple[UnitId, ...] = ()  # U2: landed marines that had starships as this turn opened
    self_sufficient: bool = False  # needs no supply: the neutrals, and an enemy as imagined

    @cached_property
    def stacks(self) -> dict[Place, list[Unit]]:
        """The units in each place that has any."""
        return by_place(self.units.values())

    @cached_property
    def memo(self) -> dict[object, Any]:
        """Room for what `state.per_army` has worked out about this army."""
        return {}


def by_place(units: Iterable[Unit]) -> dict[Place, list[Unit]]:
    stacks: dict[Place, list[Unit]] = {}
    for unit in units:
        if unit.place in stacks:
            stacks[unit.place].append(unit)
        else:
            stacks[unit.place] = [unit]
    return stacks


def ids_of(units: Sequence[Unit]) -> tuple[UnitId, ...]:
    return tuple([unit.id for unit in units])


def power_of(units: Sequence[Unit]) -> int:
    return sum([unit.power for unit in units])


def ordinal(number: int) -> str:
    endings = {} if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"
