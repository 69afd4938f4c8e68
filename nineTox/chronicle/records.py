"""The records of a save, which docs/save-format.md describes."""

from typing import Annotated, Final

from msgspec import Meta, ValidationError, convert, field, to_builtins

from nineTox.rules.events import Event
from nineTox.rules.model.orders import Order
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.scenario import Scenario
from nineTox.rules.model.terms import MAX_SIDES, Count, Name, Side, Tagged
from nineTox.rules.revision import REVISION

FORMAT: Final = 2
GAME: Final = "nineTox"
MAX_EVENTS: Final = 10_000  # of one order
SEEDS: Final = range(-(2**63), 2**63)

Seed = Annotated[int, Meta(ge=SEEDS[0], le=SEEDS[-1])]
Revision = Annotated[int, Meta(ge=1, le=REVISION)]
Players = Annotated[tuple[Name, ...], Meta(max_length=MAX_SIDES)]


class Header(Tagged, frozen=True):
    game: str
    format: int
    revision: Revision  # of the rules, in the newest game that has written to the save
    scenario: Scenario
    ruleset: Ruleset
    players: Players  # in turn order: "human", or an AI
    seed: Seed

    @property
    def is_current(self) -> bool:
        return (self.format, self.revision) == (FORMAT, REVISION)


class Entry(Tagged, frozen=True):
    """An order, with all that came of it."""

    side: Side
    order: Order
    events: Annotated[tuple[Event, ...], Meta(max_length=MAX_EVENTS)]
    automatic: bool = False  # the table answered for a person
    joined: bool = False  # given together with the order before it, and undone with that
    revision: Revision = field(default_factory=lambda: REVISION)  # a factory is always written

    def has(self, *kinds: type) -> bool:
        """Whether any of its events is of one of these kinds."""
        return any(isinstance(event, kinds) for event in self.events)


class Undo(Tagged, frozen=True):
    """The last `entries` that still stand are taken back."""

    entries: Count


class Takeover(Tagged, frozen=True):
    """Somebody took command from a replay: from here on, other players and other dice."""

    players: Players
    seed: Seed


LogRecord = Entry | Undo | Takeover  # any record but the first


def header_for(scenario: Scenario, ruleset: Ruleset, players: Players, seed: int) -> Header:
    return Header(GAME, FORMAT, REVISION, scenario, ruleset, players, seed)


def out_of_bounds(record: Header | Entry) -> str | None:
    """Why a record would be refused on loading. Making one does not check its fields' bounds."""
    try:
        convert(to_builtins(record), type(record))
    except ValidationError as error:
        return str(error)
    return None
