"""Keeping players' text from being read as Markdown."""

import re
from typing import Final

# Whatever could begin markup, a link, a mention or a list.
_MARKUP: Final = re.compile(r"[\\`*_\[\]<>|#~&@$]|\A[-+=]|:(?=//)|(?<=www)\.")
_LIST_NUMBER: Final = re.compile(r"\A(\d+)([.)])")


def escaped(text: str) -> str:
    """Text with a backslash before anything that Markdown would treat as markup."""
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text.strip()))
