"""How soon the admiral punishes a habit, and what trying to costs it against a sound player.

Two fleets of 39 fight a run of battles and are made whole after each. A pair of picks is scored by
the exact odds, as the enemy's losses less one's own, so sound play scores 0 and the dice add no
noise. The table is Markdown, for docs/ai.md.
"""

from collections.abc import Callable, Sequence
from math import sqrt
from statistics import fmean, stdev

from msgspec.structs import replace

from benchmarks.wars import line
from nineTox.ai import make_player
from nineTox.odds.matchups import Odds, solve
from nineTox.odds.random_stream import RandomStream
from nineTox.rules.engine import decide
from nineTox.rules.knowledge.advice import good_answer
from nineTox.rules.model.army import Unit
from nineTox.rules.model.orders import Attack, Seal
from nineTox.rules.model.questions import AskStrategy
from nineTox.rules.model.state import State, opening_state
from nineTox.rules.model.terms import INVESTABLE, STRATEGIES, Strategy
from nineTox.rules.sections.battle_math import Engagement, Lineup
from nineTox.rules.sections.dice import SeededDice
from nineTox.rules.sections.retreat import loss_limits
from nineTox.rules.sections.views import view
from nineTox.scenarios import load_ruleset, load_scenario

RUNS, BATTLES, UNITS = 200, 10, (1, 2, 3)
HABITS = ("a", "c", "o", "ao", "ooa", "aco")  # cycles, by initial

Picker = Callable[[int, int], Strategy]  # from the run and the battle


def facing_fleets() -> State:
    ruleset = load_ruleset("campaign")
    state = opening_state(load_scenario("skirmish", ruleset), ruleset)
    for side, at in enumerate(state.galaxy.lanes[0]):
        place, power = state.galaxy.orbit(at), ruleset.units.power[-1]
        units = {number: Unit(number, 0, place, power, INVESTABLE, 4) for number in UNITS}
        state = state.with_army(side, units=units)
    return replace(state, round=state.scenario.truce + 1)


def odds_of(start: State) -> Odds:
    """The exact odds of a battle between the two fleets, with no commander's help."""
    power = len(UNITS) * start.ruleset.units.power[-1]
    limits = loss_limits((start.ruleset.campaign,) * 2, (power, power), True)
    attacker, defender = (Lineup(power, limits=each) for each in limits)
    return solve(start.ruleset, Engagement("space", (attacker, defender)))


def run_of_battles(level: str, start: State, odds: Odds, picker: Picker, run: int) -> list[float]:
    player, dice, state, gains = make_player(level, run), SeededDice(run), start, []
    for number in range(BATTLES):
        state = replace(start, history=state.history, rolls=state.rolls)
        state = decide(state, Attack(UNITS, start.armies[1].units[1].place), dice)[1]
        while question := state.question:
            seen = view(state, question.side)
            if question.side == 0:
                answer = player.choose(seen)
            elif isinstance(question, AskStrategy):
                answer = Seal(picker(run, number))
            else:
                answer = good_answer(seen, question)
            state = decide(state, answer, dice)[1]
        mine, theirs = state.history[-1].revealed
        matchup = odds.matchups[mine.strategy, theirs.strategy]
        gains.append(matchup.defender_loss - matchup.attacker_loss - odds.value)
    return gains


def cycling(initials: str) -> Picker:
    pattern = [each for initial in initials for each in STRATEGIES if each[0] == initial]
    return lambda run, battle: pattern[(run + battle) % len(pattern)]


def sound(odds: Odds) -> Picker:
    shares = [odds.equilibrium[1][strategy] for strategy in STRATEGIES]
    return lambda run, battle: STRATEGIES[RandomStream("ai", "sound", run, battle).weighted(shares)]


def mean_gain(runs: Sequence[Sequence[float]], battles: slice) -> str:
    means = [fmean(gains[battles]) for gains in runs]
    return f"{fmean(means):+.2f} ± {1.96 * stdev(means) / sqrt(len(means)):.2f}"


def main() -> None:
    start = facing_fleets()
    odds = odds_of(start)
    pickers = {" ".join(habit): cycling(habit) for habit in HABITS} | {"equilibrium": sound(odds)}
    headings = ("enemy's picks", "admiral, battles 1–5", "admiral, 6–10", "captain, 1–10")
    print(line(headings), line(["---"] * len(headings)), sep="\n")
    for name, picker in pickers.items():
        admiral, captain = (
            [run_of_battles(level, start, odds, picker, run) for run in range(RUNS)]
            for level in ("admiral", "captain")
        )
        early, late = mean_gain(admiral, slice(5)), mean_gain(admiral, slice(5, None))
        print(line((name, early, late, mean_gain(captain, slice(None)))), flush=True)


if __name__ == "__main__":
    main()
