"""Finding and listing the shipped files and the player's own."""

import pytest

from nineTox.errors import GameError
from nineTox.scenarios import list_rulesets, list_scenarios, load_ruleset, load_scenario
from tests.kit import CLASSIC
from tests.scenarios.samples import FRONTIER, FRONTIER_FILE, duel


@pytest.fixture
def own(home):
    def write(name, text):
        path = home / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
        return path

    return write


def test_the_shipped_files_are_listed_and_sound():
    scenarios, rulesets = list_scenarios(), list_rulesets()
    assert [each.key for each in scenarios] == [
        "tutorial",
        "tutorial-2",
        "tutorial-3",
        "tutorial-4",
        "tutorial-5",
        "skirmish",
        "republic",
        "warlords",
    ]
    assert [each.key for each in rulesets] == ["campaign", "classic", "old-campaign"]
    assert all(each.shipped and each.description and not each.error for each in scenarios)


def test_a_players_files_are_listed_last_and_load_by_key(own):
    own("scenarios/My Duel.TOML", duel())
    own("rulesets/bloody.toml", "raid.hits_per_step = 2")
    scenario, ruleset = list_scenarios()[-1], list_rulesets()[-1]
    assert (scenario.name, scenario.sides, scenario.planets) == ("My Duel", ("Red", "Blue"), 2)
    assert load_scenario(scenario.key, CLASSIC) == load_scenario("my duel", CLASSIC)
    assert (ruleset.name, ruleset.shipped) == ("bloody", False)
    assert load_ruleset(ruleset.key).raid.hits_per_step == 2


def test_numbers_in_names_sort_as_numbers(own):
    names = ["Map 2", "map 3", "Map 10", "Map 10a", "Maps"]
    for name, file in zip(names, "edcba", strict=True):
        own(f"scenarios/{file}.toml", f'name = "{name}"\n{duel()}')
        own(f"rulesets/{name}.toml", "")
    assert [each.name for each in list_scenarios() if not each.shipped] == names
    assert [each.name for each in list_rulesets() if not each.shipped] == names
    with pytest.raises(GameError, match=", ".join(names)):
        load_ruleset("unheard of")


def test_a_faulty_file_is_marked_and_does_not_break_the_list(own):
    own("scenarios/bad.toml", duel("popluation = 3"))
    own("scenarios/folder.toml/inner", "")
    errors = {each.key: each.error for each in list_scenarios()}
    assert "popluation" in errors["bad"]
    assert errors["folder"]
    assert errors["skirmish"] is None


def test_a_players_file_does_not_hide_a_shipped_one_of_its_name(own):
    own("scenarios/skirmish.toml", duel())
    assert len(load_scenario("skirmish", CLASSIC).planets) > 2
    assert len(load_scenario(list_scenarios()[-1].key, CLASSIC).planets) == 2


@pytest.mark.parametrize("name", ["skirmish.toml", "./skirmish"])
def test_a_file_in_the_working_folder_is_taken_as_a_file(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).write_text(duel())
    assert len(load_scenario(name, CLASSIC).planets) == 2


def test_a_file_saved_on_windows_is_the_same_file(tmp_path):
    path = tmp_path / "frontier.toml"
    path.write_text(FRONTIER, "utf-8-sig", newline="\r\n")
    assert load_scenario(path, CLASSIC) == load_scenario(FRONTIER_FILE, CLASSIC)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_is_refused_by_name(tmp_path, encoding):
    path = tmp_path / "frontier.toml"
    path.write_text(FRONTIER, encoding)
    with pytest.raises(GameError, match="Save it as UTF-8"):
        load_scenario(path, CLASSIC)


@pytest.mark.parametrize(
    ("name", "words"),
    [("skrimish", 'Did you mean "skirmish"'), ("no/such.toml", "No such file"), ("", "republic")],
)
def test_a_name_that_leads_nowhere_is_explained(name, words):
    with pytest.raises(GameError, match=words):
        load_scenario(name, CLASSIC)
