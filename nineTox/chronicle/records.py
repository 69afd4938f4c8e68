"""The records of a save, which docs/save-format.md describes, and how they name the players."""

from collections.abc import Sequence
from typing import Annotated, Final, Literal

from msgspec import Meta, field
from msgspec.structs import replace

from nineTox.rules.events import Event
from nineTox.rules.model.orders import Answer, Order, TableOrder
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.scenario import Scenario
from nineTox.rules.model.state import State
from nineTox.rules.model.terms import (
    MAX_NAME_LENGTH,
    NEUTRAL,
    Count,
    Players,
    Record,
    Side,
    Tagged,
    Text,
)
from nineTox.rules.revision import REVISION

HUMAN: Final = "human"
MAX_PERSON_NAME: Final = MAX_NAME_LENGTH - len(f"{HUMAN}:")
FORMAT: Final = 2
GAME: Final = "nineTox"
MAX_EVENTS: Final = 10_000  # in one entry
SEEDS: Final = range(-(2**63), 2**63)

Seed = Annotated[int, Meta(ge=SEEDS[0], le=SEEDS[-1])]
Revision = Annotated[int, Meta(ge=1, le=REVISION)]


def person(name: str) -> str:
    """The player that is a person with this name, or with none."""
    return f"{HUMAN}:{name}" if name else HUMAN


def is_human(player: str) -> bool:
    return player.partition(":")[0] == HUMAN


def humans_among(players: Sequence[str]) -> tuple[Side, ...]:
    return tuple(side for side, player in enumerate(players) if is_human(player))


def name_of(player: str) -> str:
    """A person's name. It is empty for an AI, and for a person who has given none."""
    return player.partition(":")[2] if is_human(player) else ""


def player_words(player: str) -> str:
    """Such as "Anna", "a person" or "the admiral"."""
    if is_human(player):
        return name_of(player) or "a person"
    return "the " + " ".join(reversed(player.split(":")[:2])).lstrip("0123456789 ")


class PartOf(Record, frozen=True):
    """What a war is part of. It stays with the save, whatever that is called or copied to."""

    kind: Literal["tour", "puzzle", "today", "turning_point"]
    key: Text = ""  # which one: a tour's id, a puzzle's name, or a date
    number: Count = 0  # which of its wars or tries


class Header(Tagged, frozen=True):
    """The first record of a save: all that is needed to set up the war."""

    game: str
    format: int
    revision: Revision  # the rules revision of the newest game that has written to the save
    scenario: Scenario
    ruleset: Ruleset
    players: Players  # in turn order: "human", "human:NAME", or an AI
    seed: Seed
    part_of: PartOf | None = None

    @property
    def is_current(self) -> bool:
        """Whether the save has today's format and today's revision of the rules."""
        return (self.format, self.revision) == (FORMAT, REVISION)

    def brought_up_to_date(self) -> "Header":
        return replace(self, format=FORMAT, revision=REVISION)


class Entry(Tagged, frozen=True):
    """A record of one order and the events that it caused."""

    side: Side  # NEUTRAL for a `TableOrder`
    order: Order
    events: Annotated[tuple[Event, ...], Meta(max_length=MAX_EVENTS)]
    automatic: bool = False  # an answer that the game gave on a human's behalf
    joined: bool = False  # given together with the order before it, and undone with that
    # A factory, because a field that equals a plain default is left out of the save.
    revision: Revision = field(default_factory=lambda: REVISION)

    def has(self, *kinds: type) -> bool:
        """Whether any of its events is of one of these kinds."""
        return any(isinstance(event, kinds) for event in self.events)


class Undo(Tagged, frozen=True):
    """A record that takes back the last `entries` entries that are not already undone."""

    entries: Count


class Takeover(Tagged, frozen=True):
    """A record that somebody took command from a replay, with the new players and seed."""

    players: Players
    seed: Seed
    part_of: PartOf | None = None  # the war is no longer part of what it was


class Advised(Tagged, frozen=True):
    """A record that the adviser has been asked. No undo takes it back."""


class EarlyAnswer(Tagged, frozen=True):
    """A record of what a side will answer when it is asked for its strategy in the open battle."""

    side: Side
    answer: Answer


LogRecord = Entry | Undo | Takeover | Advised | EarlyAnswer  # any record but the first


def giver(state: State, order: Order) -> Side:
    """The side that an order is recorded under."""
    return NEUTRAL if isinstance(order, TableOrder) else state.decider


def header_for(
    scenario: Scenario, ruleset: Ruleset, players: Players, seed: int, part_of: PartOf | None = None
) -> Header:
    """The header of a new war, in today's format."""
    return Header(GAME, FORMAT, REVISION, scenario, ruleset, players, seed, part_of)
