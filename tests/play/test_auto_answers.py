"""When a person is called, and when the table answers."""

from collections import Counter

import pytest

from nineTox.ai import make_player
from nineTox.chronicle.loading import load
from nineTox.play.auto_answers import auto_answer
from nineTox.play.host import Host
from nineTox.rules.engine import decide
from nineTox.rules.knowledge.advice import only_answer
from nineTox.rules.model.army import StandingOrders
from nineTox.rules.model.orders import Attack, Direct, EndTurn, Seal, SetStandingOrders, Soak
from nineTox.rules.model.questions import AskLosses, AskSoak, AskStrategy
from nineTox.rules.sections.dice import SeededDice
from tests.kit import CLASSIC, War, commander, fleet, guard, marine
from tests.play.wars import INVADE, busy_scenario, forged, host_of, plain_records, record_ends
from tests.rules.worked_battles import A, O
from tests.ui.battle.scenes import engaged, fleets

SOLO = ("captain", "human")
LANE = 4
PICKET = {"Alba orbit": fleet(39), (1, "Alba-Brae"): fleet(39)}


def asked_of_blue(host):
    """The kinds of question that Blue is called for, until the battle is over."""
    asked = []
    while question := host.view(host.decider).question:
        if question.side == 1:
            asked.append(type(question))
        host.give(host.fallback())
    return asked


def with_standing(standing, **setup):
    host = host_of(**setup)
    host.give(EndTurn())
    host.give(SetStandingOrders(standing))
    host.give(EndTurn())
    return host


def test_no_question_has_a_single_answer():
    """Keeps out triplea 6098: being asked for casualties when there was one answer."""
    host = Host.start(busy_scenario(), CLASSIC, ["human"] * 3, 1)
    player, asked = make_player("random", 1), 0
    while not host.ending:
        view = host.view(host.decider)
        if view.question:
            asked += 1
            assert only_answer(view, view.question) is None
        host.give(player.choose(view))
    assert asked > 10 and any(entry.automatic for entry in load(host.path).log.entries)


def test_a_lone_unit_takes_its_losses_unasked():
    host = host_of(players=SOLO, units={"Alba orbit": fleet(8), "Brae": [guard(13)]})
    host.give(Attack((1,), 1))
    assert asked_of_blue(host) == [AskStrategy]
    assert host.view(1).units_at(1)[0].power < 13


@pytest.mark.parametrize(
    ("players", "own_losses", "asked"),
    [
        (("human", "human"), False, [AskSoak]),
        (("human", "human"), True, [AskSoak, AskLosses]),
        (SOLO, False, [AskSoak]),  # every unit can live through it
        (SOLO, True, [AskSoak, AskLosses]),
    ],
)
def test_a_hot_seat_defender_s_losses_are_spread_unless_it_asks(players, own_losses, asked):
    host = host_of(players=players)
    host.give(INVADE)
    host.give(Seal("aggressive"))
    host.give(Seal("cautious", own_losses))
    assert asked_of_blue(host) == asked


@pytest.mark.parametrize(
    ("players", "standing", "called"),
    [
        (("human", "human"), StandingOrders(), False),
        (("human", "human"), StandingOrders(call_when_forced=True), True),
        (SOLO, StandingOrders(), True),  # no curtain stands in the way of a rally
        (SOLO, StandingOrders({"aggressive": 1}), False),
    ],
)
def test_a_forced_strategy_needs_no_call(players, standing, called):
    host = with_standing(standing, players=players, units=PICKET, operations=True)
    host.give(Attack((1, 2, 3), LANE))
    assert (AskStrategy in asked_of_blue(host)) == called


@pytest.mark.parametrize(("under", "called"), [(None, False), (48, False), (47, True)])
def test_standing_orders_answer_a_whole_defence_under_their_size(under, called):
    host = with_standing(StandingOrders({"cautious": 1}, under))
    host.give(INVADE)
    assert bool(asked_of_blue(host)) == called
    assert called or host.view(1).history[-1].revealed[1].strategy == "cautious"


def test_standing_orders_do_not_answer_for_an_attacker():
    host = host_of()
    host.give(SetStandingOrders(StandingOrders({"cautious": 1})))
    host.give(INVADE)
    assert host.decider == 0


def test_the_mix_is_kept_to_and_is_drawn_apart_from_the_dice():
    units = {"Alba orbit": [marine(2)] * 40, "Brae": [guard(13)] * 20}
    host = with_standing(StandingOrders({"aggressive": 3, "opportunistic": 1}), units=units)
    for unit in range(1, 41):
        host.give(Attack((unit,), 1))
        host.give(Seal("opportunistic"))
        assert asked_of_blue(host) == []
    log = load(host.path).log
    picked = Counter(battle.revealed[1].strategy for battle in log.state.history)
    assert picked["cautious"] == 0 and 22 < picked["aggressive"] < 38
    state = log.state_at(0)
    for entry in log.entries:  # the same orders, from people, get the same dice
        state = decide(state, entry.order, SeededDice(1))[1]
    assert state == log.state


def test_a_game_killed_before_the_table_had_answered_gets_the_same_answers():
    with with_standing(StandingOrders({"aggressive": 1, "cautious": 1})) as host:
        host.give(INVADE)
        before = host.path.stat().st_size
        host.give(Seal("aggressive"))
    whole = host.path.read_bytes()
    cuts = [end for end in record_ends(whole) if end > before]
    assert len(cuts) > 1
    for cut in cuts:
        host.path.write_bytes(whole[:cut])
        Host.resume(host.path).close()
        assert host.path.read_bytes() == whole


