from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from nineTox.ai import make_player
from nineTox.chronicle.loading import load
from nineTox.chronicle.news import briefing, news_lines, scenes
from nineTox.chronicle.verification import verify
from nineTox.errors import GameError
from nineTox.play.ai_cache import AiCache
from nineTox.play.host import Host
from nineTox.play.series import fixtures, play_war
from nineTox.rules.model.army import StandingOrders
from nineTox.rules.model.orders import (
    Attack,
    Concede,
    DeclinePlayOn,
    Disband,
    EndTurn,
    Invest,
    Levy,
    Move,
    Seal,
    SetStandingOrders,
    Soak,
)
from nineTox.rules.model.state import state_hash
from nineTox.rules.model.terms import Refusal
from nineTox.scenarios import load_ruleset
from tests.kit import CLASSIC, fleet, scenario_of
from tests.play.wars import INVADE, busy_scenario, finish_battle, invade, play_on, table_of


def reloaded(table):
    table.close()
    return Host.resume(table.path)


def dice_of(table):
    return [line.event for line in news_lines(table.history, None, 0) if line.kind == "reveal"]


@pytest.mark.parametrize(
    ("players", "seed", "fault"),
    [
        (["human"], 1, "needs 2 players, not 1"),
        (["human", "general"], 1, "general"),
        (["human", "human"], 2**63, "seed"),
    ],
)
def test_a_war_that_cannot_start_leaves_no_file(home, players, seed, fault):
    with pytest.raises(GameError, match=fault):
        table_of(players=players, seed=seed)
    assert not home.exists()


def test_a_war_that_could_not_be_read_back_does_not_start():
    with pytest.raises(GameError, match="could not hold"):
        table_of(names=("Red\x1b", "Blue"))


@pytest.mark.parametrize(
    "order",
    [
        Levy(1),
        Levy(0, 999),
        Invest((1,), "metal"),
        Disband((9,)),
        Move((1,), 1),
        Attack((1, 1), 1),
        Seal("cautious"),
        Soak(1),
        SetStandingOrders(StandingOrders({"cautious": 10**9})),  # lawful, but past a save's bounds
    ],
)
def test_a_refused_order_leaves_log_state_and_dice_as_they_were(order):
    """Keeps out BrogueCE 138: a cancelled action that was logged."""
    table, untouched = table_of(), table_of()
    with pytest.raises(Refusal):
        table.give(order)
    assert table.state_hash == untouched.state_hash
    for each in (table, untouched):
        invade(each)
    assert table.path.read_bytes() == untouched.path.read_bytes()


@pytest.mark.parametrize("seed", range(2))
def test_the_log_folds_to_the_live_state_through_orders_undos_and_loads(seed):
    """Keeps out wesnoth 9561: an undo that the log disagreed with."""
    table = Host.start(busy_scenario(), CLASSIC, ["human"] * 3, seed)
    chance, undone = Random(seed), 0
    for step in range(110):
        if chance.random() < 0.3:
            with suppress(Refusal):
                table.undo()
                undone += 1
        else:
            player = make_player("random", chance.randrange(999))
            table.give(player.choose(table.view(table.decider)))
        assert state_hash(load(table.path).history.state) == table.state_hash
        if step % 10 == 0:
            table = reloaded(table)
    assert undone > 5 and verify(table.path).problem is None


def test_undo_takes_orders_back_one_by_one_also_after_a_load():
    table = table_of()
    hashes = []
    for order in (Levy(0), Levy(0, 2), INVADE):
        hashes.append(table.state_hash)
        table.give(order)
    table = reloaded(table)
    for order in (INVADE, Levy(0, 2), Levy(0)):
        assert table.undo() == order and table.state_hash == hashes.pop()
    with pytest.raises(Refusal, match="nothing to undo"):
        table.undo()


@pytest.mark.parametrize(
    ("setup", "orders", "reason"),
    [
        ({}, [Levy(0), EndTurn()], "nothing to undo in this turn"),
        ({}, [INVADE, Seal("cautious")], "Another side has acted"),
        ({}, [INVADE, Seal("cautious"), Seal("cautious")], "revealed"),
        ({"units": {"Alba orbit": fleet(39)}}, [INVADE], "changed hands"),
        ({"operations": True}, [INVADE], "Dice have been rolled"),
        ({"players": ["human", "random"]}, [INVADE, Seal("cautious")], "not your decision"),
        ({}, [Concede()], "over"),
    ],
)
def test_undo_is_refused_with_the_reason(setup, orders, reason):
    table = table_of(**setup)
    for order in orders:
        table.give(order)
    data = table.path.read_bytes()
    with pytest.raises(Refusal, match=reason):
        table.undo()
    assert table.path.read_bytes() == data


