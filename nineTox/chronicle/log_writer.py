"""The one writer of a save. When a call returns, its records are on the disk."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from nineTox.chronicle.errors import SaveFailed, SaveInUse
from nineTox.chronicle.file_names import LONGEST_TITLE, file_name, title_of
from nineTox.chronicle.framing import LARGEST_RECORD, LARGEST_SAVE, framed, packed
from nineTox.chronicle.records import Header, Sequel


class Claim:
    """The right to write, move or delete a save. The system frees it if the game is killed."""

    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self._lock_file = self.path.with_name(f".{self.path.name}.lock")
        self._lock = FileLock(self._lock_file, thread_local=False)
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            raise SaveInUse(
                "War in use", f"{title_of(path)} is open in another game. Close it there first."
            ) from None

    @property
    def held(self) -> bool:
        return self._lock.is_locked

    def close(self) -> None:
        if self.held:
            with suppress(OSError):
                self._lock_file.unlink()
            self._lock.release()


class Log:
    """`size` and `checksum` are those of the save's whole records. A `torn` one may follow."""

    def __init__(self, claim: Claim, size: int, checksum: bytes, torn: bool = False) -> None:
        self.path = claim.path
        self._claim = claim
        self._size = size
        self._checksum = checksum
        self._torn = torn

    @classmethod
    def create(cls, folder: Path, title: str, records: Iterable[Header | Sequel]) -> "Log":
        """A new save, which appears whole or not at all. A title that is taken gets a number."""
        data, checksum = _bytes_of(records, 0, b"")
        with writing_to(folder):
            folder.mkdir(parents=True, exist_ok=True)
            claim = _free_name(folder, title)
            draft = claim.path.with_name(f".{claim.path.name}.new")
            try:
                with draft.open("wb", buffering=0) as file:
                    _write(file, data)
                draft.replace(claim.path)
            except OSError:
                with suppress(OSError):
                    draft.unlink()
                claim.close()
                raise
        _sync_folder(folder)
        return cls(claim, len(data), checksum)

    def append(self, records: Iterable[Sequel]) -> None:
        """All of them or, with `SaveFailed`, none."""
        if not self._claim.held:
            raise ValueError("the log is closed")
        data, checksum = _bytes_of(records, self._size, self._checksum)
        # It is opened each time, so that nothing is written to a file that has been deleted.
        with writing_to(self.path), self.path.open("r+b", buffering=0) as file:
            if self._torn and file.seek(0, os.SEEK_END) > self._size:
                file.truncate(self._size)
            if file.seek(0, os.SEEK_END) != self._size:
                raise OSError("something else has changed the file")
            self._torn = True
            try:
                _write(file, data)
            except OSError:
                with suppress(OSError):  # the next call tries this again
                    file.truncate(self._size)
                raise
        self._size, self._checksum, self._torn = self._size + len(data), checksum, False

    def close(self) -> None:
        self._claim.close()


def _free_name(folder: Path, title: str) -> Claim:
    numbers = count(2)
    ending = ""
    while True:
        path = folder / file_name(title[: LONGEST_TITLE - len(ending)] + ending)
        if not path.exists():
            with suppress(SaveInUse):
                claim = Claim(path)
                if not path.exists():  # another game may have made it meanwhile
                    return claim
                claim.close()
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


def _write(file: FileIO, data: bytes) -> None:
    while data:
        data = data[os.write(file.fileno(), data) :]
    os.fsync(file.fileno())


def _sync_folder(folder: Path) -> None:
    """A new name lasts only once its folder is synced, which Windows neither needs nor allows."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Turns the system's refusal into `SaveFailed`."""
    try:
        yield
    except OSError as error:
        cause = error.strerror or str(error)
        raise SaveFailed(
            "Cannot save",
            f"Cannot write to {path}: {cause}. Nothing is lost: put that right and try again, "
            "or save the war in another folder.",
        ) from error
