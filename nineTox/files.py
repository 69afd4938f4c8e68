"""Writing files so that neither a kill nor a power cut leaves one half written."""

import os
import sys
from contextlib import suppress
from io import FileIO
from itertools import count
from pathlib import Path


def replace_file(path: Path, data: bytes, *, private: bool = False) -> None:
    """Put a whole file in place in one step. One process at a time may do so to a path."""
    temporary = path.with_name(f".{path.name}.new")
    try:
        with temporary.open("wb", buffering=0) as file:
            if private:
                temporary.chmod(0o600)
            write_to_disk(file, data)
        temporary.replace(path)
    except OSError:
        with suppress(OSError):
            temporary.unlink()
        raise
    _sync_folder(path.parent)


def create_file(path: Path, data: bytes) -> Path:
    """Write a new file, under the first free name such as "map 2.png" if its own is taken."""
    path.parent.mkdir(parents=True, exist_ok=True)
    for number in count(1):
        free = path.with_stem(f"{path.stem} {number}") if number > 1 else path
        with suppress(FileExistsError), free.open("xb") as file:
            file.write(data)
            break
    return free


def set_aside(path: Path) -> Path:
    """Keep a damaged file under the first free name such as "record-damaged-1.json"."""
    names = (path.with_stem(f"{path.stem}-damaged-{number}") for number in count(1))
    return path.rename(next(name for name in names if not name.exists()))


def write_to_disk(file: FileIO, data: bytes) -> None:
    while data:
        data = data[os.write(file.fileno(), data) :]
    _sync(file.fileno())


def _sync(handle: int) -> None:
    os.fsync(handle)
    if sys.platform == "darwin":  # where `fsync` leaves the data in the drive's cache
        import fcntl

        with suppress(OSError):  # network drives refuse it
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)


def _sync_folder(folder: Path) -> None:
    """Flush a folder to disk, so that a new file name in it survives a crash.

    Windows neither needs nor allows this.
    """
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            _sync(handle)
        finally:
            os.close(handle)
