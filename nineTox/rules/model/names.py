"""Comparing and sorting names as people mean them."""

import re
import unicodedata
from typing import Final

_ACCENTS: Final = re.compile("[\u0300-\u036f]")
_GAPS: Final = re.compile(r"[\s_]+")


def name_key(word: str) -> str:
    """A word's key for comparison, which ignores letter case, accents and spacing."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", word))
    return _GAPS.sub(" ", bare.casefold()).strip()


def name_order(name: str) -> list[str | int]:
    """A name's key for sorting, in which "Map 2" comes before "map 10"."""
    parts = re.split(r"(\d+)", name_key(name))
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]
