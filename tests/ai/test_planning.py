from collections import Counter
from itertools import takewhile

import pytest

from nineTox.ai import make_player
from nineTox.ai.attacks import Attacks, Defence
from nineTox.ai.estimate import BattleMeans
from nineTox.ai.plan import Plan
from nineTox.ai.prices import Prices
from nineTox.ai.scoring import Scorer
from nineTox.ai.skills import SKILLS
from nineTox.ai.weights import TRAINED
from nineTox.rules.knowledge.threats import threats
from nineTox.rules.model import orders
from nineTox.rules.model.agency import AtCommander
from nineTox.rules.model.terms import EQUIPMENT, NEUTRAL
from nineTox.rules.sections.doctrines import chose_in, pick_in
from nineTox.scenarios.parsing import parse_ruleset
from tests.ai.play import final, moves, of_kind, opening, turn_of
from tests.kit import CAMPAIGN, PLENTY, War, commander, fleet, guard, marine

SHIPS_ONLY = {"starships": 12, "metal": 12}


def elites(count):
    return [marine(13)] * count


def test_it_takes_a_weak_planet_and_leaves_a_fortress_alone():
    units = {"Alba orbit": elites(4), "Cull": [guard()] * 45, "Dun": [guard()] * 4}
    war = War("Alba-Brae-Cull-Dun", units=units)
    attacks = of_kind(turn_of(war, "captain"), orders.Attack)
    assert [each.place for each in attacks] == [war.place("Dun")]
    assert war.planet("Dun").holder == 0


def test_it_masses_scattered_marines_before_it_attacks():
    units = {"Alba": elites(2), "Brae": elites(2), "Alba-Brae": elites(1), "Cull": [guard()] * 12}
    war = War("Alba-Brae-Cull", holders="001", units=units)
    turn_of(war, "captain")
    assert war.state.history[0].powers[0] >= 65


def test_it_raids_what_it_cannot_take():
    units = {"Alba orbit": elites(3), "Brae": [guard()] * 40}
    war = War(units=units, jobs={"Brae": {"metal": 10}})
    given = turn_of(war, "captain")
    assert of_kind(given, orders.Raid) and not of_kind(given, orders.Attack)
    assert war.planet("Brae").fresh < 10


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_it_leaves_no_planet_open_to_a_raid_and_ferries_guards_to_the_threatened(seed):
    units = {"Alba": [guard()] * 30, "Dun": elites(3) + [guard()] * 40}
    jobs = dict.fromkeys(("Alba", "Dun"), SHIPS_ONLY | {"crystal": 10})
    war = War("Alba-Brae-Cull-Dun", holders="0001", units=units, jobs=jobs, truce=1)
    war.end_turns(2)
    assert len(threats(war.view()).raids) == 3
    turn_of(war, "admiral", seed)  # the levels below it overlook a fleet now and then
    assert threats(war.view()).raids == {}
    weakest = min(war.bars(name).power for name in ("Alba", "Brae", "Cull"))
    assert 2 * weakest > war.bars("Dun").marine


def test_its_fleet_holds_the_one_way_in():
    units = {"Alba orbit": elites(4), "Eld orbit": elites(4), "Eld": [guard()] * 40}
    war = War("Alba-Cull Brae-Cull-Eld", holders="0001", units=units, jobs={"Brae": SHIPS_ONLY})
    turn_of(war, "captain")
    assert war.bars("Cull orbit").marine >= 39


def test_spare_pickets_cut_the_enemy_fleet_from_its_planets():
    strong = [marine()] + [guard()] * 30
    units = {"Alba": [marine()] * 6, "Brae": elites(2) + strong, "Cull": strong, "Dun": strong}
    jobs = {"Alba": SHIPS_ONLY, "Brae": SHIPS_ONLY}
    war = War("Alba-Brae-Cull-Dun", holders="0111", units=units, jobs=jobs)
    given = turn_of(war, "captain")
    assert war.bars("Brae-Cull").side == 0
    assert of_kind(given, orders.Blockade)


