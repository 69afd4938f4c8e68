"""What can go wrong with a save. Each has its own way on."""

from pathlib import Path

from nineTox.chronicle.file_names import printable
from nineTox.errors import GameError


class DamagedSave(GameError):
    """A record is bad. Those before it are good, and the header is record 1."""

    def __init__(self, path: Path, record: int, fault: str) -> None:
        self.path = path
        self.record = record
        self.fault = fault
        super().__init__(
            "Damaged save", f"Record {record} of {printable(path.name)} is damaged: {fault}."
        )

    @property
    def recoverable(self) -> bool:
        return self.record > 1


class SaveFailed(GameError):
    """The disk took nothing, and nothing has changed. Try again, or save elsewhere."""


class SaveInUse(GameError):
    """Another game is writing this war."""


class BadRecord(Exception):
    """What is wrong with a record, for a caller that knows its file and number."""
