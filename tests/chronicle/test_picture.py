"""The picture of the map."""

from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from nineTox.chronicle.picture import as_png, map_svg
from nineTox.cli import main
from nineTox.rules.model.orders import Prioritise, Seal
from nineTox.rules.model.state import opening_state
from nineTox.rules.sections.views import view
from nineTox.scenarios import load_scenario
from tests.kit import CAMPAIGN, War
from tests.play.wars import INVADE, host_of


def words_in(svg):
    return [each.text for each in ElementTree.fromstring(svg).iterfind(".//{*}text")]


@pytest.mark.parametrize("name", ["skirmish", "republic", "warlords", "tutorial-5", "200"])
def test_every_planet_and_side_is_named_in_a_picture_that_a_chat_can_show(name, tmp_path):
    if name.isdigit():
        name = str(tmp_path / "galaxy.toml")
        main(["scenario", "new", "--planets", "200", "--seed", "1", "--output", name])
    scenario = load_scenario(name, CAMPAIGN)
    svg = map_svg(view(opening_state(scenario, CAMPAIGN), None), "War")
    words, root = words_in(svg), ElementTree.fromstring(svg)
    assert {world.name for world in scenario.galaxy.worlds} <= set(words)
    assert all(any(each.startswith(side.name) for each in words) for side in scenario.sides)
    assert all(500 < int(root.get(way)) <= 4096 for way in ("width", "height"))


def test_names_stay_text_even_with_planets_on_one_spot():
    odd, seen = '</text><script>&"', War().view(None)
    worlds = tuple(replace(each, name=odd, x=0, y=0) for each in seen.galaxy.worlds)
    seen = replace(seen, board=replace(seen.board, galaxy=replace(seen.galaxy, worlds=worlds)))
    assert words_in(map_svg(seen, odd)).count(odd) == 3


@pytest.mark.parametrize("pair", [("Abc", "Abd"), ("Жар", "Шар"), ("Łódź", "Łòdź")])
def test_a_png_draws_its_letters_with_no_font_of_the_systems(pair):
    frame = '<svg xmlns="http://www.w3.org/2000/svg" width="60" height="20" font-family="Roboto">'
    one, other = (as_png(f'{frame}<text y="15">{each}</text></svg>') for each in pair)
    assert one != other


def test_a_picture_holds_no_secret_whatever_view_is_asked_for(tmp_path):
    def picture(strategy, *secrets):
        host = host_of()
        for order in (*secrets, INVADE, Seal(strategy)):
            host.give(order)
        host.close()
        save = host.path.rename(tmp_path / "War.9tox")
        output = tmp_path / "map.SVG"
        assert main(["export", str(save), "--view", "everything", "--output", str(output)]) == 0
        return output.read_text()

    assert picture("cautious") == picture("aggressive", Prioritise((2,)))
    assert "Brae" in words_in(picture("cautious"))


def test_a_png_of_an_earlier_round_goes_to_standard_output(capsysbinary):
    assert main(["export", "tutorial-sample", "--format", "png", "--rounds", "1"]) == 0
    assert capsysbinary.readouterr().out.startswith(b"\x89PNG")
    assert main(["export", "tutorial-sample", "--format", "svg", "--rounds", "2"]) == 0
    assert b"Round 2 of" in capsysbinary.readouterr().out
