"""How fair and how lively scenarios are, in wars between equal AI sides.

The table is Markdown, for docs/balance.md. This is a long run, and no test of speed.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Sequence
from itertools import starmap

from benchmarks import calibration
from benchmarks.wars import MAPS, add_series_options, headings, line, share, wars_on
from nineTox.cli.arguments import labels
from nineTox.errors import GameError
from nineTox.play.series import Result, measure, play_series
from nineTox.scenarios import load_ruleset

HEADINGS = (
    *("scenario", "real battles", "walkovers", "dead rounds", "comebacks", "planets taken"),
    *("drained", "median rounds", "ended early", "wins by seat (95% interval)"),
)


def row(name: str, results: Sequence[Result]) -> str:
    wars, found = len(results), measure(results)
    wins = Counter(side for each in results for side in each.ending.winners)
    cells = (
        name,
        f"{found.real_battles:.2f}",
        f"{found.walkovers:.0%}",
        f"{found.dead_rounds:.1f}",
        f"{found.comebacks:.0%}",
        f"{found.planets_taken:g}",
        f"{found.drained:.0%}",
        f"{found.rounds:g}",
        f"{sum(each.ending.how != 'score' for each in results) / wars:.0%}",
        ", ".join(share(wins[seat], wars) for seat in range(len(results[0].seats))),
    )
    return line(cells)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_series_options(parser, MAPS, seed=9700)
    parser.add_argument("--player", default="captain", help="the AI in every seat")
    parser.add_argument("--chances", action="store_true", help="also check the review's chances")
    parser.add_argument("--teams", type=labels, default=(), help="such as A,B,A,B")
    args = parser.parse_args()
    ruleset = load_ruleset(args.rules)
    print(headings(HEADINGS))
    played: dict[str, list[Result]] = {}
    for name in args.scenarios:
        wars = wars_on(name, ruleset, [args.player], args.games, args.seed, args.teams)
        observer = calibration.chances if args.chances else None
        played[name] = list(play_series(wars, args.processes, observer))
        print(row(name, played[name]), flush=True)
    if args.chances:
        played["all"] = [each for results in played.values() for each in results]
        print(
            "", headings(calibration.HEADINGS), *starmap(calibration.row, played.items()), sep="\n"
        )


if __name__ == "__main__":
    try:
        main()
    except GameError as error:
        sys.exit(str(error))
