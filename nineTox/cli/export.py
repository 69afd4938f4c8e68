"""Write a war's history or its map. Until the war is over, the default view is public."""

import sys
from argparse import ArgumentParser, Namespace
from typing import Final

from nineTox.chronicle.file_names import title_of
from nineTox.chronicle.loading import load
from nineTox.chronicle.news import EVERYTHING, Viewer
from nineTox.chronicle.phrases import listed
from nineTox.chronicle.records import name_of
from nineTox.chronicle.story import ALL_ROUNDS
from nineTox.chronicle.war_log import WarLog
from nineTox.cli.arguments import add_save_argument, span
from nineTox.cli.output import add_output_argument, write_output
from nineTox.errors import GameError
from nineTox.play.exports import FORMATS, FormatName, export
from nineTox.play.replay import open_viewers
from nineTox.rules.model.terms import name_key

_PICTURES: Final[dict[str, FormatName]] = {".png": "png", ".svg": "svg"}


def add_arguments(parser: ArgumentParser) -> None:
    add_save_argument(parser)
    parser.add_argument(
        "--format",
        choices=FORMATS,
        type=str.lower,
        help="the map, a short post, the story (default), an event a line, or the position",
    )
    parser.add_argument(
        "--rounds", type=span, metavar="3-5", help="only these; a map or a position is of their end"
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
    # Markdown in a file that is named as a picture would be of use to nobody.
    suffix = args.output.suffix.lower() if args.output else ""
    name: FormatName = args.format or _PICTURES.get(suffix, "markdown")
    viewer = FORMATS[name].viewer(_viewer(log, args.view))
    if viewer not in open_viewers(log) and not args.unlock:
        raise GameError(
            "Secrets are locked",
            "This war is not over, and that view holds secrets. Whoever reads them can no longer "
            "play it out fairly. Add --unlock to export them anyway.",
        )
    if name == "png" and args.output is None and sys.stdout.isatty():
        raise GameError("Not on a terminal", "A PNG needs a file: add --output map.png.")
    rounds = args.rounds or ALL_ROUNDS
    write_output(export(log, title_of(args.save), name, viewer, rounds), args.output)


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
