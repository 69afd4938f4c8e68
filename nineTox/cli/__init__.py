"""The `ninetox` command. Each subcommand is a module, imported only when it is chosen.

- `play`, `resume`, `host`, `replay`, `tour`, `today`: open a war in the terminal.
- `simulate`, `verify`, `export`, `analyse`, `odds`, `battle`, `scenario`, `perks`: print results.
- `arguments`, `output`: what the subcommands share.

A subcommand's module has `add_arguments` and `run`, and its docstring is its --help text. `run`
raises `GameError` if it fails, and returns an exit code only if it has opened the game.
"""

import os
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from importlib import import_module
from io import TextIOWrapper
from pathlib import Path
from typing import Final

from nineTox import version
from nineTox.errors import GameError

COMMANDS: Final = {
    "play": "start a war",
    "resume": "go on with a saved war",
    "host": "host a war, with a link for each friend",
    "replay": "watch a saved war",
    "tour": "play a tour of five short wars, or simulate many",
    "today": "play today's war, which is the same for everybody",
    "puzzle": "list, play or check puzzles",
    "simulate": "play AI sides against each other",
    "verify": "check a save, and change nothing",
    "export": "write out a war's story or its events",
    "analyse": "review a finished war: where it was won and lost",
    "odds": "show the nine matchups of a battle",
    "battle": "settle one battle, for a real table",
    "scenario": "list, check or generate scenarios",
    "perks": "list the factions, upgrades, prizes and twists",
}
_FAILED, _INTERRUPTED, _PIPE_CLOSED = 1, 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line, and return its exit code."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # it was closed
            setattr(sys, name, Path(os.devnull).open("w"))  # noqa: SIM115
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name that the terminal cannot show
    try:
        code = _run(sys.argv[1:] if argv is None else argv)
        sys.stdout.flush()
        return code
    except KeyboardInterrupt:
        print("\nninetox: interrupted", file=sys.stderr)
        return _INTERRUPTED
    except BrokenPipeError:
        _silence_stdout()
        return _PIPE_CLOSED
    except (GameError, OSError) as error:
        if isinstance(error, OSError):  # such as output sent to a full disk
            _silence_stdout()
        print(f"ninetox: {error}", file=sys.stderr)
        return _FAILED


def _run(argv: Sequence[str]) -> int:
    parser = ArgumentParser(
        prog="ninetox", description="A war for a galaxy. With no command, it opens the main menu."
    )
    parser.add_argument("--version", action="store_true", help="show the version")
    parser.set_defaults(run=None)
    commands = parser.add_subparsers(metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary)
        if name in argv[:1]:
            module = import_module(f"{__name__}.{name}")
            command.description = module.__doc__
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    args = parser.parse_args(argv)
    if args.version:
        print(f"nineTox {version()}")
        return 0
    if args.run:
        return args.run(args) or 0
    need_terminal()
    from nineTox.ui.launch import open_menu

    return open_menu()


def in_terminal() -> bool:
    """Whether keys can be read. Standard input is None if it was closed."""
    return sys.stdin is not None and sys.stdin.isatty()


def need_terminal() -> None:
    """Raise `GameError` unless standard input is a terminal."""
    if not in_terminal():
        raise GameError("No terminal", "The game needs a terminal, and its input is not one.")
    if not any(stream and stream.isatty() for stream in (sys.stdout, sys.stderr)):
        raise GameError("No terminal", "The game needs a terminal, and its output is not one.")


def _silence_stdout() -> None:
    """Point standard output at the null device, or Python's flush at exit would fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
