"""What a scenario file means."""

import re
import unicodedata

import pytest

from nineTox.paths import assets_folder
from nineTox.rules.model.galaxy import Trait
from nineTox.rules.model.terms import NEUTRAL
from nineTox.scenarios import load_war, parse_ruleset
from nineTox.scenarios.check_report import check_report
from nineTox.scenarios.parsing import parse_scenario
from tests.kit import CLASSIC
from tests.scenarios.samples import FRONTIER, duel, load


def test_ten_planets_take_about_sixty_lines():
    scenario = load(FRONTIER)
    assert len(FRONTIER.splitlines()) <= 62
    assert (len(scenario.planets), len(scenario.galaxy.lanes)) == (10, 12)
    assert [side.name for side in scenario.sides] == ["Crown", "Rebels"]
    assert check_report(scenario, CLASSIC).warnings == ()


def test_a_war_has_defaults():
    scenario = load(duel())
    assert (scenario.rounds, scenario.truce, scenario.operations) == (20, 2, False)


def test_an_ordinary_planet_keeps_exactly_one_elite_marine():
    (red, _) = check_report(load(duel('fleet = ["elite marine"]')), CLASSIC).economies
    assert red.population == 10
    assert red.used == red.made


def test_people_without_a_named_job_take_the_ordinary_ones():
    jobs = load(duel("population = 6\njobs = { crystal = 3 }")).planets[0].jobs
    assert jobs == {"crystal": 3, "metal": 2, "arms": 1}


def test_jobs_can_grow_by_two_but_no_shipyard_can_be_founded():
    text = duel("jobs = { metal = 7, arms = 3 }\nmost_jobs = { arms = 4, medicine = 0 }")
    alba, brae = (world.most_jobs for world in load(text).galaxy.worlds)
    assert alba == {
        "metal": 9,
        "arms": 4,
        **dict.fromkeys(("organics", "crystal", "machines", "electronics"), 2),
    }
    assert brae["starships"] == 3


def test_the_default_garrison_is_a_militia_for_each_person_and_twice_that_at_a_capital():
    scenario = load(duel(brae="units = []", rest='[[planet]]\nname = "Cull"\nlanes = ["Alba"]'))
    counts = [len(side.units) for side in scenario.sides]
    assert (counts, len(scenario.neutrals)) == ([20, 0], 10)


def test_sides_move_in_the_order_given_or_else_in_order_of_mention():
    assert [planet.holder for planet in load(duel()).planets] == [0, 1]
    assert [planet.holder for planet in load(duel(top='sides = ["Blue", "Red"]')).planets] == [1, 0]


def test_a_planet_can_be_called_neutral():
    text = duel(rest='[[planet]]\nname = "Cull"\nside = "Neutral"\nlanes = "Alba"')
    assert load(text).planets[2].holder == NEUTRAL


def test_a_lane_may_be_written_at_both_ends():
    assert load(duel(brae='lanes = ["Alba"]')).galaxy.lanes == ((0, 1),)


def test_a_planet_joins_the_nearest_capital_of_its_side_unless_it_names_a_sector():
    more = "".join(
        f'[[planet]]\nname = "{name}"\nlanes = ["Brae"]\n{keys}\n'
        for name, keys in (("Cull", 'side = "Red"'), ("Dun", ""), ("Esk", 'sector = "Core"'))
    )
    galaxy = load(duel('sector = "Core"', rest=more)).galaxy
    sectors = [galaxy.sectors[world.sector].name for world in galaxy.worlds]
    assert sectors == ["Core", "Brae", "Core", "Brae", "Core"]


def test_units_are_numbered_and_supplied_marines_first_and_best_first():
    text = duel('units = ["militia", "2 regular guards", "paramilitary marine"]\nfleet = ["elite"]')
    assert [(unit.id, unit.kind, unit.power, unit.place) for unit in load(text).sides[0].units] == [
        (1, "elite marine", 13, 2),
        (2, "paramilitary marine", 3, 0),
        (3, "regular guard", 5, 0),
        (4, "regular guard", 5, 0),
        (5, "militia guard", 2, 0),
    ]


