"""News lines for a side's own affairs: its units, its commanders and its agents."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from nineTox.chronicle.narration.context import EventContext, Kind, NewsLine
from nineTox.chronicle.phrases import amount_of, counted, listed
from nineTox.rules.events import command, covert, units
from nineTox.rules.events.combat import BrokeThrough
from nineTox.rules.model.agency import AtCommander, AtPlace, Target
from nineTox.rules.model.terms import ATTACKER, INVESTABLE, Operation, Place, Side, UnitId

_LOSS_CAUSES: Final[dict[units.LossCause, str]] = {
    "battle": "in the battle",
    "strike": "to a strike",
    "breakthrough": "breaking through",
    "referee": "by the referee's act",
    "siege": "to the blockade",
    "assassination": "to an assassin",
    "gun": "to the enemy's gun",
    "capture": "when it fell, in guards over its limit who could not fight",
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
    kind: Kind = "plan"
    ids: Sequence[UnitId] = ()
    match event := context.event:
        case units.Invested(_, refits) | units.Divested(_, refits):
            kind, ids = "equip", [refit.unit for refit in refits]
            action = "gave {} to" if isinstance(event, units.Invested) else "took {} back from"
            deed = f"{action.format(_resources(refits))} {context.called(ids)}"
        case units.GoalSet(_, ids, goal):
            deed = f"gave {context.called(ids)} {f'the goal {goal.title}' if goal else 'no goal'}"
        case units.Prioritised(_, ids, last):
            deed = f"put {context.called(ids)} {'last' if last else 'first'} for supply"
        case units.StandingOrdersSet(_, standing):
            deed = "left standing orders" if standing.mix else "asked to be called for each defence"
        case units.WishesSet():
            deed = "set new aims for the realm"
        case units.Upkept(_, healed) if healed:
            kind, ids = "upkeep", [unit for unit, _ in healed]
            deed = f"healed {sum(gain for _, gain in healed)} power in {context.called(ids)}"
        case units.Damaged():
            return _loss_line(context, event)
        case _:
            return None
    return context.line(kind, f"{context.name(event.side)} {deed}.", event.side, context.where(ids))


def _resources(refits: Sequence[units.Refit]) -> str:
    counts = Counter(refit.resource for refit in refits)
    if len(counts) == 1:
        return refits[0].resource
    return listed([amount_of(counts[each], each) for each in INVESTABLE if each in counts])


def _loss_line(context: EventContext, event: units.Damaged) -> NewsLine:
    ids, who = [unit for unit, _ in event.losses], context.name(event.side)
    place = context.where(ids)
    # Attackers and raiders are not where they are fired on, so their place would only mislead.
    where = (
        ""
        if place is None or event.cause in ("battle", "breakthrough")
        else f" {context.at(place)}"
    )
    if event.cause == "disbanded":
        text = f"{who} disbanded {context.called(ids)}{where}."
        return context.line("loss", text, event.side, place)
    lacked = [each for each in INVESTABLE if any(each in kit for kit in event.lacked)]
    why = _LOSS_CAUSES.get(event.cause) or f"for want of {listed(lacked)}"
    gone = [unit for unit in ids if unit not in context.after.army.units]
    hurt = [unit for unit in ids if unit in context.after.army.units]
    fates = [f"{context.called(gone)} destroyed"] * bool(gone)
    fates += [f"{context.called(hurt)} weakened"] * bool(hurt)
    power = sum(loss for _, loss in event.losses)
    text = f"{who} lost {power} power{where} {why}: {'; '.join(fates)}."
    return context.line("loss", text, event.side, place)


def narrate_commanders(context: EventContext) -> NewsLine | None:
    """The line for an event about commanders, or None for any other event."""
    manoeuvres, own = context.after.ruleset.manoeuvres, context.after.army.commanders
    match event := context.event:
        case command.CommanderFell(side, index, name, assassinated):
            fate = "was assassinated" if assassinated else "fell"
            place = _commander_name_and_place(context, AtCommander(side, index))[1]
            place = place if assassinated else _where_fighting(context, side, place)
            where = "" if place is None else f" {context.at(place)}"
            text = f"{name} of {context.name(side)} {fate}{where}."
            return context.line("death", text, side, place)
        case command.Transferred(_, index, unit, escaped):
            verb = "escaped to" if escaped else "transferred to"
            text = f"{own[index].name} {verb} {context.called([unit])}."
        case command.JuniorJoined(_, _, junior):
            text = f"{junior.name}, a junior, took up a vacant command."
        case command.Commanded(_, index, action, hits=hits):
            text = f"{own[index].name} {_ACTIONS[action]}: {counted(hits, 'hit')}."
        case command.Adopted(side, manoeuvre):
            text = f"{context.name(side)} adopted {manoeuvres[manoeuvre].name}."
        case command.Briefed(side, manoeuvre, chosen):
            plan = manoeuvres[manoeuvre].name
            text = f"{context.name(side)} prepared {context.called(chosen)} for {plan}."
        case command.BriefingEnded(side, dropped=True):
            text = f"{context.name(side)} dropped the prepared manoeuvre."
        case command.WonOver(_, index):
            text = f"{own[index].name} was won over for good."
        case _:
            return None
    return context.line("command", text, event.side)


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
        ids = [target.unit]
        return f"the {target.resource} for {context.called(ids)}", context.where(ids)
    return f"a convoy of {target.resource} for {context.name(target.side)}", None


def _lane_that_destroyed(context: EventContext, side: Side) -> Place | None:
    """The closed lane on which a side's raiders have just been wiped out, if they have (R2)."""
    runs = (each for each in context.earlier if isinstance(each, BrokeThrough))
    return next((each.lane for each in runs if each.side == side and each.loss >= each.power), None)


def _where_fighting(context: EventContext, side: Side, place: Place | None) -> Place | None:
    """Where a side's units at a place are fighting. Attackers stand next door to their battle."""
    before = context.before
    if (lane := _lane_that_destroyed(context, side)) is not None:
        return lane
    if battle := before.battle:
        attacks = (side, place) == (battle.sides[ATTACKER], battle.origin)
        return battle.place if attacks else place
    fought = context.after.history[len(before.history) :]  # with nothing to ask, in one order
    return next((each.place for each in fought if each.sides[ATTACKER] == side), place)


def _commander_name_and_place(context: EventContext, who: AtCommander) -> tuple[str, Place | None]:
    for officer in context.before.officers:
        if (officer.side, officer.commander) == (who.side, who.commander):
            return officer.name, officer.place
    return "a commander", None
