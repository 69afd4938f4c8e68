"""The one writer of a save. When a call returns, its records are on the disk."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from nineTox.chronicle.errors import SaveFailed, SaveInUse
from nineTox.chronicle.frames import LARGEST_RECORD, LARGEST_SAVE, framed, packed
from nineTox.chronicle.names import LONGEST_TITLE, file_name, title_of
from nineTox.chronicle.records import Header, Sequel


class Log:
    """A save whose lock is held. `size` and `checksum` are those of its whole records."""

    def __init__(self, path: Path, lock: BaseFileLock, size: int, checksum: bytes) -> None:
        self.path = path
        self._lock = lock
        self._size = size
        self._checksum = checksum

    @classmethod
    def create(cls, folder: Path, title: str, records: Iterable[Header | Sequel]) -> "Log":
        """A new save, which appears whole or not at all. A title that is taken gets a number."""
        data, checksum = _bytes_of(records, 0, b"")
        with _writing_to(folder):
            folder.mkdir(parents=True, exist_ok=True)
            path, lock = _free_name(folder.resolve(), title)
            draft = path.with_name(f".{path.name}.new")
            try:
                draft.touch()
                _write(draft, 0, data)
                draft.replace(path)
                _sync_folder(folder)
            except OSError:
                draft.unlink(missing_ok=True)
                lock.release()
                raise
        return cls(path, lock, len(data), checksum)

    def append(self, records: Iterable[Sequel]) -> None:
        """All of them or, with `SaveFailed`, none."""
        if not self._lock.is_locked:
            raise ValueError("the log is closed")
        data, checksum = _bytes_of(records, self._size, self._checksum)
        with _writing_to(self.path):
            _write(self.path, self._size, data)
        self._size += len(data)
        self._checksum = checksum

    def close(self) -> None:
        self._lock.release()


def locked(path: Path) -> BaseFileLock:
    """The right to write, move or delete a save. The system frees it if the game is killed."""
    path = path.resolve()
    lock = FileLock(path.with_name(f".{path.name}.lock"), thread_local=False)
    with _writing_to(path.parent):
        try:
            lock.acquire(blocking=False)
        except Timeout:
            raise SaveInUse(
                "War in use", f"{title_of(path)} is open in another game. Close it there first."
            ) from None
    return lock


def _free_name(folder: Path, title: str) -> tuple[Path, BaseFileLock]:
    numbers = count(2)
    ending = ""
    while True:
        path = folder / file_name(title[: LONGEST_TITLE - len(ending)] + ending)
        if not path.exists():
            with suppress(SaveInUse):
                lock = locked(path)
                if not path.exists():  # another game may have made it meanwhile
                    return path, lock
                lock.release()
        ending = f" ({next(numbers)})"


def _bytes_of(
    records: Iterable[Header | Sequel], size: int, checksum: bytes
) -> tuple[bytes, bytes]:
    """Nothing is written that could not be read back."""
    bodies = [packed(record) for record in records]
    data, checksum = framed(bodies, checksum)
    if size + len(data) > LARGEST_SAVE or max(map(len, bodies)) > LARGEST_RECORD:
        raise SaveFailed(
            "Save too large",
            f"A save holds at most {LARGEST_SAVE >> 20} MB, and a record {LARGEST_RECORD >> 20}.",
        )
    return data, checksum


def _write(path: Path, at: int, data: bytes) -> None:
    """Write after the last whole record, in place of any torn one that a crash left there."""
    with path.open("r+b", buffering=0) as file:
        size = file.seek(0, os.SEEK_END)
        if size < at:
            raise OSError("something else has cut the file short")
        if size > at:
            file.truncate(at)
            file.seek(at)
        try:
            while data:
                data = data[os.write(file.fileno(), data) :]
            os.fsync(file.fileno())
        except OSError:
            with suppress(OSError):  # the next write tries this again
                file.truncate(at)
            raise


def _sync_folder(folder: Path) -> None:
    """A new name lasts only once its folder is synced, which Windows neither needs nor allows."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


@contextmanager
def _writing_to(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = error.strerror or str(error)
        raise SaveFailed(
            "Cannot save",
            f"Cannot write to {path}: {cause}. Nothing is lost: put that right and try again, "
            "or save the war in another folder.",
        ) from error
