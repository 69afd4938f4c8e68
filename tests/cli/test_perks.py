"""`ninetox perks`, the options that choose perks, and the warnings of `scenario check`."""

import json

import pytest

from nineTox.chronicle.loading import load
from tests.cli.test_commands import ninetox, opened
from tests.scenarios.samples import FRONTIER

__all__ = ["ninetox", "opened"]  # fixtures


def perk_table(kind, name, change="add.turn_bounty = 1", under=""):
    keys = f'kind = "{kind}"\nname = "{name}"\ntext = "It is {name}."\n{change}\n'
    return f"[{under}perks.{name.lower()}]\n{keys}"


PERKS = [("faction", "Owls"), ("faction", "Rooks"), ("upgrade", "Burn"), ("twist", "Gales")]


@pytest.fixture
def rules(tmp_path):
    """A file with classic's rules, four perks, an offer in round 2, and a work."""
    head = "dealing.upgrade_rounds = [2]\n"
    head += 'works.fortress = { name = "Great Wall", steps = 1, turns = 1 }\n'
    (tmp_path / "house.toml").write_text(head + "".join(perk_table(*each) for each in PERKS))
    return tmp_path / "house.toml"


def test_perks_lists_each_kind(ninetox, rules):
    assert ninetox("perks", "--rules", rules)[1].splitlines()[:5] == [
        *("Factions", "  Owls   It is Owls.", "  Rooks  It is Rooks.", "", "Upgrades")
    ]
    found = json.loads(ninetox("perks", "--rules", rules, "--json")[1])
    assert list(found) == ["factions", "upgrades", "prizes", "twists"]
    assert found["twists"] == [{"name": "Gales", "text": "It is Gales.", "key": "gales"}]
    assert all(json.loads(ninetox("perks", "--json")[1]).values())
    assert ninetox("perks", "--rules", "classic")[1] == "The rules classic have no perks.\n"


@pytest.mark.parametrize(
    ("options", "factions", "twist", "deal"),
    [
        ("--factions rooks,Owls --twist none", [("rooks",), ("owls",)], None, ("upgrades",)),
        ("--factions random,owls --deal none", [("rooks",), ("owls",)], None, ()),
        ("--factions none", [(), ()], "gales", ("upgrades",)),
        ("--deal Upgrades,prizes --twist gales", [(), ()], "gales", ("upgrades",)),
    ],
)
def test_play_starts_the_war_that_was_chosen(
    ninetox, opened, rules, options, factions, twist, deal
):
    assert ninetox("play", "skirmish", "--rules", rules, *options.split())[0] == 0
    war = load(opened[0][1].owner.path).log.header.scenario
    assert ([side.perks for side in war.sides], war.twist, war.deal) == (factions, twist, deal)


@pytest.mark.parametrize("command", ["play", "simulate"])
@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("--factions owls", "one for each of the 2 players, and has 1"),
        ("--factions owls,rook", 'no faction called "rook". Did you mean "Rooks"?'),
        ("--twist owls", 'no twist called "owls". Choose from: Gales, random, none.'),
        ("--deal prize", "'prize' is not dealt. Did you mean \"prizes\"?"),
        ("--rules classic --factions random", 'The rules "classic" have no factions.'),
    ],
)
def test_a_bad_choice_is_refused_with_its_cause(ninetox, opened, rules, command, options, said):
    code, out, err = ninetox(command, "skirmish", "--rules", rules, *options.split())
    assert code and not out and said in err and not opened


def test_simulate_moves_a_faction_with_its_player_and_counts_its_wins(ninetox, rules, tmp_path):
    (tmp_path / "war.toml").write_text(f'rounds = 3\n{FRONTIER}\nwork = "fortress"', "utf-8")
    command = ("simulate", tmp_path / "war.toml", "--rules", rules, "--players", "random,random")
    command += (
        "--games",
        2,
        "--seed",
        1,
        "--processes",
        1,
        "--factions",
        "owls,rooks",
        "--deal",
        "all",
    )
    found = json.loads(ninetox(*command, "--json")[1])
    games = found["games"]
    assert [each["factions"] for each in games] == [["Owls", "Rooks"], ["Rooks", "Owls"]]
    for each in games:
        assert (each["twist"], each["works"], len(each["first_attacks"])) == (
            "Gales",
            ["fortress"],
            2,
        )
        ((red,), (blue,)) = each["upgrades"]
        assert red["offered"] == blue["offered"] == ["Burn"] and red["taken"] in ("Burn", None)
    owls = sum(each["factions"][side] == "Owls" for each in games for side in each["winners"])
    assert [found["factions"][0][key] for key in ("name", "wins", "wars")] == ["Owls", owls, 2]
    assert f"Owls {owls} " in " ".join(ninetox(*command)[1].split())


@pytest.mark.parametrize("name", ["campaign", "classic", "skirmish", "republic", "warlords"])
def test_check_has_no_warning_about_the_shipped_perks(ninetox, name):
    assert json.loads(ninetox("scenario", "check", name, "--json")[1])["warnings"] == []


@pytest.mark.parametrize("under", ["", "rules."])
@pytest.mark.parametrize(
    ("changes", "warnings"),
    [
        ({"Owls": "add.turn_bounty = 1"}, []),
        ({"Owls": "set.raids = true"}, ["so are never dealt: Owls."]),
        (
            {"Owls": "add.agent_dice = 60", "Rooks": "add.agent_dice = 60"},
            ["would take agent_dice past 100, where it stops."],
        ),
    ],
)
def test_check_warns_of_the_perks_that_a_file_makes_doubtful(
    ninetox, tmp_path, under, changes, warnings
):
    head = f"{FRONTIER}\n[rules]\n" * bool(under) + 'extends = "campaign"\n'
    tables = [perk_table("upgrade", name, change, under) for name, change in changes.items()]
    (tmp_path / "own.toml").write_text(head + "".join(tables), "utf-8")
    code, out, _ = ninetox("scenario", "check", tmp_path / "own.toml")
    found = [line for line in out.splitlines() if line.startswith("Warning")]
    assert code == 0 and len(found) == len(warnings) and all(map(str.endswith, found, warnings))
