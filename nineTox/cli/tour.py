"""Play a tour of five short wars, or have an AI play many."""

from argparse import ArgumentParser, Namespace
from typing import Any

from nineTox.chronicle.phrases import counted
from nineTox.chronicle.records import SEEDS, is_human
from nineTox.cli import need_terminal
from nineTox.cli.arguments import whole_number
from nineTox.cli.output import add_json_argument, print_json, with_progress
from nineTox.cli.simulate import MAX_GAMES
from nineTox.errors import GameError
from nineTox.play.players import ai_player, chosen_seed, tidy_player
from nineTox.scenarios.dealing import NONE, RANDOM, choice_of
from nineTox.solo.tour import Tour
from nineTox.solo.tour_rules import numbers, ruleset
from nineTox.solo.tour_series import play_tours, tables


def add_arguments(parser: ArgumentParser) -> None:
    parser.set_defaults(act=_play)
    actions = parser.add_subparsers(title="actions", metavar="[ACTION]")
    simulate = actions.add_parser("simulate", help="have an AI play tours")
    simulate.set_defaults(act=_simulate)
    add, grades = simulate.add_argument, len(numbers().grades)
    add("--player", type=tidy_player, default="captain", metavar="LEVEL", help="(default: captain)")
    add("--grade", type=whole_number(1, grades), default=1, metavar="N", help=f"1 to {grades}")
    add("--faction", metavar="NAME", help="(default: each in turn)")
    add("--games", type=whole_number(1, MAX_GAMES), default=12, metavar="N", help="(default: 12)")
    seed = whole_number(SEEDS[0], SEEDS[-1])
    add("--seed", type=seed, metavar="N", help="the same seed gives the same tours")
    add("--processes", type=whole_number(1, 256), metavar="N", help="(default: one a core)")
    add_json_argument(simulate)


def run(args: Namespace) -> int:
    return args.act(args) or 0


def _play(args: Namespace) -> int:
    need_terminal()
    from nineTox.ui.launch import open_tour

    return open_tour()


def _simulate(args: Namespace) -> None:
    if is_human(args.player):
        raise GameError("AI only", "A human cannot be simulated. Use `ninetox tour` for that.")
    ai_player(args.player, 0)
    faction = RANDOM if args.faction is None else choice_of(ruleset(), "faction", args.faction)
    if faction == NONE:
        raise GameError("No faction", "A tour needs a faction. `ninetox perks` lists them.")
    seed, only = chosen_seed(args.seed), None if faction == RANDOM else faction
    pending = play_tours(args.player, args.grade, args.games, seed, only, args.processes)
    tours = list(with_progress(pending, args.games, "tours"))
    if args.json:
        print_json(
            player=args.player, grade=args.grade, seed=seed, tours=list(map(_as_json, tours))
        )
    else:
        print(f"{args.player}, grade {args.grade}: {counted(args.games, 'tour')} from seed {seed}")
        print(*tables(tours), sep="\n")


def _as_json(tour: Tour) -> dict[str, Any]:
    wars = [
        {
            "objective": each.offer.objective,
            "rounds": each.rounds,
            "won": each.outcome == "won",
            "rival": each.rival,
            "rival_killed": each.successor is not None,
            "fallen": each.fallen,
        }
        for each in tour.chapters
    ]
    return {"won": tour.is_won, "faction": tour.company.name, "wars": wars}
