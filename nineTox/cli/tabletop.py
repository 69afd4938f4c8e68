"""What `odds` and `battle` share: two forces, given by their power and any extras."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable

from nineTox.errors import GameError
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.terms import MOST_DICE, MOST_POWER, STRATEGIES, Pair, T
from nineTox.rules.sections.arithmetic import Engagement, Lineup, Modifier, pool_size

ROLES = ("attacker", "defender")


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        try:
            number = int(text)
        except ValueError:
            raise ArgumentTypeError(f"{text[:20]!r} is not a whole number") from None
        if not least <= number <= most:
            raise ArgumentTypeError(f"{text[:20]} is not between {least:,} and {most:,}")
        return number

    return read


def pair_of(read: Callable[[str], T]) -> Callable[[str], Pair[T]]:
    def read_both(text: str) -> Pair[T]:
        parts = text.split(",")
        if len(parts) != 2:
            raise ArgumentTypeError("give two, the attacker's first, with a comma between")
        return read(parts[0].strip()), read(parts[1].strip())

    return read_both


def add_forces(parser: ArgumentParser) -> None:
    for role in ROLES:
        parser.add_argument(role, type=whole_number(1, MOST_POWER), help=f"the {role}'s power")
    parser.add_argument("--arena", choices=("ground", "space"), type=str.lower, required=True)
    parser.add_argument(
        "--percent",
        type=pair_of(lambda text: whole_number(-100, 500)(text.removesuffix("%"))),
        default=(0, 0),
        metavar="A,D",
        help="extra percentage points for each pool, such as 10,0 or --percent=-10,0",
    )
    parser.add_argument(
        "--dice",
        type=pair_of(whole_number(-MOST_POWER, MOST_POWER)),
        default=(0, 0),
        metavar="A,D",
        help="extra dice for each pool, after the percentages",
    )
    parser.add_argument("--rules", default="classic", help="a ruleset's name or file")
    parser.add_argument("--json", action="store_true", help="print JSON")


def engagement_of(args: Namespace, ruleset: Ruleset) -> Engagement:
    attacker, defender = (
        Lineup(power, (Modifier("extra", percent), Modifier("extra dice", dice=dice)))
        for power, percent, dice in zip(
            (args.attacker, args.defender), args.percent, args.dice, strict=True
        )
    )
    largest = max(
        pool_size(ruleset, lineup, mine, theirs)
        for lineup in (attacker, defender)
        for mine in STRATEGIES
        for theirs in STRATEGIES
    )
    if largest > MOST_DICE:
        message = f"A pool could come to {largest:,} dice, and the limit is {MOST_DICE:,}."
        raise GameError("Too many dice", message)
    return Engagement(args.arena, (attacker, defender))
