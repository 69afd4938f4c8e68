"""Finds the words that the glossary has replaced."""

import re

from nineTox.ui.help.glossary import glossary

_OLD = "|".join(old for word in glossary().values() for old in word.replaces)


def old_words_in(text):
    """Code, options and the sources' names as colour do not count."""
    prose = re.sub(r"`.*?`|interdiction fleet|\| (aggressive|opportunistic) \|.*", "", text)
    return re.findall(rf"(?<![\w.-])(?:{_OLD})(?![\w(])", prose, re.IGNORECASE)
