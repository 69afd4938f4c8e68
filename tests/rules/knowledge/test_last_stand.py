"""What would stop a side that is about to win, checked against the engine."""

import pytest
from msgspec.structs import replace

from nineTox.rules.knowledge.race import last_stand
from nineTox.rules.model.orders import Attack
from tests.kit import CAMPAIGN, War, fleet


def war_with_a_lead(points, restarts):
    victory = replace(
        CAMPAIGN.victory, lead_percent=33, turns=2, last_stand=restarts, first_round=0
    )
    war = War(
        "Cull-Alba-Dun",
        holders="101",
        capitals=("Alba", "Dun"),
        units={"Alba orbit": fleet(13)},
        ruleset=replace(CAMPAIGN, victory=victory),
    )
    war.state = replace(war.state, scoreboard=replace(war.state.scoreboard, points={1: points}))
    assert last_stand(war.view()) is None
    war.end_turns(2)
    return war


@pytest.mark.parametrize("restarts", [True, False])
@pytest.mark.parametrize("points", [150, 450, 3000])
@pytest.mark.parametrize("name", ["Cull", "Dun"])
def test_v3_the_planets_named_are_just_those_whose_loss_stops_the_win(name, points, restarts):
    war = war_with_a_lead(points, restarts)
    named = war.place(name) in last_stand(war.view()).planets
    war.give(Attack(war.ids("Alba orbit"), war.place(name)))
    war.end_turns()
    assert named == (war.state.ending is None) and (named or not restarts)
