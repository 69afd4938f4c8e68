"""Sections D and B."""

from collections import Counter

import pytest
from msgspec.structs import replace

from nineTox.rules.knowledge.advice import good_answer, only_answer
from nineTox.rules.model.galaxy import Trait
from nineTox.rules.model.orders import Attack, Seal, Soak, TakeLosses
from nineTox.rules.model.questions import AskLosses, AskSoak
from nineTox.rules.model.terms import STRATEGY_NAMES, posture
from nineTox.rules.sections.battle_math import Lineup, Modifier, harm, pool_size
from nineTox.rules.sections.dice import SeededDice, hits_of, net_hits
from tests.kit import CAMPAIGN, CLASSIC, War, fleet, guard, marine
from tests.rules.worked_battles import COLUMNS, WORKED, A, C, O

CORELLIAN = Trait("Corellian pilots", 10, O, against=A, posture="space")


def opened(attackers, defenders, target="Brae", **setup):
    war = War(units={"Alba orbit": attackers, target: defenders}, **setup)
    war.give(Attack(war.ids("Alba orbit"), war.place(target)))
    return war


def test_d1_six_to_ten_hit_and_a_one_cancels():
    assert [net_hits(CLASSIC, (face,)) for face in range(1, 11)] == [-1, 0, 0, 0, 0, 1, 1, 1, 1, 1]


def test_d1_each_ten_adds_a_die_and_the_faces_are_even():
    pools = [SeededDice(7).pool(roll, 50) for roll in range(1000)]
    assert all(len(faces) == 50 + faces.count(10) and faces[-1] != 10 for faces in pools)
    counts = Counter(face for faces in pools for face in faces)
    assert all(count / counts.total() == pytest.approx(0.1, abs=0.005) for count in counts.values())
    assert sum(net_hits(CLASSIC, faces) for faces in pools) / 50_000 == pytest.approx(
        4 / 9, abs=0.012
    )


def test_d1_a_roll_depends_only_on_the_seed_and_its_number():
    assert SeededDice(1).pool(1, 8) == SeededDice(1).pool(1, 8) != SeededDice(1).pool(2, 8)
    assert SeededDice(1).pool(1, 8) != SeededDice(2).pool(1, 8)
    assert {SeededDice(1).die(roll, 3) for roll in range(50)} == {1, 2, 3}


def test_d2_hits_are_never_below_zero():
    assert hits_of(CLASSIC, (1, 1, 7)) == 0


def test_b1_strategies_are_secret_until_both_are_sealed():
    views = []
    for strategy in (A, C, O):
        war = opened([marine()], [guard()])
        war.give(Seal(strategy))
        views.append((war.view(1), war.view(None)))
    assert views[0] == views[1] == views[2]
    names = [
        STRATEGY_NAMES[posture(*where)][A] for where in (("ground", 0), ("ground", 1), ("space", 1))
    ]
    assert names == ["deep strike", "counterattack", "armada"]


@pytest.mark.parametrize(
    ("mine", "pools"), [(A, [150, 150, 100]), (C, [100, 50, 130]), (O, [110, 100, 100])]
)
def test_b2_the_table_of_pools(mine, pools):
    assert [pool_size(CLASSIC, Lineup(100), mine, theirs) for theirs in (A, C, O)] == pools


@pytest.mark.parametrize(COLUMNS, WORKED)
def test_b2_to_b8_worked_battles(rule, arena, power, strategies, hits, soak, dice, losses, steps):
    war = opened(fleet(power[0]), fleet(power[1]), "Brae" if arena == "ground" else "Brae orbit")
    war.seal(*strategies, *hits)
    while isinstance(war.state.question, AskSoak):
        war.give(Soak(soak[war.state.decider]))
    battle = war.state.battle or war.state.history[-1]
    assert tuple(revealed_side.dice for revealed_side in battle.revealed) == dice
    assert (battle.losses, battle.steps) == (losses, steps)


def test_b3_a_sectors_trait_goes_with_its_units_in_its_own_matchup_and_arena():
    def dice(target, theirs):
        units = [marine(10, origin=1), marine(10, origin=1), marine(10)]
        war = opened(units, [marine()], target, traits={1: [CORELLIAN]})
        war.seal(O, theirs)
        return war.state.history[-1].revealed[0].dice

    assert (dice("Brae orbit", A), dice("Brae orbit", O), dice("Brae", A)) == (35, 30, 33)


def test_b3_a_structure_helps_only_the_surfaces_defenders():
    def dice(target):
        war = opened([marine(10)], [marine(10)], target, structures={"Brae": Trait("walls", 40, C)})
        war.seal(C, C)
        return [revealed_side.dice for revealed_side in war.state.history[-1].revealed]

    assert (dice("Brae"), dice("Brae orbit")) == ([5, 9], [5, 5])


def test_b3_percentages_are_rounded_once_flat_dice_come_last_and_one_die_is_left():
    halves = (Modifier("one", 10, share=5), Modifier("other", 10, share=5))
    assert pool_size(CLASSIC, Lineup(10, halves), O, O) == 11
    assert pool_size(CLASSIC, Lineup(10, (Modifier("mines", dice=4),)), A, A) == 19
    assert pool_size(CLASSIC, Lineup(2, (Modifier("mines", dice=-9),)), O, O) == 1


