"""Loading a save into a `WarLog`, checking each record since the file is untrusted.

Loading applies the recorded events. It never runs an order through the rules. `log_writer`
puts every record through the same functions before it writes it.
"""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Final

import msgspec

from nineTox.chronicle import record_checks
from nineTox.chronicle.errors import BadRecord, DamagedSave
from nineTox.chronicle.file_names import printable
from nineTox.chronicle.framing import MAX_SAVE_BYTES, OPENING, Frames, unpacked
from nineTox.chronicle.records import (
    FORMAT,
    GAME,
    Advised,
    EarlyAnswer,
    Entry,
    Header,
    LogRecord,
    Takeover,
    Undo,
)
from nineTox.chronicle.war_log import WarLog
from nineTox.errors import GameError
from nineTox.rules.revision import REVISION

EntryCheck = Callable[[WarLog, Entry], None]

_MAX_FAULT_LENGTH: Final = 160


@dataclass(frozen=True)
class LoadedSave:
    """A save, loaded as far as its last good record."""

    log: WarLog
    records: int  # how many are good, counting the header
    size: int  # of those records, in bytes
    checksum: bytes
    torn: bool  # a write that never finished follows them
    damage: DamagedSave | None


def load(path: Path) -> LoadedSave:
    """Load a whole save.

    Raises `DamagedSave` for a bad record, and `GameError` for a file that cannot be read.
    """
    loaded = load_good_records(path)
    if loaded.damage:
        raise loaded.damage
    return loaded


def load_good_records(path: Path, check_entry: EntryCheck | None = None) -> LoadedSave:
    """As `load`, but a bad record after the header only stops the loading there.

    `check_entry` is called with each entry before it is added, and may raise `BadRecord`.
    """
    return load_bytes(path, read_save(path), check_entry)


def load_bytes(path: Path, data: bytes, check_entry: EntryCheck | None = None) -> LoadedSave:
    """As `load_good_records`, from a save's bytes. `path` only names the save in errors."""
    frames = Frames(data)
    log = WarLog(decode_header(path, frames))
    records, size, checksum = 1, frames.end, frames.checksum
    try:
        for body in frames:
            load_record(log, body, check_entry)
            records, size, checksum = records + 1, frames.end, frames.checksum
    except BadRecord as bad:
        damage = DamagedSave(path, records + 1, str(bad))
        return LoadedSave(log, records, size, checksum, False, damage)
    return LoadedSave(log, records, size, checksum, len(data) > size, None)


def load_record(log: WarLog, body: bytes, check_entry: EntryCheck | None = None) -> None:
    """Decode and check any record but the first, and add it to a history. Raises `BadRecord`."""
    match decode_record(body, log.header):
        case Entry() as entry:
            state = record_checks.state_after(log.state, entry)
            if check_entry:
                check_entry(log, entry)
            log.add(entry, state)
        case Undo() as undo:
            record_checks.check_undo(log, undo)
            log.take_back(undo.entries)
        case Takeover() as takeover:
            record_checks.check_takeover(log, takeover)
            log.take_over(takeover)
        case Advised():
            log.advised = True
        case EarlyAnswer() as early:
            log.early = early


def check_file(path: Path) -> None:
    """Raise `GameError` unless `path` is a regular file: a pipe or device could block for ever."""
    if not os.path.isfile(path):  # noqa: PTH113 - this one never raises
        raise GameError("No such save", f"There is no save at {path}.")


def read_save(path: Path) -> bytes:
    """Read a save's bytes. Raises `GameError` if it is unreadable, too large or not a save."""
    check_file(path)
    try:
        if path.stat().st_size > MAX_SAVE_BYTES:
            limit = f"the limit of {MAX_SAVE_BYTES >> 20} MB"
            raise GameError("Save too large", f"{printable(path.name)} is past {limit}.")
        data = path.read_bytes()
    except OSError as error:
        raise GameError("Cannot open", f"Cannot read {path}: {error.strerror}.") from error
    if not OPENING.startswith(data[: len(OPENING)]) and GAME.encode() not in data[:64]:
        raise _not_a_save(path)
    return data


def decode_header(path: Path, frames: Frames) -> Header:
    """Decode and check the header, and leave `frames` at the second record."""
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
        header: Header = _typed(_migrated(found, version), Header)
        record_checks.check_header(header)
    except BadRecord as bad:
        raise DamagedSave(path, 1, str(bad)) from None
    return header


def _refuse_newer(path: Path, header: dict[str, object]) -> None:
    newest = ("format", "save format", FORMAT), ("revision", "rules revision", REVISION)
    for key, what, known in newest:
        if isinstance(found := header.get(key), int) and found > known:
            raise GameError(
                "Newer save",
                f"{printable(path.name)} is from a later nineTox: it has {what} {found}, and this "
                f"one knows up to {known}. Update nineTox to open it. The file is unchanged.",
            )


def decode_record(body: bytes, header: Header) -> LogRecord:
    """Decode any record but the first, migrating it from the format that `header` names."""
    record: LogRecord = _typed(_migrated(unpacked(body), header.format), LogRecord)
    return record


def _migrated(record: object, save_format: int) -> object:
    """A record's plain values, taken step by step from an older format to today's.

    A change that only adds an order, an event, or a field with a default needs no step here. The
    default of a new rule's setting must be "off", since an old war's ruleset does not have it.
    """
    if save_format < 2 and isinstance(record, dict) and record.get("type") in ("header", "entry"):
        record |= {"revision": 1}  # format 1 had none, because there was only the first
    return record


def _typed(values: object, kind: Any) -> Any:
    """Plain values as a record of some kind. Raises `BadRecord` if they do not fit it."""
    try:
        return msgspec.convert(values, kind)
    except msgspec.ValidationError as error:
        # It may quote the file, so it is cut short and its control characters are escaped.
        message = str(error)[:_MAX_FAULT_LENGTH].encode("unicode_escape").decode()
        raise BadRecord(f"it holds what no war can ({message})") from None


def _not_a_save(path: Path) -> GameError:
    return GameError("Not a save", f"{printable(path.name)} is not a nineTox save.")
