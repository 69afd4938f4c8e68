"""What a side is told to expect is what happens, through whole wars with perks."""

from collections import Counter

import pytest

from nineTox.ai import make_player
from nineTox.rules.engine import decide
from nineTox.rules.events.campaign import Scored
from nineTox.rules.events.perks import Earned
from nineTox.rules.knowledge.battles import wreckage_targets
from nineTox.rules.knowledge.race import next_gain
from nineTox.rules.model.orders import EndTurn
from nineTox.rules.model.questions import AskSteps
from nineTox.rules.model.state import opening_state
from nineTox.rules.sections.dice import SeededDice
from nineTox.rules.sections.views import view
from nineTox.scenarios import load_scenario
from nineTox.scenarios.dealing import Choices, dealt
from tests.kit import CAMPAIGN


def checked_war(factions, seed):
    """Play a war, hold each forecast to what followed, and count the kinds that were tried."""
    scenario = dealt(load_scenario("skirmish", CAMPAIGN), CAMPAIGN, seed, Choices(factions))
    state, dice, tried = opening_state(scenario, CAMPAIGN), SeededDice(seed), Counter()
    players = [make_player("ensign", seed + side) for side in (0, 1)]
    while not state.ending:
        before = view(state, state.decider)
        if before.battle and not before.battle.revealed_sides:
            open_to_strikes = [wreckage_targets(before, role) for role in (0, 1)]
        events, state = decide(state, order := players[before.me].choose(before), dice)
        if order == EndTurn() and not state.ending:
            gain = next_gain(before, state.turn)
            paid = {each.deed: each.points for each in events if isinstance(each, Earned)}
            assert paid == gain.income
            above = sum(each.points for each in events if isinstance(each, Scored))
            assert above == sum(gain.flashpoints.values())
            tried.update([*paid, *["flashpoint"] * bool(above)])
        if isinstance(asked := state.question, AskSteps) and asked.cause == "strike":
            sweep = state.history[-1].sweep
            if not sweep.skirmishes:
                assert set(asked.planets) <= set(open_to_strikes[sweep.role])
                tried["strike"] += 1
    return tried


@pytest.mark.parametrize(
    ("factions", "seed"), [(("wardens", "corsairs"), 4101), (("tollmen", "scrappers"), 4103)]
)
def test_w1_w7_k4_income_and_the_planets_open_to_strikes_are_as_foretold(factions, seed):
    assert checked_war(factions, seed)["flashpoint"]
