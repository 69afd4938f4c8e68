"""What is dealt for a war (P6), and perks in scenario and ruleset files."""

import re
from collections import Counter
from pathlib import Path
from typing import get_args

import pytest
from msgspec.structs import replace

from nineTox.errors import GameError
from nineTox.rules.invariants import broken_invariants, scenario_faults
from nineTox.rules.model.perks import Dealt, Number, Switch
from nineTox.rules.model.state import opening_state
from nineTox.rules.model.terms import NEUTRAL
from nineTox.scenarios import FaultyFile, load_scenario, load_war
from nineTox.scenarios.dealing import Choices, choice_of, dealt
from nineTox.scenarios.parsing import parse_ruleset, parse_scenario
from tests.rules.perk_kit import perk, rules_with
from tests.scenarios.samples import FRONTIER

RULES = rules_with(
    *(
        perk(kind, f"{kind.title()}{number}", turn_bounty=1)
        for kind in ("faction", "prize", "twist")
        for number in range(4)
    ),
    perk("faction", "Kept", dealt=False, range=1),
    perk(name="Odd", range=1),
)
WARLORDS = load_scenario("warlords", RULES)
ALL = get_args(Dealt)


def factions(scenario):
    return [side.perks for side in scenario.sides]


def prizes(scenario):
    return {at: planet.prize for at, planet in enumerate(scenario.planets) if planet.prize}


@pytest.mark.parametrize("name", ["skirmish", "republic", "warlords"])
@pytest.mark.parametrize("rules", ["classic", "old-campaign"])
def test_p6_older_rules_deal_nothing(name, rules):
    scenario, ruleset = load_war(name, rules)
    assert dealt(scenario, ruleset, 1) == replace(scenario, deal=())
    assert not any(opening_state(scenario, ruleset).board.perks)


@pytest.mark.parametrize("name", ["tutorial", "tutorial-2", "tutorial-3", "own"])
def test_p6_the_tutorial_and_a_players_own_scenario_are_dealt_nothing_unless_asked(name):
    scenario = parse_scenario(FRONTIER, RULES) if name == "own" else load_scenario(name, RULES)
    assert dealt(scenario, RULES, 1) == scenario
    assert dealt(scenario, RULES, 1, Choices(deal=ALL)).twist.startswith("twist")


@pytest.mark.parametrize("name", ["skirmish", "republic", "warlords"])
def test_p6_a_shipped_war_is_sound_the_same_for_a_seed_and_differs_with_it(name):
    scenario, ruleset = load_war(name)
    wars = [dealt(scenario, ruleset, seed) for seed in (*range(12), 0)]
    assert wars[0] == wars[-1] != wars[1]
    assert len({tuple(it.flashpoint for it in each.planets) for each in wars}) > 1
    for each in wars:
        assert each.twist and prizes(each) and all(factions(each)) and each.deal == ("upgrades",)
        assert (
            scenario_faults(each, ruleset) == broken_invariants(opening_state(each, ruleset)) == []
        )


def test_p6_each_thing_can_be_turned_off_and_the_others_stay_as_they_were():
    def parts(deal):
        war = dealt(WARLORDS, RULES, 3, Choices(deal=deal))
        opening = war.neutrals, [it.flashpoint for it in war.planets], war.sides[0].commanders
        return dict(
            zip(ALL, (factions(war), war.deal, prizes(war), war.twist, opening), strict=True)
        )

    whole, plain = parts(ALL), parts(())
    for off in ALL:
        assert whole[off] != plain[off]
        assert parts(tuple(each for each in ALL if each != off)) == whole | {off: plain[off]}


def test_p6_no_two_sides_are_dealt_one_faction_and_a_choice_stands():
    for seed in range(8):
        assert sorted(factions(dealt(WARLORDS, RULES, seed))) == [
            (f"faction{n}",) for n in range(4)
        ]
        war = dealt(WARLORDS, RULES, seed, Choices(("kept", "random", "none", "faction1"), "none"))
        first, second, *rest = factions(war)
        assert (first, rest, war.twist) == (("kept",), [(), ("faction1",)], None)
        assert second in [("faction0",), ("faction2",), ("faction3",)]


def test_p4_p6_prizes_are_all_different_and_lie_on_neutral_planets():
    found = [prizes(dealt(WARLORDS, RULES, seed)) for seed in range(8)]
    assert {len(set(each.values())) for each in found} == {RULES.dealing.most_prizes}
    assert {WARLORDS.planets[at].holder for each in found for at in each} == {NEUTRAL}
    assert len({frozenset(each) for each in found}) > 4


def test_p4_p6_a_prize_of_upgrades_is_not_dealt_where_they_are_turned_off():
    rules = rules_with(perk("prize", "Books", extra_offers=True), perk(range=1))
    for deal, expected in ((ALL, ["books"]), (("prizes",), [])):
        assert list(prizes(dealt(WARLORDS, rules, 1, Choices(deal=deal))).values()) == expected


def test_p6_an_opening_keeps_the_neutrals_power_and_the_headstrong():
    war = dealt(WARLORDS, RULES, 1)
    assert [it.power for it in war.neutrals] == [it.power for it in WARLORDS.neutrals]
    for side, was in zip(war.sides, WARLORDS.sides, strict=True):
        assert [it.name for it in side.commanders] == [it.name for it in was.commanders]
        assert all(it in was.commanders for it in side.commanders if it.headstrong)


def test_i2_a_dealt_commanders_character_tells_no_more_than_the_school():
    dealt_with = {
        (it.character, it.doctrine)
        for seed in range(4)
        for side in dealt(WARLORDS, RULES, seed).sides
        for it in side.commanders
        if not it.headstrong
    }
    assert set(Counter(line for line, _ in dealt_with).values()) == {3}


