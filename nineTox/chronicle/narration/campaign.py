"""News lines for the campaign rules: flashpoints, retreats, sieges, rebuilding and works."""

from collections.abc import Sequence

from nineTox.chronicle.narration.context import EventContext, NewsLine
from nineTox.chronicle.phrases import counted, listed
from nineTox.rules.events import campaign
from nineTox.rules.model.terms import PlanetId


def narrate_campaign(context: EventContext) -> NewsLine | None:
    """The line for an event of the campaign rules, or None for any other event."""
    name, place, planets = context.name, context.place, context.after.planets

    def names(among: Sequence[PlanetId]) -> str:
        return listed([place(at) for at in among])

    match context.event:
        case campaign.FlashpointsNamed(coming) if coming:
            text = f"Next round the flashpoints move to {names(coming)}."
            return context.line("flashpoint", text, None, coming[0])
        case campaign.FlashpointsMoved(now, worth):
            text = f"The flashpoints moved to {names(now)}, and now pay {worth} each."
            return context.line("flashpoint", text, None, now[0] if now else None)
        case campaign.Scored(side, held, points):
            text = f"{name(side)} scored {points} above {names(held)}."
            return context.line("score", text, side, held[0] if held else None)
        case campaign.Retreated(side, _, refuge, power):
            text = f"{name(side)} fell back to {place(refuge)} with {power} power."
            return context.line("retreat", text, side, refuge)
        case campaign.Starved(side, at, loss):
            text = f"The blockade by {name(side)} cost the garrison of {place(at)} {loss} power."
            return context.line("siege", text, side, at)
        case campaign.Rebuilt(at, workers):
            text = f"{place(at)} won back {counted(workers, 'worker')}."
            return context.line("rebuild", text, planets[at].holder, at)
        case campaign.Worked(at, site) if site.turns in (0, site.work.turns):
            verb = "began" if site.turns else "finished"
            text = f"{name(planets[at].holder)} {verb} a {site.work.name.lower()} on {place(at)}."
            return context.line("work", text, planets[at].holder, at)
        case campaign.Wrecked(at):
            work = context.before.planets[at].any_work
            text = f"The {work.name.lower() if work else 'work'} on {place(at)} was wrecked."
            return context.line("wreck", text, planets[at].holder, at)
    return None
