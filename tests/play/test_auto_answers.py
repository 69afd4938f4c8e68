"""When a person is called, and when the table answers."""

from collections import Counter

import pytest

from nineTox.ai import make_player
from nineTox.chronicle.loading import load
from nineTox.play.host import Host
from nineTox.rules.engine import decide
from nineTox.rules.knowledge.advice import only_answer
from nineTox.rules.model.army import StandingOrders
from nineTox.rules.model.orders import Attack, EndTurn, Seal, SetStandingOrders, Soak
from nineTox.rules.model.questions import AskLosses, AskSoak, AskStrategy
from nineTox.rules.sections.dice import SeededDice
from tests.kit import CLASSIC, fleet, guard, marine
from tests.play.wars import INVADE, busy_scenario, forged, plain_records, record_ends, table_of

SOLO = ("captain", "human")
LANE = 4
PICKET = {"Alba orbit": fleet(39), (1, "Alba-Brae"): fleet(39)}


def asked_of_blue(table):
    """The kinds of question that Blue is called for, until the battle is over."""
    asked = []
    while question := table.view(table.decider).question:
        if question.side == 1:
            asked.append(type(question))
        table.give(table.fallback())
    return asked


def with_standing(standing, **setup):
    table = table_of(**setup)
    table.give(EndTurn())
    table.give(SetStandingOrders(standing))
    table.give(EndTurn())
    return table


def test_no_question_has_a_single_answer():
    """Keeps out triplea 6098: being asked for casualties when there was one answer."""
    table = Host.start(busy_scenario(), CLASSIC, ["human"] * 3, 1)
    player, asked = make_player("random", 1), 0
    while not table.ending:
        view = table.view(table.decider)
        if view.question:
            asked += 1
            assert only_answer(view, view.question) is None
        table.give(player.choose(view))
    assert asked > 10 and any(entry.automatic for entry in load(table.path).history.entries)


def test_a_lone_unit_takes_its_losses_unasked():
    table = table_of(players=SOLO, units={"Alba orbit": fleet(8), "Brae": [guard(13)]})
    table.give(Attack((1,), 1))
    assert asked_of_blue(table) == [AskStrategy]
    assert table.view(1).units_at(1)[0].power < 13


@pytest.mark.parametrize(
    ("players", "own_losses", "asked"),
    [
        (("human", "human"), False, [AskSoak]),
        (("human", "human"), True, [AskSoak, AskLosses]),
        (SOLO, False, [AskSoak, AskLosses]),
    ],
)
def test_a_hot_seat_defender_s_losses_are_spread_unless_it_asks(players, own_losses, asked):
    table = table_of(players=players)
    table.give(INVADE)
    table.give(Seal("aggressive"))
    table.give(Seal("cautious", own_losses))
    assert asked_of_blue(table) == asked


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
    table = with_standing(standing, players=players, units=PICKET, operations=True)
    table.give(Attack((1, 2, 3), LANE))
    assert (AskStrategy in asked_of_blue(table)) == called


@pytest.mark.parametrize(("under", "called"), [(None, False), (48, False), (47, True)])
def test_standing_orders_answer_a_whole_defence_under_their_size(under, called):
    table = with_standing(StandingOrders({"cautious": 1}, under))
    table.give(INVADE)
    assert bool(asked_of_blue(table)) == called
    assert called or table.view(1).history[-1].revealed[1].strategy == "cautious"


def test_standing_orders_do_not_answer_for_an_attacker():
    table = table_of()
    table.give(SetStandingOrders(StandingOrders({"cautious": 1})))
    table.give(INVADE)
    assert table.decider == 0


def test_the_mix_is_kept_to_and_is_drawn_apart_from_the_dice():
    units = {"Alba orbit": [marine(2)] * 40, "Brae": [guard(13)] * 20}
    table = with_standing(StandingOrders({"aggressive": 3, "opportunistic": 1}), units=units)
    for unit in range(1, 41):
        table.give(Attack((unit,), 1))
        table.give(Seal("opportunistic"))
        assert asked_of_blue(table) == []
    history = load(table.path).history
    picked = Counter(battle.revealed[1].strategy for battle in history.state.history)
    assert picked["cautious"] == 0 and 22 < picked["aggressive"] < 38
    state = history.state_at(0)
    for entry in history.entries:  # the same orders, from people, get the same dice
        state = decide(state, entry.order, SeededDice(1))[1]
    assert state == history.state


def test_a_game_killed_before_the_table_had_answered_gets_the_same_answers():
    with with_standing(StandingOrders({"aggressive": 1, "cautious": 1})) as table:
        table.give(INVADE)
        before = table.path.stat().st_size
        table.give(Seal("aggressive"))
    whole = table.path.read_bytes()
    cuts = [end for end in record_ends(whole) if end > before]
    assert len(cuts) > 1
    for cut in cuts:
        table.path.write_bytes(whole[:cut])
        Host.resume(table.path).close()
        assert table.path.read_bytes() == whole


def test_undo_takes_the_table_s_own_answers_back_with_the_order():
    units = {"Alba orbit": [marine(13)], "Gala": [guard(8), guard(8)]}
    table = table_of("Alba-Gala-Brae", holders="0n1", units=units)
    table.give(Attack((1,), 1))
    table.give(Seal("cautious"))
    before = table.state_hash
    table.give(Soak(0))
    assert load(table.path).history.entries[-1].automatic  # its one unit's losses
    assert table.undo() == Soak(0) and table.state_hash == before


def test_b5_nobody_is_asked_for_soak_who_destroys_the_enemy_at_no_loss():
    table = table_of(units={"Alba orbit": fleet(130), "Brae": [guard(5)]})
    table.give(Attack(tuple(range(1, 11)), 1))
    table.give(Seal("cautious"))
    assert table.question is None and table.view(0).history[0].losses == (0, 5)


def test_a_save_that_asks_the_sides_out_of_turn_does_not_hang(tmp_path):
    units = {"Alba orbit": fleet(39), (1, "Alba-Brae"): [marine(5)]}
    with table_of(units=units) as table:
        table.give(Attack((1, 2, 3), 4))
    header, entry = plain_records(load(table.path).history)
    entry["events"][-1]["question"] |= {"side": 1, "strategies": ["cautious"]}
    with Host.resume(forged(tmp_path / "odd.9tox", [header, entry])) as odd:
        assert odd.question.side == 0


@pytest.mark.parametrize(("attackers", "called"), [(25, False), (24, True), (1, False)])
def test_a_defender_is_not_called_to_a_walkover_on_either_side(attackers, called):
    table = table_of(units={"Alba orbit": fleet(attackers), "Brae": [guard(5)]})
    table.give(Attack(tuple(table.view(0).army.units), 1))
    assert (AskStrategy in asked_of_blue(table)) == called


def test_a_defender_who_asks_is_called_to_a_walkover():
    units = {"Alba orbit": fleet(39), "Brae": [guard(5)]}
    table = with_standing(StandingOrders(call_when_forced=True), units=units)
    table.give(INVADE)
    assert AskStrategy in asked_of_blue(table)
