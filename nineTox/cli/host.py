"""Host a new war or a saved one. Each friend gets a link, for a browser or for ssh.

A war that is hosted again has the same links, and keeps the options that it last had.
"""

import asyncio
import re
import shlex
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Final

from msgspec.structs import asdict

from nineTox.chronicle.file_names import SUFFIX, expanded
from nineTox.chronicle.loading import load
from nineTox.chronicle.records import HUMAN, is_human
from nineTox.chronicle.war_log import WarLog
from nineTox.cli import need_terminal, play
from nineTox.cli.arguments import labels, whole_number
from nineTox.cli.output import add_json_argument, print_json
from nineTox.errors import GameError
from nineTox.hosting import webhook
from nineTox.hosting.links import Links
from nineTox.hosting.reach import Place, checked_address, checked_host, checked_url
from nineTox.play import library
from nineTox.play.hosted import HOST, REFEREE, WATCHER
from nineTox.play.keyboard import Keyboard, resume_war
from nineTox.rules.model.terms import Refusal
from nineTox.scenarios import list_scenarios

_OF_A_NEW_WAR: Final = "rules average_dice teams seed factions twist deal referee dice"
_OFF: Final = ("off", "none", "0", "")
_MAX_WEBHOOK_FILE: Final = 1_000  # characters
_SECONDS_IN: Final = {"s": 1, "m": 60, "h": 3_600, "d": 86_400}


def add_arguments(parser: ArgumentParser) -> None:
    play.add_arguments(parser, "a person for every side")
    for action in parser._actions:
        if action.dest == "scenario":
            action.metavar, action.help = "SCENARIO|SAVE", "the name or the file of either"
    add, port = parser.add_argument, whole_number(0, 65_535)
    about = "an address of this machine's, or 0.0.0.0 for all (default: this machine alone)"
    add("--listen", type=checked_address, metavar="ADDRESS", help=about)
    add("--port", type=port, metavar="N", help="for browsers (default: 0, which takes a free one)")
    add("--ssh-port", type=port, metavar="N", help="the same, for ssh")
    about = "the https address of a tunnel or a proxy that leads to --port, for the links to use"
    add("--url", type=checked_url, help=about)
    about = "the name by which guests know this machine, for the ssh links"
    add("--ssh-host", type=checked_host, metavar="NAME", help=about)
    about = "the sides at your own keyboard, as numbers in turn order, or none (default: the first)"
    add("--here", type=_sides, metavar="1,2", help=about)
    about = "pass for anybody who is waited for so long, such as 90s, 10m, 12h or 2d; or off"
    add("--clock", type=_seconds, metavar="TIME", help=about)
    about = "a Discord webhook for moves and recaps: its address, a file with that, or off"
    add("--webhook", type=_webhook, metavar="URL", help=about)
    add("--headless", action="store_true", help="have no screen, and print the links")
    add("--links", action="store_true", help="only print a save's links, even while it is hosted")
    add_json_argument(parser)


def _sides(text: str) -> tuple[int, ...]:
    numbers = () if text.strip().lower() == "none" else labels(text)
    return tuple(whole_number(1, 99)(each) - 1 for each in numbers)


def _webhook(text: str) -> str:
    """A file keeps the address out of the shell's history, and from the machine's other users."""
    if text.strip().lower() in _OFF:
        return ""
    with suppress(OSError, ValueError), expanded(text).open(encoding="utf-8-sig") as file:
        text = file.read(_MAX_WEBHOOK_FILE)
    return webhook.checked_address(text)


def _seconds(text: str) -> float:
    if (typed := text.strip().lower()) in _OFF:
        return 0
    if not (found := re.fullmatch(r"(\d{1,6}(?:\.\d+)?) ?([smhd])", typed)):
        raise ArgumentTypeError(f"{text[:20]!r} is not a time such as 90s, 10m, 12h or 2d")
    return float(found[1]) * _SECONDS_IN[found[2]]


