"""`ninetox host`, where it needs no process of its own."""

import json
import re
import socket
import subprocess
import sys

import pytest

from nineTox.cli import main
from nineTox.paths import saves_folder
from nineTox.ui.remote.hosting import Hosting


@pytest.fixture
def host(monkeypatch, capsys):
    """Runs the command, which stops as soon as it listens."""

    async def stop_at_once(_):
        pass

    def run(*arguments):
        return main(["host", *arguments]), *capsys.readouterr()

    monkeypatch.setattr(Hosting, "run", stop_at_once)
    return run


def test_one_line_has_the_links_and_they_can_be_asked_for_again(host):
    code, line, _ = host("warlords", "--players=human,captain,human,cadet", "--headless", "--json")
    links = json.loads(line)
    assert code == 0 and line.count("\n") == 1 and len(links["seats"]) == 2
    for link in (*links["seats"], links["watch"], links["referee"]):
        assert link["url"].startswith("http://127.0.0.1:") and link["ssh"].startswith("ssh -p ")
    assert host(links["save"], "--links", "--json") == (0, line, "")
    assert links["watch"]["ssh"] in host("Warlords", "--links")[1]

    code, logged, _ = host("Warlords", "--headless")
    assert code == 0 and "only this machine" in logged and "--links" in logged
    assert links["watch"]["url"].partition("#")[2] not in logged
    assert "is for a new war" in host("Warlords", "--headless", "--seed", "0")[2]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("skirmish --headless --url http://example.org", "https"),
        ("skirmish --headless --listen nowhere", "not an IP address"),
        ("skirmish --headless --webhook https://example.org/a", "A webhook's address"),
        ("skirmish --headless --here 1", "no keyboard"),
        ("skirmish --headless --port {busy}", "in use"),
        ("skirmish --json", "--headless"),
        ("skirmish", "terminal"),
        ("skirmish --links", "scenario"),
        ("nothing --headless", "nothing"),
        ("nothing.9tox --headless", "nothing"),
    ],
)
def test_a_bad_argument_is_named_and_leaves_no_war(host, arguments, cause):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        code, out, error = host(*arguments.format(busy=busy.getsockname()[1]).split())
    assert (code, out) == (1, "") and cause in error
    assert not list(saves_folder().glob("*.9tox"))


def test_a_solo_game_imports_nothing_of_hosting():
    solo = "nineTox.cli.play, nineTox.ui.launch, nineTox.ui.menus.main, nineTox.ui.solo.war_rooms"
    code = f"import sys, {solo}; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert "textual" in imported and not re.search("hosting|remote|asyncssh|websockets", imported)
