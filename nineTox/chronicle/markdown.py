"""Keeping players' text from being read as Markdown, on a page or in a chat."""

import re
from typing import Final

# Whatever could begin markup, a mention or a list, and what makes a link or an emoji of a word.
_MARKUP: Final = re.compile(
    r"[\\`*_\[\]<>|#~&@$]|\A[-+=]|:(?=//|[\w+-]+:)|(?<=\w)\.(?=[^\W\d])|(?<=www)\."
)
_LIST_NUMBER: Final = re.compile(r"\A(\d+)([.)])")
# Some chats call on everybody in spite of a backslash or a code block.
_CALL_TO_ALL: Final = re.compile("@(?=everyone|here|channel)")


def escaped(text: str) -> str:
    """Text with a backslash before anything that Markdown would treat as markup."""
    return _muted(_LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text.strip())))


def code_block(text: str) -> list[str]:
    """Text as the lines of a fenced block. A backtick could end that, so it becomes a quote."""
    return ["```", *_muted(text.replace("`", "'")).splitlines(), "```"]


def _muted(text: str) -> str:
    return _CALL_TO_ALL.sub("@\N{ZERO WIDTH SPACE}", text)
