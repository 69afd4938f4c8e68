"""Deciding a saved war again, to see that today's rules and its own dice give the same events."""

from pathlib import Path

from nineTox.chronicle.errors import BadRecord
from nineTox.chronicle.file_names import printable
from nineTox.chronicle.history import History
from nineTox.chronicle.loading import Reading, salvage
from nineTox.chronicle.records import Entry
from nineTox.errors import GameError
from nineTox.rules.engine import decide
from nineTox.rules.model.terms import Refusal
from nineTox.rules.sections.dice import SeededDice


def verify(path: Path) -> tuple[Reading, GameError | None]:
    """As much as is good, and what is wrong after it. Without a good header, it raises."""
    reading = salvage(path, _decide_again)
    if not reading.torn:
        return reading, reading.damage
    return reading, GameError(
        "Save cut short",
        f"Record {reading.records + 1} of {printable(path.name)} is cut short, as by a crash in "
        "mid-write. Those before it are good, and the war can be resumed from there.",
    )


def _decide_again(history: History, entry: Entry) -> None:
    try:
        events, _ = decide(history.state, entry.order, SeededDice(history.seating.seed))
    except Refusal as refusal:
        raise BadRecord(f"the rules refuse its order ({refusal})") from None
    if events != entry.events:
        raise BadRecord("its events are not those that the rules and the dice give")