def test_undo_takes_the_table_s_own_answers_back_with_the_order():
    units = {"Alba orbit": [marine(13)], "Gala": [guard(8), guard(8)]}
    host = host_of("Alba-Gala-Brae", holders="0n1", units=units)
    host.give(Attack((1,), 1))
    host.give(Seal("cautious"))
    before = host.state_hash
    host.give(Soak(0))
    assert load(host.path).log.entries[-1].automatic  # its one unit's losses
    assert host.undo() == Soak(0) and host.state_hash == before


def test_b5_nobody_is_asked_for_soak_who_destroys_the_enemy_at_no_loss():
    host = host_of(units={"Alba orbit": fleet(130), "Brae": [guard(5)]})
    host.give(Attack(tuple(range(1, 11)), 1))
    host.give(Seal("cautious"))
    assert host.question is None and host.view(0).history[0].losses == (0, 5)


@pytest.mark.parametrize(("theirs", "called"), [(40, False), (8, True)])
def test_b5_soak_is_asked_for_only_if_saving_power_costs_damage(theirs, called):
    war = engaged(fleets(commanders={}))
    war.seal("cautious", O, 10, theirs)  # 40 hits take it to its limit whatever it soaks
    assert isinstance(war.state.question, AskSoak)
    assert answer_for(war) == (None if called else Soak(0))


def test_a_save_that_asks_the_sides_out_of_turn_does_not_hang(tmp_path):
    units = {"Alba orbit": fleet(39), (1, "Alba-Brae"): [marine(13)]}
    with host_of(units=units) as host:
        host.give(Attack((1, 2, 3), 4))
    header, entry = plain_records(load(host.path).log)
    entry["events"][-1]["question"] |= {"side": 1, "strategies": ["cautious"]}
    with Host.resume(forged(tmp_path / "odd.9tox", [header, entry])) as odd:
        assert odd.question.side == 0


@pytest.mark.parametrize(("attackers", "called"), [(25, False), (24, True), (1, False)])
def test_a_defender_is_not_called_to_a_walkover_on_either_side(attackers, called):
    host = host_of(units={"Alba orbit": fleet(attackers), "Brae": [guard(5)]})
    host.give(Attack(tuple(host.view(0).army.units), 1))
    assert (AskStrategy in asked_of_blue(host)) == called


def test_a_defender_who_asks_is_called_to_a_walkover():
    units = {"Alba orbit": fleet(39), "Brae": [guard(5)]}
    host = with_standing(StandingOrders(call_when_forced=True), units=units)
    host.give(INVADE)
    assert AskStrategy in asked_of_blue(host)


def answer_for(war, humans=(0,)):
    seen = war.view(war.state.decider)
    return auto_answer(seen, seen.question, humans, 1)


@pytest.mark.parametrize(
    ("units", "loss", "called"),
    [
        ([marine(13), marine(5)], 16, False),
        ([marine(13), marine(5)], 17, True),
        ([marine(13), marine(13)], 25, False),
        ([marine(13), marine(13, name="Dauntless")], 25, True),
    ],
)
def test_b7_losses_are_asked_for_only_to_choose_which_of_unlike_units_dies(units, loss, called):
    war = engaged(fleets(units={"Alba orbit": units, "Brae orbit": fleet(52)}, commanders={}))
    war.seal(A, A, 0, loss)
    assert (answer_for(war) is None) == called


@pytest.mark.parametrize(("hits", "called"), [(2, False), (3, True)])
def test_c5_points_are_asked_about_only_if_some_must_be_paid_for(hits, called):
    war = engaged(fleets(26))
    war.give(Direct(0), hits)
    answer = answer_for(war)
    assert answer is None if called else sum(points for _, points in answer.points) == 10


@pytest.mark.parametrize(
    ("powers", "led", "called"),
    [
        ((260, 2), True, False),  # no action could better it
        ((2, 260), False, False),
        ((2, 260), True, True),  # a manoeuvre is the player's to try
        ((39, 13), False, True),
    ],
)
def test_no_pick_is_asked_for_where_neither_it_nor_an_action_can_matter(powers, led, called):
    commanders = {0: [commander()]} if led else {}
    war = engaged(fleets(*powers, ruleset=CLASSIC, commanders=commanders))
    assert (answer_for(war) is None) == called


@pytest.mark.parametrize("led", [False, True])
def test_c5_a_forced_defender_at_one_keyboard_is_called_if_a_commander_could_act(led):
    host = host_of(units=PICKET, operations=True, commanders={1: [commander()] * led})
    host.give(Attack((1, 2, 3), LANE))
    assert (AskStrategy in asked_of_blue(host)) == led


@pytest.mark.parametrize(("defenders", "called"), [(30, False), (40, True)])
def test_w4_it_is_no_walkover_if_too_little_of_the_attack_rolls_dice(defenders, called):
    war = engaged(fleets(200, defenders))
    war.give(Seal(O))
    assert (answer_for(war, humans=(1,)) is None) == called


def test_w3_a_great_fleet_must_still_guess_against_a_small_one():
    war = engaged(fleets(13, 65))
    war.give(Seal(O))
    assert answer_for(war, humans=(1,)) is None


def test_k4_strike_groups_are_asked_before_they_harm_the_planet_below_them():
    war = engaged(War(units={"Alba orbit": fleet(39), "Brae orbit": fleet(13)}))
    war.seal(O, A, 20, 0)
    assert war.state.question.planets == (1,) and answer_for(war) is None
