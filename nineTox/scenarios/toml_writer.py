"""Writing records and plain values as TOML, laid out as a scenario file is."""

import json
import re
from collections.abc import Callable
from typing import Any

import msgspec

TomlTable = dict[str, Any]


def filled(table: TomlTable) -> TomlTable:
    """A table without its empty, zero and false values."""
    return {key: value for key, value in table.items() if value}


def document(head: TomlTable, arrays: dict[str, list[TomlTable]]) -> str:
    """The keys of `head`, and then a [[table]] for each entry of the arrays.

    A value of None is left out.
    """
    blocks = [f"[[{key}]]\n{_lines(table)}" for key, tables in arrays.items() for table in tables]
    return "\n".join([_lines(head), *blocks])


def _lines(table: TomlTable) -> str:
    return "".join(f"{pair}\n" for pair in _pairs(msgspec.to_builtins(table), _outer_value))


def _outer_value(value: Any) -> str:
    """A value, with a line for each table if it is a list of several."""
    if isinstance(value, list) and value[1:] and isinstance(value[0], dict):
        return "[\n" + "".join(f"    {_value(each)},\n" for each in value) + "]"
    return _value(value)


def _pairs(table: TomlTable, write: Callable[[Any], str]) -> list[str]:
    return [
        f"{key if re.fullmatch('[a-z_]+', key) else _value(key)} = {write(value)}"
        for key, value in table.items()
        if value is not None
    ]


def _value(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(_pairs(value, _value)) + " }"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_value, value))}]"
    return json.dumps(value, ensure_ascii=False)
