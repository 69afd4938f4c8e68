"""News lines for a side's own affairs: its units, its commanders and its agents."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from nineTox.chronicle.narration.context import EventContext, NewsLine
from nineTox.chronicle.phrases import counted, listed
from nineTox.rules.events import command, covert, units
from nineTox.rules.model.agency import AtCommander, AtPlace, Target
from nineTox.rules.model.terms import INVESTABLE, CommanderId, Operation, Place

_LOSS_CAUSES: Final[dict[units.LossCause, str]] = {
    "battle": "in the battle",
    "strike": "to strike groups",
    "breakthrough": "breaking through",
    "referee": "by the referee's act",
    "siege": "to the blockade",
    "assassination": "to an assassin",
    "capture": "with the planet, being over its guard limit",
}
_ACTIONS: Final[dict[command.CommandAction, str]] = {
    "direct": "directed the battle",
    "improvise": "looked for a manoeuvre",
    "council": "held a council",
}
_ATTEMPTS: Final[dict[Operation, str]] = {
    "reconnaissance": "reconnaissance of",
    "espionage": "espionage against",
    "assassination": "the assassination of",
    "sabotage": "sabotage of",
    "demolition": "demolition on",
    "critical_location": "to seize a critical location on",
    "rally": "a rally of",
    "take_charge": "to win over",
}


def narrate_units(context: EventContext) -> NewsLine | None:
    """The line for an event about units, or None for any other event."""
    match event := context.event:
        case units.Invested(side, refits) | units.Divested(side, refits):
            ids = [refit.unit for refit in refits]
            action = "invested {} in" if isinstance(event, units.Invested) else "took {} back from"
            text = (
                f"{context.name(side)} {action.format(_resources(refits))} {context.called(ids)}."
            )
            return context.line("equip", text, side, context.where(ids))
        case units.GoalSet(side, chosen, goal):
            aim = f"the goal {goal.title}" if goal else "no goal"
            text = f"{context.name(side)} gave {context.called(chosen)} {aim}."
            return context.line("plan", text, side, context.where(chosen))
        case units.Prioritised(side, chosen, last):
            end = "last" if last else "first"
            text = f"{context.name(side)} put {context.called(chosen)} {end} for supply."
            return context.line("plan", text, side, context.where(chosen))
        case units.StandingOrdersSet(side, standing):
            action = (
                "left standing orders" if standing.mix else "asked to be called for each defence"
            )
            return context.line("plan", f"{context.name(side)} {action}.", side)
        case units.WishesSet(side):
            return context.line("plan", f"{context.name(side)} set new aims for the realm.", side)
        case units.Damaged():
            return _loss_line(context, event)
        case units.Upkept(side, healed) if healed:
            ids = [unit for unit, _ in healed]
            gained = sum(gain for _, gain in healed)
            text = f"{context.name(side)} healed {gained} power in {context.called(ids)}."
            return context.line("upkeep", text, side, context.where(ids))
    return None


def _resources(refits: Sequence[units.Refit]) -> str:
    counts = Counter(refit.resource for refit in refits)
    if len(counts) == 1:
        return refits[0].resource
    return listed([f"{counts[each]} {each}" for each in INVESTABLE if each in counts])


def _loss_line(context: EventContext, event: units.Damaged) -> NewsLine:
    ids, who = [unit for unit, _ in event.losses], context.name(event.side)
    place = context.where(ids)
    # Attackers who fail stand next door to their battle, so their place would only mislead.
    where = "" if place is None or event.cause == "battle" else f" {context.at(place)}"
    if event.cause == "disbanded":
        return context.line(
            "loss", f"{who} disbanded {context.called(ids)}{where}.", event.side, place
        )
    lacked = [each for each in INVESTABLE if any(each in kit for kit in event.lacked)]
    why = _LOSS_CAUSES.get(event.cause) or f"for want of {listed(lacked)}"
    gone = [unit for unit in ids if unit not in context.after.army.units]
    hurt = [unit for unit in ids if unit in context.after.army.units]
    fates = [
        f"{context.called(some)} {fate}"
        for some, fate in ((gone, "destroyed"), (hurt, "weakened"))
        if some
    ]
    power = sum(loss for _, loss in event.losses)
    text = f"{who} lost {power} power{where} {why}: {'; '.join(fates)}."
    return context.line("loss", text, event.side, place)


def narrate_commanders(context: EventContext) -> NewsLine | None:
    """The line for an event about commanders, or None for any other event."""
    manoeuvres = context.after.ruleset.manoeuvres
    match event := context.event:
        case command.CommanderFell(side, index, name, assassinated):
            fate = "was assassinated" if assassinated else "fell"
            place = _commander_name_and_place(context, AtCommander(side, index))[1]
            where = "" if place is None else f" {context.at(place)}"
            return context.line(
                "death", f"{name} of {context.name(side)} {fate}{where}.", side, place
            )
        case command.Transferred(_, index, unit, escaped):
            verb = "escaped to" if escaped else "transferred to"
            text = f"{_own_commander_name(context, index)} {verb} {context.called([unit])}."
        case command.JuniorJoined(_, _, junior):
            text = f"{junior.name}, a junior, took up a vacant command."
        case command.Commanded(_, index, action, hits=hits):
            text = (
                f"{_own_commander_name(context, index)} {_ACTIONS[action]}: {counted(hits, 'hit')}."
            )
        case command.Adopted(side, manoeuvre):
            text = f"{context.name(side)} adopted {manoeuvres[manoeuvre].name}."
        case command.Briefed(side, manoeuvre, chosen):
            plan = manoeuvres[manoeuvre].name
            text = f"{context.name(side)} briefed {context.called(chosen)} on {plan}."
        case command.BriefingEnded(side, dropped=True):
            text = f"{context.name(side)} dropped the briefed manoeuvre."
        case command.WonOver(_, index):
            text = f"{_own_commander_name(context, index)} was won over for good."
        case _:
            return None
    return context.line("command", text, event.side)


def _own_commander_name(context: EventContext, index: CommanderId) -> str:
    return context.after.army.commanders[index].name


def narrate_agents(context: EventContext) -> NewsLine | None:
    """The line for an event about operations, or None for any other event."""
    match event := context.event:
        case covert.Operated(side, operation, target, hits=hits, needed=needed):
            whom, place = _target(context, target)
            result = "succeeded" if event.worth else "failed"
            if event.detected_by is not None:
                result = "were found out" if event.spoiled else f"{result}, and were seen"
            text = (
                f"{context.name(side)} agents tried {_ATTEMPTS[operation]} {whom}: "
                f"{counted(hits, 'hit')}, needing {needed}. They {result}."
            )
            return context.line("operation", text, side, place)
        case covert.Detected(side, spy, operation, target):
            whom, place = _target(context, target)
            text = (
                f"{context.name(spy)} agents tried {_ATTEMPTS[operation]} {whom}, "
                f"and {context.name(side)} found out."
            )
            return context.line("alarm", text, spy, place)
        case covert.ConvoyLost(side, unit, resource):
            text = f"Saboteurs wrecked the {resource} bound for {context.called([unit])}."
            return context.line("alarm", text, None, context.where([unit]))
    return None


def _target(context: EventContext, target: Target | None) -> tuple[str, Place | None]:
    """An operation's target in words, and its place if that is known."""
    if target is None:
        return "the ranks", context.before.battle.place if context.before.battle else None
    if isinstance(target, AtPlace):
        return context.place(target.place), target.place
    if isinstance(target, AtCommander):
        return _commander_name_and_place(context, target)
    if target.side == context.after.side:
        return f"the {target.resource} for {context.called([target.unit])}", context.where(
            [target.unit]
        )
    return f"a convoy of {target.resource} for {context.name(target.side)}", None


def _commander_name_and_place(context: EventContext, who: AtCommander) -> tuple[str, Place | None]:
    for officer in context.before.officers:
        if (officer.side, officer.commander) == (who.side, who.commander):
            return officer.name, officer.place
    return "a commander", None
