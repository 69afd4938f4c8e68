"""Narration: turning an event into a line of text.

A line is made only from the event and the views of one who witnessed it, so it cannot leak a
secret.

- `context`: `NewsLine`, and the `EventContext` that a line is built from.
- `war`, `battles`, `army`, `perks`: the lines for each group of events.
"""

from collections.abc import Sequence

from nineTox.chronicle.narration import army, battles, perks, war
from nineTox.chronicle.narration.context import STAGES, EventContext, Kind, NewsLine
from nineTox.rules.events import Event
from nineTox.rules.model.view import View

__all__ = ["STAGES", "Kind", "NewsLine", "narrate"]


def narrate(
    event: Event, before: View, after: View, earlier: Sequence[Event] = ()
) -> NewsLine | None:
    """The line for an event, or None for one that is only bookkeeping.

    The views are from before and after the order that caused the event, and `earlier` are that
    order's events before this one.
    """
    context = EventContext(event, before, after, earlier)
    return (
        war.narrate_war(context)
        or battles.narrate_fighting(context)
        or war.narrate_campaign(context)
        or army.narrate_units(context)
        or army.narrate_commanders(context)
        or army.narrate_agents(context)
        or perks.narrate_perks(context)
        or war.narrate_table(context)
    )
