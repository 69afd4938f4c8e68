"""C12: what a war does with the battles of earlier wars."""

from collections import Counter

import pytest
from msgspec.structs import replace

from nineTox.ai import make_player
from nineTox.odds.player_tells import exchanges, noticed
from nineTox.odds.tells import dossiers, enemy_dossier, kept_to
from nineTox.play.host import Host
from nineTox.rules.invariants import scenario_faults
from nineTox.rules.model.army import Gift
from nineTox.rules.model.orders import Attack, Seal
from nineTox.rules.model.terms import NEUTRAL
from nineTox.solo.tour import rivals_view
from nineTox.solo.tour_series import play_next_war
from tests.kit import CAMPAIGN, commander, fleet, scenario_of
from tests.solo.tours import battle, new_tour

A, C, O = "aggressive", "cautious", "opportunistic"  # noqa: E741
STUDENT = Gift("Student", studies=True)


def duel(earlier, doctrine="wheel", gift=None):
    scenario = scenario_of(
        "Alba-Brae",
        units={"Alba orbit": fleet(39), "Brae orbit": fleet(39)},
        commanders={1: [commander("Voss", doctrine=doctrine, gift=gift)]},
    )
    return replace(scenario, earlier=tuple(earlier))


def views_in_battle(scenario, pick=A):
    """Yours before you seal, and the enemy's before it does, from a save that has been resumed."""
    with Host.start(scenario, CAMPAIGN, ("human", "cadet"), 1) as host:
        host.give(Attack((1, 2, 3), host.view(0).galaxy.orbit(1)))
        yours = host.view(0)
        host.give(Seal(pick))
    with Host.resume(host.path) as resumed:
        return yours, resumed.view(1)


def answers(view, seeds=100):
    return Counter(make_player("cadet", seed).choose(view).strategy for seed in range(seeds))


def test_c12_a_dossier_reads_earlier_wars_and_the_doctrine_goes_on_from_them():
    yours, theirs = views_in_battle(duel(battle(O, pick, "Voss") for pick in (A, C, O, A, C, O, A)))
    dossier = enemy_dossier(yours)
    assert (dossier.doctrine, dossier.likely_pick, len(dossier.battles)) == ("wheel", C, 7)
    assert answers(theirs, 5) == {C: 5}
    assert yours.history == () == exchanges(yours, 0)


def test_c12_another_commanders_picks_are_not_in_the_dossier():
    yours, _ = views_in_battle(duel(battle(O, A, by) for by in ("Ames", None) * 3))
    assert not any(each.battles for each in dossiers(yours, 1).values())


def test_c12_a_student_answers_what_it_has_noticed_as_often_as_you_are_told():
    earlier = [battle(pick, O, "Ames") for pick in (A, A, A, C, A, A, A, O, A, A)]
    yours, theirs = views_in_battle(duel(earlier, "bulwark", STUDENT), pick=C)
    dossier = enemy_dossier(yours)
    assert dossier.notice.tell == noticed(exchanges(yours, 0, earlier=True))[0]
    assert (dossier.notice.pick, dossier.likely_pick) == (A, O)
    picked = answers(theirs, 300)
    assert picked.keys() == {O, C} and picked[O] / 300 == pytest.approx(
        dossier.notice.trust, abs=0.07
    )
    assert answers(views_in_battle(duel(earlier, "bulwark"))[1], 5) == {C: 5}


def test_c12_a_student_can_be_led_on_and_forgets_a_habit_that_is_broken():
    def expected(picks):
        earlier = [battle(pick, O, "Ames") for pick in picks]
        notice = enemy_dossier(views_in_battle(duel(earlier, gift=STUDENT))[0]).notice
        return notice and notice.pick

    assert [expected(it) for it in ([C] * 2, [C] * 8, [C] * 8 + [A] * 20)] == [None, C, A]


def test_c12_an_earlier_battle_must_be_whole():
    good = battle(A, C, "Voss")
    assert not scenario_faults(duel([good]), CAMPAIGN)
    for change in ({"revealed_sides": None}, {"sides": (0, 2)}, {"sides": (1, 1)}, {"place": 99}):
        assert scenario_faults(duel([replace(good, **change)]), CAMPAIGN)


def test_a_rivals_real_picks_fit_its_doctrine_from_war_to_war():
    tour = new_tour(seed=2)
    for _ in range(2):
        tour = replace(tour, offers=(replace(tour.offers[0], objective="defence", rival=0),))
        tour = play_next_war(tour, "recruit")
    rival = tour.rivals[0]
    dossier = dossiers(rivals_view(tour), 1)[rival.commander.name]
    assert rival.met == 2 and len(dossier.battles) > 2
    assert dossier.doctrines[rival.commander.doctrine] == max(dossier.doctrines.values())
    assert all(kept_to(rivals_view(tour), 1, dossier))


def test_c12_a_mirror_that_copied_a_pick_against_the_neutrals_has_not_strayed():
    landing = replace(battle(A, C, None), sides=(0, NEUTRAL)).for_later_wars
    scenario = duel([battle(O, A, "Voss"), landing, battle(C, A, "Voss")], doctrine="mirror")
    assert not scenario_faults(scenario, CAMPAIGN)
    yours, _ = views_in_battle(scenario)
    as_mirror = dossiers(yours, 1)["Voss"]._replace(doctrines={"mirror": 1.0})
    assert kept_to(yours, 1, as_mirror)[-1] and len(exchanges(yours, 0, earlier=True)) == 2
