"""The work of `ninetox verify`: check a save, and run its orders through the rules again.

Old rules are not kept. So an order of an earlier revision gets only the checks that loading gives
every record: its checksum, and the invariants of the state that it leads to.
"""

from pathlib import Path
from typing import NamedTuple

from nineTox.chronicle.errors import BadRecord
from nineTox.chronicle.file_names import printable
from nineTox.chronicle.loading import LoadedSave, load_good_records
from nineTox.chronicle.records import Entry
from nineTox.chronicle.war_log import WarLog
from nineTox.errors import GameError
from nineTox.rules.engine import decide
from nineTox.rules.model.terms import Refusal
from nineTox.rules.revision import REVISION
from nineTox.rules.sections.dice import SeededDice


class Verification(NamedTuple):
    """The result of verifying a save."""

    loaded: LoadedSave  # the save up to its last good record
    problem: GameError | None  # what is wrong after that
    decided_again: int  # how many orders were run through the rules again, less those undone
    only_checked: int  # how many were not, because an earlier revision decided them


def verify(path: Path) -> Verification:
    """Check a save as far as it is good. Without a good header, it raises `GameError`."""
    loaded = load_good_records(path, _decide_again)
    current = sum(entry.revision == REVISION for entry in loaded.log.entries)
    problem: GameError | None = loaded.damage
    if loaded.torn:
        problem = GameError(
            "Save cut short",
            f"Record {loaded.records + 1} of {printable(path.name)} is cut short, as by a crash in "
            "mid-write. Those before it are good, and the war can be resumed from there.",
        )
    return Verification(loaded, problem, current, len(loaded.log) - current)


def _decide_again(log: WarLog, entry: Entry) -> None:
    """Raise `BadRecord` unless today's rules and the dice give exactly the entry's events."""
    if entry.revision != REVISION:
        return
    try:
        events, _ = decide(log.state, entry.order, SeededDice(log.seed))
    except Refusal as refusal:
        raise BadRecord(f"the rules refuse its order ({refusal})") from None
    if events != entry.events:
        raise BadRecord("its events are not those that the rules and the dice give")
