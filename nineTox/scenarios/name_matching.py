"""Matching words as people type them."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from typing import Final

_ACCENTS: Final = re.compile("[\u0300-\u036f]")
_GAPS: Final = re.compile(r"[\s_]+")
_MAX_LISTED: Final = 15


def fold(word: str) -> str:
    """The same for words that differ only in letter case, accents or spacing."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", word))
    return _GAPS.sub(" ", bare.casefold()).strip()


def quoted(text: str) -> str:
    """Text from a file, short and safe to print."""
    shown = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text[:50])
    return f'"{shown}…"' if len(text) > 50 else f'"{shown}"'


class Vocabulary:
    """The words that may stand in some place, each with its proper spelling."""

    def __init__(self, words: Iterable[str]) -> None:
        self._words = {fold(word): word for word in words}

    def exact(self, word: str) -> str | None:
        return self._words.get(fold(word))

    def nearest(self, word: str) -> str | None:
        close = difflib.get_close_matches(fold(word[:50]), self._words, n=1, cutoff=0.7)
        return self._words[close[0]] if close else None

    def advice(self, word: str, otherwise: str) -> str:
        """What to write in place of a word that is not known."""
        if guess := self.nearest(word):
            return f"Did you mean {quoted(guess)}?"
        if 0 < len(self._words) <= _MAX_LISTED:
            return f"Choose from: {', '.join(self._words.values())}."
        return otherwise
