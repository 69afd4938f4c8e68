"""The game's words and their meanings, from `assets/glossary.toml`."""

import re
import tomllib
from functools import cache

import msgspec

from nineTox.paths import assets_folder


class Word(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    means: str
    forms: tuple[str, ...] = ()
    replaces: tuple[str, ...] = ()


@cache
def glossary() -> dict[str, Word]:
    entries = tomllib.loads((assets_folder() / "glossary.toml").read_text("utf-8"))
    return msgspec.convert(entries, dict[str, Word])


def words_in(text: str) -> list[str]:
    """The glossary's words that some text uses or shows the sign of, in the alphabet's order."""
    used = set(re.findall(r"[a-z]+|\S", text.lower()))
    entries = sorted(glossary().items())
    return [name for name, word in entries if used.intersection((name, f"{name}s", *word.forms))]
