"""News lines for the public course of the war: turns, planets, fleets, the referee and the end."""

from collections.abc import Sequence
from typing import Final

from nineTox.chronicle.narration.context import EventContext, NewsLine
from nineTox.chronicle.phrases import a_work, counted, listed, planet_taken, result_of
from nineTox.chronicle.records import HUMAN, player_words
from nineTox.rules.events import campaign, referee, triggers, war
from nineTox.rules.knowledge.race import pay_due
from nineTox.rules.model.perks import FLASHPOINT_PAY
from nineTox.rules.model.referee import DiceMode
from nineTox.rules.model.terms import NEUTRAL, PlanetId

DICE_MODES: Final[dict[DiceMode, str]] = {
    "game": "the game rolls all the dice",
    "battles": "the table rolls for battles and raids",
    "all": "the table rolls all the dice",
}
_WHY_OUT: Final[dict[war.WhyOut, str]] = {
    "conquest": "held no capital, and fell",
    "concession": "conceded",
    "objective": "failed in an objective, and fell",
}


def narrate_table(context: EventContext) -> NewsLine | None:
    """The line for an event of the seats, the referee or a trigger, or None for any other event."""
    match event := context.event:
        case referee.Reseated(players):
            named = [(at, it) for at, it in enumerate(players) if it != HUMAN]
            seats = [f"{player_words(it)} plays {context.name(at)}" for at, it in named]
            words = listed(seats) if seats else "people play every side"
            return context.line("seats", f"The seats changed: {words}.")
        case referee.Appointed(new):
            who = f"{new.name} is the referee" if new.name else "The war has a referee"
            return context.line("seats", f"{who}, and {DICE_MODES[new.dice]}.")
        case referee.RollRetracted(hits):
            roll = "a secret roll" if hits is None else f"a roll of {counted(hits, 'hit')}"
            return context.line("ruling", f"The referee took back {roll}.")
        case referee.Ruled() | referee.RuledInPrivate():
            side = event.side if isinstance(event, referee.RuledInPrivate) else None
            whom = "" if side is None else f", in private to {context.name(side)}"
            whom = ", in secret" if side == NEUTRAL else whom
            text = f"The referee{whom}: {event.deed} “{event.note}”"
            return context.line("ruling", text, side, event.place)
        case triggers.Told(text, place) | triggers.ToldInPrivate(_, text, place):
            return context.line("trigger", text, None, place)
    return None


def narrate_campaign(context: EventContext) -> NewsLine | None:
    """The line for an event of the campaign rules, or None for any other event."""
    name, place, planets = context.name, context.place, context.after.planets
    why = context.after.board.why

    def names(among: Sequence[PlanetId]) -> str:
        return listed([place(planet) for planet in among])

    match context.event:
        case campaign.FlashpointsNamed(coming) if coming:
            text = f"Next round the flashpoints move to {names(coming)}."
            return context.line("flashpoint", text, None, coming[0])
        case campaign.FlashpointsMoved(now, worth):
            text = f"The flashpoints moved to {names(now)}, and now pay {worth} each."
            return context.line("flashpoint", text, None, now[0] if now else None)
        case campaign.Scored(side, held, points) if points:
            where = "for" if context.after.board.rules_of(side).campaign.outposts else "above"
            text = f"{name(side)} scored {points} {where} {names(held)}"
            text += f"{why(side, *FLASHPOINT_PAY)}."
            return context.line("score", text, side, held[0] if held else None)
        case campaign.Retreated(side, _, refuge, power):
            text = f"{name(side)} fell back to {place(refuge)} with {power} power."
            due, kept = pay_due(context.before, side), pay_due(context.after, side)
            if lost := [at for at in due.keys() - kept if context.after.galaxy.orbit(at) == refuge]:
                text += f" With raiders in it, the fleet there will not score for {names(lost)}."
                return context.line("flashpoint", text, side, refuge)
            return context.line("retreat", text, side, refuge)
        case campaign.Starved(side, planet, loss):
            victim = f"the garrison of {place(planet)}"
            text = f"The blockade by {name(side)} cost {victim} {loss} power"
            text += f"{why(side, 'siege_percent')}, leaving {context.after.power_at(planet)}."
            return context.line("siege", text, side, planet)
        case campaign.Rebuilt(planet, workers):
            text = f"{place(planet)} won back {counted(workers, 'worker')}."
            return context.line("rebuild", text, planets[planet].holder, planet)
        case campaign.Worked(planet, site) if site.turns in (0, site.work.turns):
            verb = "began" if site.turns else "finished"
            holder = planets[planet].holder
            text = f"{name(holder)} {verb} {a_work(site.work)} on {place(planet)}."
            return context.line("work", text, holder, planet)
        case campaign.Wrecked(planet):
            work = context.before.planets[planet].any_work
            what = work.name.lower() if work else "work"
            text = f"The damage wrecked the {what} on {place(planet)}."
            return context.line("wreck", text, planets[planet].holder, planet)
    return None


