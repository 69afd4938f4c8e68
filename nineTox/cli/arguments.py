"""The arguments of the commands that start a war or open a save."""

from argparse import ArgumentParser

from nineTox.chronicle.records import SEEDS
from nineTox.cli.argument_types import whole_number
from nineTox.play import library


def add_war_arguments(parser: ArgumentParser, players_help: str) -> None:
    """Add the arguments that set up a war: the scenario, --players, --rules and --seed."""
    parser.add_argument("scenario", help="a scenario's name or file")
    parser.add_argument("--players", type=_players, metavar="A,B", help=players_help)
    parser.add_argument(
        "--rules", default="campaign", help="campaign (the default), classic, or a file"
    )
    parser.add_argument(
        "--seed",
        type=whole_number(SEEDS[0], SEEDS[-1]),
        metavar="N",
        help="the same seed gives the same dice",
    )


def add_save_argument(parser: ArgumentParser, optional: bool = False) -> None:
    """Add the argument that names a save, by its path or its title in the library."""
    parser.add_argument(
        "save",
        type=library.find,
        nargs="?" if optional else None,
        help="a save's file, or its name in the library",
    )


def _players(text: str) -> list[str]:
    return [player.strip().lower() for player in text.split(",")]
