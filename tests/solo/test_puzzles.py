"""The shipped puzzles are sound, and a player's own are read, checked and listed."""

import json
import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from nineTox.cli import main
from nineTox.paths import puzzles_folder
from nineTox.rules.model.orders import Seal
from nineTox.rules.sections.views import view
from nineTox.solo.puzzle_check import verdict_on, wins
from nineTox.solo.puzzle_moves import in_words, is_due, orders_for
from nineTox.solo.puzzles import (
    find_puzzle,
    load_puzzle,
    opening_log,
    played,
    puzzle_files,
)
from tests.ui.help.words import old_words_in

PAGE = (Path(__file__).parents[2] / "docs" / "missions.md").read_text("utf-8")
EXAMPLE = next(it for it in re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL) if "[puzzle]" in it)


def named(name):
    return load_puzzle(find_puzzle(name))


@pytest.fixture
def run(capsys):
    def command(*arguments):
        code = main(["puzzle", *map(str, arguments)])
        return code, *capsys.readouterr()

    return command


@pytest.fixture
def own():
    def save(old="", new=""):
        assert old in EXAMPLE
        puzzles_folder().mkdir(parents=True, exist_ok=True)
        path = puzzles_folder() / "Ferryman.toml"
        path.write_text("\ufeff" + EXAMPLE.replace(old, new), "utf-8", newline="\r\n")
        return path

    return save


def test_every_shipped_puzzle_is_sound_with_a_margin_and_the_captain_fails_half(run):
    code, out, _ = run("check", "--json")
    found = json.loads(out)["puzzles"]
    assert code == 0 and len(found) >= 30
    for each in found:
        assert each["solution_wins"] and not (each["idle_wins"] or each["tempting_wins"]), each
        assert 1 <= each["turns"] <= 3 and min(each["margin"]) >= 5, each
    assert 0 < 2 * sum(each["captain_wins"] for each in found) <= len(found)


def test_every_shipped_puzzle_has_its_words_and_no_secret_that_bears_on_a_battle():
    puzzles = [load_puzzle(path) for path in puzzle_files()]
    for it in puzzles:
        assert it.notes.hint and it.notes.idea and it.notes.tempting and it.scenario.description
        assert not old_words_in(f"{it.scenario.description} {it.notes.hint} {it.notes.idea}")
        assert not any(sector.traits for sector in it.scenario.galaxy.sectors)
        for planet in it.scenario.planets:
            assert not planet.structure and (planet.holder >= 0 or planet.scouted)
    assert len({it.notes.idea for it in puzzles}) == len({it.key for it in puzzles}) == len(puzzles)


def test_a_puzzle_is_judged_by_its_goal_and_never_by_its_moves():
    other = ["attack Karth with 39", "pick aggressive", "attack Karth", "pick opportunistic"]
    assert tuple(other) != named("two-waves").notes.solution and wins(named("two-waves"), other)


@pytest.mark.parametrize(
    ("name", "moves"),
    [
        ("vanguard", "attack Kell; pick aggressive; attack Kell; pick cautious"),
        ("ten", "move to Brae-Skerry from Tarn; move to Tarn-Brae from Haven"),
        ("open-door", "end; pick cautious; attack Jura"),
        ("the-mine", "raid; end; end; pick opportunistic"),
        ("the-mine", "disband at Lair; end; equip starships at Haven; move to Haven-Brae"),
        ("dry-dock", "attack Kell; pick opportunistic; end; attack Kell; pick opportunistic"),
    ],
)
def test_a_short_cut_that_misses_the_idea_fails(name, moves):
    assert not wins(named(name), moves.split("; "))


def test_the_enemy_fights_its_way_to_its_orders_and_moves_nothing_else():
    log = played(named("ambush"), ["move to Tarn orbit with 13", "end", "pick cautious"])
    name = log.state.galaxy.name
    assert [name(battle.place) for battle in log.state.history] == ["Tarn orbit"]
    bars = view(log.state, None).bars
    fleets = {name(place) for place, it in bars.items() if it.side == 1 and it.marine}
    assert fleets == {"Tarn orbit", "Jura orbit"}


def test_an_enemy_fleet_that_has_won_a_lane_goes_on_from_it():
    moves = ["attack Ore", "end", "equip starships at Haven", "move to Haven-Brae"]
    state = played(named("the-mine"), moves).state
    fought = [state.galaxy.name(battle.place) for battle in state.history]
    assert fought == ["Ore", "the Haven–Brae lane", "Haven orbit"] and state.ending.winner == 1


