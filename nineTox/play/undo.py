"""The limits of undo: only one's own orders in this turn, while they have shown nothing new."""

from typing import Final

from nineTox.chronicle.records import humans_among, is_human
from nineTox.chronicle.war_log import WarLog
from nineTox.rules.events import fold, witnessed
from nineTox.rules.events.combat import Revealed, Settled
from nineTox.rules.events.referee import Reseated, RollAwaited
from nineTox.rules.events.triggers import TriggerSet
from nineTox.rules.events.war import Captured, DiceUsed, PlayedOn, TurnOpened, WarEnded
from nineTox.rules.model.orders import Act, Appoint, Begin, Reseat, Seal, TurnOrder, TypeHits
from nineTox.rules.model.terms import NEUTRAL, Refusal
from nineTox.rules.sections.bars import all_bars
from nineTox.rules.sections.views import view

_BARRIERS: Final[dict[type, str]] = {
    PlayedOn: "There is nothing to undo since you chose to play on.",
    TurnOpened: "There is nothing to undo in this turn.",
    Revealed: "The strategies have been revealed, and undo stops there.",
    Captured: "A planet has changed hands, and undo stops there.",
    RollAwaited: "Dice are to be rolled, and undo stops there.",
    Reseated: "The seats have changed, and undo stops there.",
    DiceUsed: "Dice have been rolled, and undo stops there.",
}


def entries_to_undo(log: WarLog) -> int:
    """How many entries an undo takes back: the decider's last `give` and its automatic answers.

    Raises `Refusal`, with the reason, if there is nothing that may be undone.
    """
    if log.state.ending:
        raise Refusal("The war is over.")
    if not is_human(log.players[log.state.decider]):
        raise Refusal("It is not your decision.")
    for count in range(1, len(log) - log.seated_at + 1):
        entry = log.entries[-count]
        if isinstance(entry.order, Begin):
            break
        for barrier, reason in _BARRIERS.items():
            if entry.has(barrier):
                raise Refusal(reason)
        if entry.side == NEUTRAL:
            raise Refusal("The referee has acted since, and undo stops there.")
        if entry.side != log.state.decider:
            raise Refusal("Another side has acted since, and undo stops there.")
        if entry.has(TriggerSet) and _saw_a_trigger(log, len(log) - count):
            raise Refusal("That set something off in the scenario, and undo stops there.")
        if not entry.has(Settled) and _showed_something(log, len(log) - count):
            raise Refusal("That order changed what you can see of an enemy, and undo stops there.")
        if not (entry.automatic or entry.joined):
            return count
    raise Refusal(_BARRIERS[TurnOpened])


def entries_for_referee_to_undo(log: WarLog) -> int:
    """How many entries go back to before the last act or typed roll. Raises `Refusal` if none do.

    An act stands once anybody has played. A roll stands once a person has sealed or given an order
    of a turn, since the answers that follow it and the AI sides' orders cannot wait for a referee.
    """
    played = False
    for count in range(1, len(log) - log.seated_at + 1):
        entry = log.entries[-count]
        order, by_hand = entry.order, not entry.automatic
        if entry.has(WarEnded) or isinstance(order, Reseat | Appoint):
            break
        if isinstance(order, TypeHits) or (isinstance(order, Act) and not played):
            return count
        by_a_person = by_hand and entry.side in humans_among(log.players)
        if isinstance(order, Act) or (by_a_person and isinstance(order, TurnOrder | Seal)):
            break
        played |= by_hand or entry.has(*_BARRIERS)
    raise Refusal("Somebody has played since your last act or roll. Correct it with a new act.")


def _showed_something(log: WarLog, point: int) -> bool:
    """Whether the order at a point changed another side's bars, which tells of its supply."""
    side = log.entries[point].side
    before, after = (
        {place: bars for place, bars in all_bars(log.state_at(where)).items() if bars.side != side}
        for where in (point, point + 1)
    )
    return before != after


def _saw_a_trigger(log: WarLog, point: int) -> bool:
    """Whether the side that gave the order at a point could tell that it fired a trigger (X4)."""
    entry = log.entries[point]
    first = next(at for at, event in enumerate(entry.events) if isinstance(event, TriggerSet))
    before, after = fold(log.state_at(point), entry.events[:first]), log.state_at(point + 1)
    told = witnessed(entry.events[first:], *log.teams.of(entry.side))
    return bool(told) or view(before, entry.side) != view(after, entry.side)
