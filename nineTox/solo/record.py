"""The service record: what the player has done, in one file. Each thing is entered once.

A war needs no call: the war room enters it when it ends, by what it is part of. That includes a
puzzle's war, which solves the puzzle that its `PartOf.key` names if the person wins it.
"""

from typing import Final

from msgspec.structs import replace

from nineTox.rules.model.terms import Count, Record, Text
from nineTox.solo.store import Store


class TourResult(Record, frozen=True):
    id: Text
    faction: Text  # its name, as it is shown
    grade: Count  # the lowest that it was played at
    won: bool
    wars_won: Count
    lowered: bool = False  # its grade was lowered on the way


class ServiceRecord(Record, frozen=True):
    tours: tuple[TourResult, ...] = ()
    puzzles: tuple[Text, ...] = ()  # the keys of those solved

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


def add_puzzle(key: str) -> None:
    """Enter a solved puzzle, unless it is there."""
    RECORD.update(lambda record: replace(record, puzzles=tuple(sorted({*record.puzzles, key}))))
