"""The errors of reading and writing a save. Each calls for a different way to recover."""

from pathlib import Path

from nineTox.chronicle.file_names import printable
from nineTox.errors import GameError


class DamagedSave(GameError):
    """A save has a bad record. Those before it are good, and the header is record 1."""

    def __init__(self, path: Path, record: int, fault: str) -> None:
        self.path, self.record, self.fault = path, record, fault
        message = f"Record {record} of {printable(path.name)} is damaged: {fault}."
        super().__init__("Damaged save", message)

    @property
    def recoverable(self) -> bool:
        """Whether the header is good, so that the war can go on from the last good record."""
        return self.record > 1


class SaveFailed(GameError):
    """A write failed and changed nothing. The caller can try again, or save elsewhere."""


class SaveInUse(GameError):
    """Another running game holds the lock on this save."""


class BadRecord(Exception):
    """A record is invalid. A caller that knows its file and number makes this a `DamagedSave`."""
