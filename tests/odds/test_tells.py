"""Dossiers, and the levels whose picks they can read."""

from collections import Counter
from itertools import product

import pytest
from msgspec.structs import replace

from nineTox.ai import make_player
from nineTox.odds.tells import NO_LEADER, dossiers, enemy_dossier
from nineTox.rules.model.agency import AtPlace
from nineTox.rules.model.orders import Attack, Move, Operate, Seal
from tests.kit import War, commander, fleet
from tests.rules.worked_battles import A, C, O
from tests.ui.battle.scenes import GUESSING


def facing(doctrine="wheel", **more):
    units = {"Alba orbit": fleet(39), "Brae orbit": fleet(39)}
    staff = {1: [commander("Hale", doctrine=doctrine, headstrong=more.pop("headstrong", False))]}
    return War(units=units, commanders=staff, **more)


def after(theirs, mine=None, war=None):
    """A war in which the enemy has made these picks, in battles that hurt nobody."""
    war = war or facing()
    for pick, own in zip(theirs, mine or [C] * len(theirs), strict=True):
        war.fight("Alba orbit", "Brae orbit", own, pick)
        war.end_turns(2)
    return war


def hale(war):
    return dossiers(war.view(), 1)["Hale"]


@pytest.mark.parametrize(
    ("theirs", "mine", "doctrine", "coming"),
    [
        ([A, C, O, A, C], None, "wheel", O),
        ([O, O, A, O, O], None, "feint", A),
        ([C, O, A, C, C], [A, C, O, O, A], "riposte", O),
        ([A, C, C, O, A], [C, C, O, A, O], "mirror", O),
    ],
)
def test_five_picks_give_a_doctrine_away(theirs, mine, doctrine, coming):
    dossier = hale(after(theirs, mine))
    assert (dossier.doctrine, dossier.likely_pick) == (doctrine, coming)


def test_no_picks_or_picks_that_fit_nothing_suggest_nothing():
    assert hale(facing()).likely_pick is None
    erratic = hale(after([C, A, A, C, O, C, A, O, O, C, A, A]))
    assert erratic.likely_pick is None and erratic.follows < 0.3
    assert sum(erratic.chances.values()) == pytest.approx(1)


def test_o2_reconnaissance_tells_the_doctrine_and_whether_it_binds():
    chances = []
    for headstrong in (False, True):
        war = facing("jackal", operations=True, headstrong=headstrong)
        war.give(Operate("reconnaissance", AtPlace(war.place("Brae orbit"))), 3)
        assert hale(war).known and hale(war).likely_pick == O
        chances.append(hale(war).chances[O])
    assert chances[0] < 0.7 < 0.9 < chances[1]


@pytest.mark.parametrize("looks_again", [False, True])
def test_o2_a_reported_doctrine_stays_known_after_its_commander_has_left(looks_again):
    war = facing("jackal", operations=True, headstrong=True)
    spy = Operate("reconnaissance", AtPlace(war.place("Brae orbit")))
    war.give(spy, 3)
    war.end_turns()
    war.give(Move((1,), war.place("Brae")))
    assert dossiers(war.view(0), 1)["Hale"].known
    war.end_turns()
    if looks_again:
        war.give(spy, 3)
    assert hale(war).known and hale(war).headstrong and hale(war).likely_pick == O


def test_a_dossier_does_not_know_the_true_doctrine():
    assert hale(after([A, A], war=facing("wheel"))) == hale(after([A, A], war=facing("hammer")))


def test_battles_that_nobody_leads_have_a_dossier_of_their_own():
    war = after([O, O, A, O], war=War(units={"Alba orbit": fleet(39), "Brae orbit": fleet(39)}))
    war.give(Attack((1, 2, 3), war.place("Brae orbit")))
    assert enemy_dossier(war.view())[:1] == (NO_LEADER,)
    assert enemy_dossier(war.view()).doctrine == "feint"