def test_it_retools_idle_hands_and_builds_elite_marines():
    jobs = {"Alba": {"metal": 40}, "Brae": {"metal": 20}, "Cull": {"metal": 20}}
    war = War("Alba-Brae-Cull-Dun", holders="0001", jobs=jobs, truce=20)
    for _ in range(12):
        turn_of(war, "captain")
        war.end_turns(2)
    assert any(
        unit.marine and unit.rank == len(EQUIPMENT) for unit in war.view().army.units.values()
    )


def test_it_wins_over_a_headstrong_commander_and_posts_one_with_the_fleet():
    staff = [commander("Voss", 1, headstrong=True), commander("Hale", 2)]
    units = {"Alba": [guard(), guard(), *elites(2)]}
    war = War(units=units, commanders={0: staff}, operations=True, truce=2)
    given, army = turn_of(war, "captain"), war.state.armies[0]
    assert of_kind(given, orders.Operate)[0].target == AtCommander(0, 0)
    assert army.units[3].place in [army.units[each.unit].place for each in army.commanders]
    assert of_kind(given, orders.Council)


def picks_in(attacker, defender):
    war = War(units={"Alba orbit": fleet(attacker), "Brae orbit": fleet(defender)})
    war.give(orders.Attack(war.ids("Alba orbit"), war.place("Brae orbit")))
    return Counter(make_player("admiral", seed).choose(war.view()).strategy for seed in range(60))


def test_the_admiral_mixes_its_picks_in_an_even_battle_and_solves_each_table_afresh():
    assert len(picks_in(39, 39)) == 3
    assert "opportunistic" not in picks_in(78, 39)


def test_it_answers_a_forced_strategy():
    war = War(units={"Alba orbit": fleet(39), (1, "Alba-Brae"): fleet(30)})
    war.give(orders.Attack(war.ids("Alba orbit"), war.place("Alba-Brae")))
    assert make_player("captain", 1).choose(war.view()) == orders.Seal("aggressive")


def test_temperaments_play_differently():
    given = {}
    for temperament in ("raider", "besieger", "conqueror"):
        given[temperament] = Counter(
            type(order)
            for seed in range(6)
            for state, order in takewhile(
                lambda move: (move[0].round, move[0].turn) <= (8, 0),
                moves(opening("skirmish"), [f"captain:{temperament}", "captain"], seed),
            )
            if state.decider == 0
        )
    assert given["raider"][orders.Raid] > given["conqueror"][orders.Raid]
    assert given["besieger"][orders.Blockade] > 1.5 * given["conqueror"][orders.Blockade]
    assert given["conqueror"][orders.Attack] > given["raider"][orders.Attack]


def test_with_no_commander_a_cadets_picks_repeat_so_that_they_can_be_learned():
    start = opening("skirmish", "campaign").with_army(0, commanders=())
    battles = chose_in(final(start, ["cadet", "cadet"]).history, 0)
    # It leaves its cycle only to answer a pick that it knows.
    blind = [
        (at % 3, pick_in(each, 0))
        for at, each in enumerate(battles)
        if not (each.forced or each.sighted) and NEUTRAL not in each.sides
    ]
    assert len(blind) > 6 and len(set(blind)) == 3


def test_a_cadet_keeps_guards_on_a_capital_that_its_fleet_is_over():
    state = next(s for s, _ in moves(opening("republic"), ["cadet"] * 2) if s.round == 2)
    capitals = [at for at in state.galaxy.capitals if state.planets[at].holder == 1]
    assert all(len(state.armies[1].stacks[at]) >= 10 for at in capitals)


@pytest.mark.parametrize("level", SKILLS)
def test_no_level_makes_a_hopeless_attack_even_for_a_flashpoint(level):
    units = {"Brae orbit": fleet(13), "Cull orbit": fleet(60), "Dun": [guard(13)] * 6}
    for seed in range(5):
        war = War("Alba-Brae-Cull-Dun", ruleset=CAMPAIGN, units=units, flashpoints=["Cull"])
        assert not of_kind(turn_of(war, level, seed), orders.Attack)


