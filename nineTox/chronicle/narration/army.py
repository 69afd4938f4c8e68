"""Lines for a side's own affairs: its units, its commanders and its agents."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from nineTox.chronicle.narration.context import Dispatch, Telling
from nineTox.chronicle.phrases import counted, listed
from nineTox.rules.events import command, covert, units
from nineTox.rules.model.agency import AtCommander, AtPlace, Target
from nineTox.rules.model.terms import INVESTABLE, CommanderId, Operation, Place

_CAUSES: Final[dict[units.LossCause, str]] = {
    "battle": "in the battle",
    "strike": "to strike groups",
    "breakthrough": "breaking through",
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


def of_units(tell: Telling) -> Dispatch | None:
    match event := tell.event:
        case units.Invested(side, refits) | units.Divested(side, refits):
            ids = [refit.unit for refit in refits]
            deed = "invested {} in" if isinstance(event, units.Invested) else "took {} back from"
            text = f"{tell.name(side)} {deed.format(_resources(refits))} {tell.called(ids)}."
            return tell.line("equip", text, side, tell.where(ids))
        case units.GoalSet(side, chosen, goal):
            aim = f"the goal {goal.title}" if goal else "no goal"
            text = f"{tell.name(side)} gave {tell.called(chosen)} {aim}."
            return tell.line("plan", text, side, tell.where(chosen))
        case units.Prioritised(side, chosen, last):
            end = "last" if last else "first"
            text = f"{tell.name(side)} put {tell.called(chosen)} {end} for supply."
            return tell.line("plan", text, side, tell.where(chosen))
        case units.StandingOrdersSet(side, standing):
            deed = "left standing orders" if standing.mix else "asked to be called for each defence"
            return tell.line("plan", f"{tell.name(side)} {deed}.", side)
        case units.Damaged():
            return _loss(tell, event)
        case units.Upkept(side, healed) if healed:
            ids = [unit for unit, _ in healed]
            gained = sum(gain for _, gain in healed)
            text = f"{tell.name(side)} healed {gained} power in {tell.called(ids)}."
            return tell.line("upkeep", text, side, tell.where(ids))
    return None


def _resources(refits: Sequence[units.Refit]) -> str:
    counts = Counter(refit.resource for refit in refits)
    if len(counts) == 1:
        return refits[0].resource
    return listed([f"{counts[each]} {each}" for each in INVESTABLE if each in counts])


def _loss(tell: Telling, event: units.Damaged) -> Dispatch:
    ids, who = [unit for unit, _ in event.losses], tell.name(event.side)
    place = tell.where(ids)
    # Attackers who fail stand next door to their battle, so their place would only mislead.
    where = "" if place is None or event.cause == "battle" else f" {tell.at(place)}"
    if event.cause == "disbanded":
        return tell.line("loss", f"{who} disbanded {tell.called(ids)}{where}.", event.side, place)
    lacked = [each for each in INVESTABLE if any(each in kit for kit in event.lacked)]
    why = _CAUSES.get(event.cause) or f"for want of {listed(lacked)}"
    gone = [unit for unit in ids if unit not in tell.after.army.units]
    hurt = [unit for unit in ids if unit in tell.after.army.units]
    fates = [
        f"{tell.called(some)} {fate}"
        for some, fate in ((gone, "destroyed"), (hurt, "weakened"))
        if some
    ]
    power = sum(loss for _, loss in event.losses)
    text = f"{who} lost {power} power{where} {why}: {'; '.join(fates)}."
    return tell.line("loss", text, event.side, place)


def of_commanders(tell: Telling) -> Dispatch | None:
    manoeuvres = tell.after.ruleset.manoeuvres
    match event := tell.event:
        case command.CommanderFell(side, index, name, assassinated):
            fate = "was assassinated" if assassinated else "fell"
            place = _post(tell, AtCommander(side, index))[1]
            where = "" if place is None else f" {tell.at(place)}"
            return tell.line("death", f"{name} of {tell.name(side)} {fate}{where}.", side, place)
        case command.Transferred(_, index, unit, escaped):
            deed = "escaped to" if escaped else "transferred to"
            text = f"{_commander(tell, index)} {deed} {tell.called([unit])}."
        case command.JuniorJoined(_, _, junior):
            text = f"{junior.name}, a junior, took up a vacant command."
        case command.Commanded(_, index, action, hits=hits):
            text = f"{_commander(tell, index)} {_ACTIONS[action]}: {counted(hits, 'hit')}."
        case command.Adopted(side, manoeuvre):
            text = f"{tell.name(side)} adopted {manoeuvres[manoeuvre].name}."
        case command.Briefed(side, manoeuvre, chosen):
            text = (
                f"{tell.name(side)} briefed {tell.called(chosen)} on {manoeuvres[manoeuvre].name}."
            )
        case command.BriefingEnded(side, dropped=True):
            text = f"{tell.name(side)} dropped the briefed manoeuvre."
        case command.WonOver(_, index):
            text = f"{_commander(tell, index)} was won over for good."
        case _:
            return None
    return tell.line("command", text, event.side)


def _commander(tell: Telling, index: CommanderId) -> str:
    return tell.after.army.commanders[index].name


def of_agents(tell: Telling) -> Dispatch | None:
    match event := tell.event:
        case covert.Operated(side, operation, target, hits=hits, needed=needed):
            whom, place = _target(tell, target)
            result = "succeeded" if event.worth else "failed"
            if event.detected_by is not None:
                result = "were found out" if event.spoiled else f"{result}, and were seen"
            text = (
                f"{tell.name(side)} agents tried {_ATTEMPTS[operation]} {whom}: "
                f"{counted(hits, 'hit')}, needing {needed}. They {result}."
            )
            return tell.line("operation", text, side, place)
        case covert.Detected(side, spy, operation, target):
            whom, place = _target(tell, target)
            text = (
                f"{tell.name(spy)} agents tried {_ATTEMPTS[operation]} {whom}, "
                f"and {tell.name(side)} found out."
            )
            return tell.line("alarm", text, spy, place)
        case covert.ConvoyLost(side, unit, resource):
            text = f"Saboteurs wrecked the {resource} bound for {tell.called([unit])}."
            return tell.line("alarm", text, None, tell.where([unit]))
    return None


def _target(tell: Telling, target: Target | None) -> tuple[str, Place | None]:
    if target is None:
        return "the ranks", tell.before.battle.place if tell.before.battle else None
    if isinstance(target, AtPlace):
        return tell.place(target.place), target.place
    if isinstance(target, AtCommander):
        return _post(tell, target)
    if target.side == tell.after.side:
        return f"the {target.resource} for {tell.called([target.unit])}", tell.where([target.unit])
    return f"a convoy of {target.resource} for {tell.name(target.side)}", None


def _post(tell: Telling, who: AtCommander) -> tuple[str, Place | None]:
    for officer in tell.before.officers:
        if (officer.side, officer.commander) == (who.side, who.commander):
            return officer.name, officer.place
    return "a commander", None