def narrate_war(context: EventContext) -> NewsLine | None:
    """The line for an event in the public course of the war, or None for any other event."""
    name, place, line = context.name, context.place, context.line
    match event := context.event:
        case war.TurnOpened(side, round_):
            return line("turn", f"Round {round_}: {name(side)} to move.", side)
        case war.Stepped() if event.cause != "work":
            return _steps_line(context, event)
        case war.Retooled(planet, old, new):
            text = f"{place(planet)} retooled a worker from {old} to {new}."
            return line("retool", text, context.after.planets[planet].holder, planet)
        case war.Marched():
            return line("move", _march_text(context, event), event.side, event.place)
        case war.BlockadeDeclared(side, planet):
            return line("blockade", f"{name(side)} blockaded {place(planet)}.", side, planet)
        case war.BlockadeEnded(planet):
            blockader = context.before.board.fleets.get(context.after.galaxy.orbit(planet))
            return line("blockade", f"The blockade of {place(planet)} ended.", blockader, planet)
        case war.Captured(side, planet, former):
            captured = planet_taken(context.after, planet)
            whose = "the neutrals" if former == NEUTRAL else name(former)
            return line("capture", f"{name(side)} took {captured} from {whose}.", side, planet)
        case war.SideOut(side, how):
            return line("out", f"{name(side)} {_WHY_OUT[how]}.", side)
        case war.Led(side, turns) if turns < context.after.ruleset.victory.turns:
            return line("lead", _lead_text(context, event), side)
        case war.PlayedOn(side):
            return line("lead", f"{name(side)} chose to play on to the end.", side)
        case war.WarEnded(ending):
            text = result_of(ending, context.after.side_names)
            if ending.how in ("score", "dominance"):
                teams = context.after.teams.groups
                totals = [sum(ending.scores[side] for side in team) for team in teams]
                text += ", " + " to ".join(map(str, sorted(totals, reverse=True)))
            return line("end", f"{text}.", ending.winner)
    return None


def _lead_text(context: EventContext, led: war.Led) -> str:
    who, rules = context.name(led.side), context.after.ruleset.victory
    if led.checked:
        return f"The last stand held: {who} must count the turns of a winning lead afresh."
    if not led.turns:
        return f"{who} lost the winning lead."
    left = rules.turns - led.turns
    if context.after.round + left > context.after.last_round:
        return f"{who} is far ahead, but too late to win before the last round ends."
    when = "its next turn opens" if left == 1 else f"{left} more of its turns open"
    loser = "its team" if context.after.teams.allies(led.side) else "it"
    unless = f", unless {loser} loses a planet first"
    unless *= rules.last_stand and led.side not in context.after.scoreboard.checked
    return f"{who} reached a winning lead: the war is over if that stands as {when}{unless}."


def _march_text(context: EventContext, march: war.Marched) -> str:
    galaxy, who, force = context.after.galaxy, context.name(march.side), f"{march.power} power"
    origin, destination = context.place(march.origin), context.place(march.place)
    if march.origin in galaxy.surfaces and march.place == galaxy.orbit(march.origin):
        return f"{who} lifted {force} into orbit from {origin}."
    if march.place in galaxy.surfaces and march.origin == galaxy.orbit(march.place):
        return f"{who} landed {force} on {destination}."
    if march.place in galaxy.lane_places:
        return f"{who} moved {force} from {origin} to close {destination}."
    return f"{who} moved {force} from {origin} to {destination}."


def _steps_line(context: EventContext, event: war.Stepped) -> NewsLine:
    planet, before = context.place(event.planet), context.before.planets[event.planet]
    left = event.fresh + event.tapped
    drained = before.population - left
    by = "" if event.by is None else context.name(event.by)
    if event.cause == "levy":
        cost = f", which cost {drained} of its people" if drained else ""
        text = f"{by} levied {event.steps} militia on {planet}{cost}."
        return context.line("levy", text, event.by, event.planet)
    culprit = {
        "battle": "The fighting",
        "raid": f"{by} raiders",
        "strike": f"A strike by {by}",
        "sabotage": "Saboteurs",
    }[event.cause]
    effect = f"{drained} of its people lost, {left or 'none'} left"
    effect = effect if drained else f"{event.steps} of its people tired"
    text = f"{culprit} did {event.steps} damage to {planet}: {effect}."
    return context.line("harm", text, event.by, event.planet)
