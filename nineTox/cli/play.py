"""Start a war. It is saved after every order."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import closing
from typing import get_args

from nineTox.chronicle.records import HUMAN
from nineTox.cli import need_terminal
from nineTox.cli.arguments import add_war_arguments, choices_of, war_of
from nineTox.errors import GameError
from nineTox.play.keyboard import Keyboard, start_war
from nineTox.play.players import check_players
from nineTox.rules.model.referee import DiceMode, Referee


def add_arguments(parser: ArgumentParser, usual: str = "you against captains") -> None:
    add_war_arguments(
        parser,
        "in turn order: human, or one of recruit, cadet, ensign, lieutenant, captain, commodore "
        "and admiral; perhaps with a temperament, as in admiral:raider, or a name, as in "
        f"human:Anna (default: {usual})",
    )
    parser.add_argument("--referee", action="store_true", help="give the war a referee")
    parser.add_argument(
        "--dice",
        choices=get_args(DiceMode),
        type=str.lower,
        help="with a referee: which dice the table rolls itself (default: the game rolls)",
    )


def checked_war(args: Namespace, others: str) -> Callable[[], Keyboard]:
    """What starts the war in the arguments. By default, `others` play all sides but the first."""
    scenario, ruleset = war_of(args)
    players = args.players or [HUMAN] + [others] * (len(scenario.sides) - 1)
    check_players(scenario, players)
    choices = choices_of(args, ruleset, len(players))
    if args.dice and not args.referee:
        raise GameError("No referee", "The table's own dice need a referee. Add --referee.")
    referee = Referee(dice=args.dice or "game") if args.referee else None
    return lambda: start_war(scenario, ruleset, players, args.seed, None, referee, choices)


def run(args: Namespace) -> int:
    start = checked_war(args, "captain")
    need_terminal()
    from nineTox.ui.launch import open_war

    with closing(start()) as keyboard:
        return open_war(keyboard)
