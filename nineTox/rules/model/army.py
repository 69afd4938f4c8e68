"""Units, commanders and the `Army` that holds them, which only their own side sees (I2)."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Final, Literal

from msgspec import Meta
from msgspec.structs import replace

from nineTox.rules.model.caching import cached
from nineTox.rules.model.galaxy import Galaxy
from nineTox.rules.model.terms import (
    CLASSES,
    Count,
    Kit,
    Name,
    Percent,
    Place,
    PlanetId,
    Posture,
    Rank,
    Record,
    Small,
    Strategy,
    Text,
    UnitId,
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
    """One guard or marine: where it is, its power and kit, and what it has done this turn."""

    id: UnitId
    origin: PlanetId  # a sector
    place: Place
    power: Count
    kit: Kit = ()
    best_rank: Rank = 0  # only a class reached for the first time adds power (U4)
    name: Name | None = None
    goal: Goal | None = None
    briefing: Count | None = None  # an index into its army's `briefings`
    denied: Kit = ()  # resources that sabotage keeps from it (O5)
    bloodied: bool = False  # in a battle since the last upkeep, so it will not heal (E5)
    went_short: bool = False  # it has wasted, and its region's shortage has not ended since (E6)
    # The rest last until the side's next turn.
    invested: bool = False
    fought: bool = False
    committed: bool = False
    raided: bool = False
    passes: tuple[Place, ...] = ()  # the lanes that it broke through on a raid (R3)
    may_take: Small = 0  # more resources, once it has invested (U4)
    start: Place | None = None  # where it began the turn, once it has left there
    flown: Count = 0  # moves, of which a lane has two (W2)

    @property
    def rank(self) -> Rank:
        return len(self.kit) - ("starships" in self.kit)  # `rank_of`, without the call

    @property
    def marine(self) -> bool:
        return "starships" in self.kit

    @property
    def base(self) -> Place:
        """The place where it began the turn."""
        return self.place if self.start is None else self.start

    @property
    def kind(self) -> str:
        """Its class and type in words, such as "elite marine"."""
        return Goal(self.rank, self.marine).title

    def title(self, galaxy: Galaxy) -> str:
        """Its given name, or one such as "3rd Corellian"."""
        return self.name or f"{ordinal(self.id)} {galaxy.sectors[self.origin].name}"


class Gift(Record, frozen=True):
    """What a commander is known for, and what that does (C9).

    `posture` limits `percent` and `soak`. `strategy` and `against` limit only `percent`.
    """

    name: Name
    percent: Percent = 0
    strategy: Strategy | None = None
    against: Strategy | None = None
    posture: Posture | None = None
    soak: Small = 0
    reach: Small = 0  # lanes of contact that cost no dice
    heal: Small = 0  # more, for each unit in the commander's place
    wariness: Small = 0  # more hits that an assassin needs
    studies: bool = False  # an AI that it leads answers what it has noticed of the enemy's picks


class Commander(Record, frozen=True):
    """A commander's figures and doctrine, and the unit that it rides with (C1)."""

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
    character: Text = ""
    gift: Gift | None = None


class Briefing(Record, frozen=True):
    """A manoeuvre that some units have been briefed on (C7)."""

    manoeuvre: Name
    ready: bool = False  # from the side's next turn
    hunch: Percent = 0


class StandingOrders(Record, frozen=True):
    """How to answer for a defending side without calling its player.

    The rules only store these. The `play` layer carries them out.
    """

    mix: dict[Strategy, Count] = {}  # weights; if empty, the player is asked  # noqa: RUF012
    under: Count | None = None  # only where less than this much of its power defends
    call_when_forced: bool = False  # in walkovers too, and wherever else there is little to decide


Pickets = Literal["none", "frontier", "everywhere"]
Post = Literal["frontier", "capitals", "elsewhere"]


class Wishes(Record, frozen=True):
    """What a side wants of its realm. The rules only store these, for the realm's plan."""

    fleet: Count | None  # elite marines; None for the strongest fleet that it could supply
    pickets: Pickets
    guards: dict[Post, Count]  # the least power on each planet of a kind; 0 leaves them as they are
    by_hand: bool = False  # whether the plan waits to be asked for, and is not run as turns end
    early: bool = False  # whether it is also run as they open


class Stack(list[Unit]):
    """A side's units in one place. It is never changed, so its totals are cached."""

    @cached
    def power(self) -> int:
        return power_of(self)

    @cached
    def marines(self) -> list[Unit]:
        """The units with starships invested, delivered or not."""
        return [unit for unit in self if unit.kit and "starships" in unit.kit]

    @cached
    def has_raiders(self) -> bool:
        return any(unit.raided for unit in self)

    @cached
    def ranks(self) -> list[Rank]:
        """The units' classes, the highest first."""
        return sorted([unit.rank if unit.kit else 0 for unit in self], reverse=True)


