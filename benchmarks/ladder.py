"""Who beats whom: each level against the one below, and the admiral against all comers.

The table is Markdown, for docs/ai.md. This is a long run, and no test of speed.
"""

import argparse
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from benchmarks.bots import BOTS
from benchmarks.wars import headings, line, share
from nineTox.ai.planner import Orders, Planner, Turn
from nineTox.ai.player import BUDGET, Player
from nineTox.ai.skills import SKILLS, make_strategist
from nineTox.play.series import Entrant, Fixture, fixtures, play_series
from nineTox.rules.knowledge.advice import good_answer
from nineTox.rules.model.orders import Answer
from nineTox.rules.model.questions import Question
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.view import View
from nineTox.scenarios.catalog import load_ruleset
from nineTox.scenarios.generator import generate
from nineTox.scenarios.parsing import parse_scenario
from training.wars import house_rules

SIZES = (10, 12, 14, 16)  # planets, of the generated galaxies
HOUSE_RULESETS = 10
TABLES = ("levels", "planning", "budget", "house", "bots")


class Idle(Planner):
    """Only ends its turn."""

    def plan(self, turn: Turn) -> Orders:
        yield from ()

    def answer(self, view: View, question: Question) -> Answer:
        return good_answer(view, question)


def without_habits(level: str, seed: int) -> Player:
    """A level that draws every pick from the equilibrium, so that only its planning counts."""
    player = make_strategist(level, seed, BUDGET)
    player.skill = player.skill._replace(obeys=0, reads=False)
    return player


class Pairing(NamedTuple):
    name: str
    entrants: tuple[Entrant, Entrant]
    target: str


def pairings(table: str, seed: int) -> Iterator[tuple[Pairing, Ruleset]]:
    campaign = load_ruleset("campaign")
    match table:
        case "levels":
            for weaker, level in pairwise(SKILLS):
                yield Pairing(f"{level} against {weaker}", (level, weaker), "62–85%"), campaign
        case "planning":
            sides = partial(without_habits, "admiral"), partial(without_habits, "captain")
            yield Pairing("admiral against captain, without habits", sides, "80%"), campaign
        case "budget":
            spec = f"admiral:{4 * BUDGET}"
            yield Pairing(f"{spec} against admiral", (spec, "admiral"), "60%"), campaign
        case "house":
            for rules in map(house_rules, range(seed, seed + HOUSE_RULESETS)):
                name = f"admiral against captain, {rules.name}"
                yield Pairing(name, ("admiral", "captain"), "70%, and 85% in all"), rules
        case "bots":
            for name, bot in BOTS.items():
                yield Pairing(f"{name} against admiral", (bot, "admiral"), "10% or less"), campaign


def wars_between(
    entrants: Sequence[Entrant], wars: int, seed: int, rules: Ruleset
) -> list[Fixture]:
    """Wars on random galaxies, each played from both seats."""
    found: list[Fixture] = []
    for number in range(seed, seed + wars // 2):
        scenario = parse_scenario(generate(SIZES[number % len(SIZES)], 2, number), rules)
        found += fixtures(scenario, rules, entrants, 2, number)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=TABLES, default=TABLES)
    parser.add_argument("--games", type=int, default=100, help="wars for a row")
    parser.add_argument("--seed", type=int, default=7000)
    parser.add_argument("--processes", type=int, help="default: one for each core")
    args = parser.parse_args()
    print(headings(("pairing", "wars", "won (95% interval)", "target")))
    for table in args.only:
        for pairing, rules in pairings(table, args.seed):
            wars = wars_between(pairing.entrants, args.games, args.seed, rules)
            won = sum(each.winning_entrant == 0 for each in play_series(wars, args.processes))
            print(
                line((pairing.name, len(wars), share(won, len(wars)), pairing.target)), flush=True
            )


if __name__ == "__main__":
    main()
