"""The arguments of the commands that start a war or open a save."""

from argparse import ArgumentParser

from nineTox.chronicle.records import SEEDS
from nineTox.cli.argument_types import labels, whole_number
from nineTox.play import library
from nineTox.play.players import tidy_player


def add_war_arguments(parser: ArgumentParser, players_help: str) -> None:
    """Add the arguments that set up a war: the scenario, --players, --rules, --teams and --seed."""
    parser.add_argument("scenario", help="a scenario's name or file")
    parser.add_argument("--players", type=player_list, metavar="A,B", help=players_help)
    parser.add_argument(
        "--rules", help="campaign, classic, or a file (default: the scenario's own, or campaign)"
    )
    add_teams_argument(parser)
    parser.add_argument(
        "--seed",
        type=whole_number(SEEDS[0], SEEDS[-1]),
        metavar="N",
        help="the same seed gives the same dice",
    )


def add_teams_argument(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--teams",
        type=labels,
        default=(),
        metavar="A,B,A,B",
        help="a label for each side in turn order; sides with the same one are allies",
    )


def add_save_argument(parser: ArgumentParser, optional: bool = False) -> None:
    """Add the argument that names a save, by its path or its title in the library."""
    parser.add_argument(
        "save",
        type=library.find,
        nargs="?" if optional else None,
        help="a save's file, or its name in the library",
    )


def player_list(text: str) -> list[str]:
    """A parser of "human:Anna,captain". Only a person's name keeps its capitals."""
    return [tidy_player(player) for player in text.split(",")]
