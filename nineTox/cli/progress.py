"""Showing a long command's progress on standard error."""

import sys
from collections.abc import Iterable, Iterator
from typing import Final

from nineTox.rules.model.terms import T

_BAR_WIDTH: Final = 30
_LOGGED_UPDATES: Final = 10


def with_progress(results: Iterable[T], total: int, noun: str) -> Iterator[T]:
    """Yield the results, and show a bar in a terminal, or else a few lines."""
    is_terminal = sys.stderr.isatty()

    def show(done: int) -> None:
        if is_terminal and total:
            bar = ("#" * (_BAR_WIDTH * done // total)).ljust(_BAR_WIDTH, ".")
            end = "\n" if done == total else ""
            print(f"\r{bar} {done} of {total} {noun}", end=end, file=sys.stderr, flush=True)
        elif done and (done == total or done % -(-total // _LOGGED_UPDATES) == 0):
            print(f"{done} of {total} {noun}", file=sys.stderr, flush=True)

    show(0)
    for done, result in enumerate(results, 1):
        show(done)
        yield result
