"""A line for each event, made from nothing but the event and the views of one who witnessed it."""

from nineTox.chronicle.narration import army, battles, war
from nineTox.chronicle.narration.context import STAGES, EventContext, Kind, NewsLine
from nineTox.rules.events import Event
from nineTox.rules.model.view import View

__all__ = ["STAGES", "Kind", "NewsLine", "narrate"]


def narrate(event: Event, before: View, after: View) -> NewsLine | None:
    """The views are from before and after the event's order. Mere bookkeeping gets no line."""
    context = EventContext(event, before, after)
    return (
        war.of_the_war(context)
        or battles.of_fighting(context)
        or army.of_units(context)
        or army.of_commanders(context)
        or army.of_agents(context)
    )
