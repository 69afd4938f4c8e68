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
from nineTox.chronicle.framing import LARGEST_SAVE, OPENING, Frames, unpacked
from nineTox.chronicle.history import History
from nineTox.chronicle.records import FORMAT, GAME, Entry, Header, Sequel, Takeover, Undo
from nineTox.errors import GameError

_LONGEST_FAULT: Final = 160


@dataclass(frozen=True)
class Reading:
    """The war as far as its records are good."""

    history: History
    records: int  # the header too
    size: int  # of those records
    checksum: bytes
    torn: bool  # a write that never finished follows them
    damage: DamagedSave | None


def load(path: Path) -> Reading:
    """Raises `DamagedSave` for a bad record, and `GameError` for a file that cannot be read."""
    reading = salvage(path)
    if reading.damage:
        raise reading.damage
    return reading


def salvage(path: Path, witness: Callable[[History, Entry], None] | None = None) -> Reading:
    """As `load`, but a bad record after the header only ends the reading.

    `witness` sees each entry before it is added, and may call it a `BadRecord`.
    """
    data = bytes_of(path)
    frames = Frames(data)
    history = History(header_in(path, frames))
    records, size, checksum = 1, frames.end, frames.checksum
    try:
        for body in frames:
            match sequel_in(body):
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
        return Reading(history, records, size, checksum, False, damage)
    return Reading(history, records, size, checksum, len(data) > size, None)


def check_file(path: Path) -> None:
    """A pipe or a device could keep a reader waiting for ever."""
    if not os.path.isfile(path):  # noqa: PTH113 - this one never raises
        raise GameError("No such save", f"There is no save at {path}.")


def bytes_of(path: Path) -> bytes:
    check_file(path)
    try:
        if path.stat().st_size > LARGEST_SAVE:
            raise GameError(
                "Save too large",
                f"{printable(path.name)} is past the limit of {LARGEST_SAVE >> 20} MB.",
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
        version = found.get("format")
        if isinstance(version, int) and version > FORMAT:
            raise GameError(
                "Newer save",
                f"{printable(path.name)} is in save format {version}, and this nineTox reads "
                f"format {FORMAT}. Update nineTox to open it. The file has not been changed.",
            )
        header = msgspec.convert(found, Header)
        record_checks.check_header(header)
    except msgspec.ValidationError as error:
        raise DamagedSave(path, 1, _fault(error)) from None
    except BadRecord as bad:
        raise DamagedSave(path, 1, str(bad)) from None
    return header


def sequel_in(body: bytes) -> Sequel:
    try:
        sequel: Sequel = msgspec.convert(unpacked(body), Sequel)
    except msgspec.ValidationError as error:
        raise BadRecord(_fault(error)) from None
    return sequel


def _fault(error: msgspec.ValidationError) -> str:
    """The message may quote the file, so it is cut short and kept from steering a terminal."""
    said = str(error)[:_LONGEST_FAULT].encode("unicode_escape").decode()
    return f"it holds what no war can ({said})"


def _not_a_save(path: Path) -> GameError:
    return GameError("Not a save", f"{printable(path.name)} is not a nineTox save.")
