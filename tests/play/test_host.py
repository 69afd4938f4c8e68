from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from nineTox.ai import make_player
from nineTox.chronicle.loading import load
from nineTox.chronicle.news import briefing, news_lines, scenes
from nineTox.chronicle.verification import verify
from nineTox.errors import GameError
from nineTox.play.ai_worker import AiCache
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
from nineTox.scenarios.parsing import parse_ruleset
from tests.kit import CLASSIC, fleet, guard, scenario_of
from tests.play.wars import INVADE, busy_scenario, finish_battle, host_of, invade, play_on


def reloaded(host):
    host.close()
    return Host.resume(host.path)


def dice_of(host):
    return [line.event for line in news_lines(host.log, None, 0) if line.kind == "reveal"]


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
        host_of(players=players, seed=seed)
    assert not home.exists()


def test_a_war_that_could_not_be_read_back_does_not_start():
    with pytest.raises(GameError, match="could not hold"):
        host_of(names=("Red\x1b", "Blue"))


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
    host, untouched = host_of(), host_of()
    with pytest.raises(Refusal):
        host.give(order)
    assert host.state_hash == untouched.state_hash
    for each in (host, untouched):
        invade(each)
    assert host.path.read_bytes() == untouched.path.read_bytes()


@pytest.mark.parametrize("seed", range(2))
def test_the_log_folds_to_the_live_state_through_orders_undos_and_loads(seed):
    """Keeps out wesnoth 9561: an undo that the log disagreed with."""
    host = Host.start(busy_scenario(), CLASSIC, ["human"] * 3, seed)
    chance, undone = Random(seed), 0
    for step in range(110):
        if chance.random() < 0.3:
            with suppress(Refusal):
                host.undo()
                undone += 1
        else:
            player = make_player("random", chance.randrange(999))
            host.give(player.choose(host.view(host.decider)))
        assert state_hash(load(host.path).log.state) == host.state_hash
        if step % 10 == 0:
            host = reloaded(host)
    assert undone > 5 and verify(host.path).problem is None


def test_undo_takes_orders_back_one_by_one_also_after_a_load():
    host = host_of()
    hashes = []
    for order in (Levy(0), Levy(0, 2), INVADE):
        hashes.append(host.state_hash)
        host.give(order)
    host = reloaded(host)
    for order in (INVADE, Levy(0, 2), Levy(0)):
        assert host.undo() == order and host.state_hash == hashes.pop()
    with pytest.raises(Refusal, match="nothing to undo"):
        host.undo()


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
    host = host_of(**setup)
    for order in orders:
        host.give(order)
    data = host.path.read_bytes()
    with pytest.raises(Refusal, match=reason):
        host.undo()
    assert host.path.read_bytes() == data


def test_undo_or_a_reload_does_not_reroll():
    """Keeps out Unciv 10373: an undo that rerolled a reward."""
    plain, fiddled = host_of(), host_of()
    fiddled.give(INVADE)
    fiddled.undo()
    fiddled.give(Levy(0))
    fiddled = reloaded(fiddled)
    fiddled.undo()
    other_seed = host_of(seed=2)
    for host in (plain, fiddled, other_seed):
        invade(host)
    assert dice_of(plain) == dice_of(fiddled) != dice_of(other_seed)


def test_the_dice_do_not_know_who_is_human():
    """Keeps out triplea 2778: players who were sure that the AI rolled better."""
    tables = [host_of(players=each) for each in (["human", "captain"], ["captain", "human"])]
    for host in tables:
        invade(host)
    assert dice_of(tables[0]) == dice_of(tables[1]) != []


def test_a_war_resumes_in_mid_battle_with_the_sealed_strategy_still_secret():
    views = []
    for strategy in ("aggressive", "cautious"):
        host = host_of()
        host.give(INVADE)
        host.give(Seal(strategy))
        host = reloaded(host)
        views.append(
            (
                host.view(1),
                host.view(None),
                news_lines(host.log, 1, 0),
                list(scenes(host.log, 1, 0)),
            )
        )
        host.give(Seal("opportunistic"))
        assert dice_of(host)[0].revealed_sides[0].strategy == strategy
    assert views[0] == views[1]


@pytest.mark.parametrize(
    "players", [("captain", "random", "cadet"), ("admiral:1", "random", "random")]
)
def test_reloading_at_every_decision_ends_as_the_unbroken_war(players):
    """Keeps out freeorion 2102: an AI that gave its orders twice after a load."""
    (war,) = fixtures(busy_scenario(rounds=2), CLASSIC, players, 1, 1)
    host = Host.start(war.scenario, CLASSIC, players, war.seed)
    while not play_on(host, 1).ending:
        host = reloaded(host)
    assert host.state_hash == play_war(war).state_hash


def test_asking_an_ai_twice_does_not_move_it_on():
    host, ai_cache = Host.start(busy_scenario(), CLASSIC, ["random"] * 3, 1), AiCache()
    for _ in range(20):
        order = ai_cache.answer(host.ai_request())
        assert ai_cache.answer(host.ai_request()) == order
        host.give(order)


def test_an_old_save_keeps_its_own_rules(home):
    """Keeps out wesnoth 8113: a balance change that broke old replays."""
    rules = home / "rulesets" / "house.toml"
    rules.parent.mkdir(parents=True)
    rules.write_text("[battle]\nhit_from = 8\n")
    host = host_of(ruleset=load_ruleset("house"))
    invade(host)
    rules.write_text("[battle]\nhit_from = 3\n")
    again = reloaded(host)
    assert again.state_hash == host.state_hash and verify(host.path).problem is None
    assert again.view(None).ruleset.battle.hit_from == 8


def test_a_briefing_runs_from_the_last_turn_to_this_one_also_after_a_load():
    host = host_of()
    host.give(EndTurn())
    host.give(Levy(1))
    host.give(EndTurn())
    invade(host)
    finish_battle(host)
    host.give(EndTurn())
    host.give(Levy(1))
    lines = briefing(host.log, 1)
    assert [line.kind for line in lines] == ["move", "battle", "loss", "harm"]
    assert briefing(reloaded(host).log, 1) == lines


def test_scenes_show_a_viewer_only_what_it_witnessed():
    host = host_of()
    host.give(SetStandingOrders(StandingOrders({"cautious": 1})))
    host.give(Levy(0))
    assert len(list(scenes(host.log, 0, 0))) == 2
    (scene,) = list(scenes(host.log, None, 0))
    assert scene.view == host.view(None) and scene.news_lines[0].kind == "levy"


def test_a_finished_war_is_not_resumed():
    host = host_of()
    host.give(Concede())
    host.give(DeclinePlayOn())
    with pytest.raises(GameError, match="is over"):
        reloaded(host)
    assert list(host.path.parent.iterdir()) == [host.path]


def test_a_scenario_s_name_stays_text_in_the_file_s(home):
    host = Host.start(replace(scenario_of(), name="../[/x] 星"), CLASSIC, ["human"] * 2)
    assert (host.path.parent, host.title) == (home / "saves", "../[/x] 星")


def test_u4_undo_gives_back_one_investment_and_no_more():
    with host_of(ruleset=parse_ruleset("units.invests = 2"), units={"Alba": [guard()]}) as host:
        host.give(Invest((1,), "arms"))
        host.give(Invest((1,), "machines"))
        host.undo()
        host.give(Invest((1,), "medicine"))
        with pytest.raises(Refusal, match="all that it can"):
            host.give(Invest((1,), "machines"))
    assert load(host.path).log.state.armies[0].units[1].kit == ("arms", "medicine")
