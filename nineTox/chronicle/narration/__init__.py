"""A line for each event, made from nothing but the event and the views of one who witnessed it."""

from nineTox.chronicle.narration import army, battles, war
from nineTox.chronicle.narration.context import STAGES, Dispatch, Kind, Telling
from nineTox.rules.events import Event
from nineTox.rules.model.view import View

__all__ = ["STAGES", "Dispatch", "Kind", "narrate"]


def narrate(event: Event, before: View, after: View) -> Dispatch | None:
    """The views are from before and after the event's order. Mere bookkeeping gets no line."""
    tell = Telling(event, before, after)
    return (
        war.of_the_war(tell)
        or battles.of_fighting(tell)
        or army.of_units(tell)
        or army.of_commanders(tell)
        or army.of_agents(tell)
    )
