"""Caching decorators for values computed from immutable records, which states share."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, Generic, TypeVar, cast, overload

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])


def cache_last(compute: F) -> F:
    """Cache the last result for each first argument, and reuse it while the others are equal.

    Comparing them is quick, since records that have not changed are the very same objects.
    """
    cache: dict[Hashable, tuple[tuple[Any, ...], Any]] = {}

    @wraps(compute)
    def wrapper(key: Hashable, *args: Any) -> Any:
        last = cache.get(key)
        result = last[1] if last and last[0] == args else compute(key, *args)
        cache[key] = (args, result)
        return result

    return cast(F, wrapper)


def cached_by_side(compute: F) -> F:
    """Cache a function of a record and a side, in that record."""
    name = compute.__name__

    @wraps(compute)
    def wrapper(record: Any, side: int | None) -> Any:
        cache = record.__dict__
        if (result := cache.get((name, side))) is None:
            result = cache[name, side] = compute(record, side)
        return result

    return cast(F, wrapper)


class cached(Generic[T]):
    """`functools.cached_property` without the lock that makes it slow before Python 3.12."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self._compute = compute
        self._name = compute.__name__
        self.__doc__ = compute.__doc__

    @overload
    def __get__(self, record: None, owner: type) -> "cached[T]": ...
    @overload
    def __get__(self, record: object, owner: type) -> T: ...
    def __get__(self, record: object, owner: type) -> Any:
        if record is None:
            return self
        value = record.__dict__[self._name] = self._compute(record)
        return value