def test_undo_or_a_reload_does_not_reroll():
    """Keeps out Unciv 10373: an undo that rerolled a reward."""
    plain, fiddled = table_of(), table_of()
    fiddled.give(INVADE)
    fiddled.undo()
    fiddled.give(Levy(0))
    fiddled = reloaded(fiddled)
    fiddled.undo()
    other_seed = table_of(seed=2)
    for table in (plain, fiddled, other_seed):
        invade(table)
    assert dice_of(plain) == dice_of(fiddled) != dice_of(other_seed)


def test_the_dice_do_not_know_who_is_human():
    """Keeps out triplea 2778: players who were sure that the AI rolled better."""
    tables = [table_of(players=each) for each in (["human", "captain"], ["captain", "human"])]
    for table in tables:
        invade(table)
    assert dice_of(tables[0]) == dice_of(tables[1]) != []


def test_a_war_resumes_in_mid_battle_with_the_sealed_strategy_still_secret():
    views = []
    for strategy in ("aggressive", "cautious"):
        table = table_of()
        table.give(INVADE)
        table.give(Seal(strategy))
        table = reloaded(table)
        views.append(
            (
                table.view(1),
                table.view(None),
                news_lines(table.history, 1, 0),
                list(scenes(table.history, 1, 0)),
            )
        )
        table.give(Seal("opportunistic"))
        assert dice_of(table)[0].revealed_sides[0].strategy == strategy
    assert views[0] == views[1]


@pytest.mark.parametrize(
    "players", [("captain", "random", "cadet"), ("admiral:1", "random", "random")]
)
def test_reloading_at_every_decision_ends_as_the_unbroken_war(players):
    """Keeps out freeorion 2102: an AI that gave its orders twice after a load."""
    (war,) = fixtures(busy_scenario(rounds=2), CLASSIC, players, 1, 1)
    table = Host.start(war.scenario, CLASSIC, players, war.seed)
    while not play_on(table, 1).ending:
        table = reloaded(table)
    assert table.state_hash == play_war(war).state_hash


def test_asking_an_ai_twice_does_not_move_it_on():
    table, ai_cache = Host.start(busy_scenario(), CLASSIC, ["random"] * 3, 1), AiCache()
    for _ in range(20):
        order = ai_cache.answer(table.ai_request())
        assert ai_cache.answer(table.ai_request()) == order
        table.give(order)


def test_an_old_save_keeps_its_own_rules(home):
    """Keeps out wesnoth 8113: a balance change that broke old replays."""
    rules = home / "rulesets" / "house.toml"
    rules.parent.mkdir(parents=True)
    rules.write_text("[battle]\nhit_from = 8\n")
    table = table_of(ruleset=load_ruleset("house"))
    invade(table)
    rules.write_text("[battle]\nhit_from = 3\n")
    again = reloaded(table)
    assert again.state_hash == table.state_hash and verify(table.path).problem is None
    assert again.view(None).ruleset.battle.hit_from == 8


def test_a_briefing_runs_from_the_last_turn_to_this_one_also_after_a_load():
    table = table_of()
    table.give(EndTurn())
    table.give(Levy(1))
    table.give(EndTurn())
    invade(table)
    finish_battle(table)
    table.give(EndTurn())
    table.give(Levy(1))
    lines = briefing(table.history, 1)
    assert [line.kind for line in lines] == ["move", "battle", "loss", "harm"]
    assert briefing(reloaded(table).history, 1) == lines


def test_scenes_show_a_viewer_only_what_it_witnessed():
    table = table_of()
    table.give(SetStandingOrders(StandingOrders({"cautious": 1})))
    table.give(Levy(0))
    assert len(list(scenes(table.history, 0, 0))) == 2
    (scene,) = list(scenes(table.history, None, 0))
    assert scene.view == table.view(None) and scene.news_lines[0].kind == "levy"


def test_a_finished_war_is_not_resumed():
    table = table_of()
    table.give(Concede())
    table.give(DeclinePlayOn())
    with pytest.raises(GameError, match="is over"):
        reloaded(table)
    assert list(table.path.parent.iterdir()) == [table.path]


def test_a_scenario_s_name_stays_text_in_the_file_s(home):
    table = Host.start(replace(scenario_of(), name="../[/x] 星"), CLASSIC, ["human"] * 2)
    assert (table.path.parent, table.title) == (home / "saves", "../[/x] 星")
