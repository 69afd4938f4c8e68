"""Section O. A war with operations draws a lot as each battle opens: 1 puts the attacker first."""

import pytest

from nineTox.rules.events import witnessed
from nineTox.rules.events.covert import Detected, Operated
from nineTox.rules.knowledge.supply import shortages
from nineTox.rules.model.agency import AtCommander, AtPlace, AtUnit
from nineTox.rules.model.galaxy import Trait
from nineTox.rules.model.orders import (
    Adopt,
    Attack,
    Council,
    Disband,
    Levy,
    Operate,
    Rally,
    Seal,
    Soak,
)
from nineTox.rules.sections.operation_targets import lawful_targets
from tests.kit import War, commander, fleet, guard, marine
from tests.rules.worked_battles import A, C, O

BRAE = AtPlace(1)
WALLS = Trait("walls", 20, C)


def covert(**setup):
    setup = {
        "units": {"Alba": fleet(20), "Brae": [guard(13), marine(7)]},
        "commanders": {
            0: [commander("Hale", headstrong=True, brains=0, strategy=0)],
            1: [commander(brains=0, strategy=0)],
        },
    } | setup
    return War(operations=True, **setup)


def invade(war, lot=1):
    war.give(Attack(war.ids("Alba"), 1), draws=[lot])
    return war


def test_o1_resolve_buys_dice_and_is_refilled_at_upkeep():
    war = covert()
    war.refuses(Operate("demolition", BRAE, 4), "from 1 to 3")
    war.give(Operate("demolition", BRAE, 3))
    assert war.last(Operated).dice == 12
    war.refuses(Operate("reconnaissance", BRAE), "no resolve")
    war.end_turns(2)
    assert war.view().agency.resolve == 3


def test_o1_each_kind_is_tried_once_a_turn_on_a_target_and_only_where_there_are_operations():
    war = covert()
    war.give(Operate("demolition", BRAE))
    war.refuses(Operate("demolition", BRAE), "already")
    assert lawful_targets(war.view(), "demolition") == [AtPlace(0)]
    assert war.give(Operate("critical_location", BRAE))
    War().refuses(Operate("demolition", BRAE), "no operations")


@pytest.mark.parametrize(("die", "needed"), [(5, 2), (6, 1)])
def test_o1_detection_tells_the_victim_and_raises_the_bar_for_the_turn(die, needed):
    war = covert()
    events = war.give(Operate("demolition", BRAE), 1, draws=[die])
    assert witnessed(events, 1) == ((Detected(1, 0, "demolition", BRAE),) if die == 5 else ())
    assert war.view().agency.demolitions == {1: 1}
    war.give(Operate("reconnaissance", BRAE))
    assert war.last(Operated).needed == needed
    war.end_turns(2)
    war.give(Operate("reconnaissance", BRAE))
    assert war.last(Operated).needed == 1


def test_o1_ones_own_planet_is_prepared_unseen():
    war = covert()
    war.give(Operate("critical_location", AtPlace(0)), 3, draws=[1])
    assert (war.last(Operated).exposure_die, war.view().agency.critical_locations) == (
        None,
        {0: 10},
    )


def test_o2_a_report_is_live_until_upkeep_then_dated_and_the_structure_stays_known():
    war = covert(structures={"Brae": WALLS})
    assert war.view().structures == {}
    war.give(Operate("reconnaissance", BRAE), 1, draws=[1])
    assert war.view().reports[1].doctrines == (("Voss", "wheel"),)
    for units_seen in (3, 3):
        war.end_turns()
        war.give(Levy(1))
        assert len(war.view().reports[1].units) == units_seen
        war.end_turns()
    assert (war.state.round, war.view().reports[1].round, war.view().structures) == (
        3,
        2,
        {1: WALLS},
    )


def test_o3_the_victim_seals_first_and_the_spy_sees_it_once():
    war = covert()
    war.give(Operate("espionage", BRAE), 3)
    war.give(Attack((1,), 1), draws=[1])
    war.give(Seal(C))
    assert (war.state.decider, war.view().spied, war.view(1).spied) == (0, C, None)
    war.give(Seal(A))
    war.give(Attack((2,), 1), draws=[2])
    war.give(Seal(C))
    assert war.view().spied is None


def test_o3_it_follows_the_units_into_the_victims_turn_and_ends_at_upkeep():
    def spied(turns):
        war = covert()
        war.give(Operate("espionage", BRAE), 3)
        war.end_turns(turns)
        war.give(Attack((2,), 0), draws=[1])
        war.give(Seal(O))
        return war.view().spied

    assert (spied(1), spied(3)) == (O, None)


def test_o3_detected_or_mutual_espionage_leaves_both_blind():
    caught = covert()
    caught.give(Operate("espionage", BRAE), 6, draws=[4])
    assert caught.last(Operated).detected_by == 1
    mutual = covert()
    mutual.end_turns()
    mutual.give(Operate("espionage", AtPlace(0)), 3)
    mutual.end_turns()
    mutual.give(Operate("espionage", BRAE), 3)
    for war in (caught, mutual):
        invade(war, lot=2).give(Seal(C))
        assert (
            war.view().spied,
            war.view().battle_secrets.spying,
            war.view(1).battle_secrets.spying,
        ) == (
            None,
            False,
            False,
        )


@pytest.mark.parametrize(("hits", "alive"), [(5, 2), (6, 1)])
def test_o4_assassination_needs_six_hits_and_is_always_detected(hits, alive):
    war = covert()
    war.refuses(Operate("assassination", AtCommander(0, 0)), "no such enemy commander")
    war.give(Operate("assassination", AtCommander(1, 0)), hits)
    assert (len(war.view(None).officers), war.last(Detected).side) == (alive, 1)


