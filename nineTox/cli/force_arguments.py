"""The arguments that `odds` and `battle` share: two forces, by their power and any extras."""

from argparse import ArgumentParser, Namespace

from nineTox.cli.argument_types import pair_of, whole_number
from nineTox.errors import GameError
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.terms import MAX_DICE, MAX_POWER, STRATEGIES
from nineTox.rules.sections.battle_math import Engagement, Lineup, Modifier, pool_size

ROLES = ("attacker", "defender")


def add_force_arguments(parser: ArgumentParser) -> None:
    """Add the arguments for the two powers, the arena, extra dice, --rules and --json."""
    for role in ROLES:
        parser.add_argument(role, type=whole_number(1, MAX_POWER), help=f"the {role}'s power")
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
        type=pair_of(whole_number(-MAX_POWER, MAX_POWER)),
        default=(0, 0),
        metavar="A,D",
        help="extra dice for each pool, after the percentages",
    )
    parser.add_argument(
        "--free-soak",
        type=pair_of(whole_number(0, MAX_POWER)),
        default=(0, 0),
        metavar="A,D",
        help="soak that costs no hits, as from a rally, for any strategy",
    )
    parser.add_argument("--rules", default="classic", help="a ruleset's name or file")
    parser.add_argument("--json", action="store_true", help="print JSON")


def engagement_of(args: Namespace, ruleset: Ruleset) -> Engagement:
    """The battle that the arguments describe. Raises `GameError` if a pool could be too large."""
    attacker, defender = (
        Lineup(
            power, (Modifier("extra", percent), Modifier("extra dice", dice=dice)), free_soak=soak
        )
        for power, percent, dice, soak in zip(
            (args.attacker, args.defender), args.percent, args.dice, args.free_soak, strict=True
        )
    )
    largest = max(
        pool_size(ruleset, lineup, mine, theirs)
        for lineup in (attacker, defender)
        for mine in STRATEGIES
        for theirs in STRATEGIES
    )
    if largest > MAX_DICE:
        message = f"A pool could come to {largest:,} dice, and the limit is {MAX_DICE:,}."
        raise GameError("Too many dice", message)
    return Engagement(args.arena, (attacker, defender))
