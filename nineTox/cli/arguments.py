"""The arguments that several commands share, and the parsers of their text."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from functools import partial
from typing import Any, get_args

from nineTox.chronicle.records import SEEDS
from nineTox.cli.output import add_json_argument
from nineTox.errors import GameError
from nineTox.play import library
from nineTox.play.players import tidy_player
from nineTox.rules.model.perks import Dealt
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.scenario import Scenario
from nineTox.rules.model.terms import MAX_DICE, MAX_POWER, MAX_ROUNDS, STRATEGIES, Pair, T
from nineTox.rules.sections.battle_math import Engagement, Lineup, Modifier, pool_size
from nineTox.rules.sections.retreat import loss_limits, overrun_pick
from nineTox.scenarios import load_war
from nineTox.scenarios.dealing import NONE, RANDOM, Choices, choice_of
from nineTox.scenarios.problems import Vocabulary

ROLES = ("attacker", "defender")


def whole_number(least: int, most: int) -> Callable[[str], int]:
    """A parser of an integer from `least` to `most`."""

    def read(text: str) -> int:
        try:
            number = int(text)
        except ValueError:
            raise ArgumentTypeError(f"{text[:20]!r} is not a whole number") from None
        if not least <= number <= most:
            raise ArgumentTypeError(f"{text[:20]} is not between {least:,} and {most:,}")
        return number

    return read


def add_pair(
    parser: ArgumentParser, flag: str, read: Callable[[str], T], about: str, **options: Any
) -> None:
    """Add an option of "A,D": the attacker's value and the defender's, each parsed by `read`."""

    def read_both(text: str) -> Pair[T]:
        parts = text.split(",")
        if len(parts) != 2:
            raise ArgumentTypeError("give two, the attacker's first, with a comma between")
        return read(parts[0].strip()), read(parts[1].strip())

    parser.add_argument(flag, type=read_both, metavar="A,D", help=about, **options)


def labels(text: str) -> tuple[str, ...]:
    """A parser of "A,B,A,B"."""
    return tuple(label.strip() for label in text.split(","))


def span(text: str) -> range:
    """A parser of a round, "4", or of several: "3-5", or "3-" for all from the third."""
    first, dash, last = text.replace("–", "-").partition("-")
    read = whole_number(1, MAX_ROUNDS)
    rounds = range(read(first), read(last.strip() or str(MAX_ROUNDS) if dash else first) + 1)
    if not rounds:
        raise ArgumentTypeError(f"{text[:20]} ends before it begins")
    return rounds


def add_war_arguments(parser: ArgumentParser, players_help: str) -> None:
    """Add the arguments that set up a war: its scenario, players, rules, seed and perks."""
    parser.add_argument("scenario", help="a scenario's name or file")
    parser.add_argument("--players", type=player_list, metavar="A,B", help=players_help)
    parser.add_argument(
        "--rules", help="campaign, classic, or a file (default: the scenario's own, or campaign)"
    )
    add_average_argument(parser)
    add_teams_argument(parser)
    seed = whole_number(SEEDS[0], SEEDS[-1])
    parser.add_argument("--seed", type=seed, metavar="N", help="the same seed gives the same dice")
    about = "a faction, random or none for each player; or just random or none, for all"
    parser.add_argument("--factions", type=labels, default=(), metavar="A,B", help=about)
    about = "a twist, random or none; `ninetox perks` lists the twists and the factions"
    parser.add_argument("--twist", metavar="NAME", help=about)
    about = f"what is dealt: all, none, or some of {', '.join(get_args(Dealt))}"
    parser.add_argument(
        "--deal", type=_dealt, metavar="A,B", help=f"{about} (default: as the scenario says)"
    )


def add_average_argument(parser: ArgumentParser) -> None:
    parser.add_argument("--average-dice", action="store_true", help="every roll scores its mean")


def rules_of(args: Namespace, ruleset: Ruleset) -> Ruleset:
    """A ruleset, with average dice if --average-dice asks for them."""
    return ruleset.with_average_dice() if args.average_dice else ruleset


def war_of(args: Namespace) -> tuple[Scenario, Ruleset]:
    """The scenario and the rules that the arguments name."""
    scenario, ruleset = load_war(args.scenario, args.rules, args.teams)
    return scenario, rules_of(args, ruleset)


def _dealt(text: str) -> tuple[Dealt, ...]:
    """A parser of "all", "none" or "factions,prizes"."""
    meanings = {"all": get_args(Dealt), NONE: ()} | {each: (each,) for each in get_args(Dealt)}
    known, found = Vocabulary(meanings), list[Dealt]()
    for typed in labels(text):
        if (word := known.exact(typed)) is None:
            raise ArgumentTypeError(f"{typed[:20]!r} is not dealt. {known.advice(typed, '')}")
        found += meanings[word]
    return tuple(found)


def choices_of(args: Namespace, ruleset: Ruleset, sides: int) -> Choices:
    """What --factions, --twist and --deal ask for. Raises `GameError` if the rules lack it."""
    factions = tuple(choice_of(ruleset, "faction", each) for each in args.factions)
    if factions in ((RANDOM,), (NONE,)):
        factions *= sides
    if len(factions) not in (0, sides):
        fault = f"--factions needs one for each of the {sides} players, and has {len(factions)}."
        raise GameError("Wrong number of factions", f"{fault} Any of them can be random or none.")
    twist = None if args.twist is None else choice_of(ruleset, "twist", args.twist)
    return Choices(factions, twist, args.deal)


def add_teams_argument(parser: ArgumentParser) -> None:
    about = "a label for each side in turn order; sides with the same one are allies"
    parser.add_argument("--teams", type=labels, default=(), metavar="A,B,A,B", help=about)


def add_save_argument(parser: ArgumentParser, optional: bool = False) -> None:
    """Add the argument that names a save, by its path or its title in the library."""
    about = "a save's file, or its name in the library"
    parser.add_argument("save", type=library.find, nargs="?" if optional else None, help=about)


def player_list(text: str) -> list[str]:
    """A parser of "human:Anna,captain". Only a person's name keeps its capitals."""
    return [tidy_player(player) for player in text.split(",")]