def test_p6_an_opening_marks_no_flashpoints_under_rules_without_them():
    rules = parse_ruleset('extends = "campaign"\ncampaign.flashpoints.planets_each = 0')
    war = dealt(load_scenario("republic", rules), rules, 1)
    assert opening_state(war, rules).scoreboard.flashpoints == ()


def test_p6_what_a_scenario_names_is_kept_unless_the_players_choose_otherwise():
    side = parse_scenario(FRONTIER, RULES).sides[1].name
    named = f'\n[[perks]]\nside = "{side}"\nhas = ["FACTION2", "Odd"]\n'
    scenario = parse_scenario(f'twist = "twist1"\ndeal = {list(ALL)}\n{FRONTIER}{named}', RULES)
    war = dealt(scenario, RULES, 1)
    assert (war.twist, factions(war)[1]) == ("twist1", ("faction2", "odd"))
    war = dealt(scenario, RULES, 1, Choices(("none", "kept"), "twist3"))
    assert (war.twist, factions(war)) == ("twist3", [(), ("kept", "odd")])


def test_p6_a_typed_choice_is_forgiven_its_case_and_advised_on_its_spelling():
    assert [choice_of(RULES, "faction", each) for each in ("KEPT", "Random")] == ["kept", "random"]
    with pytest.raises(GameError, match=r'no faction called "Keptt"\. Did you mean "Kept"'):
        choice_of(RULES, "faction", "Keptt")
    with pytest.raises(GameError, match="have no twists"):
        choice_of(rules_with(), "twist", "random")


def problems(parse, *arguments):
    with pytest.raises(FaultyFile) as caught:
        parse(*arguments)
    return [(each.line, each.fault) for each in caught.value.problems]


@pytest.mark.parametrize(
    ("lines", "line", "fault"),
    [
        ("", 2, "It changes nothing."),
        ("add = { range = 0 }", 2, "It changes nothing."),
        ("add = { rnage = 1 }", 6, 'There is no key called "rnage".'),
        ("add = { range = 201 }", 6, "201 is out of range."),
        ("add = { range = 1 }\nset = { halts = 0 }", 7, "This does not fit here."),
        ("[perks.odd.add]\nheal = 1\nstorms = 1", 8, "only a twist can change it"),
        ("edges = [\n{ soak = 1 },\n{ attacking = true },\n]", 8, "It gives nothing."),
        ('edges = [{ soak = 1, where = "away" }]', 6, 'There is no choice called "away".'),
        ('edges = [{ sight = true, against = "cautious" }]', 6, "Only a percent can depend"),
        ('edges = [{ soak = 1, posture = "invading", where = "home" }]', 6, "No battle meets"),
        ('edges = [{ soak = 1, posture = "defending", attacking = true }]', 6, "No battle meets"),
        ("add = { range = 1 }\n[perks.half]\nname = 'Half'\ntext = ''", 7, "It has no kind."),
        (
            "add = { range = 1 }\n[perks.x]\nkind='twist'\nname='None'\ntext=''\nadd.heal=1",
            7,
            "called",
        ),
        ("add = { range = 1 }\n[dealing]\nupgrade_rounds = [1]", 8, "1 is out of range."),
    ],
)
def test_p1_each_fault_in_a_perk_is_named_with_its_line(lines, line, fault):
    text = f'extends = "campaign"\n[perks.odd]\nkind = "upgrade"\nname = "Odd"\ntext = ""\n{lines}'
    ((found_line, found),) = problems(parse_ruleset, text)
    assert found_line == line and fault in found


def test_p1_a_ruleset_cannot_have_more_perks_than_a_save_holds():
    each = '[perks.p{0}]\nkind = "prize"\nname = "P{0}"\ntext = ""\nadd.heal = 1\n'
    ((_, fault),) = problems(parse_ruleset, "".join(map(each.format, range(201))))
    assert "more than 200 perks" in fault


@pytest.mark.parametrize(
    ("head", "tail", "fault"),
    [
        ('twist = "Odd"', "", 'There is no twist called "Odd".'),
        ('deal = ["cards"]', "", 'There is no choice called "cards".'),
        ("", 'prize = "Twist1"', 'There is no prize called "Twist1".'),
        ("", '[[perks]]\nside = "Crown"\nhas = "Twist1"', 'There is no perk called "Twist1".'),
        ("", '[[perks]]\nside = "Crown"\noffer = "Kept"', 'There is no upgrade called "Kept".'),
        ("", '[[perks]]\nhas = "Odd"\nside = "Nobody"', 'There is no side called "Nobody".'),
        ("", '[[storm]]\nlane = ["Véga", "Jura"]', "No lane joins these."),
    ],
)
def test_p6_and_so_is_each_fault_in_the_perks_that_a_scenario_names(head, tail, fault):
    text = f"{head}\n{FRONTIER}\n{tail}"
    assert problems(parse_scenario, text, RULES) == [(1 if head else text.count("\n") + 1, fault)]


def test_the_page_on_perks_has_every_setting_and_an_example_without_warnings():
    page = (Path(__file__).parents[2] / "docs" / "scenarios.md").read_text("utf-8")
    assert [each for each in get_args(Number) + get_args(Switch) if f"`{each}`" not in page] == []
    (example,) = re.findall(r"```toml\n(extends[^`]*\[perks\.[^`]*)```", page)
    warnings = []
    assert parse_ruleset(example, warn=warnings.append).perks["nomads"].kind == "faction"
    assert warnings == []
