"""The service record: what the player has done, in one file. Each thing is entered once.

A war needs no call here: `record_keeping` enters any that is opened, by what it is part of. That
includes a puzzle's war, which solves the puzzle that its `PartOf.key` names if the person wins it.
"""

from pathlib import Path
from typing import Final, Literal
from urllib.parse import quote, unquote

from msgspec.structs import replace

from nineTox.chronicle.records import PartOf
from nineTox.odds.player_tells import Exchange
from nineTox.rules.model.terms import Count, Record, Round, Text
from nineTox.solo.rating import FIRST_RATING
from nineTox.solo.store import Store

Outcome = Literal["won", "lost", "drawn"]
# Why a war is not an ordinary one. With the first five, the play was not all the player's own.
Mark = Literal[
    "between people",
    "taken over",
    "seats changed",
    "refereed",
    "advised",
    "with allies",
    "house rules",
    "head start",
]
_OWN_PLAY: Final[set[Mark]] = {"with allies", "house rules", "head start"}


class WarResult(Record, frozen=True):
    """A war that the player has opened, and once it is decided, how that went."""

    id: Text  # the same for every copy of its save
    save: str = ""  # where it was last seen, as `path_text` writes that
    size: int = 0  # of that file, until the war is decided
    part_of: PartOf | None = None
    enemies: tuple[Text, ...] = ()  # their levels
    faction: Text = ""
    marks: tuple[Mark, ...] = ()
    outcome: Outcome | None = None
    round: Round = 0
    exchanges: tuple[Exchange, ...] = ()
    version: Text = ""  # of the game in which it was decided
    rating: Count | None = None  # after it, if it is an ordinary war

    @property
    def path(self) -> Path:
        return Path(unquote(self.save, errors="surrogateescape"))

    @property
    def is_own_play(self) -> bool:
        return _OWN_PLAY.issuperset(self.marks)


def path_text(path: Path) -> str:
    """A path in a form that JSON can hold, even if it is not valid Unicode."""
    return quote(str(path), safe="/\\:() ", errors="surrogateescape")


class TourResult(Record, frozen=True):
    id: Text
    faction: Text  # its name, as it is shown
    grade: Count  # the lowest that it was played at
    won: bool
    wars_won: Count
    lowered: bool = False  # its grade was lowered on the way


class ServiceRecord(Record, frozen=True):
    wars: tuple[WarResult, ...] = ()  # those that are decided are in that order
    tours: tuple[TourResult, ...] = ()
    puzzles: tuple[Text, ...] = ()  # the keys of those solved
    watched: tuple[Text, ...] = ()  # and of those whose solution was watched before that

    @property
    def rated(self) -> list[WarResult]:
        """The ordinary wars that are decided."""
        return [war for war in self.wars if war.rating is not None]

    @property
    def ratings(self) -> list[int]:
        """At first, and after each ordinary war."""
        return [FIRST_RATING, *(war.rating for war in self.wars if war.rating is not None)]

    @property
    def own_picks(self) -> list[tuple[Exchange, ...]]:
        """Those of each war in which the player made them unaided."""
        return [war.exchanges for war in self.wars if war.is_own_play]

    def wars_of(self, kind: str, key: str | None = None) -> list[WarResult]:
        """The wars that are part of a kind of thing, or of one such thing."""
        parts = ((war, war.part_of) for war in self.wars)
        return [war for war, it in parts if it and it.kind == kind and key in (None, it.key)]

    @property
    def best_grade(self) -> int:
        """The highest grade at which a tour was won, or 0."""
        return max((tour.grade for tour in self.tours if tour.won), default=0)


RECORD: Final[Store[ServiceRecord]] = Store("record.json", ServiceRecord, ServiceRecord(), format=1)


def add_tour(result: TourResult) -> None:
    """Enter a finished tour, unless its id is there. So it is safe to call again after a kill."""

    def change(record: ServiceRecord) -> ServiceRecord:
        known = any(tour.id == result.id for tour in record.tours)
        return record if known else replace(record, tours=(*record.tours, result))

    RECORD.update(change)


def add_watched(key: str) -> None:
    """Enter that a puzzle's solution was watched, unless the puzzle is already solved."""

    def change(record: ServiceRecord) -> ServiceRecord:
        known = key in (*record.puzzles, *record.watched)
        return record if known else replace(record, watched=(*record.watched, key))

    RECORD.update(change)