def add_force_arguments(parser: ArgumentParser) -> None:
    """Add the arguments for the two powers, the arena, extra dice, --rules and --json."""
    for role in ROLES:
        parser.add_argument(role, type=whole_number(1, MAX_POWER), help=f"the {role}'s power")
    parser.add_argument("--arena", choices=("ground", "space"), type=str.lower, required=True)
    add_extra = partial(add_pair, parser, default=(0, 0))
    about = "extra percentage points for each side, such as 10,0 or --percent=-10,0"
    add_extra("--percent", lambda text: whole_number(-100, 500)(text.removesuffix("%")), about)
    about = "extra dice for each side, after the percentages"
    add_extra("--dice", whole_number(-MAX_POWER, MAX_POWER), about)
    about = "soak that costs no hits, as from a rally, for any strategy"
    add_extra("--free-soak", whole_number(0, MAX_POWER), about)
    parser.add_argument("--rules", default="classic", help="a ruleset's name or file")
    add_average_argument(parser)
    parser.add_argument(
        "--cornered",
        action="store_true",
        help="the defenders have nowhere to fall back to, under rules that would let them",
    )
    add_json_argument(parser)


def engagement_of(args: Namespace, ruleset: Ruleset) -> Engagement:
    """The battle that the arguments describe. Raises `GameError` if a pool could be too large."""
    powers, rules = (args.attacker, args.defender), ruleset.campaign
    limits = loss_limits((rules, rules), powers, args.arena == "space" and not args.cornered)
    attacker, defender = (
        Lineup(
            power, (Modifier("extra", percent), Modifier("extra dice", dice=dice)), 0, soak, limit
        )
        for power, percent, dice, soak, limit in zip(
            powers, args.percent, args.dice, args.free_soak, limits, strict=True
        )
    )
    largest = max(
        pool_size(ruleset, lineup, mine, theirs)
        for lineup in (attacker, defender)
        for mine in STRATEGIES
        for theirs in STRATEGIES
    )
    if largest > MAX_DICE:
        message = f"A side could roll {largest:,} dice, and the limit is {MAX_DICE:,}."
        raise GameError("Too many dice", message)
    return Engagement(args.arena, (attacker, defender), overrun_pick(rules, powers))
