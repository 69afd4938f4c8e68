"""`ninetox` itself, and the commands that play, keep and tell wars."""

import json
import os
import re
import subprocess
import sys

import pytest

from nineTox.cli import COMMANDS, main, simulate
from nineTox.play import library
from nineTox.rules.model.orders import Concede, DeclinePlayOn, EndTurn, Levy
from nineTox.ui import launch
from tests.kit import fleet
from tests.play.wars import INVADE, busy_history, flip, host_of, saved


@pytest.fixture
def ninetox(capsys):
    def run(*arguments):
        try:
            code = main([str(each) for each in arguments])
        except SystemExit as stop:
            code = stop.code
        return code, *capsys.readouterr()

    return run


@pytest.fixture
def opened(monkeypatch):
    """In a terminal, with what each screen was opened on in place of the screen."""
    calls = []
    for module in (".play", ".replay", ".resume", ""):
        monkeypatch.setattr(f"nineTox.cli{module}.need_terminal", lambda: None)
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    for name in ("open_menu", "open_war", "open_save", "open_replay"):
        monkeypatch.setattr(launch, name, lambda *on, name=name: calls.append((name, *on)) or 0)
    return calls


def closed_war(*orders, **setup):
    with host_of(**setup) as host:
        for order in orders:
            host.give(order)
    return host


def test_no_command_opens_the_menu(ninetox, opened):
    assert ninetox()[0] == 0 and opened == [("open_menu",)]


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help(ninetox, command):
    code, out, _ = ninetox(command, "--help")
    assert code == 0 and out.startswith(f"usage: ninetox {command}")


def test_play_seats_the_players_in_turn_order(ninetox, opened):
    ninetox("play", "skirmish")
    ninetox("play", "skirmish", "--players", "Cadet, human", "--rules", "campaign", "--seed", 3)
    (_, first), (_, second) = opened
    assert [library.saved_war(each.owner.path).summary.players for each in (first, second)] == [
        ("human", "captain"),
        ("cadet", "human"),
    ]
    assert second.public.ruleset.name == "campaign"


def test_resume_takes_the_latest_war_or_one_by_name(ninetox, opened):
    old, new = closed_war(), closed_war()
    os.utime(old.path, (1, 1))
    ninetox("resume")
    ninetox("resume", "test")
    ninetox("replay", old.path)
    assert opened == [
        ("open_save", new.path, ()),
        ("open_save", old.path, ()),
        ("open_replay", old.path),
    ]


def test_a_damaged_war_opens_so_that_the_game_can_offer_a_way_on(ninetox, opened):
    path = closed_war(Levy(0)).path
    flip(path, -30)
    assert ninetox("resume")[0] == 0 and opened == [("open_save", path, ())]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "needs a terminal"),
        ("conquer", "invalid choice"),
        ("play skirmish", "needs a terminal"),
        ("play nowhere", "nowhere"),
        ("play skirmish --players human", "needs 2 players"),
        ("play skirmish --players human,general", "general"),
        ("play skirmish --rules none", "none"),
        ("play skirmish --seed 1e9", "whole number"),
        ("resume", "No war is under way"),
        ("resume skirmish-sample", "is over"),
        ("replay missing.9tox", "no save at missing.9tox"),
        ("verify .", "no save"),
        (f"export {__file__}", "not a nineTox save"),
        ("export skirmish-sample --view nobody", "Choose from public"),
        ("simulate skirmish --players human,captain", "human"),
        ("simulate skirmish --games 0", "between 1 and"),
        (
            f"simulate skirmish --games=1 --players=random,random --save-dir {__file__}",
            "Cannot write",
        ),
    ],
)
def test_a_bad_argument_names_its_cause_and_leaves_nothing(ninetox, home, arguments, cause):
    code, out, err = ninetox(*arguments.split(" ", 5) if arguments else ())
    assert code != 0 and out == "" and cause in err
    assert not home.exists()


def test_simulate_gives_json_that_verify_agrees_with(ninetox, tmp_path):
    code, out, err = ninetox(
        *("simulate", "skirmish", "--players", "captain,random", "--games", 2, "--seed", 1),
        *("--processes", 1, "--save-dir", tmp_path / "wars", "--json"),
    )
    games = json.loads(out)["games"]
    assert code == 0 and "2 of 2 wars" in err
    assert [game["players"] for game in games] == [["captain", "random"], ["random", "captain"]]
    for game, path in zip(games, sorted((tmp_path / "wars").iterdir()), strict=True):
        assert game["winner"] in (0, 1, None) and 0 <= game["drained"] <= 1 <= game["rounds"]
        assert game["ending"] in ("conquest", "concession", "score", "dominance")
        checked = json.loads(ninetox("verify", path, "--json")[1])
        assert checked["records"] == game["orders"] + 1
        assert checked["state_hash"] == game["state_hash"]


