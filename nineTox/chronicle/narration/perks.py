"""News lines for upgrades, bounties, trade, salvage, risings, guns and storms."""

from typing import Final

from msgspec.structs import replace

from nineTox.chronicle.narration.context import EventContext, NewsLine
from nineTox.chronicle.phrases import listed
from nineTox.rules.events import perks
from nineTox.rules.model.perks import Setting

# What each deed is paid for, and the setting that pays.
_DEEDS: Final[dict[perks.Deed, tuple[str, Setting]]] = {
    "raid": ("for the raid", "raid_bounty"),
    "kill": ("for the power destroyed", "kill_bounty"),
    "capture": ("for the victory", "capture_bounty"),
    "blockade": ("for keeping blockades", "blockade_bounty"),
    "work": ("for works", "work_bounty"),
    "turn": ("as the turn opened", "turn_bounty"),
}


def narrate_perks(context: EventContext) -> NewsLine | None:
    """The line for an event of perks, or None for any other event."""
    name, line, known = context.name, context.line, context.after.ruleset.perks
    why = context.after.board.why
    match context.event:
        case perks.Offered(side, keys):
            offer = listed([known[key].name for key in keys], "or")
            return line("offer", f"{name(side)} may take an upgrade: {offer}.", side)
        case perks.Upgraded(side, key):
            brief = f"{name(side)} took the upgrade {known[key].name}."
            return replace(line("perk", f"{brief} “{known[key].text}”", side), brief=brief)
        case perks.Earned(side, "trade", points):
            return line("score", f"{name(side)} scored {points} by trade.", side)
        case perks.Earned(side, deed, points, place):
            words, setting = _DEEDS[deed]
            where = "" if place is None else f" {context.at(place)}"
            text = f"{name(side)} scored {points} {words}{where}{why(side, setting)}."
            return line("score", text, side, place)
        case perks.Salvaged(side, place, power):
            text = f"{name(side)} regained {power} power from the wrecks"
            return line("perk", f"{text}{why(side, 'salvage_percent')}.", side, place)
        case perks.Risen(side, planet, power):
            text = f"Militia of {power} power rose for {name(side)} {context.at(planet)}"
            return line("perk", f"{text}{why(side, 'rising')}.", side, planet)
        case perks.Shelled(side, victim, place, loss):
            text = f"{name(side)} fired on the fleet of {name(victim)} {context.at(place)}"
            text += f"{why(side, 'gun')}: {loss} power lost, {context.after.power_at(place)} left."
            return line("gun", text, side, place)
        case perks.StormsMoved(lanes, coming) if lanes or coming:
            now, next_ = (listed([*map(context.place, some)]) for some in (lanes, coming))
            parts = [f"Storms fell on {now}."] * bool(now)
            parts += [f"Next round storms fall on {next_}."] * bool(next_)
            return line("storm", " ".join(parts), None, (*lanes, *coming)[0])
    return None
