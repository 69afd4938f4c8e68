"""A value that is kept in one JSON file, which several games may change at once."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Final, Generic, TypeVar

import msgspec
from filelock import FileLock, Timeout

from nineTox.errors import GameError
from nineTox.files import replace_file, set_aside
from nineTox.paths import home

T = TypeVar("T")

MAX_BYTES: Final = 32 << 20
_LOCK_SECONDS: Final = 5


class DamagedFile(GameError):
    """A store's file cannot be understood. It stays as it is until `Store.set_aside`."""


class _Envelope(msgspec.Struct):
    format: int
    data: msgspec.Raw = msgspec.Raw(b"")


class Store(Generic[T]):
    """A file in the player's folder that holds `{"format": N, "data": ...}`.

    `kind` is any type that msgspec decodes, and `empty` is the value while there is no file:

        TOUR: Store[Tour | None] = Store("tour.json", Tour | None, None, format=1)

    Every method may raise a `GameError` that names the file, and has then changed nothing. So a
    damaged file, or one of a later format, is never overwritten.
    """

    def __init__(self, name: str, kind: object, empty: T, *, format: int) -> None:
        self._name, self._kind, self._empty, self._format = name, kind, empty, format

    @property
    def path(self) -> Path:
        return home() / self._name

    def read(self) -> T:
        """The value as it was last written. It needs no lock, since a write is one step."""
        path = self.path
        try:
            if path.exists() and not (path.is_file() and path.stat().st_size <= MAX_BYTES):
                raise ValueError(f"it is not a file of {MAX_BYTES >> 20} MB or less")
            found = msgspec.json.decode(path.read_text("utf-8-sig"), type=_Envelope)
            if found.format > self._format:
                raise GameError(
                    "Newer file",
                    f"{path} is from a later nineTox: it has format {found.format}, and this one "
                    f"knows up to {self._format}. Update nineTox to use it. The file is unchanged.",
                )
            value: T = msgspec.json.decode(found.data, type=self._kind)
        except (FileNotFoundError, NotADirectoryError):
            return self._empty
        except OSError as error:
            raise GameError("Cannot open", f"Cannot read {path}: {error.strerror}.") from error
        except (ValueError, RecursionError, msgspec.DecodeError) as error:
            fault = str(error)[:120].encode("unicode_escape").decode()  # it may quote the file
            message = f"{path} is damaged ({fault}). The file is kept as it is."
            raise DamagedFile("Damaged file", message) from None
        return value

    def update(self, change: Callable[[T], T]) -> T:
        """Replace the value with `change(value)`, and return that once it is on the disk.

        No other game changes it meanwhile, and a kill leaves the old value or the new. `change`
        must leave its argument as it is, and may raise to change nothing.
        """
        with self._locked():
            old = self.read()
            new = change(old)
            if new != old:
                try:  # never write what could not be read
                    msgspec.json.decode(data := msgspec.json.encode(new), type=self._kind)
                except (UnicodeError, msgspec.ValidationError) as error:
                    raise GameError(
                        "Cannot save", f"{self.path} cannot hold that: {error}"
                    ) from None
                replace_file(self.path, b'{"format":%d,"data":%b}\n' % (self._format, data))
            return new

    def set_aside(self) -> Path | None:
        """Start afresh if the file is damaged, and return the new name that it is kept under."""
        with self._locked():
            try:
                self.read()
            except DamagedFile:
                return set_aside(self.path)
            return None

    @contextmanager
    def _locked(self) -> Iterator[None]:
        path = self.path
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(path.with_name(f".{path.name}.lock"), timeout=_LOCK_SECONDS):
                yield
        except Timeout:
            raise GameError("File in use", f"Another game is holding {path}.") from None
        except OSError as error:
            raise GameError("Cannot save", f"Cannot write to {path}: {error.strerror}.") from error
