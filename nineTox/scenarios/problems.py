"""Collecting every problem in a scenario or ruleset file, and matching the names that it types."""

import difflib
from collections.abc import Iterable
from typing import Any, Final

from nineTox.errors import GameError
from nineTox.rules.model.terms import Record, name_key
from nineTox.scenarios.toml_document import Address, Document, Unreadable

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


class FileCheck:
    """Holds one file's TOML values and collects its problems, so that all are reported at once."""

    def __init__(self, text: str, source: str) -> None:
        self._source = source
        self._document = Document(text)
        self._problems: list[Problem] = []
        try:
            self.values = self._document.values()
        except Unreadable as error:
            raise FaultyFile(source, [Problem(error.line, "", error.fault, error.advice)]) from None

    def report(self, address: Address, fault: str, advice: str) -> None:
        """Record a problem and go on. At `MAX_PROBLEMS`, raise `FaultyFile`."""
        line = self._document.line_of(address)
        self._problems.append(Problem(line, self._place(address), fault, advice))
        if len(self._problems) == MAX_PROBLEMS:
            self.raise_if_problems()

    def raise_if_problems(self) -> None:
        """Raise `FaultyFile` if any problem has been reported."""
        if self._problems:
            raise FaultyFile(self._source, self._problems)

    def look_up(self, address: Address, word: str, known: Vocabulary, noun: str) -> str | None:
        """A word's proper spelling. An unknown word is reported, and gives the nearest or None."""
        if (found := known.exact(word)) is not None:
            return found
        advice = known.advice(word, "Check its spelling.")
        self.report(address, f"There is no {noun} called {quoted(word)}.", advice)
        return known.nearest(word)

    def _place(self, address: Address) -> str:
        """An address in words, with a table called by its name if it has one."""
        parts: list[str] = []
        value: Any = self.values
        for step in address:
            if isinstance(step, str):
                value = _field(value, step)
                parts.append(quoted(step)[1:-1])
                continue
            value = value[step] if isinstance(value, list) and step < len(value) else None
            if isinstance(value, dict):
                name = _field(value, "name")
                parts[-1] += f" {quoted(name) if isinstance(name, str) else step + 1}"
        return ", ".join(parts)


def _field(table: object, key: str) -> object:
    items = table.items() if isinstance(table, dict) else ()
    return next((value for name, value in items if name_key(name) == name_key(key)), None)
