"""Creating, locking and appending to save files. When a call returns, its records are on disk.

No other module writes to a save, and this one writes nothing that it has not first loaded.
"""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from nineTox.chronicle.errors import BadRecord, DamagedSave, SaveFailed, SaveInUse
from nineTox.chronicle.file_names import MAX_TITLE_LENGTH, file_name, title_of
from nineTox.chronicle.framing import MAX_RECORD_BYTES, MAX_SAVE_BYTES, framed, packed
from nineTox.chronicle.loading import load_bytes, load_record
from nineTox.chronicle.records import Header, LogRecord
from nineTox.chronicle.war_log import WarLog
from nineTox.errors import GameError
from nineTox.files import replace_file, write_to_disk
from nineTox.rules.model.terms import Refusal


class SaveLock:
    """The lock needed to write, move or delete a save.

    The system frees it if the game is killed.
    """

    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self._lock_file = self.path.with_name(f".{self.path.name}.lock")
        self._lock = FileLock(self._lock_file, thread_local=False)
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            message = f"{title_of(path)} is open in another game. Close it there first."
            raise SaveInUse("War in use", message) from None

    @property
    def held(self) -> bool:
        return self._lock.is_locked

    def close(self) -> None:
        if self.held:
            with suppress(OSError):
                self._lock_file.unlink()
            self._lock.release()


class LogWriter:
    """Writes records to one save, and holds its lock until it is closed.

    `size` and `checksum` are those of the save's whole records. `torn` says that a half-written one
    may follow them.
    """

    def __init__(self, lock: SaveLock, size: int, checksum: bytes, torn: bool = False) -> None:
        self.path, self._save_lock = lock.path, lock
        self._size, self._checksum, self._torn = size, checksum, torn

    @classmethod
    def create(cls, folder: Path, title: str, records: Iterable[Header | LogRecord]) -> "LogWriter":
        """Write a new save, which appears whole or not at all. A taken title gets a number.

        Raises `GameError` if it would not load.
        """
        data, checksum = _encode_save(records)
        with writing_to(folder):
            folder.mkdir(parents=True, exist_ok=True)
            lock = _lock_unused_name(folder, title)
            try:
                replace_file(lock.path, data)
            except OSError:
                lock.close()
                raise
        return cls(lock, len(data), checksum)

    @property
    def is_open(self) -> bool:
        return self._save_lock.held

    @property
    def is_missing(self) -> bool:
        return self._size_on_disk() is None

    @property
    def was_changed(self) -> bool:
        """Whether something else has cut, lengthened or replaced the file."""
        size = self._size_on_disk()
        return size is not None and size != self._size and not (self._torn and size > self._size)

    def _size_on_disk(self) -> int | None:
        try:
            return self.path.stat().st_size
        except OSError:
            return None

    def rewrite(self, log: WarLog, records: Sequence[LogRecord]) -> None:
        """The same as `append`, but the whole save is replaced, in today's format."""
        self._check_writable(log, records)
        data, checksum = _encode_save([*log.records(), *records])
        with writing_to(self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            replace_file(self.path, data)
        self._size, self._checksum, self._torn = len(data), checksum, False

    def append(self, log: WarLog, records: Sequence[LogRecord]) -> None:
        """Add records to the save of `log`: all of them or, with `SaveFailed`, none.

        Raises `Refusal` if one of them would not load.
        """
        self._check_writable(log, records)
        data, checksum = _encode(records, self._size, self._checksum)
        # It is opened each time, so that nothing is written to a file that has been deleted.
        with writing_to(self.path), self.path.open("r+b", buffering=0) as file:
            if self._torn and file.seek(0, os.SEEK_END) > self._size:
                file.truncate(self._size)
            if file.seek(0, os.SEEK_END) != self._size:
                raise OSError("something else has changed the file")
            self._torn = True
            try:
                write_to_disk(file, data)
            except OSError:
                with suppress(OSError):  # the next call tries this again
                    file.truncate(self._size)
                raise
        self._size, self._checksum, self._torn = self._size + len(data), checksum, False

    def close(self) -> None:
        self._save_lock.close()

    def _check_writable(self, log: WarLog, records: Iterable[LogRecord]) -> None:
        if not self.is_open:
            raise ValueError("the log is closed")
        trial = log.copy()
        trial.header = log.header.brought_up_to_date()  # new records need no migration
        try:
            for record in records:
                load_record(trial, packed(record))
        except BadRecord as bad:
            raise Refusal(f"A save could not hold that: {bad}.") from None


def _lock_unused_name(folder: Path, title: str) -> SaveLock:
    """Lock the first unused file name for a title, adding " (2)", " (3)" and so on if need be."""
    numbers = count(2)
    suffix = ""
    while True:
        path = folder / file_name(title[: MAX_TITLE_LENGTH - len(suffix)] + suffix)
        if not path.exists():
            with suppress(SaveInUse):
                lock = SaveLock(path)
                if not path.exists():  # another game may have made it meanwhile
                    return lock
                lock.close()
        suffix = f" ({next(numbers)})"


def _encode_save(records: Iterable[Header | LogRecord]) -> tuple[bytes, bytes]:
    """Encode a whole save, and raise `GameError` unless it loads."""
    try:
        data, checksum = _encode(records, 0, b"")
        if damage := load_bytes(Path(), data).damage:
            raise damage
    except (BadRecord, DamagedSave) as error:
        fault = error.fault if isinstance(error, DamagedSave) else error
        raise GameError("Cannot save", f"A save could not hold this war: {fault}.") from None
    return data, checksum


def _encode(
    records: Iterable[Header | LogRecord], size: int, checksum: bytes
) -> tuple[bytes, bytes]:
    """Encode records to follow `size` bytes of a save. Returns the bytes and the last checksum.

    Raises `SaveFailed` past the size limits, so that nothing is written that could not be read
    back.
    """
    bodies = [packed(record) for record in records]
    data, checksum = framed(bodies, checksum)
    if size + len(data) > MAX_SAVE_BYTES or max(map(len, bodies)) > MAX_RECORD_BYTES:
        limits = f"{MAX_SAVE_BYTES >> 20} MB, and a record {MAX_RECORD_BYTES >> 20}"
        raise SaveFailed("Save too large", f"A save holds at most {limits}.")
    return data, checksum


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """A context that turns an `OSError` into a `SaveFailed` that names `path`."""
    try:
        yield
    except OSError as error:
        cause = error.strerror or str(error)
        raise SaveFailed(
            "Cannot save",
            f"Cannot write to {path}: {cause}. Nothing is lost: put that right and try again, "
            "or save the war in another folder.",
        ) from error
