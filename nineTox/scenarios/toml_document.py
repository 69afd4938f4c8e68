"""Parsing a TOML file within limits of size and depth, and collecting its problems by line."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from copy import deepcopy
from functools import cached_property, lru_cache
from typing import Any, Final, NoReturn

from nineTox.rules.model.terms import name_key
from nineTox.scenarios.problems import MAX_PROBLEMS, FaultyFile, Problem, Vocabulary, quoted

MAX_CHARACTERS: Final = 500_000
MAX_NESTING: Final = 8
_CACHED_FILES: Final = 32

Address = tuple[str | int, ...]  # the keys and indexes that lead to a value

# A string that is never closed matches too, so that no text is scanned twice.
_TOKENS: Final = re.compile(
    r'''(?P<word>"""(?:[^\\]|\\.)*?(?:"{3,5}|\\?\Z)|'{3}.*?(?:'{3,5}|\Z)'''
    r"""|"(?:[^"\\\n]|\\.)*"?|'[^'\n]*'?|[\w+:-]+)|\#[^\n]*|(?P<mark>[][{}=,.\n])""",
    re.DOTALL,
)


# A scenario is read for its rules and then for itself, and again whenever it is listed.
_parsed: Final = lru_cache(maxsize=_CACHED_FILES)(tomllib.loads)


def _tokens(text: str) -> Iterator[tuple[str, int]]:
    line = 1
    for match in _TOKENS.finditer(text):
        if match.lastgroup:
            yield match[0], line
            line += match[0].count("\n")


@lru_cache(maxsize=_CACHED_FILES)
def _line_nested_too_deeply(text: str) -> int | None:
    """The first line on which brackets or dotted keys nest too deeply, if any.

    This runs before the parser, which would recurse on brackets and be slow on dotted keys.
    """
    depth = dots = 0
    for token, line in _tokens(text):
        depth += (token in ("[", "{")) - (token in ("]", "}"))
        dots = 0 if token in ("=", ",", "\n") else dots + (token == ".")
        if max(depth, dots) > MAX_NESTING:
            return line
    return None


