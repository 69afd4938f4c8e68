"""A war that 0.3.0 hosted opens whole, with the same links. The files are never remade.

The links' keys are runs of one letter, and ssh's private key has been taken out of the file.
"""

import json
import shutil
from contextlib import closing
from pathlib import Path

import asyncssh
import pytest

from nineTox.chronicle.loading import load
from nineTox.hosting.links import Arrangements, Links
from nineTox.hosting.reach import Place
from nineTox.paths import hosting_folder, saves_folder
from nineTox.play.hosted import HOST, REFEREE, WATCHER, HostedWar
from nineTox.play.keyboard import resume_war
from nineTox.rules.model.orders import Seal
from nineTox.rules.model.referee import NextStrategy, Referee, TableDice
from nineTox.rules.model.terms import NEUTRAL

RELEASE = Path(__file__).parent / "format2-0.3.0"


@pytest.fixture
def save():
    saves_folder().mkdir(parents=True)
    return Path(shutil.copy(RELEASE / "hosted-early-answer.9tox", saves_folder()))


def test_its_perks_triggers_and_the_referees_arrangements_are_as_they_were(save):
    log = load(save).log
    state = log.state
    assert {entry.revision for entry in log.entries} == {7}
    assert state.variety.twist == "ion_storms"
    assert state.variety.held == {
        0: ("corsairs", "engineers", "listening_posts"),
        1: ("scrappers", "engineers", "triumphs"),
    }
    assert state.variety.prizes == {7: "shield_forge", 8: "shrine", 9: "war_college"}
    assert [each.status for each in state.triggers] == ["fired", "waiting", "ready", "waiting"]
    assert state.triggers[1].conditions[0].seen == 2
    assert state.referee == Referee("Cy")
    assert state.arranged == (NextStrategy(NEUTRAL, "cautious", 8), TableDice(10))


def test_the_pick_that_was_made_early_is_given_once_the_other_side_has_picked(save):
    with closing(HostedWar(resume_war(save))) as war:
        first, before = war.host.decider, war.host.now
        war.host.give(Seal("cautious"))
        given = [(entry.side, entry.order) for entry in war.log.entries[before : before + 2]]
        assert given == [(first, Seal("cautious")), (1 - first, Seal("opportunistic"))]


def test_its_links_are_found_and_lose_nothing_when_they_are_written_again(save):
    (old,) = (RELEASE / "hosting").iterdir()
    host_key = asyncssh.generate_private_key("ssh-ed25519")
    stored = json.loads(old.read_bytes())
    stored["host_key"] = host_key.export_private_key("openssh").decode()
    hosting_folder().mkdir()
    (hosting_folder() / old.name).write_text(json.dumps(stored), "utf-8")

    links = Links(save, load(save).log.seed)
    assert links.exist and links.host_key.get_fingerprint() == host_key.get_fingerprint()
    assert links.arrangements == Arrangements(
        Place("0.0.0.0", 8000, 2222, "https://war.example.org/", "war.example.org"),
        here=(0,),
        clock=12 * 3600,
        webhook="https://discord.com/api/webhooks/1/example",
        progress=(6, 0, 102),
    )
    for name, letter in zip(("0", "1", REFEREE, WATCHER, HOST), "abcde", strict=True):
        key = letter * 24
        assert links.name_of(key) == name
        assert links[name].url == f"https://war.example.org/#{key}"
        assert links[name].ssh.endswith(f" {key}@war.example.org")

    links.add(["0"])
    (new,) = hosting_folder().iterdir()
    assert json.loads(new.read_bytes()) == stored | {"save": str(save.resolve())}
