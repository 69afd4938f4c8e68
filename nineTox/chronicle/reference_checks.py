"""Finding, by their annotations, the sides, planets, places and records inside a record.

A type can only bound a place by the largest galaxy there is. This holds it to the war's own.
"""

from collections.abc import Callable, Mapping
from functools import cache
from types import UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from msgspec import Struct

from nineTox.rules.model.state import State
from nineTox.rules.model.terms import Place, PlanetId, Side

Check = Callable[[Any, State], object]  # true if the value could occur in that state


def checker(further: Mapping[type, Check]) -> Check:
    """A check of any record, and of all inside it. `further` adds to it for some kinds."""

    def check_record(record: Any, state: State) -> bool:
        fields, last = plan_for(record.__class__)
        for name, check in fields:
            if not check(getattr(record, name), state):
                return False
        return last is None or bool(last(record, state))

    @cache
    def plan_for(kind: type) -> tuple[list[tuple[str, Check]], Check | None]:
        hints = get_type_hints(kind, include_extras=True).items()
        checks = [(name, check) for name, hint in hints if (check := check_for(hint))]
        return checks, further.get(kind)

    def check_for(hint: Any) -> Check | None:
        """None where there is nothing to check, so that dice and numbers cost no time."""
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
