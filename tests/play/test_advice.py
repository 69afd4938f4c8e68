"""The adviser: its orders can be given and end the turn, and all that it says is so."""

import pytest
from msgspec.structs import replace

from nineTox.ai.adviser import imagined_turn
from nineTox.play import advice as advice_module
from nineTox.play.advice import advise, outline
from nineTox.play.review import Review
from nineTox.play.series import fixtures, play_war
from nineTox.rules.knowledge.order_building import preview_orders
from nineTox.rules.model.army import Gift
from nineTox.rules.model.orders import Attack, EndTurn, Move, Raid
from nineTox.rules.sections.views import view
from nineTox.scenarios.dealing import Choices
from tests.ai.play import opening
from tests.ai.test_levels import with_other_secrets
from tests.kit import CAMPAIGN, War, commander, fleet, guard, marine
from tests.play.follower import Follower, chances_on_cards, quoted_chance
from tests.play.test_review import finished

WEAK = {"Brae orbit": fleet(52), "Cull": [guard()], "Dun": [guard()] * 60}


@pytest.fixture
def choosing(monkeypatch):
    """Make the AI choose these orders, to see what is said of them."""
    return lambda *orders: monkeypatch.setattr(advice_module, "next_orders", lambda *_: orders)


@pytest.mark.parametrize("rules", ["campaign", "classic"])
def test_advice_followed_to_the_letter_is_true_through_a_whole_war(rules):
    start = opening((8, 2, 1), rules)
    scenario = replace(start.scenario, rounds=7)
    attackers = Choices(("liberators", "heralds") if rules == "campaign" else ())
    (war,) = fixtures(scenario, start.ruleset, [Follower, "cadet"], 1, 1, attackers)
    log = play_war(war, observer=lambda log: log).observed
    assert any(battle.sides[0] == 0 for battle in log.state.history)


def test_it_advises_taking_a_weak_planet_and_says_why():
    war = War("Alba-Brae-Cull-Dun", units=WEAK)
    advice = advise(war.view())
    for order in advice.orders:
        war.give(order)
    assert advice.action == f"Invade Cull with {war.state.battle.powers[0]} power."
    assert advice.reason == (
        "Against 2, the surest pick wins >99%. The planet scores 95, less any damage."
    )


def test_v2_it_promises_no_score_for_a_planet_taken_in_the_last_round():
    advice = advise(War("Alba-Brae-Cull-Dun", units=WEAK, rounds=1).view())
    assert advice.reason.endswith("A planet taken in the last round scores for nobody.")


def test_its_chance_is_the_battle_screens_with_every_modifier(choosing):
    leader = replace(commander(), gift=Gift("Fangs", 50))
    units = {"Alba orbit": fleet(26), "Brae": [guard(8)] * 2}
    plain, led = War(units=units), War(units=units, commanders={0: [leader]})
    choosing(attack := Attack((1, 2), 1))
    quoted = [quoted_chance(advise(war.view())) for war in (plain, led)]
    led.give(attack)
    assert quoted[0] != quoted[1] and quoted[1] in chances_on_cards(led.view()).values()


def test_an_invasion_that_will_fail_is_told_by_its_harm(choosing):
    choosing(Attack((1, 2), 1))
    advice = advise(War(units={"Alba orbit": fleet(26), "Brae": [guard(13)] * 2}).view())
    assert "damage to the planet" in advice.reason and "scores" not in advice.reason


def test_moves_there_and_back_are_not_advised(choosing):
    war = War(units={"Alba": fleet(13)})
    choosing(Move((1,), war.place("Alba orbit")), Move((1,), 0), EndTurn())
    assert advise(war.view()).orders == (EndTurn(),)


def test_a_raid_waits_for_the_result_of_opening_a_lane(choosing):
    units = {(0, "Brae-Cull"): fleet(13), "Brae": [marine()]}
    war = War("Alba-Brae-Cull", holders="011", capitals=["Alba", "Cull"], units=units)
    choosing(move := Move((1,), war.place("Alba orbit")), raid := Raid((1,)))
    war.state = war.state.with_planet(2, work=CAMPAIGN.works["fortress"])
    preview_orders(war.view(), [move, raid])
    assert advise(war.view()).orders == (move,)
    war.give(move)
    war.refuses(raid, "No planet within reach")


def test_a_plan_is_headed_by_its_greatest_deed():
    units = {"Brae orbit": fleet(52), "Cull": [guard()], "Dun": [guard(8)], "Esk": [guard()] * 60}
    war = War("Alba-Brae-Cull-Dun-Esk", holders="00111", units=units)
    advice = outline(war.view())
    (chief,) = advice.orders
    (seen,) = [seen for seen, order in imagined_turn(war.view(), 0)[0] if order == chief]
    power = sum(seen.army.units[unit].power for unit in chief.units)
    assert (chief.place, advice.action) == (war.place("Dun"), f"Invade Dun with {power} power.")
    assert advice.reason.startswith("With average dice, it would invade")
    assert "invade Cull" in advice.reason and "and stand with" in advice.reason


def test_a_skirmish_does_not_head_a_plan_whose_fleet_stands_elsewhere(monkeypatch):
    units = {"Alba orbit": fleet(64), "Brae orbit": fleet(5), "Cull orbit": fleet(2)}
    war = War("Alba-Brae-Cull-Dun", units=units)
    turn = [(war.view(), Attack(war.ids("Brae orbit"), war.place("Cull orbit")))], war.view()
    monkeypatch.setattr(advice_module, "imagined_turn", lambda *_: turn)
    assert outline(war.view()).action == "Stand with 64 at Alba orbit."


def test_its_advice_uses_none_of_the_enemys_secrets():
    log = finished().observed
    state = log.state_at(Review(log).by_round[3].point)
    for told in (advise, outline):
        assert told(view(state, 0)) == told(view(with_other_secrets(state, 1), 0))
