"""Turning a record of an older save format into one of today's, before it is given its type.

A change that only adds an order, an event, or a field with a default needs no step here. The
default of a new rule's setting must be "off", since an old war's ruleset does not have it.
"""

from collections.abc import Callable
from typing import Any, Final

from nineTox.chronicle.records import FORMAT

Fields = dict[str, Any]


def _from_format_1(record: Fields) -> Fields:
    """Format 1 named no revision of the rules, since there was only the first."""
    return record | {"revision": 1} if record.get("type") in ("header", "entry") else record


# By the format that each step reads. It gives a record of the next.
_STEPS: Final[dict[int, Callable[[Fields], Fields]]] = {1: _from_format_1}


def migrated(record: object, save_format: int) -> object:
    """A record as today's format has it. Anything but a map is left for the caller to refuse."""
    if isinstance(record, dict):
        for step in range(save_format, FORMAT):
            record = _STEPS[step](record)
    return record
