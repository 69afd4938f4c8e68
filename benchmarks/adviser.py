"""Whole wars in which one side follows the adviser to the letter.

Each turn must end, no order may be refused, no attack may be a loss, and each chance must be the
battle screen's. `tests/play/follower.py` has those checks.
"""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import product

from benchmarks.wars import RULESETS, headings, line, wars_on
from nineTox.errors import GameError
from nineTox.play.series import Fixture, Result, play_war
from nineTox.scenarios import load_ruleset
from tests.play.follower import Follower

MAPS = ("skirmish", "republic", "12x2", "12x3")


def play(war: Fixture) -> Result | None:
    """A war's result, or None once its first untrue advice is printed."""
    try:
        return play_war(war)
    except (AssertionError, GameError) as fault:
        print(f"{war.ruleset.name}, {war.scenario.name}, seed {war.seed}: {fault}", file=sys.stderr)
        return None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10, help="wars on each map and ruleset")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    print(headings(["rules", "map", "wars with no fault", "rounds", "battles", "won"]))
    faults = 0
    for rules, name in product(RULESETS, MAPS):
        wars = wars_on(name, load_ruleset(rules), [Follower, "captain"], args.games, args.seed)
        with ProcessPoolExecutor() as pool:
            results = [each for each in pool.map(play, wars) if each]
        faults += len(wars) - len(results)
        rounds = sum(each.rounds for each in results)
        battles = sum(len(each.battles) for each in results)
        wins = sum(each.winning_entrant == 0 for each in results)
        print(
            line([rules, name, f"{len(results)} of {len(wars)}", rounds, battles, wins]), flush=True
        )
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
