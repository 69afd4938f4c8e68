"""A war saved by a released game opens for ever. The files beside this one are never remade.

Each `format` folder has the saves and the settings of one release: 0.1.0, 0.2.0, and then the one
that it names. Its `results.json` is what that release made of its saves.
"""

import hashlib
import json
import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from nineTox.ai import make_player
from nineTox.chronicle import verification
from nineTox.chronicle.jsonl_export import event_lines
from nineTox.chronicle.loading import load
from nineTox.chronicle.news import EVERYTHING
from nineTox.chronicle.story import story
from nineTox.chronicle.verification import verify
from nineTox.play import library
from nineTox.play.host import Host
from nineTox.play.replay import Replay
from nineTox.rules.model.army import StandingOrders
from nineTox.rules.model.orders import Levy, SetStandingOrders, TypeHits
from nineTox.rules.model.state import state_hash
from nineTox.rules.sections.victory import scores

HERE = Path(__file__).parent
RESULTS = {
    f"{file.parent.name}/{name}": result
    for file in sorted(HERE.glob("format*/results.json"))
    for name, result in json.loads(file.read_text("utf-8")).items()
}


@pytest.fixture(params=RESULTS)
def old(request, tmp_path):
    return Path(shutil.copy(HERE / request.param, tmp_path)), RESULTS[request.param]


def test_every_save_has_results():
    assert {f"{path.parent.name}/{path.name}" for path in HERE.glob("format*/*.9tox")} == set(
        RESULTS
    )


def test_it_loads_to_its_recorded_results(old):
    path, result = old
    loaded = load(path)
    state = loaded.log.state
    assert result == {
        "records": loaded.records,
        "orders": len(loaded.log),
        "players": list(loaded.log.players),
        "round": state.round,
        "decider": state.decider,
        "question": state.question and state.question.__struct_config__.tag,
        "battles": len(state.history),
        "scores": list(scores(state)),
        "units": [len(army.units) for army in state.armies],
        "ending": state.ending and state.ending.how,
        "winner": state.ending and state.ending.winner,
        "state_hash": state_hash(state),
        "sha256": hashlib.sha256(path.read_bytes()).hexdigest(),
    }
    listed = library.saved_war(path)
    assert (listed.problem, listed.summary.round) == (None, result["round"])


def test_it_exports(old):
    path, result = old
    log = load(path).log
    assert f"round {result['round']} of" in "\n".join(story(log, "Old", EVERYTHING))
    kinds = [json.loads(line)["type"] for line in event_lines(log, EVERYTHING)]
    assert kinds.count("battle_closed") == result["battles"]


def test_it_plays_on_to_an_end_and_then_loads_and_verifies(old):
    path, result = old
    if result["ending"]:  # then from its last turn but two, as somebody who takes command
        replay = Replay(path)
        replay.seek(len(replay.steps))
        for _ in range(3):
            replay.step("turn", back=True)
        host = replay.take_command(["captain"] * len(result["players"]))
    else:
        host = Host.resume(path)
    ruleset = load(path).log.header.ruleset
    with host:
        inherited, first, last = host.now, host.view(None).round, host.view(None).last_round
        captains, others = (
            [make_player(level, 1) for _ in host.players] for level in ("captain", "random")
        )
        while not host.ending:
            if roll := host.wanted_roll:
                host.give(TypeHits(roll.dice // 2))
            else:
                view = host.view(host.decider)
                # Random sides try many more kinds of order on the old rules, in much less time.
                players = others if first + 1 < view.round < last else captains
                host.give(players[host.decider].choose(view))
    loaded, problem, decided_again, only_checked = verify(host.path)
    assert problem is None and state_hash(loaded.log.state) == host.state_hash
    assert loaded.log.header.is_current and loaded.log.header.ruleset == ruleset
    assert decided_again >= host.now - inherited > 0
    assert decided_again + only_checked == host.now


def test_verify_only_checks_what_another_revision_decided(old, monkeypatch):
    path, result = old
    monkeypatch.setattr(verification, "REVISION", 0)
    monkeypatch.setattr(verification, "decide", None)
    assert verify(path)[1:] == (None, 0, result["orders"])


def test_it_is_brought_to_todays_format_by_the_first_order_and_not_before(tmp_path):
    path = Path(shutil.copy(HERE / "format1" / "solo-mid-turn.9tox", tmp_path))
    data, before = path.read_bytes(), load(path).log
    with Host.resume(path) as host:
        assert path.read_bytes() == data
        view = host.view(0)
        host.give(Levy(max(view.held_by(0), key=lambda at: view.planets[at].steps_left)))
        host.undo()
    after = load(path).log
    assert after.header.is_current and after.entries == before.entries
    assert replace(after.header, format=1, revision=1) == before.header


def test_w4_a_blockade_that_0_2_0_left_to_a_token_ends_with_the_next_order(tmp_path):
    with Host.resume(
        Path(shutil.copy(HERE / "format2" / "divested-blockade.9tox", tmp_path))
    ) as host:
        assert any(planet.blockaded for planet in host.view(None).planets)
        host.give(SetStandingOrders(StandingOrders()))
        assert not any(planet.blockaded for planet in host.view(None).planets)
