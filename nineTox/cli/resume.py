"""Go on with a saved war: by default, the latest that is not over."""

from argparse import ArgumentParser, Namespace

from nineTox.cli import in_terminal, need_terminal
from nineTox.cli.arguments import add_save_argument, player_list
from nineTox.errors import GameError
from nineTox.play import library
from nineTox.play.players import check_seats


def add_arguments(parser: ArgumentParser) -> None:
    add_save_argument(parser, optional=True)
    parser.add_argument(
        "--players",
        type=player_list,
        metavar="A,B",
        help="change who plays each side, in turn order, as in human:Anna,captain",
    )


def run(args: Namespace) -> int:
    war = library.saved_war(args.save) if args.save else library.latest_unfinished()
    if war is None:
        raise GameError("No war", "No war is under way. Start one with `ninetox play skirmish`.")
    # In a terminal, the game itself offers to go on from the last good record.
    if war.problem and not (war.unfinished and in_terminal()):
        raise war.problem
    if not war.unfinished:
        raise GameError("The war is over", f"{war.title} is over. Watch it with `ninetox replay`.")
    if args.players and war.summary:
        check_seats(war.summary.scenario, len(war.summary.sides), args.players)
    need_terminal()
    from nineTox.ui.launch import open_save

    return open_save(war.path, args.players or ())