@pytest.mark.parametrize(("hits", "steps"), [(2, 0), (3, 1), (4, 1), (5, 2), (7, 3)])
def test_o5_sabotage_steps_on_a_planet_whatever_guards_it_and_names_no_culprit(hits, steps):
    war = covert()
    events = war.give(Operate("sabotage", BRAE), hits)
    assert war.planet("Brae").tapped == steps
    assert [event.by for event in witnessed(events, 1)] == [None] * bool(steps)


def test_o5_a_unit_seen_by_o2_goes_without_a_resource_through_its_next_upkeep():
    war = covert()
    order = Operate("sabotage", AtUnit(1, 1, "arms"))
    war.refuses(order, "have not seen")
    war.give(Operate("reconnaissance", BRAE), 1)
    war.give(order, 3)
    war.refuses(Operate("sabotage", AtUnit(1, 1, "medicine")), "already")
    assert [each.cause for each in shortages(war.view(1))] == ["sabotage"]
    war.end_turns(3)
    assert (war.unit(1, 1).power, war.view(1).supply.lacks) == (12, {})


def test_o5_an_old_report_does_not_tell_the_spy_that_a_unit_is_gone():
    war = covert()
    war.give(Operate("reconnaissance", BRAE), 1)
    war.end_turns(3)
    war.give(Disband((2,)))
    war.end_turns()
    war.give(Operate("sabotage", AtUnit(1, 2, "arms")), 3)
    assert war.last(Operated).worth == 1


def test_o6_demolitions_add_up_to_fifteen_dice_for_one_battle():
    war = covert()
    banked = []
    for hits in (1, 2, 3, 9, 3, 3, 3, 3, 3):
        war.give(Operate("demolition", BRAE), hits)
        banked.append(war.view().agency.demolitions[1])
        war.end_turns(2)
    assert banked == [1, 2, 4, 6, 8, 10, 12, 14, 15]
    invade(war).seal(A, A)
    battle = war.state.history[-1]
    assert (battle.powers[0], battle.revealed[0].dice) == (21, 32 + 15)
    assert war.view().agency.demolitions == {}


def test_o7_only_the_best_critical_location_counts_and_it_serves_in_orbit_too():
    war = covert(
        units={
            "Alba": [marine(13), marine(7, ["arms", "machines", "electronics"])],
            "Brae orbit": fleet(26),
        }
    )
    for hits, percent in ((3, 10), (6, 15), (5, 15)):
        war.give(Operate("critical_location", BRAE), hits)
        assert war.view().agency.critical_locations == {1: percent}
        war.end_turns(2)
    battle = war.fight("Alba", "Brae orbit")
    assert (battle.powers[0], battle.revealed[0].dice) == (21, 25)


@pytest.mark.parametrize(("hits", "loss"), [(0, 4), (1, 3), (2, 3), (3, 2), (5, 1)])
def test_o8_a_rally_in_the_enemys_turn_gives_free_soak_outside_the_half(hits, loss):
    war = invade(covert(), lot=2)
    war.give(Rally(), hits)
    war.refuses(Rally(), "already rallied")
    war.seal(O, C, 6, 4)
    war.give(Soak(2))
    assert (war.state.battle.losses, war.view(1).agency.resolve) == ((2, loss), 2)


def test_o8_a_rally_is_only_for_a_battle():
    covert().refuses(Operate("rally", BRAE), "in a battle")


@pytest.mark.parametrize(("hits", "headstrong"), [(2, True), (3, False)])
def test_o9_taking_charge_wins_a_commander_over_for_good(hits, headstrong):
    war = covert()
    war.refuses(Operate("take_charge", AtCommander(1, 0)), "of your own")
    events = war.give(Operate("take_charge", AtCommander(0, 0)), hits)
    war.end_turns(4)
    assert (war.view().army.commanders[0].headstrong, witnessed(events, 1)) == (headstrong, ())


def test_o10_the_attacker_seals_first_unless_there_are_operations_and_then_a_lot_decides():
    plain = War(units={"Alba": [marine()], "Brae": [guard()]})
    assert invade(plain, lot=2).state.decider == 0
    assert [invade(covert(), lot).state.decider for lot in (1, 2)] == [0, 1]


def test_o10_to_its_victim_espionage_looks_just_like_the_lot():
    spied_on, unlucky = covert(), covert()
    spied_on.give(Operate("espionage", BRAE), 3)
    invade(spied_on, lot=1)
    invade(unlucky, lot=2)
    assert spied_on.view(1) == unlucky.view(1)
    assert witnessed(spied_on.events, 1) == witnessed(unlucky.events, 1)


@pytest.mark.parametrize(("enemy", "kept"), [(4, True), (5, False)])
def test_o11_what_is_banked_is_not_wasted_on_under_a_quarter_of_ones_power(enemy, kept):
    units = {
        "Alba": [marine(13), marine(5), marine(2)],
        "Brae": [guard(enemy, ["arms", "machines"])],
    }
    war = covert(units=units, commanders={0: [commander()]})
    war.give(Council(0, (1,)), 16)
    war.give(Adopt("night_drop"))
    war.end_turns(2)
    for operation in ("espionage", "demolition", "critical_location"):
        war.give(Operate(operation, BRAE), 3)
    war.give(Attack((1, 2, 3), 1))
    view = war.view()
    banked = (view.moles, view.agency.demolitions, view.agency.critical_locations)
    used = (
        view.battle_secrets.spying,
        view.battle_secrets.demolition,
        view.battle_secrets.critical_location,
        view.battle_secrets.manoeuvre,
    )
    assert (list(map(bool, banked)), list(map(bool, used))) == ([kept] * 3, [not kept] * 4)
