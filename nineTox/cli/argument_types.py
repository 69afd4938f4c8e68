"""Parsers of an argument's text, for argparse's `type`."""

from argparse import ArgumentTypeError
from collections.abc import Callable

from nineTox.rules.model.terms import MAX_ROUNDS, Pair, T


def whole_number(least: int, most: int) -> Callable[[str], int]:
    """A parser of an integer from `least` to `most`."""

    def read(text: str) -> int:
        try:
            number = int(text)
        except ValueError:
            raise ArgumentTypeError(f"{text[:20]!r} is not a whole number") from None
        if not least <= number <= most:
            raise ArgumentTypeError(f"{text[:20]} is not between {least:,} and {most:,}")
        return number

    return read


def pair_of(read: Callable[[str], T]) -> Callable[[str], Pair[T]]:
    """A parser of "A,D": the attacker's value and the defender's, each parsed by `read`."""

    def read_both(text: str) -> Pair[T]:
        parts = text.split(",")
        if len(parts) != 2:
            raise ArgumentTypeError("give two, the attacker's first, with a comma between")
        return read(parts[0].strip()), read(parts[1].strip())

    return read_both


def labels(text: str) -> tuple[str, ...]:
    """A parser of "A,B,A,B"."""
    return tuple(label.strip() for label in text.split(","))


def span(text: str) -> range:
    """A parser of a round, "4", or of several: "3-5", or "3-" for all from the third."""
    first, dash, last = text.replace("–", "-").partition("-")
    read = whole_number(1, MAX_ROUNDS)
    rounds = range(read(first), read(last.strip() or str(MAX_ROUNDS) if dash else first) + 1)
    if not rounds:
        raise ArgumentTypeError(f"{text[:20]} ends before it begins")
    return rounds