class FileCheck:
    """Holds one file's TOML values and collects its problems, so that all are reported at once."""

    def __init__(self, text: str, source: str) -> None:
        self._text, self._source = text, source
        self._problems: list[Problem] = []
        self._faulty: list[Address] = []
        if len(text) > MAX_CHARACTERS:
            fault = f"The file is longer than the limit of {MAX_CHARACTERS:,} characters."
            self._unreadable(fault, "Cut it down.")
        if line := _line_nested_too_deeply(text):
            fault = f"Values are nested more than {MAX_NESTING} deep."
            self._unreadable(fault, "Look for a bracket that is never closed.", line)
        try:
            self.values = deepcopy(_parsed(text))  # its readers take keys out of it
        except tomllib.TOMLDecodeError as error:
            self._syntax_error(str(error))
        except ValueError:
            self._unreadable("A number has thousands of digits.", "Shorten it.")

    def report(self, address: Address, fault: str, advice: str) -> None:
        """Record a problem and go on. At `MAX_PROBLEMS`, raise `FaultyFile`."""
        self._faulty.append(address)
        self._problems.append(Problem(self._line_of(address), self._place(address), fault, advice))
        if len(self._problems) == MAX_PROBLEMS:
            self.raise_if_problems()

    def has_problems_in(self, address: Address) -> bool:
        """Whether a problem has been reported at an address, or in anything that it holds."""
        return any(each[: len(address)] == address for each in self._faulty)

    def stop(self, address: Address, fault: str, advice: str) -> NoReturn:
        """Record a problem past which nothing can be checked, and raise `FaultyFile`."""
        self.report(address, fault, advice)
        raise FaultyFile(self._source, self._problems)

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
                value = field_of(value, step)
                parts.append(quoted(step)[1:-1])
                continue
            value = value[step] if isinstance(value, list) and step < len(value) else None
            if isinstance(value, dict):
                name = field_of(value, "name")
                parts[-1] += f" {quoted(name) if isinstance(name, str) else step + 1}"
        return ", ".join(parts)

    def _line_of(self, address: Address) -> int | None:
        """The line of a value or, if it is not written, of the table that lacks it."""
        steps = tuple(name_key(step) if isinstance(step, str) else step for step in address)
        while steps and steps not in self._lines:
            steps = steps[:-1]
        return self._lines.get(steps)

    def _unreadable(self, fault: str, advice: str, line: int | None = None) -> NoReturn:
        raise FaultyFile(self._source, [Problem(line, "", fault, advice)]) from None

    def _syntax_error(self, error: str) -> NoReturn:
        reason, _, where = error.rpartition(" (at ")
        lines, advice = self._text.rstrip().split("\n"), _syntax_advice(reason)
        line, column = map(int, re.findall(r"\d+", where) or (len(lines), 1))
        culprit = "".join(lines[line - 1 : line])[column - 1 : column]
        if not culprit.isascii():  # such as a curly quote or a no-break space, from a web page
            reason = f"it has a {unicodedata.name(culprit, 'stray character').lower()} here"
        self._unreadable(f"This is not TOML: {reason}.", advice, line)

    @cached_property
    def _lines(self) -> dict[Address, int]:
        """The line of each address in the file.

        tomllib keeps no positions, so this follows the keys through a text that it accepted.
        """
        lines: dict[Address, int] = {}
        latest: dict[Address, int] = {}  # the last index in each [[array of tables]]
        table: Address = ()
        key: Address = ()
        value: Address | None = None  # None while a key is being read
        inside: list[tuple[str, Address]] = []  # the brackets that are open
        header = 0
        for token, line in _tokens(self._text):
            if token == "\n":
                if not inside:
                    key, value, header = (), None, 0
            elif value is None and token == "[":
                header += 1
            elif header and token == "]":
                if key:
                    table, key = _table_at(key, latest, is_array=header == 2), ()
                    for depth in range(len(table)):
                        lines.setdefault(table[: depth + 1], line)
            elif token in ("]", "}"):
                value = inside.pop()[1]
            elif token == "=":
                value, key = (*(inside[-1][1] if inside else table), *key), ()
                lines.setdefault(value, line)
            elif token == ",":
                bracket, outer = inside[-1]
                index = value[len(outer)] if value else None
                value = (*outer, index + 1) if bracket == "[" and isinstance(index, int) else None
            elif value is not None:
                lines.setdefault(value, line)
                if token in ("[", "{"):
                    inside.append((token, value))
                    value = (*value, 0) if token == "[" else None
            elif token != ".":
                key = (*key, name_key(token.strip("\"'")))
        return lines


def field_of(table: object, key: str, *, take: bool = False) -> Any:
    """A table's value for a key, however that is spelled, or None. `take` also removes it."""
    if isinstance(table, dict):
        for written in table:
            if name_key(written) == name_key(key):
                return table.pop(written) if take else table[written]
    return None


def _table_at(key: Address, latest: dict[Address, int], *, is_array: bool) -> Address:
    """The address of a table header's key, with the current index of each array on the way."""
    address: Address = ()
    for depth, step in enumerate(key, 1):
        address = (*address, step)
        if is_array and depth == len(key):
            latest[address] = latest.get(address, -1) + 1
        if address in latest:
            address = (*address, latest[address])
    return address


def _syntax_advice(reason: str) -> str:
    if reason.startswith(("Cannot overwrite", "Cannot declare", "Duplicate")):
        return "Give a key only once. Each planet opens with [[planet]], in double brackets."
    if reason.startswith("Illegal character"):
        return "Close the quotes on the same line, and put no control character between them."
    if reason.startswith("Unclosed"):
        return "Look for a missing comma or bracket, here or on the line above."
    return 'Write key = value, with text in straight "quotes", and true or false in lower case.'
