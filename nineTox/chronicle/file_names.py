"""Converting between a war's title and its file name, and handling names and paths safely.

A war's title is the name of its file, so renaming it writes nothing into the log.
"""

import os
import re
from pathlib import Path
from typing import Final
from urllib.parse import unquote

from nineTox.errors import GameError
from nineTox.rules.model.terms import PRINTABLE

_DEVICE: Final = r"(?:con|conin\$|conout\$|prn|aux|nul|(?:com|lpt)[0-9¹²³])"
SUFFIX: Final = ".9tox"
MAX_TITLE_LENGTH: Final = 60

# What some system would read as a path, a hidden file or a device, and what `unquote` would decode.
_UNSAFE: Final = re.compile(
    r'[/\\:*?"<>|]|%(?=[0-9a-f]{2})|\A\.|\A(?=' + _DEVICE + r" *(?:\.|\Z)).",
    re.IGNORECASE,
)


def file_name(title: str) -> str:
    """The file name for a title: safe on any system, and read back unchanged by `title_of`."""
    if not 1 <= len(title) <= MAX_TITLE_LENGTH or not re.match(PRINTABLE, title):
        raise GameError(
            "Bad name", f"A war's name must have from 1 to {MAX_TITLE_LENGTH} printable characters."
        )
    return _UNSAFE.sub(lambda found: f"%{ord(found[0]):02X}", title) + SUFFIX


def title_of(path: Path) -> str:
    """The title of the war saved at `path`, safe to show."""
    return printable(unquote(path.name.removesuffix(SUFFIX) or path.name))


def printable(name: str) -> str:
    """A name with "?" for each control character, which an untrusted file's name may have."""
    return "".join(each if re.match(PRINTABLE, each) else "?" for each in name)


def expanded(typed: str) -> Path:
    """A typed path with `~` expanded, as a shell would do it.

    `Path.expanduser` would raise for "~draft" if there is no such user.
    """
    return Path(os.path.expanduser(typed))  # noqa: PTH111
