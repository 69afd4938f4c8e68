"""Checks that every side, planet and place that a record refers to exists in the war.

The fields to check are found by their type annotations. A type can only bound a place by the
largest possible galaxy; these checks bound it by the war's own.
"""

from collections.abc import Callable, Mapping
from functools import cache
from types import UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from msgspec import Struct

from nineTox.rules.model.state import State
from nineTox.rules.model.terms import Place, PlanetId, Side

Check = Callable[[Any, State], object]  # true if the value could occur in that state


def checker(extra_checks: Mapping[type, Check]) -> Check:
    """Build a function that checks the references in any record and in the records inside it.

    `extra_checks` gives one more check for some types of record.
    """

    def check_record(record: Any, state: State) -> bool:
        fields, extra_check = checks_for_class(record.__class__)
        for name, check in fields:
            if not check(getattr(record, name), state):
                return False
        return extra_check is None or bool(extra_check(record, state))

    @cache
    def checks_for_class(kind: type) -> tuple[list[tuple[str, Check]], Check | None]:
        hints = get_type_hints(kind, include_extras=True).items()
        checks = [(name, check) for name, hint in hints if (check := check_for(hint))]
        return checks, extra_checks.get(kind)

    def check_for(hint: Any) -> Check | None:
        """The check for a type, or None if it needs none, so dice and numbers cost no time."""
        origin, parts = get_origin(hint), get_args(hint)
        if hint == Side:
            return lambda side, state: side < len(state.scenario.sides)
        if hint == PlanetId:
            return lambda planet, state: planet < len(state.planets)
        if hint == Place:
            return lambda place, state: place in state.scenario.galaxy.places
        if origin in (Union, UnionType) and (check := check_for(parts[0])):
            return lambda value, state: value is None or check(value, state)
        if origin is tuple and parts[-1] is ... and (each := check_for(parts[0])):
            return lambda values, state: all(each(value, state) for value in values)
        if origin is tuple and any(checks := [check_for(part) for part in parts]):
            return lambda values, state: all(
                check(value, state) for check, value in zip(checks, values, strict=True) if check
            )
        return check_record if isinstance(hint, type) and issubclass(hint, Struct) else None

    return check_record
