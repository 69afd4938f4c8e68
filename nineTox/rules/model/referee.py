"""A war's referee, and all that a referee can do to a position (X1 to X3)."""

from typing import Annotated, Final, Literal

from msgspec import Meta

from nineTox.rules.model.army import Commander
from nineTox.rules.model.galaxy import Trait
from nineTox.rules.model.terms import (
    MAX_UNITS,
    CommanderId,
    Count,
    Jobs,
    Kit,
    Name,
    People,
    Percent,
    Place,
    PlanetId,
    Points,
    Record,
    Resource,
    Side,
    Small,
    Strategy,
    Tagged,
    Text,
    UnitId,
)

DiceMode = Literal["game", "battles", "all"]  # which pools the table rolls for itself
RollKind = Literal["force", "tactics", "secret"]  # "force" is any roll by units
TYPED_IN: Final[dict[DiceMode, tuple[RollKind, ...]]] = {
    "game": (),
    "battles": ("force",),
    "all": ("force", "tactics", "secret"),
}


class Referee(Record, frozen=True):
    name: Name | None = None
    dice: DiceMode = "game"


class WantedRoll(Record, frozen=True):
    """A pool that the table is to roll with its own dice."""

    side: Side
    dice: Count
    kind: RollKind
    purpose: Text


class Boon(Record, frozen=True):
    """What a side has earned for its next battle, or its next on or above one planet."""

    percent: Percent = 0
    dice: Annotated[int, Meta(ge=-100, le=100)] = 0
    soak: Small = 0
    sight: bool = False  # of the enemy's sealed strategy
    planet: PlanetId | None = None

    @property
    def words(self) -> str:
        """What it gives, such as "+20%, +2 dice"."""
        parts = (
            (self.percent, f"{self.percent:+d}%"),
            (self.dice, f"{self.dice:+d} {'die' if abs(self.dice) == 1 else 'dice'}"),
            (self.soak, f"{self.soak} free soak"),
            (self.sight, "sight of the enemy's pick"),
        )
        return ", ".join(words for given, words in parts if given)


class SetHolder(Tagged, frozen=True):
    """Give a planet to a side or to the neutrals. Its old garrison is removed."""

    planet: PlanetId
    holder: Side


class SetPeople(Tagged, frozen=True):
    """Set a planet's workers, who are its undrained population, and how many are tapped."""

    planet: PlanetId
    jobs: Jobs
    tapped: People


class SetStructure(Tagged, frozen=True):
    planet: PlanetId
    structure: Trait | None


class SetWork(Tagged, frozen=True):
    """Give a planet a finished work, by its key in `Ruleset.works`, or take its work away."""

    planet: PlanetId
    work: Name | None


class AddUnits(Tagged, frozen=True):
    side: Side
    place: Place
    count: Annotated[int, Meta(ge=0, le=MAX_UNITS)]
    kit: Kit


class ChangeUnit(Tagged, frozen=True):
    side: Side
    unit: UnitId
    place: Place
    power: Count
    kit: Kit
    name: Name | None = None


class RemoveUnits(Tagged, frozen=True):
    side: Side
    units: tuple[UnitId, ...]


class SetCommander(Tagged, frozen=True):
    """Replace a commander, or with the next free index add one. One with no unit is dead."""

    side: Side
    index: CommanderId
    commander: Commander


class SetPoints(Tagged, frozen=True):
    """Set the part of a side's score that flashpoints have paid, or add to it."""

    side: Side
    points: Points
    added: bool = False


class Award(Tagged, frozen=True):
    side: Side
    boon: Boon


class SetPerk(Tagged, frozen=True):
    """Grant a side a perk, by its key in `Ruleset.perks`, or take it away."""

    side: Side
    perk: Name
    held: bool = True


class Harm(Tagged, frozen=True):
    planet: PlanetId
    steps: Count


class DrainJob(Tagged, frozen=True):
    """Drain one worker from a chosen job."""

    planet: PlanetId
    job: Resource


class CutSupply(Tagged, frozen=True):
    """Have a unit go without one resource through its next upkeep."""

    side: Side
    unit: UnitId
    resource: Resource


class ShowPlace(Tagged, frozen=True):
    """Show a side what reconnaissance of a place would."""

    side: Side
    place: Place


class TableDice(Tagged, frozen=True):
    """Have the table roll the next battle at a planet or a lane, or with None, anywhere (X3)."""

    spot: Place | None = None


class NextStrategy(Tagged, frozen=True):
    """Set a side's pick in its next battle at a planet or a lane, or with None, anywhere (X2)."""

    side: Side
    strategy: Strategy
    spot: Place | None = None


Arrangement = TableDice | NextStrategy  # which waits for its battle


class CallOff(Tagged, frozen=True):
    arrangement: Arrangement


Edit = (
    SetHolder
    | SetPeople
    | SetStructure
    | SetWork
    | AddUnits
    | ChangeUnit
    | RemoveUnits
    | SetCommander
    | SetPoints
    | Award
    | SetPerk
    | Harm
    | DrainJob
    | CutSupply
    | ShowPlace
    | Arrangement
    | CallOff
)