def test_simulate_sums_up_with_intervals_and_lengths(ninetox):
    out = ninetox("simulate", "skirmish", "--players", "captain,random", "--games", 1, "--seed", 1)[
        1
    ]
    assert "captain 1 100% 21% to 100%" in " ".join(out.split())
    assert "Rounds   " in out and " at the median, from " in out


def test_ctrl_c_ends_a_command_quietly(ninetox, monkeypatch):
    def interrupted(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(simulate, "play_series", interrupted)
    assert ninetox("simulate", "skirmish") == (130, "", "\nninetox: interrupted\n")


@pytest.mark.parametrize(
    ("harm", "said"),
    [
        (lambda path: flip(path, -30), "Record 3 of Test.9tox is damaged"),
        (lambda path: os.truncate(path, path.stat().st_size - 5), "Record 3 of Test.9tox is cut"),
    ],
)
def test_verify_fails_unless_the_save_is_whole_and_changes_nothing(ninetox, harm, said):
    path = closed_war(Levy(0), EndTurn()).path
    assert ninetox("verify", path)[0] == 0
    harm(path)
    before = path.read_bytes()
    code, out, err = ninetox("verify", path, "--json")
    assert code == 1 and said in err and json.loads(out)["records"] == 2
    assert path.read_bytes() == before and list(path.parent.iterdir()) == [path]


def test_export_keeps_an_unfinished_war_s_secrets_unless_asked(ninetox):
    def kinds(path, *more):
        out = ninetox("export", path, "--format", "jsonl", *more)[1]
        return [json.loads(line)["type"] for line in out.splitlines()]

    path = closed_war(Levy(0)).path
    assert kinds(path) == kinds(path, "--view", "blue", "--unlock") == ["war", "stepped"]
    assert (
        kinds(path, "--view", "Red", "--unlock")
        == kinds(path, "--view", "everything", "--unlock")
        != kinds(path)
    )
    for view in ("Red", "Blue", "everything"):
        code, out, error = ninetox("export", path, "--view", view)
        assert (code, out) == (1, "") and "--unlock" in error
    assert "levied" in kinds(closed_war(Levy(0), Concede(), DeclinePlayOn()).path)
    assert "holds only what is public" in ninetox("export", path)[1]


def test_export_takes_a_person_for_the_side_that_they_play_or_last_played(ninetox):
    def seen_by(who):
        code, out, error = ninetox(
            "export", host.path, "--format", "jsonl", "--view", who, "--unlock"
        )
        return error if code else json.loads(out.splitlines()[0])["view"]

    with host_of(players=("human:Zoë", "captain")) as host:
        assert ninetox("export", host.path, "--view", "Zoë")[0] == 0
        assert seen_by("zoe") == 0 and "Red, Blue, Zoë." in seen_by("Anna")
        host.reseat(("human:Anna", "human:Red"))
        assert [seen_by(who) for who in ("Anna", "Zoë", "Red")] == [0, 0, 0]
        assert "Add --unlock" in ninetox("export", host.path, "--view", "Anna")[2]
        host.reseat(("human:Anna", "human:Anna"))
        assert "plays Red and Blue" in seen_by("Anna")


def test_each_kind_of_ending_replays_in_another_process_with_another_hash_seed():
    """Keeps out wesnoth 6265: replays that failed at the winning move. Nor is Textual loaded."""
    wars = {
        "conquest": closed_war(INVADE, EndTurn(), EndTurn(), units={"Alba orbit": fleet(39)}),
        "concession": closed_war(Levy(0), Concede()),
        "score": closed_war(Levy(0, 20), EndTurn(), EndTurn(), rounds=1),
    }
    script = """
import sys
from nineTox.cli import main
codes = [main(["verify", path, "--json"]) for path in sys.argv[1:]]
sys.exit(any(codes) or "textual" in sys.modules)
"""
    paths = [*(war.path for war in wars.values()), saved(busy_history())]
    out = subprocess.check_output(
        [sys.executable, "-c", script, *paths], env=os.environ | {"PYTHONHASHSEED": "4321"}
    )
    found = [(each["ending"], each["state_hash"]) for each in map(json.loads, out.splitlines())]
    assert found[:3] == [(how, war.state_hash) for how, war in wars.items()]


def test_a_closed_pipe_ends_a_command_quietly():
    command = [sys.executable, "-m", "nineTox", "export", "skirmish-sample", "--format", "jsonl"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as export:
        export.stdout.close()
        assert export.stderr.read() == b""
    assert export.returncode != 0


def test_output_goes_to_a_file_as_utf_8_and_never_over_a_save(ninetox, tmp_path):
    galaxy, story, save = tmp_path / "galaxy.toml", tmp_path / "story.md", closed_war(Levy(0)).path
    assert ninetox("scenario", "new", "--seed", 1, "--output", galaxy) == (0, "", "")
    assert ninetox("scenario", "check", galaxy)[0] == 0
    ninetox("export", "skirmish-sample", "--output", story)
    assert story.read_text("utf-8") == ninetox("export", "skirmish-sample")[1]
    data = save.read_bytes()
    assert ninetox("export", save, "--output", save)[0] == 1 and save.read_bytes() == data


def test_scenario_check_checks_a_ruleset_too(ninetox, tmp_path):
    house = tmp_path / "house.toml"
    house.write_text("[raid]\nhits_per_step = 2\n")
    assert ninetox("scenario", "check", house)[:2] == (0, "house is a ruleset. No problems.\n")
    house.write_text("[raid]\nhits_per_step = 0\n")
    assert "out of range" in ninetox("scenario", "check", house)[2]
    assert ninetox("scenario", "check", "campaign")[0] == 0


def test_new_seeds_survive_javascript(ninetox):
    report = json.loads(
        ninetox("simulate", "tutorial", "--games", 3, "--processes", 1, "--json")[1]
    )
    assert max(report["seed"], *(game["seed"] for game in report["games"])) < 2**53


def test_the_odds_make_up_no_figure_and_print_no_certainty(ninetox):
    arguments = ("odds", 600, 1, "--arena", "space")
    cells = json.loads(ninetox(*arguments, "--json")[1])["matchups"]
    assert {cell["attacker_destroyed"] for cell in cells} == {0}
    assert ninetox(*arguments)[1].count("<1% : >99%") == 9


def test_k4_d2_a_battle_at_the_table_has_wreckage_negative_rolls_and_free_soak(ninetox):
    def battle(*more):
        return json.loads(ninetox("battle", 38, 36, "--arena", "space", "--json", *more)[1])

    strike = ("--strategies", "opportunistic,aggressive")
    assert battle(*strike, "--hits", "21,19")["strike_steps"] == 5
    assert (
        "up to 5 damage"
        in ninetox("battle", 38, 36, "--arena", "space", *strike, "--hits", "21,19")[1]
    )
    settled = battle(*strike, "--hits=-1,7", "--free-soak", "3,0")
    assert (settled["attacker_hits"], settled["attacker_loss"], settled["defender_loss"]) == (
        0,
        4,
        0,
    )


def test_analyse_prints_the_chances_and_the_moments_with_progress(ninetox):
    path = saved(busy_history())
    code, out, err = ninetox("analyse", path)
    assert code == 0 and "\n3. Round " in out and "3 of 3 moments" in err


def test_analyse_gives_nothing_away_about_a_war_that_is_not_over(ninetox):
    code, out, err = ninetox("analyse", closed_war(INVADE).path, "--json")
    assert (code, out) == (1, "") and "finished war" in err


def test_play_takes_teams_names_and_a_referee(ninetox, opened):
    ninetox("play", "warlords", "--teams", "a, B,A,b", "--referee", "--dice", "all")
    ninetox("play", "skirmish", "--players", "Human:Anna Lee,cadet")
    (_, teams), (_, named) = opened
    assert teams.public.teams.groups == [[0, 2], [1, 3]] and teams.public.referee.dice == "all"
    assert named.seat.players == ("human:Anna Lee", "cadet")
    code, _, error = ninetox("play", "warlords", "--teams", "A,B")
    assert code and "4" in error


def test_resume_refuses_the_wrong_number_of_players_before_it_opens(ninetox, opened):
    path = closed_war().path
    assert ninetox("resume", path, "--players", "human")[0] and not opened
    ninetox("resume", path, "--players", "human:Cy,admiral")
    assert list(opened[0][2]) == ["human:Cy", "admiral"]


def test_an_exported_position_needs_unlocking_and_passes_the_check(ninetox, tmp_path):
    export = ("export", closed_war(Levy(0)).path, "--format", "scenario")
    assert "--unlock" in ninetox(*export)[2]
    assert ninetox(*export, "--unlock", "--output", tmp_path / "now.toml")[0] == 0
    assert ninetox("scenario", "check", tmp_path / "now.toml")[0] == 0


def test_export_tells_only_the_rounds_asked_for(ninetox):
    story = ninetox("export", "skirmish-sample", "--rounds", "2-3")[1]
    assert re.findall(r"### .*\(round (\d+)\)", story) == ["2", "3"]
    assert "only round" in ninetox("export", "skirmish-sample", "--rounds", "90")[2]
