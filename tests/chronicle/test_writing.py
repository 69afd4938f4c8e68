"""Whatever loading would refuse is never written."""

import pytest
from msgspec.structs import replace

from nineTox.chronicle.loading import load
from nineTox.chronicle.log_writer import LogWriter
from nineTox.chronicle.records import Entry, Takeover, Undo, header_for
from nineTox.chronicle.verification import verify
from nineTox.chronicle.war_log import WarLog
from nineTox.errors import GameError
from nineTox.play.series import fixtures, play_war
from nineTox.rules.events.war import BlockadeDeclared
from nineTox.rules.model.army import StandingOrders
from nineTox.rules.model.orders import Act, Appoint, Blockade, Levy, SetStandingOrders
from nineTox.rules.model.referee import Harm, Referee, SetPeople
from nineTox.rules.model.terms import Refusal
from nineTox.rules.sections import turn
from tests.kit import CAMPAIGN, CLASSIC, guard, scenario_of
from tests.play.wars import HOT_SEAT, host_of

HEADER = header_for(scenario_of(), CLASSIC, HOT_SEAT, 1)
UNLOADABLE = {
    "without an enemy fleet": Entry(0, Blockade(1), (BlockadeDeclared(0, 1),)),
    "not to decide": Entry(1, Levy(0), ()),
    "not in the war": Entry(0, Levy(7), ()),
    "no war can": Entry(0, Levy(0, -1), ()),
    "not msgpack": Entry(0, SetStandingOrders(StandingOrders(under=2**70)), ()),
    "not so much to undo": Undo(1),
    "do not match the sides": Takeover(("human",), 1),
}


@pytest.mark.parametrize("write", [LogWriter.append, LogWriter.rewrite])
@pytest.mark.parametrize("fault", UNLOADABLE)
def test_it_is_not_added_to_a_save_and_nor_is_what_came_with_it(write, fault, tmp_path):
    log, writer = WarLog(HEADER), LogWriter.create(tmp_path, "War", [HEADER])
    before = writer.path.read_bytes()
    with pytest.raises(Refusal, match=fault):
        write(writer, log, [Takeover(HOT_SEAT, 2), UNLOADABLE[fault]])
    assert writer.path.read_bytes() == before and log.seed == 1
    write(writer, log, [Takeover(HOT_SEAT, 2)])
    assert load(writer.path).log.seed == 2


@pytest.mark.parametrize("fault", UNLOADABLE)
def test_no_new_save_holds_it(fault, tmp_path):
    with pytest.raises(GameError, match=fault):
        LogWriter.create(tmp_path / "saves", "War", [HEADER, UNLOADABLE[fault]])
    assert not (tmp_path / "saves").exists()


@pytest.mark.parametrize(
    "scenario",
    [
        scenario_of(units={"Alba orbit": [guard()]}),
        scenario_of(doctrines={"Alba": "unheard of"}),
        scenario_of(names=("Red\ud800", "Blue")),
    ],
)
def test_no_save_begins_with_an_impossible_header(scenario, tmp_path):
    with pytest.raises(GameError, match="could not hold this war"):
        LogWriter.create(tmp_path / "saves", "War", [replace(HEADER, scenario=scenario)])
    assert not (tmp_path / "saves").exists()


def test_a_series_leaves_no_save_of_a_war_that_a_faulty_rule_spoilt(monkeypatch, tmp_path):
    monkeypatch.setattr(turn, "judge_lead", lambda tx, _: tx.emit(BlockadeDeclared(0, 1)))
    (war,) = fixtures(scenario_of(rounds=1, truce=1), CLASSIC, ["random"] * 2, 1, 1)
    with pytest.raises(GameError, match="blockaded without an enemy fleet"):
        play_war(war, save_dir=tmp_path / "saves")
    assert not (tmp_path / "saves").exists()


@pytest.mark.parametrize("points", [9_999_999, 10**12])
@pytest.mark.parametrize("player", ["cadet", "captain", "admiral:2"])
def test_a_war_with_any_score_that_a_file_can_give_ends_and_is_saved(points, player, tmp_path):
    scenario = scenario_of(rounds=3, flashpoints=["Alba"])
    scenario = replace(
        scenario, sides=(replace(scenario.sides[0], points=points), scenario.sides[1])
    )
    (war,) = fixtures(scenario, CAMPAIGN, [player] * 2, 1, 1)
    loaded, problem, *_ = verify(play_war(war, save_dir=tmp_path).save)
    assert problem is None and loaded.log.state.ending.scores[0] > points


def test_a_planet_can_lose_more_workers_in_a_war_than_it_ever_has_at_once():
    with host_of(units={}, jobs={"Brae": {"metal": 60}}) as host:
        host.give(Appoint(Referee()))
        for edit in [Harm(1, 120), SetPeople(1, {"metal": 60}, 0)] * 2:
            host.give(Act(edit, "a plague"))
    assert load(host.path).log.state.planets[1].lost_jobs == {"metal": 120}
