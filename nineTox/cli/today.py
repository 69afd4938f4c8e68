"""Play today's war: a short one, the same for everybody, that ends with a line to share."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import suppress
from datetime import date

from nineTox.cli import need_terminal
from nineTox.errors import GameError
from nineTox.solo.record_keeping import catch_up
from nineTox.solo.today import line_to_share, tries


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--date", type=_date, metavar="YYYY-MM-DD", help="another day's war")
    parser.add_argument(
        "--result", action="store_true", help="only print the line of each try that is over"
    )


def run(args: Namespace) -> int:
    day = args.date or date.today()
    if args.result:
        if not _print_lines(day):
            raise GameError("No result", f"You have not finished the war of {day}.")
        return 0
    need_terminal()
    from nineTox.ui.launch import open_today

    code = open_today(day)
    with suppress(GameError):  # which the game has shown
        _print_lines(day)
    return code


def _print_lines(day: date) -> bool:
    decided = [war for war in tries(catch_up(), day).values() if war.outcome]
    for war in decided:
        print(line_to_share(war))
    return bool(decided)


def _date(typed: str) -> date:
    try:
        return date.fromisoformat(typed.strip())
    except ValueError:
        raise ArgumentTypeError(f"{typed[:40]!r} is not a date such as 2027-01-31") from None
