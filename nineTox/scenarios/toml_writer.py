"""Writing plain values as TOML, laid out as a scenario file is."""

import json
import re
from typing import Any

Table = dict[str, Any]


def document(head: Table, arrays: dict[str, list[Table]]) -> str:
    """The keys of `head`, and then a [[table]] for each entry of the arrays.

    A value of None is left out.
    """
    blocks = [f"[[{key}]]\n{_lines(table)}" for key, tables in arrays.items() for table in tables]
    return "\n".join([_lines(head), *blocks])


def _lines(table: Table) -> str:
    return "".join(f"{pair}\n" for pair in _pairs(table))


def _pairs(table: Table) -> list[str]:
    return [
        f"{key if re.fullmatch('[a-z_]+', key) else _value(key)} = {_value(value)}"
        for key, value in table.items()
        if value is not None
    ]


def _value(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(_pairs(value)) + " }"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_value, value))}]"
    return json.dumps(value, ensure_ascii=False)