NO_UNITS: Final = Stack()


# A unit, its place, its kit, what it is denied, and whether its ship is served before all else.
Demand = tuple[UnitId, Place, Kit, Kit, bool]


class Army(Record, frozen=True, dict=True, gc=True):
    """All of one side's units and commanders, with its briefings and standing orders."""

    units: dict[UnitId, Unit]  # in order of supply priority (E4)
    raised: Count = 0  # the highest unit number so far
    commanders: tuple[Commander, ...] = ()
    briefings: tuple[Briefing, ...] = ()
    standing: StandingOrders = StandingOrders()
    wishes: Wishes | None = None
    raid_botches: Count = 0  # botches that count against its next raid this turn (R1)
    graced: tuple[UnitId, ...] = ()  # landed marines that had starships as this turn opened (U2)
    self_sufficient: bool = False  # needs no supply: the neutrals, and enemies in `imagine`
    sorties: tuple[
        tuple[UnitId, Place], ...
    ] = ()  # who has attacked or raided in this turn, and whence

    @cached
    def stacks(self) -> dict[Place, Stack]:
        """The units in each occupied place. Places are sorted, and units are in priority order."""
        found = by_place(self.units.values())
        return {place: Stack(found[place]) for place in sorted(found)}

    @cached
    def demand(self) -> list[Demand]:
        """What each equipped unit needs delivered, in order of priority."""
        if self.self_sufficient:
            return []
        sorties, units = dict(self.sorties), self.units
        # A ship stays taken for the turn even if the unit that it carried is gone (E8).
        spent: list[Demand] = [
            (unit, place, ("starships",), (), True)
            for unit, place in self.sorties
            if unit not in units
        ]
        return spent + [
            (unit.id, unit.place, unit.kit, unit.denied, unit.id in sorties)
            for unit in units.values()
            if unit.kit
        ]

    # An order touches few units, so each copy keeps the cached values that are still valid.

    def with_fields(self, **changes: Any) -> "Army":
        army = replace(self, **changes)
        if "units" not in changes:
            army.__dict__.update(self.__dict__)
            if "sorties" in changes or "self_sufficient" in changes:
                army.__dict__.pop("demand", None)
        return army

    def with_changed(self, changed: Sequence[Unit]) -> "Army":
        """A copy in which the `changed` units replace those with the same ids."""
        old, units = self.units, self.units.copy()
        left, entered, same_demand = set(), set(), True
        for unit in changed:
            was, units[unit.id] = old[unit.id], unit
            left.add(was.place)
            if moved := unit.place != was.place:
                entered.add(unit.place)
            if unit.kit != was.kit or (unit.kit and (moved or unit.denied != was.denied)):
                same_demand = False
        army, cache = replace(self, units=units), self.__dict__
        if same_demand and "demand" in cache:
            army.__dict__["demand"] = self.demand
        if "stacks" in cache:
            stacks = self.stacks.copy()
            for place in left:
                stacks[place] = Stack(
                    [now for was in stacks[place] if (now := units[was.id]).place == place]
                )
            for place in entered:
                stacks[place] = Stack([unit for unit in units.values() if unit.place == place])
            army.__dict__["stacks"] = _in_order(stacks) if entered else stacks
        return army

    def with_levied(self, levied: Sequence[Unit]) -> "Army":
        """A copy with new units, which come last in priority."""
        units = self.units | {unit.id: unit for unit in levied}
        army, cache = replace(self, units=units, raised=levied[-1].id), self.__dict__
        if len(units) < len(self.units) + len(levied):  # only a forged save repeats a number
            return army
        if "demand" in cache and not any(unit.kit for unit in levied):
            army.__dict__["demand"] = self.demand
        if "stacks" in cache:
            stacks = self.stacks.copy()
            for place, arrivals in by_place(levied).items():
                stacks[place] = Stack(stacks.get(place, NO_UNITS) + arrivals)
            army.__dict__["stacks"] = (
                stacks if len(stacks) == len(self.stacks) else _in_order(stacks)
            )
        return army


def _in_order(stacks: dict[Place, Stack]) -> dict[Place, Stack]:
    return {place: stacks[place] for place in sorted(stacks) if stacks[place]}


def by_place(units: Iterable[Unit]) -> dict[Place, list[Unit]]:
    stacks: dict[Place, list[Unit]] = {}
    for unit in units:
        try:
            stacks[unit.place].append(unit)
        except KeyError:
            stacks[unit.place] = [unit]
    return stacks


def ids_of(units: Sequence[Unit]) -> tuple[UnitId, ...]:
    return tuple([unit.id for unit in units])


def power_of(units: Sequence[Unit]) -> int:
    return sum([unit.power for unit in units])


def ordinal(number: int) -> str:
    endings = {} if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"