def test_b4_both_rolls_land_at_once():
    war = opened([marine(5)], [guard(2)])
    war.seal(O, O, 2, 2)
    war.finish()
    assert (war.powers("Brae orbit"), war.powers("Brae")) == ([3], [])


def test_b5_the_attacker_says_first_and_nobody_soaks_more_than_half():
    war = opened(fleet(20), fleet(20))
    war.seal(C, C, 7, 4)
    assert war.state.question == AskSoak(0, 3)
    war.refuses(Soak(4), "from 0 to 3")
    war.give(Soak(3))
    assert (war.state.question, war.view(1).battle.soak) == (AskSoak(1, 2), (3, None))


@pytest.mark.parametrize(
    ("strategies", "hits"), [((A, O), (9, 9)), ((C, O), (1, 9)), ((C, O), (9, 0))]
)
def test_b5_nobody_is_asked_who_has_no_soak_worth_giving(strategies, hits):
    war = opened(fleet(20), fleet(20))
    war.seal(*strategies, *hits)
    assert not isinstance(war.state.question, AskSoak)


def test_b5_the_good_soak_saves_a_garrison_and_spends_nothing_on_a_lost_one():
    def advised(hits):
        war = opened(fleet(20), [guard(8)])
        war.seal(O, C, hits, 5)
        return good_answer(war.view(1), war.state.question)

    assert (advised(9), advised(10)) == (Soak(2), Soak(0))


def test_w3_the_good_soak_takes_a_planet_even_at_the_limit_of_losses():
    war = War(ruleset=CAMPAIGN, units={"Alba orbit": fleet(63), "Brae": [guard(11)] * 3})
    war.give(Attack(tuple(war.view().army.units), war.place("Brae")))
    war.seal(C, O, 35, 19)
    war.give(good_answer(war.view(0), war.state.question))
    assert (war.state.battle or war.state.history[-1]).outcome == "won"


def test_b6_leftovers_are_counted_after_soak():
    war = opened(fleet(30), [guard(8)])
    war.seal(A, C, 12, 8)
    war.give(Soak(3))
    assert war.state.battle.losses == (4, 8)


def test_b7_each_side_spreads_its_own_losses():
    war = opened([marine(5), marine(3)], [guard(13)])
    war.seal(O, O, 0, 4)
    assert war.state.question == AskLosses(0, "battle", war.place("Brae orbit"), (1, 2), 4)
    war.refuses(TakeLosses(((1, 3),)), "add up to 4")
    war.refuses(TakeLosses(((2, 4),)), "only 3 power")
    war.refuses(TakeLosses(((7, 4),)), "not in the fight")
    war.refuses(TakeLosses(((1, 5), (2, -1))), "below 0")
    war.give(TakeLosses(((1, 1), (2, 3))))
    assert war.powers("Brae orbit") == [4]


@pytest.mark.parametrize(("loss", "left"), [(1, [2, 12]), (13, [1, 1]), (14, [1])])
def test_b7_the_good_spread_keeps_units_alive_and_leans_on_medicine(loss, left):
    war = opened([marine(2), marine(13)], [guard(13)])
    war.seal(O, O, 0, loss)
    war.finish()
    assert (war.powers("Brae orbit"), war.unit(2).kind) == (left, "elite marine")


@pytest.mark.parametrize(
    ("weakest", "loss", "asked"), [(5, 16, False), (5, 17, True), (2, 14, False)]
)
def test_b7_losses_are_a_choice_only_if_more_than_militia_must_die(weakest, loss, asked):
    war = opened([marine(weakest), marine(13)], [guard(13)] * 2)
    war.seal(O, O, 0, loss)
    assert (only_answer(war.view(), war.state.question) is None) == asked


def test_b7_a_lone_unit_has_only_one_answer():
    war = opened([marine(5)], [guard(13)])
    war.seal(O, O, 0, 4)
    assert only_answer(war.view(), war.state.question) == TakeLosses(((1, 4),))


@pytest.mark.parametrize(
    ("invading", "steps"), [(A, [8, 6, 8]), (C, [12, 12, 24]), (O, [12, 8, 12])]
)
def test_b8_strategies_change_the_harm(invading, steps):
    assert [harm(CLASSIC, "ground", (invading, theirs), 24) for theirs in (A, C, O)] == steps


def test_b8_harm_falls_on_the_planet_and_a_ruleset_may_cap_it():
    capped = replace(CLASSIC, battle=replace(CLASSIC.battle, most_steps=3))
    for ruleset, target, tapped in (
        (CLASSIC, "Brae", 7),
        (capped, "Brae", 3),
        (CLASSIC, "Brae orbit", 0),
    ):
        war = opened(fleet(20), fleet(20), target, ruleset=ruleset)
        war.seal(O, O, 8, 7)
        war.finish()
        assert war.planet("Brae").tapped == tapped
