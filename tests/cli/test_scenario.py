"""`ninetox scenario`."""

import json

import pytest

from nineTox.chronicle.text_map import width_of
from nineTox.cli import main
from nineTox.scenarios import generate
from tests.kit import CAMPAIGN
from tests.scenarios.samples import FRONTIER, duel


@pytest.fixture
def scenario(capsys, monkeypatch):
    def run(*words):
        monkeypatch.setenv("COLUMNS", "80")
        return main(["scenario", *map(str, words)]), *capsys.readouterr()

    return run


@pytest.fixture
def saved(tmp_path):
    def write(text, name="war.toml"):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return write


def test_list_shows_the_shipped_files_a_players_own_and_where_those_go(scenario, home):
    (home / "scenarios").mkdir(parents=True)
    (home / "scenarios" / "mine.toml").write_text(duel("tapped = 99"))
    code, out, _ = scenario("list")
    assert code == 0
    for words in ("skirmish", "campaign", "mine", "More are tapped", str(home / "rulesets")):
        assert words in out
    listed = json.loads(scenario("list", "--json")[1])
    assert [each["key"] for each in listed["scenarios"] if each["error"]] == ["mine"]


def test_check_prints_the_map_and_each_sides_economy(scenario, saved):
    code, out, err = scenario("check", saved(FRONTIER.replace("Islay", "星の国")))
    assert (code, err) == (0, "")
    for words in (
        "1* Véga",
        "o Ærø",
        "2 星の国",
        "Rebels: planets 4, people 40",
        "No problems",
    ):
        assert words in out
    made = next(line for line in out.splitlines() if "made" in line)
    assert made.split() == ["made", "15", "3", "3", "3", "3", "3", "3", "7"]


def test_the_map_of_a_large_galaxy_fits_the_terminal_and_marks_every_side(scenario, saved):
    _, out, _ = scenario("check", saved(generate(300, 6, 1)))
    assert max(map(width_of, out.splitlines())) <= 80
    assert all(f"{side}*" in out for side in range(1, 7))


def test_check_warns_of_units_that_start_unsupplied(scenario, saved):
    text = duel('fleet = ["3 militia marines"]', "jobs = { metal = 10 }", top="truce = 0")
    code, out, _ = scenario("check", saved(text))
    assert code == 0
    assert "Red: 2 militia marines at Alba orbit start unsupplied with starships" in out
    assert "Blue can never make starships" in out
    assert "truce = 0" in out
    report = json.loads(scenario("check", saved(text), "--json")[1])
    assert report["ok"]
    assert len(report["warnings"]) == 3
    assert report["economies"][0]["marine_power"] == 3 * CAMPAIGN.units.power[0]


def test_check_lists_every_problem_on_standard_error_and_fails(scenario, saved):
    path = saved(duel("popluation = 5", 'lanes = ["Nowhere"]'))
    code, out, err = scenario("check", path)
    assert (code != 0, out) == (True, "")
    assert "line 7" in err
    assert "line 12" in err
    code, out, _ = scenario("check", path, "--json")
    assert code != 0
    assert [each["line"] for each in json.loads(out)["problems"]] == [7, 12]


def test_check_uses_and_checks_a_ruleset(scenario, saved):
    strong = saved("units.power = [3, 4, 5, 8, 13]", "rules.toml")
    assert "guard power 60" in scenario("check", saved(duel()), "--rules", strong)[1]
    code, _, err = scenario("check", "skirmish", "--rules", saved("raids.x = 1", "rules.toml"))
    assert code != 0
    assert 'Did you mean "raid"?' in err


def test_new_prints_a_file_that_passes_the_check(scenario, saved):
    code, out, _ = scenario("new", "--planets", 17, "--sides", 3, "--seed", 5)
    assert (code, out) == (0, generate(17, 3, 5))
    assert "No problems." in scenario("check", saved(out))[1]


def test_new_takes_a_shape_in_any_letter_case_and_lists_them_for_a_wrong_one(scenario):
    assert scenario("new", "--seed", 5, "--shape", "RiNg")[1] == generate(20, 2, 5, shape="ring")
    code, out, err = scenario("new", "--shape", "cube")
    assert (code != 0, out) == (True, "")
    assert "'cube'" in err and "disc, ring, arms, clusters, belt" in err


def test_new_without_a_seed_says_which_it_used(scenario):
    _, out, _ = scenario("new")
    seed = out.partition("from seed ")[2].partition(".")[0]
    assert out == scenario("new", "--seed", seed)[1]


def test_new_refuses_a_size_past_the_limit(scenario):
    code, out, err = scenario("new", "--planets", 301)
    assert (code != 0, out) == (True, "")
    assert "8 to 300" in err


def test_check_warns_of_positions_on_too_small_a_scale(scenario, saved):
    _, out, _ = scenario("check", saved(duel("position = [0, 0]", "position = [1, 0]")))
    assert "Alba and Brae are too close" in out