@pytest.mark.parametrize(("first", "second"), [(A, C), (O, O)])
def test_c10_with_no_leader_one_pick_tells_which_cycle_a_side_keeps(first, second):
    war = after([first], war=War(units={"Alba orbit": fleet(39), "Brae orbit": fleet(39)}))
    assert dossiers(war.view(), 1)[NO_LEADER].likely_pick == second


@pytest.mark.parametrize(("doctrine", "pick"), [("hammer", A), ("bulwark", C), ("jackal", O)])
def test_the_cadet_and_the_captain_follow_their_leader_and_the_admiral_does_not(doctrine, pick):
    def picks(level, doctrine, seeds=40):
        war = facing(doctrine)
        war.state = war.state.with_commander(1, 0, acted=True)
        war.give(Attack((1, 2, 3), war.place("Brae orbit")))
        war.give(Seal(C))
        view = war.view(1)
        return Counter(make_player(level, seed).choose(view).strategy for seed in range(seeds))

    assert picks("cadet", doctrine)[pick] == 40
    assert picks("captain", doctrine, 400)[pick] >= 326  # 85%, less two standard errors
    assert picks("admiral", doctrine) == picks("admiral", "wheel")


def test_c10_with_schools_a_dossier_calls_most_picks_by_the_third_battle_and_rightly():
    calls = {number: [] for number in (2, 3)}
    for doctrine, mine in product(GUESSING.doctrines, product((A, C, O), repeat=2)):
        war = facing(doctrine, ruleset=GUESSING)
        for number, own in enumerate((*mine, A), 1):
            war.give(Attack((1, 2, 3), war.place("Brae orbit")))
            likely = enemy_dossier(war.view()).likely_pick
            war.give(Seal(own))
            pick = war.state.question.counsel
            calls.get(number, []).append(likely and likely == pick)
            war.give(Seal(pick))
            war.end_turns(2)
    for number, least in ((2, 0.3), (3, 0.75)):
        made = [each for each in calls[number] if each is not None]
        assert len(made) >= least * len(calls[number])
        assert sum(made) >= 0.9 * len(made)


def test_c10_a_persons_commander_has_no_tell_unless_it_is_reported_headstrong():
    war = after([A, C, O, A, C])
    assert hale(war).likely_pick == O
    assert dossiers(war.view(), 1, habits=0)["Hale"].likely_pick is None
    war = facing("jackal", operations=True, headstrong=True)
    war.give(Operate("reconnaissance", AtPlace(war.place("Brae orbit"))), 3)
    assert dossiers(war.view(), 1, habits=0)["Hale"].likely_pick == O


def test_a_pick_in_a_walkover_is_no_habit():
    def walking_over():
        return War(units={"Alba orbit": fleet(39), "Brae orbit": fleet(7)})

    blank = dossiers(walking_over().view(), 0)[NO_LEADER]
    dossier = dossiers(after([C] * 3, [A] * 3, walking_over()).view(), 0)[NO_LEADER]
    assert (dossier.battles, dossier.doctrines) == ([], blank.doctrines)


def test_p2_a_pick_that_a_perk_shows_is_no_habit():
    war = after([A] * 3)
    assert len(hale(war).battles) == 3
    war.state = replace(
        war.state, history=tuple(replace(it, sighted=True) for it in war.state.history)
    )
    assert (hale(war).battles, hale(war).doctrines) == ([], hale(facing()).doctrines)


def test_c1_a_juniors_dossier_begins_where_its_forerunners_ended():
    war = after([O, O, A, O, O], war=facing("feint"))
    read = hale(war)
    junior = replace(war.state.armies[1].commanders[0], name="Ash")
    war.state = war.state.with_army(1, commanders=(junior,))
    heir = dossiers(war.view(), 1)["Ash"]
    assert heir.doctrines == pytest.approx(read.doctrines) and heir.doctrines["feint"] > 0.9
    assert heir.likely_pick == O and not heir.battles
