"""Keeping what was worked out from immutable records, which states share from order to order."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, Generic, TypeVar, cast, overload

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])


def remember_last(work_out: F) -> F:
    """Keep the last result for each first argument, for as long as the others are equal.

    Comparing them is quick, since records that have not changed are the very same objects.
    """
    known: dict[Hashable, tuple[tuple[Any, ...], Any]] = {}

    @wraps(work_out)
    def remembered(key: Hashable, *given: Any) -> Any:
        last = known.get(key)
        result = last[1] if last and last[0] == given else work_out(key, *given)
        known[key] = (given, result)
        return result

    return cast(F, remembered)


class cached(Generic[T]):
    """`functools.cached_property` without the lock that makes it slow before Python 3.12."""

    def __init__(self, work_out: Callable[[Any], T]) -> None:
        self._work_out = work_out
        self._name = work_out.__name__
        self.__doc__ = work_out.__doc__

    @overload
    def __get__(self, record: None, owner: type) -> "cached[T]": ...
    @overload
    def __get__(self, record: object, owner: type) -> T: ...
    def __get__(self, record: object, owner: type) -> Any:
        if record is None:
            return self
        value = record.__dict__[self._name] = self._work_out(record)
        return value