def test_a_unit_can_be_described_in_full():
    keys = 'name = "Exiles", power = 3, equipment = ["Electronics", "arms"], origin = "Brae"'
    (unit,) = load(duel(f'units = [{{ kind = "regular marine", {keys} }}]')).sides[0].units
    assert (unit.name, unit.power, unit.origin) == ("Exiles", 3, 1)
    assert unit.kit == ("starships", "arms", "electronics")


def test_units_start_at_the_power_that_the_ruleset_gives():
    ruleset = parse_ruleset("units.power = [1, 2, 3, 4, 20]")
    assert load(duel('units = ["elite guard"]'), ruleset).sides[0].units[0].power == 20


def test_traits_structures_and_the_guard_limit():
    scenario = load(
        duel(
            'structure = { name = "Wall", percent = 30, strategy = "cautious" }\n'
            'guard_limit = false\nunits = ["11 regular guards"]\ntapped = 4',
            rest='[[sector]]\nname = "Brae"\ntraits = [{ name = "Bold", percent = -5 }]',
        )
    )
    assert scenario.planets[0].structure == Trait("Wall", 30, "cautious")
    assert scenario.planets[0].tapped == 4
    assert [world.guard_limit for world in scenario.galaxy.worlds] == [False, True]
    assert [sector.traits for sector in scenario.galaxy.sectors] == [(), (Trait("Bold", -5),)]


def test_commanders_ride_with_the_best_units_at_their_planet_one_each():
    staff = (
        '[[commander]]\nname = "Voss"\nplanet = "Brae"\nbrains = 4\nheadstrong = true\n'
        '[[commander]]\nname = "Tarn"\nplanet = "Brae"\ndoctrine = "Hammer"'
    )
    red, blue = load(duel(brae='fleet = ["2 regular marines"]', rest=staff)).sides
    assert red.commanders == ()
    assert [
        (each.unit, each.brains, each.doctrine, each.headstrong) for each in blue.commanders
    ] == [(1, 4, "gambler", True), (2, 2, "hammer", False)]


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace("starships", "Starships").replace("metal", "METAL"),
        lambda text: text.replace("2 elite marines", "2x  Elite MARINE"),
        lambda text: text.replace("militia", "militias"),
        lambda text: text.replace("lanes", "Lanes").replace("[[planet]]", "[[Planet]]"),
        lambda text: text.replace('["Far Light"]', '"far light "').replace('"Ærø"]', '"æRØ"]'),
        lambda text: text.replace('lanes = ["Dunmore"]', 'lanes = ["Dunmore", "Vega"]'),
    ],
    ids=["crlf", "nfd", "resources", "classes", "plural", "keys", "references", "accents"],
)
def test_the_way_that_it_was_typed_makes_no_difference(retype):
    assert retype(FRONTIER) != FRONTIER
    assert load(retype(FRONTIER)) == load(FRONTIER)


@pytest.mark.parametrize("name", ["[/x]", "[b]Vega", "Ærø", "星", "Ord-Mantell 7"])
def test_names_stay_as_typed(name):
    assert load(duel().replace("Brae", name)).galaxy.worlds[1].name == name


def test_a_description_may_run_over_several_lines():
    assert load(duel(top='description = """\nOne,\n  two.\n"""')).description == "One, two."


def test_the_examples_in_the_docs_load(tmp_path):
    page = (assets_folder().parent / "docs" / "scenarios.md").read_text("utf-8")
    examples = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)
    galaxy, *additions, deal, side_perks, house_rules, perks, own_rules = examples
    assert galaxy == FRONTIER
    assert load("\n".join([galaxy, *additions])).sides[0].commanders
    rules = parse_ruleset(perks)
    assert parse_scenario(deal + galaxy + side_perks, rules).sides[0].perks == ("nomads",)
    assert parse_ruleset(house_rules).raid.hits_per_step == 2
    (path := tmp_path / "frontier.toml").write_text(galaxy + own_rules, "utf-8")
    assert load_war(path)[1].raid.hits_per_step == 2
