"""Who beats whom: the AI levels, the one-trick bots, and a side that only ends its turn.

The table is Markdown, for docs/ai.md. This is a long run, and no test of speed.
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from benchmarks.bots import BOTS
from benchmarks.tells import Sound
from benchmarks.wars import RULESETS, headings, line, share
from nineTox.ai.planner import Plan, Planner, Turn
from nineTox.play.series import Entrant, Fixture, Result, fixtures, play_series
from nineTox.rules.knowledge.advice import good_answer
from nineTox.rules.model.orders import Answer
from nineTox.rules.model.questions import Question
from nineTox.rules.model.view import View
from nineTox.scenarios import generate, load_ruleset, parse_scenario

SIZES = (8, 10, 12, 14, 16)  # planets, of the generated galaxies


class Idle(Planner):
    """Only ends its turn."""

    def plan(self, turn: Turn) -> Plan:
        yield from ()

    def answer(self, view: View, question: Question) -> Answer:
        return good_answer(view, question)


class Pairing(NamedTuple):
    side: str
    against: str
    wars: int
    target: str


def pairings(admiral: str) -> Iterator[Pairing]:
    yield Pairing("cadet", "random", 200, "90%")
    yield Pairing("captain", "random", 200, "95%")
    yield Pairing("captain", "cadet", 200, "75%")
    yield Pairing(admiral, "captain", 400, "80% and 85%")
    yield Pairing(admiral, "captain without tells", 120, "none")
    yield from (Pairing(admiral, bot, 120, "85%") for bot in BOTS)
    yield from (Pairing(bot, "random", 60, "over 50%") for bot in BOTS)
    yield from (Pairing(level, "idle", 60, "conquest") for level in ("cadet", "captain", admiral))


def wars_between(
    entrants: Sequence[Entrant], wars: int, seed: int, rules: Sequence[str] = RULESETS
) -> list[Fixture]:
    """Wars on random galaxies, each played from both seats under each ruleset."""
    found: list[Fixture] = []
    for number in range(seed, seed + wars // (2 * len(rules))):
        for index, ruleset in enumerate(map(load_ruleset, rules)):
            scenario = parse_scenario(generate(SIZES[number % len(SIZES)], 2, number), ruleset)
            found += fixtures(scenario, ruleset, entrants, 2, number * len(rules) + index)
    return found


def row(pairing: Pairing, wars: Sequence[Fixture], results: Sequence[Result]) -> str:
    """A draw is not a win."""
    won = [
        (war, each) for war, each in zip(wars, results, strict=True) if each.winning_entrant == 0
    ]
    under, played = (
        Counter(war.ruleset.name for war, _ in won),
        Counter(war.ruleset.name for war in wars),
    )
    return line(
        (
            *(pairing.side, pairing.against, len(wars), share(len(won), len(wars)), pairing.target),
            *(f"{under[rules] / played[rules]:.0%}" for rules in played),
            f"{sum(each.ending.how == 'conquest' for _, each in won) / len(wars):.0%}",
        )
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--admiral", default="admiral", help='its spec, such as "admiral:4"')
    parser.add_argument("--against", nargs="+", help="only the rows with these opponents")
    parser.add_argument("--most", type=int, default=400, help="wars for a row, at most")
    parser.add_argument("--rules", nargs="+", choices=RULESETS, default=RULESETS)
    parser.add_argument("--seed", type=int, default=7000)
    parser.add_argument("--processes", type=int, help="default: one for each core")
    args = parser.parse_args()
    named: dict[str, Entrant] = {**BOTS, "idle": Idle, "captain without tells": Sound}
    print(
        headings(
            (
                "side",
                "against",
                "wars",
                "won (95% interval)",
                "target",
                *[each for each in RULESETS if each in args.rules],
                "by conquest",
            )
        )
    )
    for pairing in pairings(args.admiral):
        if args.against and pairing.against not in args.against:
            continue
        entrants = [named.get(name, name) for name in (pairing.side, pairing.against)]
        wars = wars_between(entrants, min(pairing.wars, args.most), args.seed)
        wars = [war for war in wars if war.ruleset.name in args.rules]
        print(row(pairing, wars, list(play_series(wars, args.processes))), flush=True)


if __name__ == "__main__":
    main()
