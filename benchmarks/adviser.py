"""Whole wars in which one side follows the adviser to the letter. Untrue advice ends the run.

Each turn must end, no order may be refused, no attack may be a loss, and each chance must be the
battle screen's. `tests/play/follower.py` has those checks.
"""

import argparse

from benchmarks.wars import RULESETS, headings, line, wars_on
from nineTox.play.series import play_series
from nineTox.scenarios import load_ruleset
from tests.play.follower import Follower

MAPS = ("skirmish", "republic", "12x2", "12x3")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10, help="wars on each map and ruleset")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    print(headings(["rules", "map", "wars", "rounds", "battles", "won against captains"]))
    for rules in RULESETS:
        for name in MAPS:
            wars = wars_on(name, load_ruleset(rules), [Follower, "captain"], args.games, args.seed)
            results = list(play_series(wars))
            rounds = sum(each.rounds for each in results)
            battles = sum(len(each.battles) for each in results)
            wins = sum(each.winning_entrant == 0 for each in results)
            print(line([rules, name, len(results), rounds, battles, wins]), flush=True)


if __name__ == "__main__":
    main()
