"""Write a war's history to standard output. Until it is over, the default view is public."""

from argparse import ArgumentParser, Namespace

from nineTox.chronicle.file_names import title_of
from nineTox.chronicle.history import History
from nineTox.chronicle.jsonl_export import event_lines
from nineTox.chronicle.loading import load
from nineTox.chronicle.news import EVERYTHING, Viewer
from nineTox.chronicle.story import story
from nineTox.cli.arguments import add_save_argument
from nineTox.cli.output import add_output_argument, write_output
from nineTox.errors import GameError
from nineTox.play.replay import open_viewers


def add_arguments(parser: ArgumentParser) -> None:
    add_save_argument(parser)
    parser.add_argument(
        "--format",
        choices=("markdown", "jsonl"),
        type=str.lower,
        default="markdown",
        help="the story (default), or an event a line",
    )
    parser.add_argument(
        "--view",
        metavar="WHO",
        help="public, everything, or a side's name (default: everything once the war is over)",
    )
    parser.add_argument(
        "--unlock", action="store_true", help="allow the secrets of a war that is not over"
    )
    add_output_argument(parser)


def run(args: Namespace) -> int:
    history = load(args.save).history
    viewer = _viewer(history, args.view)
    if viewer not in open_viewers(history) and not args.unlock:
        raise GameError(
            "Secrets are locked",
            "This war is not over, and that view holds secrets. Whoever reads them can no longer "
            "play it out fairly. Add --unlock to export them anyway.",
        )
    if args.format == "markdown":
        lines = story(history, title_of(args.save), viewer)
    else:
        lines = event_lines(history, viewer)
    write_output("".join(f"{line}\n" for line in lines), args.output)
    return 0


def _viewer(history: History, wanted: str | None) -> Viewer:
    if wanted is None:
        return EVERYTHING if history.state.ending else None
    names = [side.name for side in history.header.scenario.sides]
    viewers: dict[str, Viewer] = {name.casefold(): side for side, name in enumerate(names)}
    viewers |= {"public": None, EVERYTHING: EVERYTHING}
    if wanted.casefold() not in viewers:
        choices = ", ".join(["public", EVERYTHING, *names])
        raise GameError("No such view", f"There is no view {wanted!r}. Choose from {choices}.")
    return viewers[wanted.casefold()]
