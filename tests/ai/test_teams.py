"""AI sides in a war of two against two."""

import pytest

from nineTox.ai.chances import win_chances
from nineTox.play.review import Review
from nineTox.play.series import fixtures, play_war
from nineTox.rules.model.orders import Attack
from nineTox.rules.model.terms import NEUTRAL
from nineTox.rules.sections.views import view
from tests.ai.play import turn_of
from tests.kit import CAMPAIGN, CLASSIC, War, fleet, guard, marine
from tests.rules.chaos import melee


@pytest.mark.parametrize("ruleset", [CLASSIC, CAMPAIGN], ids=lambda each: each.name)
def test_g5_allied_captains_beat_a_team_of_random_sides_and_share_the_chances(ruleset):
    scenario = melee(ruleset is CAMPAIGN, "ABAB")
    players = ["captain", "random", "admiral:2", "random"]
    log = play_war(fixtures(scenario, ruleset, players, 1, 2)[0], lambda it: it).observed
    assert log.state.ending.winners == [0, 2]
    fought = {each.sides[0] for each in log.state.history if each.sides[1] != NEUTRAL}
    assert fought >= {0, 2}
    chances = win_chances(view(log.state_at(len(log) // 2), None))
    assert chances[0] == chances[2] > chances[1] == chances[3]
    assert chances[0] + chances[1] == pytest.approx(1)
    assert Review(log).moments


def at_the_gates(ruleset, partner, parked, **more):
    """Side 0 could not take Cull, Blue's capital, and side 1 is its ally."""
    units = {
        (0, "Cull orbit" if parked else "Alba orbit"): [marine(13), marine(2)],
        "Brae orbit": fleet(partner),
        "Cull": [guard(13), guard(13)],
    }
    setup = {"holders": "0212", "teams": "AAB", "flashpoints": ["Cull"], "units": units}
    return War("Alba-Cull-Brae Cull-Dun", ruleset=ruleset, **setup | more)


@pytest.mark.parametrize("ruleset", [CLASSIC, CAMPAIGN], ids=lambda each: each.name)
@pytest.mark.parametrize("level", ["cadet", "captain", "admiral:3"])
@pytest.mark.parametrize("parked", [True, False])
def test_g5_it_makes_way_for_an_ally_that_could_take_what_it_cannot(ruleset, level, parked):
    war = at_the_gates(ruleset, 78, parked)
    turn_of(war, level)
    war.end_turns()
    war.give(Attack(war.ids("Brae orbit"), war.place("Cull")))


def test_g5_it_keeps_its_place_if_the_ally_could_do_no_better():
    war = at_the_gates(CAMPAIGN, 13, parked=True)
    turn_of(war, "captain")
    assert war.bars("Cull orbit").side == 0


@pytest.mark.parametrize(("flashpoint", "stays"), [("Cull", True), ("Dun", False)])
def test_g5_it_leaves_a_lesser_planet_too_unless_staying_pays_well(flashpoint, stays):
    capitals = ["Alba", "Brae", "Dun"]
    war = at_the_gates(CAMPAIGN, 78, parked=True, capitals=capitals, flashpoints=[flashpoint])
    war.state = war.state.with_scoreboard(worth=300)
    turn_of(war, "captain")
    assert bool(war.bars("Cull orbit")) == stays
