"""Matching typed names whatever their case, accents or spacing, and suggesting near misses."""

import difflib
from collections.abc import Iterable
from typing import Final

from nineTox.rules.model.names import name_key

_MAX_LISTED: Final = 15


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
