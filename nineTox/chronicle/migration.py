"""Turning a record of an older save format into one of today's, before it is given its type.

A change that only adds an order, an event, or a field with a default needs no step here. The
default of a new rule's setting must be "off", since an old war's ruleset does not have it.
"""

from collections.abc import Callable
from typing import Any, Final

from nineTox.chronicle.records import FORMAT

Fields = dict[str, Any]


def _from_format_1(record: Fields) -> Fields:
    """Add the rules revision, which format 1 lacked because there was only the first."""
    return record | {"revision": 1} if record.get("type") in ("header", "entry") else record


# Keyed by the format that each step reads. A step returns a record of the next format.
_STEPS: Final[dict[int, Callable[[Fields], Fields]]] = {1: _from_format_1}


def migrated(record: object, save_format: int) -> object:
    """A record converted to today's format.

    Anything but a map is returned unchanged, for the caller to refuse.
    """
    if isinstance(record, dict):
        for step in range(save_format, FORMAT):
            record = _STEPS[step](record)
    return record
