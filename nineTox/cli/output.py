"""Where a command's text goes: standard output, or the file of `--output`."""

import sys
from argparse import ArgumentParser
from io import TextIOWrapper
from pathlib import Path

from nineTox.chronicle.file_names import SUFFIX, expanded
from nineTox.errors import GameError


def add_output_argument(parser: ArgumentParser) -> None:
    parser.add_argument("--output", type=expanded, metavar="FILE", help="write there, as UTF-8")


def write_output(text: str, path: Path | None) -> None:
    if path is None:
        if isinstance(sys.stdout, TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")
        sys.stdout.write(text)
        return
    if path.suffix.lower() == SUFFIX:
        raise GameError("Not there", f"{path} is named as a save is. Choose another name.")
    try:
        path.write_text(text, "utf-8")
    except OSError as error:
        raise GameError("Cannot write", f"Cannot write {path}: {error.strerror}.") from error
