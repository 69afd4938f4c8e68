"""The problems in a scenario or ruleset file, and matching the names that it types."""

import difflib
from collections.abc import Iterable
from typing import Final

from nineTox.errors import GameError
from nineTox.rules.model.terms import Record, name_key

_MAX_LISTED: Final = 15
MAX_PROBLEMS: Final = 100


def quoted(text: str) -> str:
    """Text from a file in quotes, cut short and safe to print."""
    shown = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text[:50])
    return f'"{shown}…"' if len(text) > 50 else f'"{shown}"'


class Vocabulary:
    """The words that are valid in some place, each with its proper spelling."""

    def __init__(self, words: Iterable[str]) -> None:
        self._words = {name_key(word): word for word in words}

    def exact(self, word: str) -> str | None:
        """A word's proper spelling, if it is known apart from case, accents and spacing."""
        return self._words.get(name_key(word))

    def nearest(self, word: str) -> str | None:
        """The known word that is most like this one, if any is close."""
        close = difflib.get_close_matches(name_key(word[:50]), self._words, n=1, cutoff=0.7)
        return self._words[close[0]] if close else None

    def advice(self, word: str, otherwise: str) -> str:
        """Advice for an unknown word: a near miss, a short list of choices, or `otherwise`."""
        if guess := self.nearest(word):
            return f"Did you mean {quoted(guess)}?"
        if 0 < len(self._words) <= _MAX_LISTED:
            return f"Choose from: {', '.join(self._words.values())}."
        return otherwise


class Problem(Record, frozen=True):
    """One fault in a file: where it is, what is wrong, and what to do about it."""

    line: int | None
    place: str  # such as 'planet "Alba", jobs'
    fault: str
    advice: str

    def __str__(self) -> str:
        where = ", ".join(filter(None, [f"line {self.line}" if self.line else "", self.place]))
        return f"{where}{': ' if where else ''}{self.fault} {self.advice}"


class FaultyFile(GameError):
    """A scenario or a ruleset that cannot be played."""

    def __init__(self, source: str, problems: list[Problem]) -> None:
        self.source = source
        self.problems = sorted(problems, key=lambda problem: problem.line or 0)
        count = "a problem" if len(problems) == 1 else f"{len(problems)} problems"
        if len(problems) == MAX_PROBLEMS:
            count = f"at least {count}"
        listed = "".join(f"\n  {problem}" for problem in self.problems)
        super().__init__("This file needs mending", f"{source} has {count}:{listed}")

    def __reduce__(self) -> tuple[type["FaultyFile"], tuple[str, list[Problem]]]:
        return FaultyFile, (self.source, self.problems)
