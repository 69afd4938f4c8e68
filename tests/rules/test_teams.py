"""G5: Red and Gold are allies against Blue, on the chain Alba-Brae-Cull-Dun."""

import pytest

from nineTox.rules.model.agency import AtCommander, AtPlace
from nineTox.rules.model.orders import Attack, Blockade, Concede, Levy, Move, Operate, Raid
from nineTox.rules.model.questions import AskSteps
from tests.kit import CAMPAIGN, War, commander, fleet, guard, marine

RED, BLUE, GOLD = range(3)


def allies(units, **setup):
    """Alba is Red's, Brae is Gold's, and Cull and Dun are Blue's."""
    setup = {"holders": "0211", "teams": "ABA", "operations": True} | setup
    return War("Alba-Brae-Cull-Dun", units=units, **setup)


def test_g5_allies_never_attack_blockade_or_spy_on_each_other():
    units = {"Alba orbit": fleet(26), "Brae": [guard()], (GOLD, "Brae-Cull"): [marine(8)]}
    war = allies(units, commanders={GOLD: [commander()]})
    brae = war.place("Brae")
    war.give(Move((1,), war.place("Brae orbit")))
    for order in (
        Attack((1,), brae),
        Attack((1,), war.place("Brae-Cull")),
        Blockade(brae),
        Operate("reconnaissance", AtPlace(brae)),
        Operate("sabotage", AtPlace(brae)),
        Operate("assassination", AtCommander(GOLD, 0)),
    ):
        war.refuses(order, "ally|enemy")


def test_g5_a_raid_passes_an_allys_interdictor_and_spares_its_planets():
    war = allies({"Alba orbit": fleet(26), (GOLD, "Brae-Cull"): [marine(8)]})
    war.give(Raid((1, 2)), 5)
    question = war.state.question
    assert isinstance(question, AskSteps)
    assert set(question.planets) == {war.place("Cull"), war.place("Dun")}


def test_g5_fleets_pass_through_an_ally_but_never_stop_with_it():
    war = allies({"Alba orbit": fleet(13), "Brae orbit": fleet(13)})
    war.refuses(Move((1,), war.place("Brae orbit")), "two sides never stop in one place")
    war.refuses(Move((1,), war.place("Brae")), "your ally's")
    war.give(Move((1,), war.place("Cull orbit")))
    assert war.unit(1).place == war.place("Cull orbit")


def test_g5_the_same_fleet_blocks_the_way_when_it_is_no_ally():
    war = allies({"Alba orbit": fleet(13), "Brae orbit": fleet(13)}, teams=None)
    war.refuses(Move((1,), war.place("Cull orbit")), "way")


@pytest.mark.parametrize(("teams", "supplied"), [("ABA", True), (None, False)])
def test_g5_supply_passes_an_allys_fleet_on_a_lane(teams, supplied):
    units = {(RED, "Cull orbit"): [marine(13)], (GOLD, "Alba-Brae"): [marine(13)]}
    war = allies(units, teams=teams)
    assert (not any(war.view(RED).supply.lacks.values())) == supplied


def test_g5_a_fleet_above_an_allys_planet_keeps_raiders_off_it():
    units = {"Dun orbit": fleet(26), (RED, "Brae orbit"): [marine(13)]}
    war = allies(units)
    war.end_turns()
    war.give(Raid((1, 2)), 30)
    war.finish()
    assert war.planet("Brae").tapped == 0 < war.planet("Alba").tapped


def test_g5_a_fleet_does_not_halt_at_an_allys_planet():
    war = allies({"Alba orbit": fleet(13)}, ruleset=CAMPAIGN)
    war.give(Move((1,), war.place("Cull orbit")))
    assert war.unit(1).place == war.place("Cull orbit")


def test_g5_allies_share_their_reports():
    war = allies({"Dun": [guard(8)]})
    war.give(Operate("reconnaissance", AtPlace(war.place("Dun"))), 3)
    assert war.place("Dun") in war.view(GOLD).reports
    assert not war.view(BLUE).reports and not war.view(None).reports


def test_g5_the_report_of_an_ally_that_is_out_is_dated_from_when_it_left():
    war = allies({"Dun": [guard(8)], "Alba orbit": fleet(13)})
    dun = war.place("Dun")
    war.give(Operate("reconnaissance", AtPlace(dun)), 3)
    war.fight("Alba orbit", "Dun", hits=(3, 0))
    war.give(Concede())
    war.give(Levy(dun))
    war.end_turns(2)
    for side in (GOLD, RED):
        report = war.view(side).reports[dun]
        assert (report.round, [unit.power for unit in report.units]) == (1, [5])
        assert not war.view(side).agency.watching


def test_g5_a_side_without_a_capital_stays_in_while_an_ally_has_one():
    war = allies({"Cull orbit": fleet(13)})
    war.end_turns()
    war.give(Attack((1,), war.place("Brae")))
    war.end_turns(3)
    assert war.planet("Brae").holder == BLUE and not war.state.out
    war.give(Attack((1,), war.place("Alba")))
    war.end_turns(3)
    assert war.state.ending.winners == [BLUE]


def test_g5_a_team_scores_together():
    war = allies({}, rounds=1)
    war.end_turns(3)
    ending = war.state.ending
    assert ending.scores[BLUE] < ending.scores[RED] + ending.scores[GOLD]
    assert (ending.how, ending.winners) == ("score", [RED, GOLD])


def test_g5_a_side_that_is_out_wins_with_its_team():
    war = allies({})
    war.give(Concede())
    assert not war.state.ending
    war.give(Concede())
    assert war.state.ending.winners == [RED, GOLD]