@pytest.mark.parametrize(("points", "held"), [(0, False), (100, True)])
def test_what_it_wants_follows_from_what_scores(points, held):
    rules = parse_ruleset(f'extends = "campaign"\ncampaign.flashpoints.points = {points}')
    units = {"Alba orbit": fleet(39), "Dun": [guard(13)] * 6}
    lanes, holders = "Esk-Alba-Brae-Dun", "0011"
    war = War(lanes, holders=holders, ruleset=rules, units=units, flashpoints=["Esk"], rounds=2)
    war.state = war.state.with_scoreboard(worth=points)
    turn_of(war, "captain")
    above = war.bars("Esk orbit")
    assert bool(above and above.marine >= rules.campaign.least_force) == held


def test_v3_for_a_last_stand_it_invades_at_worse_odds():
    def invades(power, leads):
        units = {"Brae orbit": fleet(power), "Cull": [guard(8)] * 6, "Dun": [guard(13)] * 6}
        war = War("Alba-Brae-Cull-Dun", ruleset=CAMPAIGN, units=units, jobs={"Cull": {"metal": 8}})
        war.state = war.state.with_scoreboard(points={1: 5000}, leads=leads)
        return bool(of_kind(turn_of(war, "captain"), orders.Attack))

    usually, at_bay = (
        sum(invades(power, leads) for power in range(10, 60, 5)) for leads in ({}, {1: 1})
    )
    assert usually < at_bay


def test_wars_open_differently_by_the_ais_own_seed():
    def first_attack(seed):
        played = moves(opening("skirmish", "campaign"), [make_player("captain", seed)] * 2)
        return next(order.place for _, order in played if isinstance(order, orders.Attack))

    assert len({first_attack(seed) for seed in range(8)}) > 1


def test_a_long_shot_that_is_within_the_estimates_error_of_a_loss_is_futile():
    war = War(units={"Alba orbit": [marine(2)], "Brae orbit": [marine(10)] * 2})
    attacks, place = Attacks(Prices(war.view(), TRAINED)), war.place("Brae orbit")
    defence = attacks.defence_at(place, 0)
    gains = [
        attacks.in_space(0, place, 2, defence, BattleMeans(0.32, dealt, 0, 0, beaten=0.04))
        for dealt in (0.34, 1.0)
    ]
    assert [each.is_futile for each in gains] == [True, False]


def capital_under_a_fleet(power, *, blockaded):
    units = {(1, "Alba orbit"): fleet(power), "Alba": [guard(5)] * 8, "Brae orbit": fleet(26)}
    war = War("Alba-Brae-Cull-Dun", ruleset=CAMPAIGN, units=units)
    war.end_turns(1)
    if blockaded:
        war.give(orders.Blockade(war.place("Alba")))
    war.end_turns(1)
    return Scorer(Prices(war.view(0), TRAINED)), war.place("Alba orbit")


def test_w5_it_reckons_with_what_a_siege_takes_from_a_garrison_before_the_invasion():
    def chance_of_falling(blockaded):
        scorer, orbit = capital_under_a_fleet(52, blockaded=blockaded)
        alba = scorer.view.galaxy.below(orbit)
        defence = scorer.attacks.as_besieged(alba, Defence(holder=0, garrison=40))
        assert defence.garrison == 40 - 13 * blockaded
        return scorer.attacks.invade(1, orbit, 52, defence).taken

    assert chance_of_falling(True) > chance_of_falling(False)


def test_a_hopeless_attack_on_the_besiegers_is_no_shield_for_the_planet():
    scorer, orbit = capital_under_a_fleet(85, blockaded=True)
    standing = Plan(tuple(squad.place for squad in scorer.squads), {})
    sally = Plan((orbit,) * len(scorer.squads), {orbit: "attack"})
    assert scorer.score(sally).danger >= scorer.score(standing).danger


@pytest.mark.parametrize(("jobs", "strands"), [({"metal": 6}, True), (PLENTY, False)])
def test_u2_a_blockade_costs_landed_marines_only_where_it_leaves_them_no_starships(jobs, strands):
    def worth(landed):
        war = War(
            "Alba-Brae-Cull",
            holders="001",
            ruleset=CAMPAIGN,
            jobs={"Brae": jobs},
            works={"Brae": "fortress"},
        )
        return Attacks(Prices(war.view(), TRAINED)).blockade(1, war.place("Brae"), 0, landed)

    assert (worth(26) > worth(0)) == strands
