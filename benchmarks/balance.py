"""How fair and how lively scenarios are, in wars between equal AI sides.

The tables are Markdown, for docs/balance.md. This is a long run, and no test of speed.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Sequence
from statistics import fmean, median
from typing import NamedTuple

from nineTox.chronicle.history import History
from nineTox.chronicle.statistics import standings
from nineTox.errors import GameError
from nineTox.play.series import Fixture, Result, fixtures, play_series, wilson_interval
from nineTox.rules.events.war import Captured
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.terms import NEUTRAL, Side
from nineTox.scenarios import generate, load_ruleset, load_scenario, parse_scenario

RULESETS = ("classic", "campaign")
HEADINGS = (
    *("scenario", "rules", "wars", "wins by seat (95% interval)", "draws", "median rounds"),
    *("planets taken", "drained", "conquest", "concession", "score", "comebacks"),
)


class Course(NamedTuple):
    """What a war's result does not tell."""

    captures: int  # from another side, not from the neutrals
    leader: Side | None  # by score, half way through the rounds that were played


def course_of(history: History) -> Course:
    captures = sum(
        isinstance(event, Captured) and event.former != NEUTRAL
        for entry in history.entries
        for event in entry.events
    )
    half = history.state.round // 2
    scores = next(each.score for each in standings(history) if each.round > half)
    return Course(captures, scores.index(max(scores)) if scores.count(max(scores)) == 1 else None)


def wars_on(name: str, ruleset: Ruleset, player: str, games: int, seed: int) -> list[Fixture]:
    """A name such as 20x2 stands for random galaxies of that many planets and sides, one a war."""
    planets, _, sides = name.partition("x")
    if not (planets.isdecimal() and sides.isdecimal()):
        scenario = load_scenario(name, ruleset)
        return fixtures(scenario, ruleset, [player] * len(scenario.sides), games, seed)
    wars = []
    for own_seed in range(seed * games, (seed + 1) * games):
        galaxy = parse_scenario(generate(int(planets), int(sides), own_seed), ruleset)
        wars += fixtures(galaxy, ruleset, [player] * int(sides), 1, own_seed)
    return wars


def row(name: str, rules: str, results: Sequence[Result]) -> str:
    wars = len(results)
    wins = Counter(each.winner for each in results)
    endings = Counter(each.ending.how for each in results)
    led = [each for each in results if None not in (each.observed.leader, each.winner)]
    cells = (
        name,
        rules,
        wars,
        ", ".join(share(wins[seat], wars) for seat in range(len(results[0].seats))),
        wins[None],
        f"{median(each.rounds for each in results):g}",
        f"{median(each.observed.captures for each in results):g}",
        f"{fmean(each.drained for each in results):.0%}",
        *(f"{endings[how] / wars:.0%}" for how in ("conquest", "concession", "score")),
        f"{sum(each.winner != each.observed.leader for each in led) / max(1, len(led)):.0%}",
    )
    return line(cells)


def share(wins: int, wars: int) -> str:
    low, high = wilson_interval(wins, wars)
    return f"{wins / wars:.0%} ({100 * low:.0f}–{100 * high:.0f})"


def line(cells: Sequence[object]) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "scenarios",
        nargs="*",
        default=("skirmish", "republic", "warlords"),
        help="names, files, or such as 20x2 for random galaxies of 20 planets and 2 sides",
    )
    parser.add_argument("--player", default="captain", help="the AI in every seat")
    parser.add_argument("--games", type=int, default=200, help="wars under each ruleset")
    parser.add_argument("--seed", type=int, default=9000)
    parser.add_argument("--processes", type=int, help="default: one for each core")
    args = parser.parse_args()
    print(line(HEADINGS), line(["---"] * len(HEADINGS)), sep="\n")
    for name in args.scenarios:
        both: list[Result] = []
        for seed, rules in enumerate(RULESETS, args.seed):
            wars = wars_on(name, load_ruleset(rules), args.player, args.games, seed)
            results = list(play_series(wars, args.processes, course_of))
            print(row(name, rules, results), flush=True)
            both += results
        print(row(name, "both", both), flush=True)


if __name__ == "__main__":
    try:
        main()
    except GameError as error:
        sys.exit(str(error))