def run(args: Namespace) -> int:
    save = _save_named(args.scenario)
    if args.links:
        if save is None:
            raise GameError(
                "No links", f"--links needs a save, and not a scenario such as {args.scenario}."
            )
        _print_stored_links(save, args.json)
        return 0
    if args.json and not args.headless:
        raise GameError("No JSON", "--json goes with --headless or --links.")
    if args.here and args.headless:
        raise GameError("No keyboard", "A headless war has no keyboard. Leave out --here.")
    open_war = _checked_save(save, args) if save else play.checked_war(args, HUMAN)
    if not args.headless:
        need_terminal()
    from nineTox.ui.launch import host_war
    from nineTox.ui.remote import headless
    from nineTox.ui.remote.hosting import Hosting, Wishes

    given = {name: getattr(args, name) for name in Place.__struct_fields__}
    place = {name: value for name, value in given.items() if value is not None}
    wishes = Wishes(place, args.here, args.clock, args.webhook)

    def tell(hosting: Hosting) -> None:
        war, links = hosting.war, hosting.links
        if args.json or sys.stdout.isatty():
            _print_links(war.path, war.log, links, args.json)
        else:  # it may be a log
            print(f"For the links: ninetox host {shlex.quote(str(war.path))} --links")
        if not args.json:
            print(*links.reach.sentences, "Ctrl+C stops it. Every order is saved.", sep="\n")
        sys.stdout.flush()

    def host(keyboard: Keyboard) -> int:
        _check_sides(keyboard, args)
        if not args.headless:
            return host_war(keyboard, wishes)
        asyncio.run(headless.host(keyboard, wishes, tell))
        return 0

    keyboard = open_war()
    made = keyboard.owner.path if keyboard.owner and not save else None
    try:
        with closing(keyboard):
            return host(keyboard)
    except GameError:
        if made and not load(made).log.entries:  # or the menu would offer to continue it
            library.delete(made)
        raise


def _save_named(name: str) -> Path | None:
    """The save that is meant, unless it is a scenario. A war's title may be its scenario's name."""
    if name.lower() in (each.key.lower() for each in list_scenarios()) and name.islower():
        return None
    path = library.find(name)
    return path if path.suffix.lower() == SUFFIX else None


def _checked_save(path: Path, args: Namespace) -> Callable[[], Keyboard]:
    for name in _OF_A_NEW_WAR.split():
        if (value := getattr(args, name)) is not None and value is not False and value != ():
            option = name.replace("_", "-")
            raise GameError("Not for a save", f"--{option} is for a new war, and this is a save.")
    return partial(resume_war, path)


def _check_sides(keyboard: Keyboard, args: Namespace) -> None:
    """Seat any --players in a saved war, and check --here against the people in it."""
    if keyboard.part_of:
        raise GameError("Cannot host", "That war is one to play alone.")
    if keyboard.owner and args.players and tuple(args.players) != keyboard.seat.players:
        try:
            keyboard.owner.reseat(args.players)
        except Refusal as refusal:
            raise GameError("The seats stay as they are", str(refusal)) from None
    for side in args.here or ():
        if side not in keyboard.sides:
            raise GameError("No such seat", f"--here names side {side + 1}, which no person plays.")


def _print_stored_links(path: Path, as_json: bool) -> None:
    log = load(path).log
    if not (links := Links(path, log.seed)).exist:
        raise GameError("No links", f"{path} has never been hosted from here.")
    _print_links(path, log, links, as_json)


def _print_links(path: Path, log: WarLog, links: Links, as_json: bool) -> None:
    seatings = log.seatings(len(log))
    seats = [
        (each.name, links[str(side)])
        for side, each in enumerate(log.header.scenario.sides)
        if any(is_human(players[side]) for players in seatings)
    ]
    others = {"referee": links[REFEREE], "watch": links[WATCHER], "host": links[HOST]}
    if as_json:
        listed = [{"name": name, **asdict(link)} for name, link in seats]
        print_json(save=str(path), seats=listed, **others, reach=links.reach.sentences)
        return
    names = ("The referee, who sees every secret", "Watchers", "You, to manage a headless war")
    for name, link in (*seats, *zip(names, others.values(), strict=True)):
        print(f"{name}\n  {link.url}\n  {link.ssh}\n")
