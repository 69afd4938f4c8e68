"""The CPU time of an admiral's turn on `republic`, of its search, and of a captain's war."""

import time
from collections import defaultdict
from statistics import median, quantiles

from nineTox.ai import make_player
from nineTox.ai.prices import Prices
from nineTox.ai.scoring import Scorer
from nineTox.ai.search import Leaning, Search
from nineTox.ai.skills import SKILLS
from nineTox.ai.weights import TRAINED
from nineTox.odds.random_stream import RandomStream
from nineTox.play.review import turn_openings
from nineTox.play.series import fixtures, play_war, prepare_worker
from nineTox.rules.model.orders import Order
from nineTox.rules.model.view import View
from nineTox.rules.sections.views import view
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


def time_the_search() -> None:
    """Plans scored by the cheap model in a second, each time from a new position."""
    ruleset, plans, spent = load_ruleset(), 0, 0.0
    (war,) = fixtures(load_scenario("republic", ruleset), ruleset, ["captain"] * 2, 1, 1)
    for _, state in list(turn_openings(play_war(war, lambda log: log).observed))[:-1]:
        began = time.process_time()
        scorer = Scorer(Prices(view(state, state.turn), TRAINED))
        search = Search(scorer, RandomStream("benchmark"), Leaning())
        search.best(search.standing(), SKILLS["admiral"].plans)
        plans, spent = plans + search.scored, spent + time.process_time() - began
    print(f"plans scored on republic: {plans / spent:,.0f} a second (target 900)")


def time_a_captains_war() -> None:
    ruleset, times = load_ruleset(), []
    for war in fixtures(load_scenario("skirmish", ruleset), ruleset, ["captain"] * 2, 9, 1):
        began = time.process_time()
        play_war(war)
        times.append(time.process_time() - began)
    print(f"captains' war on skirmish, median: {median(times):.2f} s (target 1 s)")


def main() -> None:
    prepare_worker()  # which collects garbage as seldom as the game and `simulate` do
    time_a_captains_war()
    time_the_search()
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
