"""Converting TOML's plain values to typed records, and reporting every fault.

msgspec's own `convert` stops at the first fault and forgives nothing. This walks the same
annotations, reports every fault, ignores letter case, and can lay a file over an existing record.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, reduce
from typing import Any, TypeVar, cast

import msgspec
from msgspec import inspect as types

from nineTox.rules.model.terms import PRINTABLE, Record
from nineTox.scenarios.problems import Vocabulary, quoted
from nineTox.scenarios.toml_document import Address, FileCheck, field_of

R = TypeVar("R", bound=Record)

_SHAPES: dict[type[types.Type], tuple[type, str]] = {
    types.BoolType: (bool, "true or false, without quotes"),
    types.IntType: (int, "a whole number, without quotes"),
    types.StrType: (str, 'text in "quotes"'),
    types.LiteralType: (str, 'text in "quotes"'),
    types.TupleType: (list, "a list in [brackets]"),
    types.VarTupleType: (list, "a list in [brackets]"),
    types.DictType: (dict, "a table, such as { key = value }"),
    types.StructType: (dict, "a table, such as { key = value }"),
}


class Placed(Record, frozen=True, kw_only=True):
    """A record that keeps its address in the file, for reporting problems."""

    address: Any = ()

    def at(self, *steps: str | int) -> Address:
        """The address of a value inside this record."""
        return (*self.address, *steps)


_type_info = cache(types.type_info)


def read(check: FileCheck, defaults: R, address: tuple[str, ...] = ()) -> R:
    """The whole file, or the table at an address, as a record laid over `defaults`.

    What is faulty is reported and left out.
    """
    raw = reduce(field_of, address, check.values)
    return cast(R, _value(check, raw, _type_info(type(defaults)), address, defaults))


def _value(check: FileCheck, raw: Any, kind: types.Type, address: Address, base: Any = None) -> Any:
    """Convert a raw value to the type `kind`. None if nothing can be made of it."""
    options = kind.types if isinstance(kind, types.UnionType) else (kind,)
    shapes = [(option, *_SHAPES[type(option)]) for option in options if type(option) in _SHAPES]
    match next((option for option, shape, _ in shapes if type(raw) is shape), None):
        case types.BoolType():
            return raw
        case types.IntType() as number:
            return _number(check, raw, number, address)
        case types.StrType() as text:
            return _text(check, raw, text, address)
        case types.LiteralType(values=words):
            return check.look_up(address, raw, Vocabulary(map(str, words)), "choice")
        case types.TupleType(item_types=kinds) if len(raw) != len(kinds):
            check.report(address, f"This list has {len(raw):,} items.", f"Give it {len(kinds)}.")
            return None
        case types.TupleType(item_types=kinds):
            row = [_value(check, raw[at], each, (*address, at)) for at, each in enumerate(kinds)]
            return None if None in row else tuple(row)
        case types.VarTupleType() as items:
            return _list(check, raw, items, address)
        case types.DictType() as table:
            return _table(check, raw, table, address, base or {})
        case types.StructType() as record:
            return _record(check, raw, record, address, base)
    if isinstance(kind := shapes[0][0], types.VarTupleType):  # one item needs no brackets
        item = _value(check, raw, kind.item_type, address)
        return None if item is None else (item,)
    found = quoted(raw) if isinstance(raw, str) else "This"
    check.report(address, f"{found} does not fit here.", f"Write {shapes[0][2]}.")
    return None


def _number(check: FileCheck, raw: int, kind: types.IntType, address: Address) -> int:
    least, most = kind.ge or 0, kind.le if kind.lt is None else kind.lt - 1
    assert most is not None, "every number in a file has a limit"
    if not least <= raw <= most:
        shown = f"{raw:,}" if abs(raw) < 10**20 else "The number"
        check.report(address, f"{shown} is out of range.", f"Use {least:,} to {most:,}.")
    return max(least, min(raw, most))


def _text(check: FileCheck, raw: str, kind: types.StrType, address: Address) -> str | None:
    is_name = bool(kind.min_length)
    text = unicodedata.normalize("NFC", raw.strip(" ") if is_name else " ".join(raw.split()))
    if not re.match(PRINTABLE, text):
        check.report(address, f"{quoted(text)} has a control character in it.", "Take it out.")
    elif is_name and not text.strip():
        check.report(address, "This is empty.", "Write a name.")
    elif kind.max_length and len(text) > kind.max_length:
        advice = f"Use at most {kind.max_length} characters."
        check.report(address, f"{quoted(text)} is too long.", advice)
    else:
        return text
    return None


def _list(check: FileCheck, raw: list[Any], kind: types.VarTupleType, address: Address) -> Any:
    if len(raw) < (kind.min_length or 0):
        check.report(address, "This list is too short.", f"Give at least {kind.min_length}.")
        return None
    if kind.max_length is not None and len(raw) > kind.max_length:
        # Going on would also report everything that refers to them.
        check.stop(address, f"There are {len(raw):,}.", f"The limit is {kind.max_length:,}.")
    items = [_value(check, item, kind.item_type, (*address, at)) for at, item in enumerate(raw)]
    return tuple(item for item in items if item is not None)


def _table(
    check: FileCheck, raw: dict[str, Any], kind: types.DictType, address: Address, base: Any
) -> Any:
    if isinstance(kind.key_type, types.LiteralType):
        entries = _known_keys(check, raw, Vocabulary(map(str, kind.key_type.values)), address)
    else:
        known = Vocabulary(base)
        names = ((_value(check, key, kind.key_type, (*address, key)), key) for key in raw)
        entries = ((known.exact(name) or name, key) for name, key in names if name)
    table = dict(base)
    for name, key in entries:
        value = _value(check, raw[key], kind.value_type, (*address, key), base.get(name))
        if value is not None:
            table[name] = value
    return table


def _record(
    check: FileCheck, raw: dict[str, Any], kind: types.StructType, address: Address, base: Any
) -> Any:
    fields = {field.name: field for field in kind.fields if field.name != "address"}
    values = msgspec.structs.asdict(base) if base else {}
    written = dict(_known_keys(check, raw, Vocabulary(fields), address))
    for name, key in written.items():
        value = _value(check, raw[key], fields[name].type, (*address, key), values.get(name))
        if value is not None:
            values[name] = value
    missing = [name for name, field in fields.items() if field.required and name not in values]
    for name in missing:
        if name not in written:
            check.report(address, f"It has no {name}.", f"Add {name} = …")
    if issubclass(kind.cls, Placed):
        values["address"] = address
    return None if missing else kind.cls(**values)


def _known_keys(
    check: FileCheck, raw: dict[str, Any], known: Vocabulary, address: Address
) -> Iterator[tuple[str, str]]:
    """Each key's proper spelling, and the key as it is written."""
    seen = set()
    for key in raw:
        name = check.look_up((*address, key), key, known, "key")
        if name is not None and name not in seen:
            seen.add(name)
            yield name, key
        elif known.exact(key):
            check.report((*address, key), f"{quoted(key)} is given twice.", "Keep one.")
