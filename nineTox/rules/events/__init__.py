"""Everything that can happen in a war. These records are also the save format."""

from collections.abc import Iterable
from inspect import getmembers, isclass
from typing import TYPE_CHECKING, Union

from nineTox.rules.events import (
    campaign,
    combat,
    command,
    covert,
    perks,
    referee,
    triggers,
    units,
    war,
)
from nineTox.rules.events.base import Hidden
from nineTox.rules.model.state import State
from nineTox.rules.model.terms import Side

if TYPE_CHECKING:
    Event = Hidden
else:  # A save is decoded by the union of them all, from which none can be left out by mistake.
    Event = Union[  # noqa: UP007
        tuple(
            kind
            for module in (campaign, combat, command, covert, perks, referee, triggers, units, war)
            for _, kind in getmembers(module, isclass)
            if issubclass(kind, Hidden) and kind.__module__ == module.__name__
        )
    ]


def fold(state: State, events: Iterable[Event]) -> State:
    """Apply the events in order, and return the resulting state."""
    for event in events:
        state = event.apply(state)
    return state


def witnessed(events: Iterable[Event], *sides: Side | None) -> tuple[Event, ...]:
    """The events that any of the sides may see, or with `None`, that everybody may (I1, I2)."""
    return tuple(event for event in events if any(map(event.seen_by, sides)))
