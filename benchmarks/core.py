"""The speed of the rules core, in small wars and at scale. All times are CPU time."""

import resource
import sys
from collections.abc import Iterator
from statistics import fmean, quantiles
from time import process_time

from msgspec.structs import replace

from benchmarks.galaxies import crowded
from nineTox.ai import make_player
from nineTox.rules.engine import decide
from nineTox.rules.model.orders import Order
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.scenario import Scenario
from nineTox.rules.model.state import State, opening_state
from nineTox.rules.sections.dice import SeededDice
from nineTox.rules.sections.supply import supply
from nineTox.rules.sections.views import view
from nineTox.scenarios import load_ruleset, load_scenario


def played(
    scenario: Scenario, ruleset: Ruleset, level: str, seed: int, rounds: int
) -> Iterator[tuple[State, Order]]:
    state, dice = opening_state(scenario, ruleset), SeededDice(seed)
    players = [make_player(level, seed * 10 + side) for side in state.sides]
    while not state.ending and state.round <= rounds:
        order = players[state.decider].choose(view(state, state.decider))
        yield state, order
        _, state = decide(state, order, dice)


def order_times(
    scenario: Scenario, ruleset: Ruleset, seed: int, rounds: int, with_supply: bool = False
) -> list[float]:
    """A random war's orders, decided again from scratch so that nothing is remembered."""
    orders = [order for _, order in played(scenario, ruleset, "random", seed, rounds)]
    fresh = replace(scenario, galaxy=replace(scenario.galaxy))
    state, dice, times = opening_state(fresh, ruleset), SeededDice(seed), []
    for order in orders:
        side, started = state.decider, process_time()
        _, state = decide(state, order, dice)
        if with_supply:
            supply(state, side)
        times.append(process_time() - started)
    return times


def turn_times(scenario: Scenario, ruleset: Ruleset, rounds: int) -> list[float]:
    """Whole captains' turns: every view, decision and order, the defenders' answers too."""
    times: dict[tuple[int, int], float] = {}
    last = process_time()
    for state, _ in played(scenario, ruleset, "captain", 1, rounds):
        now, turn = process_time(), (state.round, state.turn)
        times[turn], last = times.get(turn, 0) + now - last, now
    return list(times.values())


def main() -> None:
    ruleset = load_ruleset("classic")
    for name in ("skirmish", "republic"):
        scenario = load_scenario(name, ruleset)
        times = [
            t for seed in range(10) for t in order_times(scenario, ruleset, seed, scenario.rounds)
        ]
        print(f"random wars on {name}: {1 / fmean(times):,.0f} orders a second (target: 5,000)")

    great = crowded(ruleset)
    small = order_times(crowded(ruleset, 30, 6, 200), ruleset, 1, 8, with_supply=True)
    large = order_times(great, ruleset, 1, 8, with_supply=True)
    print(
        f"an order and its supply, on 300 planets with 2,000 units: {1000 * fmean(large):.2f} ms, "
        f"{1000 * quantiles(large, n=100)[-1]:.2f} at the 99th percentile (target: 5)"
    )
    print(f"that is {fmean(large) / fmean(small):.1f} times its cost on 30 planets (target: 10)")
    print(f"a captain's slowest turn there: {max(turn_times(great, ruleset, 4)):.2f} s (target: 3)")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (1e6 if sys.platform == "darwin" else 1e3)
    print(f"peak memory of all this, without the interface: {megabytes:.0f} MB (target: 300)")


if __name__ == "__main__":
    main()
