"""The CPU time that an admiral spends on each of its turns on `republic`, against a captain."""

import time
from collections import defaultdict
from statistics import median, quantiles

from nineTox.ai import make_player
from nineTox.play.series import fixtures, play_war
from nineTox.rules.model.orders import Order
from nineTox.rules.model.view import View
from nineTox.scenarios import load_ruleset, load_scenario

TURNS = 30  # wars are played until so many have been timed


class TimedAdmiral:
    def __init__(self, seed: int, turns: dict[tuple[int, int], float]) -> None:
        self._seed, self._turns, self._admiral = seed, turns, make_player("admiral", seed)

    def choose(self, view: View) -> Order:
        began = time.process_time()
        order = self._admiral.choose(view)
        # Turns in the truce are nearly free, and would flatter the figures.
        if view.turn == view.me and not view.board.truce:
            self._turns[self._seed, view.round] += time.process_time() - began
        return order


def main() -> None:
    turns: dict[tuple[int, int], float] = defaultdict(float)
    entrants = [lambda seed: TimedAdmiral(seed, turns), "captain"]
    war = 0
    while len(turns) < TURNS:
        ruleset = load_ruleset(("campaign", "classic")[war % 2])
        play_war(fixtures(load_scenario("republic", ruleset), ruleset, entrants, 2, war)[war % 2])
        war += 1
    times = list(turns.values())
    print(f"admiral's turn on republic, median: {median(times):.2f} s (target 1 s)")
    slow = quantiles(times, n=20, method="inclusive")[-1]
    print(f"admiral's turn on republic, 95th percentile of {len(times)}: {slow:.2f} s (target 3 s)")


if __name__ == "__main__":
    main()