def test_every_move_that_the_docs_show_has_a_verb_and_is_read_in_any_case():
    table = PAGE[PAGE.index("| for | write |\n|---|---|\n| fleets") : PAGE.index("## The AI")]
    moves = set(re.findall(r"`(.+?)`", table)) - {"from", "with"}
    seen = view(opening_log(named("lesser-fleet")).state, 0)
    assert len([move for move in moves if not is_due(seen, move)]) == 7  # the answers
    assert orders_for(seen, " PICK  Cautious ") == [Seal("cautious")]


@pytest.mark.parametrize(
    ("name", "moves", "power"),
    [
        ("hothead", ["disband at Haven with Prince Aldo"], 39),
        ("hothead", ["unequip arms at Haven orbit with 26"], 46),
        ("new-recruit", ["levy Haven with 2"], 23),
    ],
)
def test_moves_choose_the_units_that_they_name(name, moves, power):
    units = played(named(name), moves).state.armies[0].units.values()
    assert sum(unit.power for unit in units) == power


@pytest.mark.parametrize(
    ("move", "told"),
    [
        ("END", "end the turn"),
        ("raid", "raid"),
        ("attack Kell from Brae with 13", "attack Kell from Brae with 13 power"),
        ("move to Brae orbit with Prince Aldo", "move to Brae orbit with Prince Aldo"),
        ("critical location Kell with 2", "send agents for critical location: Kell with 2 resolve"),
        ("rally with 2", "rally with 2 resolve"),
        ("damage Jura with 3 and Cull with 1", "damage Jura with 3 and Cull with 1"),
    ],
)
def test_a_solution_is_told_with_what_its_numbers_count(move, told):
    assert in_words(move) == told


def test_the_answers_that_are_written_are_the_ones_given():
    moves = ["attack Kell", "pick cautious", "soak 1"]
    assert played(named("lesser-fleet"), moves).state.history[0].soak[0] == 1
    moves = ["critical location Karth", "attack Karth", "rally with 2", "pick cautious"]
    assert played(named("powder"), moves).state.history[0].revealed[0].total_free_soak
    log = played(named("last-stand"), ["raid", "damage Rock with 2"])
    assert [planet.tapped for planet in log.state.planets if planet.holder == 1] == [0, 2, 0]


def test_the_example_in_the_docs_is_sound_and_is_listed_last(run, own):
    own()
    assert not verdict_on(named("ferryman")).faults
    code, out, _ = run("list", "--json")
    last = json.loads(out)["puzzles"][-1]
    assert code == 0 and (last["name"], last["goal"]) == ("Ferryman", "Hold Kell")


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("[puzzle]", "[riddle]", "There is no [puzzle] table"),
        ("solution =", "solutoin =", 'Did you mean "solution"?'),
        ('"ferry to Kell from', '"fery to Kell from', "line 10, puzzle, solution: Move 1 cannot"),
        ("to Kell from", "to Kel from", 'Did you mean "Kell"?'),
        ("from Véga", "from Véga with 99", "have 26 power"),
        ("from Véga", "from Véga with 1x", '"1x" is not a number'),
        ("to Kell from", "from", 'Name the planet after "to"'),
        ('"ferry to Kell from Véga", "end",', "", "No such question"),
        ('"ferry to Kell from Véga"', '""', "No move begins with"),
        (
            '"ferry to Kell from Véga", ',
            "",
            "not win (The enemy carried out its orders: Take Kell)",
        ),
        ('{ round = 2 }\nresult = "win"', "{ round = 2 }", "Nothing wins this puzzle"),
        ("{ round = 2 }", '{ holds = "Jura" }', "its solution does not win (Time ran out)"),
        ("4 elite marines", "militia marine", "won by doing nothing"),
        ("[puzzle]", '[puzzle]\ndoctrine = "hamer"', 'Did you mean "hammer"?'),
        ('goal = "Hold Kell"\n', "", "There is no goal"),
        ("rounds = 1", "rounds = 500", "at most 10 turns"),
        ("rounds = 1", 'rounds = 1\ndeal = ["twist"]', "Nothing is dealt"),
    ],
)
def test_a_bad_puzzle_is_refused_with_its_cause(run, own, old, new, said):
    code, _, error = run("check", own(old, new))
    assert code == 1 and said in error and "Ferryman.toml" in error


def test_a_broken_file_does_not_hide_the_others_and_an_unknown_name_gets_advice(run, own):
    own("[puzzle]", "[[[")
    code, out, _ = run("list")
    assert code == 0 and "lesser-fleet" in out and "It has mistakes" in out
    code, _, error = run("play", "ambsh")
    assert code == 1 and 'Did you mean "ambush"?' in error


def test_a_margin_is_where_the_solution_stops_winning():
    puzzle = named("last-rivet")
    less, more = verdict_on(puzzle).margin
    assert 0 < less < 50 and 0 < more < 50
    broken = puzzle._replace(notes=replace(puzzle.notes, solution=puzzle.notes.tempting))
    assert verdict_on(broken).margin == (0, 0)
