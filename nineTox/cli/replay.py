"""Watch a saved war."""

from argparse import ArgumentParser, Namespace

from nineTox.cli import in_terminal, need_terminal
from nineTox.cli.arguments import add_save_argument
from nineTox.play import library


def add_arguments(parser: ArgumentParser) -> None:
    add_save_argument(parser)


def run(args: Namespace) -> int:
    war = library.saved_war(args.save)
    # In a terminal, the game itself shows the war as far as its last good record.
    if war.problem and not (war.summary and in_terminal()):
        raise war.problem
    need_terminal()
    from nineTox.ui.launch import open_replay

    return open_replay(war.path)
