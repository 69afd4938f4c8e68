from collections import Counter

from nineTox.ai import make_player
from nineTox.ai.captain import Captain
from nineTox.ai.style import PLAIN
from nineTox.rules.knowledge.threats import threats
from nineTox.rules.model import orders
from nineTox.rules.model.agency import AtCommander
from nineTox.rules.model.terms import EQUIPMENT
from nineTox.rules.sections.doctrines import free_picks
from tests.ai.play import final, moves, of_kind, opening, turn_of
from tests.kit import CAMPAIGN, War, commander, fleet, guard, marine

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


def test_it_leaves_no_planet_open_to_a_raid_and_ferries_guards_to_the_threatened():
    units = {"Alba": [guard()] * 30, "Dun": elites(3) + [guard()] * 40}
    jobs = dict.fromkeys(("Alba", "Dun"), SHIPS_ONLY | {"crystal": 10})
    war = War("Alba-Brae-Cull-Dun", holders="0001", units=units, jobs=jobs, truce=1)
    war.end_turns(2)
    assert len(threats(war.view()).raids) == 3
    turn_of(war, "captain")
    assert threats(war.view()).raids == {}
    assert min(war.bars(name).power for name in ("Alba", "Brae", "Cull")) >= 25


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


def test_it_wins_over_a_headstrong_commander_and_posts_the_others_with_the_fleet():
    staff = [commander("Voss", 1, headstrong=True), commander("Hale", 2)]
    units = {"Alba": [guard(), guard(), *elites(2)]}
    given = turn_of(War(units=units, commanders={0: staff}, operations=True, truce=2), "captain")
    assert of_kind(given, orders.Operate)[0].target == AtCommander(0, 0)
    assert 1 in [each.commander for each in of_kind(given, orders.Transfer)]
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
            for seed in range(4)
            for state, order in moves(
                opening("skirmish"), [f"captain:{temperament}", "captain"], seed
            )
            if state.round <= 8 and state.decider == 0
        )
    assert given["raider"][orders.Raid] > given["conqueror"][orders.Raid]
    assert given["besieger"][orders.Blockade] > 1.5 * given["conqueror"][orders.Blockade]
    assert given["conqueror"][orders.Attack] > given["raider"][orders.Attack]


def test_with_no_commander_a_cadets_picks_repeat_so_that_they_can_be_learned():
    start = opening("skirmish").with_army(0, commanders=())
    picks = free_picks(final(start, ["cadet", "cadet"]).history, 0)
    assert len(picks) > 6 and len(set(picks)) > 1
    assert picks[3:] == picks[:-3]


def test_a_cadet_keeps_guards_on_a_capital_that_its_fleet_is_over():
    state = next(s for s, _ in moves(opening("republic"), ["cadet"] * 2) if s.round == 2)
    capitals = [at for at in state.galaxy.capitals if state.planets[at].holder == 1]
    assert all(len(state.armies[1].stacks[at]) >= 10 for at in capitals)


def test_it_makes_no_attack_that_it_prices_as_a_loss_even_on_its_objective():
    units = {"Brae orbit": fleet(13), "Cull orbit": fleet(50)}
    war = War("Alba-Brae-Cull-Dun", ruleset=CAMPAIGN, units=units)
    aimed = Captain(1, PLAIN._replace(objective=war.place("Cull orbit")))
    assert not of_kind(turn_of(war, aimed), orders.Attack)
