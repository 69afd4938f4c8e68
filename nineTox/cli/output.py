"""Where a command's text and its progress go."""

import json
import shutil
import sys
import textwrap
from argparse import ArgumentParser
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Final

import msgspec

from nineTox.chronicle.file_names import SUFFIX, expanded
from nineTox.chronicle.text_map import width_of
from nineTox.errors import GameError
from nineTox.rules.model.terms import T

_BAR_WIDTH: Final = 30
_LOGGED_UPDATES: Final = 10


def with_progress(results: Iterable[T], total: int, noun: str) -> Iterator[T]:
    """Yield the results, and show a bar in a terminal, or else a few lines."""
    is_terminal = sys.stderr.isatty()

    def show(done: int) -> None:
        if is_terminal and total:
            bar = ("#" * (_BAR_WIDTH * done // total)).ljust(_BAR_WIDTH, ".")
            end = "\n" if done == total else ""
            print(f"\r{bar} {done} of {total} {noun}", end=end, file=sys.stderr, flush=True)
        elif done and (done == total or done % -(-total // _LOGGED_UPDATES) == 0):
            print(f"{done} of {total} {noun}", file=sys.stderr, flush=True)

    show(0)
    for done, result in enumerate(results, 1):
        show(done)
        yield result


def terminal_width() -> int:
    return max(40, shutil.get_terminal_size((100, 24)).columns - 1)


def hanging(name: str, indent: int, *paragraphs: str) -> str:
    """An entry in a list: a name, and beside it some text that is wrapped to the terminal."""
    width = max(40, terminal_width() - indent)
    lines = [line for each in paragraphs for line in textwrap.wrap(each, width)]
    return f"  {name}  " + " " * (indent - 4 - width_of(name)) + f"\n{' ' * indent}".join(lines)


def add_json_argument(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def print_json(**fields: object) -> None:
    """Print an object of plain values and records."""
    print(json.dumps(msgspec.to_builtins(fields)))


def add_output_argument(parser: ArgumentParser) -> None:
    parser.add_argument("--output", type=expanded, metavar="FILE", help="write there, as UTF-8")


def write_output(data: bytes, path: Path | None) -> None:
    if path is None:
        sys.stdout.flush()
        sys.stdout.buffer.write(data)
        return
    if path.suffix.lower() == SUFFIX:
        raise GameError("Not there", f"{path} is named as a save is. Choose another name.")
    try:
        path.write_bytes(data)
    except OSError as error:
        raise GameError("Cannot write", f"Cannot write {path}: {error.strerror}.") from error
