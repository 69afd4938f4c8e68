"""Section I: what a side knows, and what it can work out."""

import pytest

from nineTox.rules.events import witnessed
from nineTox.rules.knowledge.battles import engagement
from nineTox.rules.knowledge.preview import preview
from nineTox.rules.knowledge.threats import threats
from nineTox.rules.model.agency import AtPlace
from nineTox.rules.model.army import Goal, StandingOrders
from nineTox.rules.model.board import Bars
from nineTox.rules.model.galaxy import Trait
from nineTox.rules.model.orders import (
    Adopt,
    Attack,
    Council,
    Direct,
    GivePoints,
    Improvise,
    Levy,
    Move,
    Operate,
    Prioritise,
    Rally,
    Seal,
    SetGoal,
    SetStandingOrders,
)
from nineTox.rules.model.terms import Refusal
from nineTox.rules.model.view import Officer
from tests.kit import War, commander, fleet, guard, marine

LINE = "Alba-Brae-Cull-Dun"
WALLS = Trait("walls", 20, "cautious")
PILOTS = Trait("pilots", 10)


def plain(enemy=None, **setup):
    enemy = enemy or {"Cull": [guard(13), marine(8)], "Dun orbit": [marine(10)]}
    setup = {"commanders": {1: [commander()]}, "traits": {1: [PILOTS]}} | setup
    return War(LINE, operations=True, units={"Alba": fleet(20)} | enemy, **setup)


def test_i1_everyone_sees_bars_and_commanders_but_no_units():
    public = plain().view(None)
    assert public.bars == {0: Bars(0, 0, 20), 2: Bars(1, 13, 8), 7: Bars(1, 0, 10)}
    assert (public.officers, public.army.units) == ((Officer(1, 0, "Voss", 2),), {})


def test_i1_the_reveal_discloses_the_modifiers_that_it_used_and_they_add_up():
    war = plain(structures={"Cull": WALLS}, commanders={1: [commander(), commander("Hale")]})
    war.give(Operate("demolition", AtPlace(2)), 3)
    war.give(Attack((1, 2), 2))
    war.give(Direct(1), 1)
    war.give(GivePoints(((1, 2),)))
    war.give(Improvise(), 8)
    war.give(Adopt("false_orders"))
    war.seal("opportunistic", "cautious", 0, 3, draws=(1, 1))
    attacker, defender = war.view(None).history[-1].revealed
    assert [(line.label, line.hundredths) for line in defender.lines] == [
        ("power", 2100),
        ("Direct Strategy", 200),
        ("cautious against opportunistic", 690),
        ("walls", 460),
        ("Tactics roll", 138),
        ("rounded up", 12),
    ]
    assert [line.hundredths for line in attacker.lines] == [2000, -360, 60, 200]
    assert (attacker.dice, defender.dice, war.view(0).structures) == (19, 36, {2: WALLS})


def test_i1_a_structure_that_was_not_used_stays_secret():
    war = plain(structures={"Cull": WALLS})
    war.fight("Alba", "Cull")
    assert (war.view(0).structures, war.view(1).structures) == ({}, {2: WALLS})


def secretive():
    """Side 1 differs from `plain` in every secret that it has, and in nothing else."""
    enemy = {
        "Dun orbit": [marine(5, origin=1), marine(5, origin=1, name="Ghosts")],
        "Cull": [guard(8, origin=1), guard(5), marine(3), marine(5)],
    }
    chief = commander(unit=3, doctrine="hammer", headstrong=True, brains=4)
    war = plain(enemy, structures={"Cull": WALLS}, commanders={1: [chief]})
    war.end_turns()
    war.give(Prioritise((4, 1)))
    war.give(SetGoal((4,), Goal(2, marine=False)))
    war.give(SetStandingOrders(StandingOrders({"cautious": 1})))
    war.give(Council(0, (3,)), 16)
    war.give(Adopt("night_drop"))
    for operation in ("reconnaissance", "espionage", "critical_location"):
        war.give(Operate(operation, AtPlace(0)), 3)
    war.end_turns()
    return war


@pytest.mark.parametrize("side", [0, None])
def test_i2_states_that_differ_only_in_secrets_give_equal_views_and_events(side):
    one, other = plain(), secretive()
    one.end_turns(2)
    assert repr(one.view(side)) == repr(other.view(side))
    assert witnessed(one.events, side) == witnessed(other.events, side)


def test_i2_states_that_differ_only_in_secrets_give_equal_previews_and_refusals():
    one, other = plain(), secretive()
    one.end_turns(2)
    for order in (Attack((1, 2), 2), Attack((1,), 7), Levy(0, 2)):
        assert preview(one.view(), order) == preview(other.view(), order)
    for war in (one, other):
        with pytest.raises(Refusal, match="enemy fleet at Dun orbit"):
            preview(war.view(), Move((1,), 7))


def test_i2_the_order_of_the_fleets_on_the_board_does_not_follow_an_enemys_priorities():
    war = plain({"Cull orbit": [marine()], "Dun orbit": [marine()]})
    war.end_turns()
    before = repr(war.view(0))
    war.give(Prioritise((2,)))
    assert repr(war.view(0)) == before


def test_i3_the_second_to_seal_sees_nothing_of_the_firsts_choice_or_rolls():
    quiet, busy = plain(), plain()
    for war in (quiet, busy):
        war.give(Attack((1, 2), 2))
    busy.give(Rally(2), 5)
    busy.give(Improvise(), 3)
    busy.give(Adopt(busy.state.question.manoeuvres[0]))
    busy.give(Seal("aggressive", own_losses=True))
    quiet.give(Seal("cautious"))
    assert quiet.view(0) == busy.view(0)
    assert witnessed(quiet.events, 0) == witnessed(busy.events, 0)


def test_a_forecast_has_the_modifiers_that_the_viewer_knows_and_no_others():
    def labels(war):
        opened = preview(war.view(), Attack((1, 2), 2)).after
        return [[each.label for each in lineup.modifiers] for lineup in engagement(opened).lineups]

    war = secretive()
    assert labels(war) == [[], []]
    war.give(Operate("reconnaissance", AtPlace(2)), 1)
    war.give(Operate("demolition", AtPlace(2)), 1)
    assert labels(war) == [["demolitions"], ["pilots", "walls"]]


def test_a_preview_shows_the_route_and_the_position_afterwards():
    war = plain()
    seen = preview(war.view(), Move((1,), 1))
    assert [war.state.galaxy.name(place) for place in seen.route] == [
        "Alba",
        "Alba orbit",
        "the Alba–Brae lane",
        "Brae orbit",
        "Brae",
    ]
    assert (seen.after.bars[1].marine, war.ids("Brae")) == (13, ())


def test_threats_mass_the_enemys_marines_and_stop_at_ones_own_fleets():
    war = plain()
    assert (threats(war.view()).attacks, threats(war.view()).raids) == ({0: 18, 1: 18}, {1: 18})
    assert tuple(threats(war.view()).raids) == (1,)
    war.give(Move((1,), war.place("Brae-Cull")))
    assert (threats(war.view()).attacks, threats(war.view()).raids) == ({9: 18}, {})


def test_nothing_threatens_in_a_truce():
    assert threats(plain(truce=1).view()).attacks == {}
