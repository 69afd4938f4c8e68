"""Firing a scenario's triggers after an order (X4)."""

from collections import Counter
from collections.abc import Sequence
from textwrap import shorten
from typing import Final

from nineTox.rules.events import Event, witnessed
from nineTox.rules.events.triggers import Tallied, Told, ToldInPrivate, TriggerSet
from nineTox.rules.events.war import TurnEnded
from nineTox.rules.model.terms import NEUTRAL, Place, Refusal, Side
from nineTox.rules.model.triggers import MAX_REPEATS, Effect, SecretEffect, Trigger, TriggerId, live
from nineTox.rules.sections.conditions import happenings, is_met, times_among
from nineTox.rules.sections.losses import end_abandoned_blockades
from nineTox.rules.sections.referee import make_edit
from nineTox.rules.sections.transaction import Transaction
from nineTox.rules.sections.victory import settle_objective
from nineTox.rules.sections.views import view

_LEFT_OUT: Final = "Part of what the scenario had planned could not be done."
_ENDLESS: Final = "The scenario has a fault. These triggers set each other off without end"
FAULTS: Final = (_LEFT_OUT, _ENDLESS)  # how each text that tells of one begins


def tally(tx: Transaction, events: Sequence[Event]) -> None:
    """Count, for each live trigger, the events that it is waiting for."""
    state, public = tx.state, view(tx.state, None)
    happened = [each for event in witnessed(events, None) for each in happenings(public, event)]
    ended = {event.side for event in events if isinstance(event, TurnEnded)}
    for index, trigger in live(state.triggers, state.round, state.out).items() if happened else ():
        conditions, keeps = trigger.conditions, not (trigger.per_turn and trigger.side in ended)
        seen = [
            min(it.least, it.seen * keeps + times_among(public, it, happened)) for it in conditions
        ]
        if seen != [each.seen for each in conditions]:
            tx.emit(Tallied(index, tuple(seen)))


def fire_triggers(tx: Transaction, round_: int) -> None:
    """Between battles, fire the first trigger whose conditions hold, until there is none.

    `round_` is the war's, or one more if its last round is over.
    """
    firings = Counter[TriggerId]()
    while tx.state.triggers and not (tx.state.questions or tx.state.ending):
        if (index := _next_to_fire(tx, round_)) is None:
            return
        firings[index] += 1
        if firings[index] == 1 or firings.total() - len(firings) <= MAX_REPEATS:
            _fire(tx, index)
        else:
            _stop(tx, sorted(each for each, times in firings.items() if times > 1))


def _next_to_fire(tx: Transaction, round_: int) -> TriggerId | None:
    """It also makes a repeating trigger ready again, once its conditions have stopped holding."""
    public = view(tx.state, None)

    def holds(trigger: Trigger) -> bool:
        return all(is_met(public, each, round_) for each in trigger.conditions)

    for index, trigger in enumerate(tx.state.triggers):
        if trigger.repeat and trigger.status == "fired" and not holds(trigger):
            tx.emit(TriggerSet(index, "ready"))
    waiting = live(tx.state.triggers, round_, tx.state.out)
    return next((index for index, trigger in waiting.items() if holds(trigger)), None)


def _fire(tx: Transaction, index: TriggerId) -> None:
    trigger = tx.state.triggers[index]
    told_to = trigger.side if trigger.secret else None
    tx.emit(TriggerSet(index, "fired"))
    if any(each.seen for each in trigger.conditions):
        tx.emit(Tallied(index, (0,) * len(trigger.conditions)))
    if trigger.text:
        planets = [each.planet for each in trigger.conditions if each.planet is not None]
        _tell(tx, told_to, trigger.text, next(iter(planets), None))
    for effect in trigger.effects:
        _take_effect(tx, effect, effect.side if isinstance(effect, SecretEffect) else told_to)
    end_abandoned_blockades(tx)
    if trigger.result:
        settle_objective(tx, trigger.side, trigger.result)


def _take_effect(tx: Transaction, effect: Effect, told_to: Side | None) -> None:
    """Make an edit and tell of it. One that the position does not allow is left out."""
    before, count = tx.state, len(tx.events)
    try:
        words, place = make_edit(tx, effect)
    except Refusal as refusal:
        tx.state, tx.events[count:] = before, []
        _tell(tx, told_to, f"{_LEFT_OUT} {refusal}")
    else:
        if tx.state != before:
            _tell(tx, told_to, words, place)


def _stop(tx: Transaction, circle: list[TriggerId]) -> None:
    """Switch off triggers that keep setting each other off, so that the war can go on."""
    circle = [index for index in circle if tx.state.triggers[index].status != "stopped"]
    for index in circle:
        tx.emit(TriggerSet(index, "stopped"))
    names = [tx.state.triggers[index].name or f"number {index + 1}" for index in circle]
    _tell(tx, None, f"{_ENDLESS}, and were switched off: {shorten(', '.join(names), 400)}.")


def _tell(tx: Transaction, side: Side | None, text: str, place: Place | None = None) -> None:
    if side != NEUTRAL:
        tx.emit(Told(text, place) if side is None else ToldInPrivate(side, text, place))
