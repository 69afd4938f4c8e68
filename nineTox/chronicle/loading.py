"""Loading a save, which is data from a stranger. It folds the events and decides nothing."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Final

import msgspec

from nineTox.chronicle import record_checks
from nineTox.chronicle.errors import BadRecord, DamagedSave
from nineTox.chronicle.file_names import printable
from nineTox.chronicle.framing import MAX_SAVE_BYTES, OPENING, Frames, unpacked
from nineTox.chronicle.history import History
from nineTox.chronicle.migration import migrated
from nineTox.chronicle.records import FORMAT, GAME, Entry, Header, LogRecord, Takeover, Undo
from nineTox.errors import GameError
from nineTox.rules.revision import REVISION

_MAX_FAULT_LENGTH: Final = 160


@dataclass(frozen=True)
class LoadedSave:
    """The war as far as its records are good."""

    history: History
    records: int  # the header too
    size: int  # of those records
    checksum: bytes
    torn: bool  # a write that never finished follows them
    damage: DamagedSave | None


def load(path: Path) -> LoadedSave:
    """Raises `DamagedSave` for a bad record, and `GameError` for a file that cannot be read."""
    loaded = load_good_records(path)
    if loaded.damage:
        raise loaded.damage
    return loaded


def load_good_records(
    path: Path, witness: Callable[[History, Entry], None] | None = None
) -> LoadedSave:
    """As `load`, but a bad record after the header only ends the reading.

    `witness` sees each entry before it is added, and may call it a `BadRecord`.
    """
    data = bytes_of(path)
    frames = Frames(data)
    history = History(header_in(path, frames))
    records, size, checksum = 1, frames.end, frames.checksum
    try:
        for body in frames:
            match record_in(body, history.header):
                case Entry() as entry:
                    state = record_checks.state_after(history.state, entry)
                    if witness:
                        witness(history, entry)
                    history.add(entry, state)
                case Undo() as undo:
                    record_checks.check_undo(history, undo)
                    history.take_back(undo.entries)
                case Takeover() as takeover:
                    record_checks.check_takeover(history, takeover)
                    history.take_over(takeover)
            records, size, checksum = records + 1, frames.end, frames.checksum
    except BadRecord as bad:
        damage = DamagedSave(path, records + 1, str(bad))
        return LoadedSave(history, records, size, checksum, False, damage)
    return LoadedSave(history, records, size, checksum, len(data) > size, None)


def check_file(path: Path) -> None:
    """A pipe or a device could keep a reader waiting for ever."""
    if not os.path.isfile(path):  # noqa: PTH113 - this one never raises
        raise GameError("No such save", f"There is no save at {path}.")


def bytes_of(path: Path) -> bytes:
    check_file(path)
    try:
        if path.stat().st_size > MAX_SAVE_BYTES:
            raise GameError(
                "Save too large",
                f"{printable(path.name)} is past the limit of {MAX_SAVE_BYTES >> 20} MB.",
            )
        data = path.read_bytes()
    except OSError as error:
        raise GameError("Cannot open", f"Cannot read {path}: {error.strerror}.") from error
    if not OPENING.startswith(data[: len(OPENING)]) and GAME.encode() not in data[:64]:
        raise _not_a_save(path)
    return data


def header_in(path: Path, frames: Frames) -> Header:
    """Reads the first record, and leaves `frames` at the second."""
    try:
        body = next(iter(frames), None)
        if body is None:
            raise BadRecord("the file ends before its header does")
        found = unpacked(body)
        if not isinstance(found, dict) or found.get("game") != GAME:
            raise _not_a_save(path)
        _refuse_newer(path, found)
        version = found.get("format")
        if not isinstance(version, int) or version < 1:
            raise BadRecord("it has no known format")
        header = msgspec.convert(migrated(found, version), Header)
        record_checks.check_header(header)
    except msgspec.ValidationError as error:
        raise DamagedSave(path, 1, _fault(error)) from None
    except BadRecord as bad:
        raise DamagedSave(path, 1, str(bad)) from None
    return header


def _refuse_newer(path: Path, header: dict[str, object]) -> None:
    for key, what, known in (
        ("format", "save format", FORMAT),
        ("revision", "rules revision", REVISION),
    ):
        if isinstance(found := header.get(key), int) and found > known:
            raise GameError(
                "Newer save",
                f"{printable(path.name)} is from a later nineTox: it has {what} {found}, and this "
                f"one knows up to {known}. Update nineTox to open it. The file is unchanged.",
            )


def record_in(body: bytes, header: Header) -> LogRecord:
    """Any record but the first, migrated from the format that `header` names."""
    try:
        record: LogRecord = msgspec.convert(migrated(unpacked(body), header.format), LogRecord)
    except msgspec.ValidationError as error:
        raise BadRecord(_fault(error)) from None
    return record


def _fault(error: msgspec.ValidationError) -> str:
    """The message may quote the file, so it is cut short and kept from steering a terminal."""
    said = str(error)[:_MAX_FAULT_LENGTH].encode("unicode_escape").decode()
    return f"it holds what no war can ({said})"


def _not_a_save(path: Path) -> GameError:
    return GameError("Not a save", f"{printable(path.name)} is not a nineTox save.")
