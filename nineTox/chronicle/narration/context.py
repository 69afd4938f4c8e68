"""`NewsLine`, the result of narrating an event, and `EventContext`, which helps to build one.

Lines are in the past tense, which reads right whether a side's name is singular or plural.
"""

from collections.abc import Sequence
from typing import Final, Literal, get_args

from nineTox.chronicle.phrases import counted, listed
from nineTox.rules.events import Event
from nineTox.rules.model.army import Unit
from nineTox.rules.model.battle import Battle
from nineTox.rules.model.terms import Place, Record, Side, UnitId
from nineTox.rules.model.view import View

_Stage = Literal["attack", "seal", "reveal", "soak"]
_Fighting = Literal["strike", "battle", "retreat", "capture", "raid", "harm", "loss", "siege"]
_Realm = Literal["levy", "equip", "retool", "plan", "upkeep", "rebuild", "work", "wreck"]
_Forces = Literal["move", "blockade", "command", "death", "operation", "alarm"]
_Course = Literal["turn", "flashpoint", "score", "lead", "out", "end", "seats", "ruling"]
_Perks = Literal["offer", "perk", "gun", "storm"]
Kind = _Stage | _Fighting | _Realm | _Forces | _Course | _Perks | Literal["trigger"]

# The kinds of line for the stages of a battle, which its one "battle" line sums up.
STAGES: Final[frozenset[Kind]] = frozenset(get_args(_Stage))
_MAX_NAMED: Final = 3


class NewsLine(Record, frozen=True):
    """One event as a line of news.

    `text` is plain, never markup. `side` is whom it is about, if that is known.
    """

    kind: Kind
    text: str
    round: int
    event: Event
    side: Side | None = None
    place: Place | None = None
    battle: Battle | None = None
    brief: str = ""

    @property
    def summary(self) -> str:
        """The line without its figures, if it has a shorter form."""
        return self.brief or self.text


class EventContext:
    """An event, and a witness's views before and after the order that caused it."""

    def __init__(self, event: Event, before: View, after: View, earlier: Sequence[Event]) -> None:
        self.event, self.before, self.after, self.earlier = event, before, after, earlier
        self.name, self.place = after.side_name, after.galaxy.name

    def line(
        self, kind: Kind, text: str, side: Side | None = None, place: Place | None = None
    ) -> NewsLine:
        """A news line for this event."""
        return NewsLine(kind, text, self.after.round, self.event, side, place)

    def at(self, place: Place) -> str:
        """A place with its preposition: "on Khil", "above Khil" or "on the Khil–Desevro lane"."""
        if (planet := self.after.galaxy.planet_at(place)) is not None and planet != place:
            return f"above {self.place(planet)}"
        return f"on {self.place(place)}"

    def units(self, ids: Sequence[UnitId]) -> list[Unit]:
        """The witness's own units with these ids, as they are now or were before being lost."""
        found = (self.after.army.units.get(id_) or self.before.army.units.get(id_) for id_ in ids)
        return [unit for unit in found if unit]

    def called(self, ids: Sequence[UnitId]) -> str:
        """Units in words: their names if they are few, or else a count such as "5 units"."""
        units = self.units(ids)
        if not 0 < len(units) <= _MAX_NAMED:
            return counted(len(ids), "unit")
        return listed([unit.title(self.after.galaxy) for unit in units])

    def where(self, ids: Sequence[UnitId]) -> Place | None:
        """The place of these units, or None unless they are all in one."""
        places = {unit.place for unit in self.units(ids)}
        return places.pop() if len(places) == 1 else None
