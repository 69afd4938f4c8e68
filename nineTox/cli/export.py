"""Write a war's history to standard output. Until it is over, the default view is public."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable

from nineTox.chronicle.file_names import title_of
from nineTox.chronicle.jsonl_export import event_lines
from nineTox.chronicle.loading import load
from nineTox.chronicle.news import EVERYTHING, Viewer
from nineTox.chronicle.phrases import listed
from nineTox.chronicle.records import name_of
from nineTox.chronicle.story import ALL_ROUNDS, recap, story
from nineTox.chronicle.war_log import WarLog
from nineTox.cli.arguments import add_save_argument, span
from nineTox.cli.output import add_output_argument, write_output
from nineTox.errors import GameError
from nineTox.play.replay import open_viewers
from nineTox.rules.model.state import State
from nineTox.rules.model.terms import name_key
from nineTox.rules.sections.victory import still_in
from nineTox.scenarios.position import position_text


def add_arguments(parser: ArgumentParser) -> None:
    add_save_argument(parser)
    parser.add_argument(
        "--format",
        choices=("markdown", "recap", "jsonl", "scenario"),
        type=str.lower,
        default="markdown",
        help="the story (default), a short post, an event a line, or the position as a scenario",
    )
    parser.add_argument(
        "--rounds", type=span, metavar="3-5", help="only these; a scenario is of the last's end"
    )
    parser.add_argument(
        "--view",
        metavar="WHO",
        help="public, everything, a side or a person (default: everything once the war is over)",
    )
    parser.add_argument(
        "--unlock", action="store_true", help="allow the secrets of a war that is not over"
    )
    add_output_argument(parser)


def run(args: Namespace) -> None:
    log = load(args.save).log
    rounds = args.rounds or ALL_ROUNDS
    if rounds[0] > log.state.round:
        raise GameError("No such round", f"This war has reached only round {log.state.round}.")
    if rounds[-1] < (first := log.header.scenario.round):
        raise GameError("No such round", f"This war opened in round {first}.")
    # A scenario file lists every unit.
    viewer = EVERYTHING if args.format == "scenario" else _viewer(log, args.view)
    if viewer not in open_viewers(log) and not args.unlock:
        raise GameError(
            "Secrets are locked",
            "This war is not over, and that view holds secrets. Whoever reads them can no longer "
            "play it out fairly. Add --unlock to export them anyway.",
        )
    lines: Iterable[str]
    if args.format == "scenario":
        lines = position_text(_position(log, rounds[-1])).split("\n")[:-1]
    elif args.format == "jsonl":
        lines = event_lines(log, viewer, rounds)
    else:
        tell = story if args.format == "markdown" else recap
        lines = tell(log, title_of(args.save), viewer, rounds)
    write_output("".join(f"{line}\n" for line in lines), args.output)


def _position(log: WarLog, last_round: int) -> State:
    """The position once a round is over, or the latest in which there were still enemies."""
    found = log.state_at(0)
    for before, _, after in log.walk():
        if before.round > last_round or log.teams.count(still_in(after)) < 2:
            break
        found = after
    return found


def _viewer(log: WarLog, wanted: str | None) -> Viewer:
    if wanted is None:
        return EVERYTHING if log.state.is_over else None
    names = [side.name for side in log.header.scenario.sides]
    views: dict[str, Viewer] = {"public": None, EVERYTHING: EVERYTHING}
    views |= {name: side for side, name in enumerate(names) if name not in views}
    for name, viewer in views.items():
        if name_key(name) == name_key(wanted):
            return viewer
    for players in reversed(log.seatings(len(log))):
        people = [name_key(name_of(player)) for player in players]
        if sides := [side for side, name in enumerate(people) if name and name == name_key(wanted)]:
            if log.teams.count(sides) > 1:
                played = listed([names[side] for side in sides])
                raise GameError("Which view?", f"{wanted} plays {played}. Name one of those.")
            return sides[0]
    choices = ", ".join(dict.fromkeys([*views, *filter(None, map(name_of, log.players))]))
    raise GameError("No such view", f"There is no view {wanted!r}. Choose from {choices}.")
