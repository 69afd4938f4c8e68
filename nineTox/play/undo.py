"""The limits of undo: only one's own orders in this turn, while they have shown nothing new."""

from typing import Final

from nineTox.chronicle.history import History
from nineTox.chronicle.people import is_human
from nineTox.rules.events.combat import Revealed, Settled
from nineTox.rules.events.referee import Reseated, RollAwaited
from nineTox.rules.events.war import Captured, DiceUsed, PlayedOn, TurnOpened, WarEnded
from nineTox.rules.model.orders import Act
from nineTox.rules.model.terms import NEUTRAL, Refusal
from nineTox.rules.sections.bars import all_bars

_BARRIERS: Final[dict[type, str]] = {
    WarEnded: "The war is over.",
    PlayedOn: "There is nothing to undo since you chose to play on.",
    TurnOpened: "There is nothing to undo in this turn.",
    Revealed: "The strategies have been revealed, and undo stops there.",
    Captured: "A planet has changed hands, and undo stops there.",
    RollAwaited: "Dice are to be rolled, and undo stops there.",
    Reseated: "The seats have changed, and undo stops there.",
    DiceUsed: "Dice have been rolled, and undo stops there.",
}


def entries_to_undo(history: History) -> int:
    """How many entries an undo takes back: the decider's last `give` and its automatic answers.

    Raises `Refusal`, with the reason, if there is nothing that may be undone.
    """
    if not is_human(history.players[history.state.decider]) and not history.state.ending:
        raise Refusal("It is not your decision.")
    for count in range(1, len(history) - history.seated_at + 1):
        entry = history.entries[-count]
        for barrier, reason in _BARRIERS.items():
            if entry.has(barrier):
                raise Refusal(reason)
        if entry.side == NEUTRAL:
            raise Refusal("The referee has acted since, and undo stops there.")
        if entry.side != history.state.decider:
            raise Refusal("Another side has acted since, and undo stops there.")
        if not entry.has(Settled) and _showed_something(history, len(history) - count):
            raise Refusal("That order changed what you can see of an enemy, and undo stops there.")
        if not (entry.automatic or entry.joined):
            return count
    raise Refusal(_BARRIERS[TurnOpened])


def entries_of_last_act(history: History) -> int:
    """How many entries the referee's undo takes back. Raises `Refusal` if it can take none."""
    for count in range(1, len(history) - history.seated_at + 1):
        entry = history.entries[-count]
        if isinstance(entry.order, Act):
            return count
        if not entry.automatic or entry.has(*_BARRIERS):
            break
    raise Refusal("The last thing done was no act of yours. Correct it with a new one.")


def _showed_something(history: History, point: int) -> bool:
    """Whether the order at a point changed another side's bars, which tells of its supply."""
    side = history.entries[point].side
    before, after = (
        {place: bars for place, bars in all_bars(history.state_at(at)).items() if bars.side != side}
        for at in (point, point + 1)
    )
    return before != after
