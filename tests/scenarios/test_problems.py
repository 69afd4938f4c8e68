"""A faulty file is refused with every problem, its place and a suggestion."""

import pickle
import random
import re

import pytest

from nineTox.scenarios import FaultyFile, generate, parse_ruleset, parse_scenario
from tests.kit import CLASSIC
from tests.scenarios.samples import FRONTIER, duel, load, problems

CULL = '[[planet]]\nname = "Cull"\n'  # on lines 13 and 14
JOINED = CULL + 'lanes = ["Alba"]\n'
VOSS = '[[commander]]\nname = "Voss"\n'


@pytest.mark.parametrize(
    ("text", "line", "fault", "advice"),
    [
        (duel("popluation = 5"), 7, '"popluation"', 'Did you mean "population"?'),
        (duel("jobs = { metl = 5 }"), 7, '"metl"', 'Did you mean "metal"?'),
        (duel("jobs = { food = 5 }"), 7, '"food"', "arms, crystal"),
        (duel("jobs = { metal = 5, Metal = 1 }"), 7, "given twice", "Keep one"),
        (duel("jobs = { metal = 8, arms = 4 }"), 7, "more jobs (12) than people (10)", "away 2"),
        (duel("most_jobs = { metal = 1 }"), 7, "3 already work in metal", "at least 3"),
        (duel("tapped = 11"), 7, "More are tapped", "at most 10"),
        (duel("population = -1"), 7, "out of range", "0 to 100"),
        (duel('population = "ten"'), 7, '"ten" does not fit', "a whole number"),
        (duel("population = true"), 7, "does not fit", "a whole number"),
        (duel("position = [1]"), 7, "has 1 items", "Give it 2"),
        (duel("position = [1, 2]", "position = [1, 2]"), 12, '"Alba" is there', "10 apart"),
        (duel(brae='lanes = ["Albaa"]'), 12, 'no planet called "Albaa"', 'Did you mean "Alba"?'),
        (duel(brae='lanes = ["Nowhere"]'), 12, 'no planet called "Nowhere"', "Alba, Brae"),
        (duel(brae='lanes = ["Brae"]'), 12, "ends where it starts", "Take it out"),
        (duel(rest=CULL), 13, 'split: no lane joins "Cull"', 'lanes = ["Alba"]'),
        (duel(rest=JOINED.replace("Cull", "BRAÉ")), 14, "already a planet", "Rename"),
        (duel(rest="[[planet]]\ntapped = 1"), 13, "It has no name", "Add name"),
        (duel(rest=JOINED + 'side = "Gold"'), 16, '"Gold" has no capital', "capital = true"),
        (duel(rest=JOINED + 'side = "Redd"'), 16, '"Redd" has no capital', 'Did you mean "Red"?'),
        (duel(top='sides = ["Red", "Blue", "Gold"]'), 1, "no capital", 'side = "Gold"'),
        (duel().replace("Blue", "Red"), None, "2 to 6 sides", "Give each side"),
        (duel(brae='sector = "Alba"'), 11, "already a capital", "one capital"),
        (duel(rest=JOINED + 'sector = "Rim"'), 16, '"Rim"', "Alba, Brae"),
        (duel('units = ["2 elit guards"]'), 7, 'no class called "elit"', '"elite"'),
        (duel('units = ["2 marines"]'), 7, "not a kind of unit", "a count, a class"),
        (duel('units = ["11 regular guards"]'), 7, "11 trained guards", "guard_limit"),
        (duel('fleet = ["regular guard"]'), 7, "cannot be in a fleet", "Write marine"),
        (duel(rest=JOINED + 'fleet = ["elite"]'), 16, "guards only", "a side"),
        (duel('units = [{ kind = "regular", power = 6 }]'), 7, "more than the class", "is 5"),
        (duel('units = [{ kind = "elite", equipment = ["arms"] }]'), 7, "equipment", "exactly 4"),
        (duel('doctrine = "hamer"'), 7, "no doctrine", '"hammer"'),
        (duel(brae="units = []", rest=VOSS + 'planet = "Brae"'), 15, "to ride with", "Choose"),
        (duel(top="rounds = 2\ntruce = 2"), 2, "leaves no war", "Lower truce"),
        (duel(top='name = "A\\u001b[2J"'), 1, '"A\\x1b[2J" has a control', "Take it out"),
        (duel(top='name = "A\\u202eB"'), 1, "control character", "Take it out"),
        (duel(top=f'name = "{"a" * 41}"'), 1, "too long", "at most 40"),
        (duel(top='name = " "'), 1, "empty", "Write a name"),
        (duel("sector = Core"), 7, "not TOML", "quotes"),
        (duel('name = "Twice"'), 7, "not TOML", "only once"),
        (duel("sector = “Core”"), 7, "left double quotation mark", "straight"),
        (duel("tapped =\u00a01"), 7, "no-break space", "key = value"),
        ("", None, "no planets", "[[planet]]"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_a_problem_has_its_line_its_cause_and_a_suggestion(text, line, fault, advice):
    (problem,) = problems(text)
    assert problem.line == line
    assert fault in problem.fault
    assert advice in problem.advice


def test_every_problem_is_listed_at_once_in_order_and_a_typo_causes_no_others():
    text = (
        FRONTIER.replace("capital", "capitol", 1)
        .replace('["Far Light"]', '["Far Lihgt"]')
        .replace("starships = 4", "starships = 5")
    )
    assert [(each.line, each.place) for each in problems(text)] == [
        (7, 'planet "Véga", capitol'),
        (9, 'planet "Véga", jobs'),
        (25, 'planet "Dunmore", lanes'),
        (58, 'planet "Jura", jobs'),
    ]


def test_lines_are_found_inside_long_lists_and_subtables_and_past_text_that_looks_like_toml():
    top = 'description = """\n[[planet]]\nname = "#"\n"""  # [[planet]]'
    brae = 'units = [\n"militia",  # a, b\n{ kind = "elite" },\n{ kind = "elite", powr = 1 },\n]'
    text = duel(top=top, brae=brae, rest="[planet.jobs]\nmetal = 1\n'arms' = -1")
    written = text.splitlines()
    assert [written[each.line - 1] for each in problems(text)] == [
        '{ kind = "elite", powr = 1 },',
        "'arms' = -1",
    ]


def many_planets(count, lanes=lambda at: '"Alba"'):
    return duel(
        rest="".join(
            f'[[planet]]\nname = "P{at}"\nunits = []\nlanes = [{lanes(at)}]\n'
            for at in range(count)
        )
    )


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("#" * 500_001, "500,000 characters"),
        ("a = " + "[" * 100_000, "more than 8 deep"),
        ("a" + ".a" * 100_000 + " = 1", "more than 8 deep"),
        ("a = " + "9" * 100_000, "thousands of digits"),
        (duel("population = 0x" + "f" * 10_000), "0 to 100"),
        (duel(top="name = 0x" + "f" * 10_000), "text in"),
        (many_planets(499), "The limit is 500"),
        (many_planets(70, lambda at: ",".join(f'"P{n}"' for n in range(at))), "limit is 2,000"),
        (duel(top=f"sides = {list('ABCDEFG')}"), "The limit is 6"),
        (duel(f'units = ["{"9" * 30} militia"]'), "5,000 units"),
        (duel('fleet = ["800 elite marines"]'), "10,000 power"),
        (duel('fleet = ["700 elite"]\nstructure = {name = "W", percent = 200}'), "20,000"),
        (duel(top="rounds = 1001"), "1 to 1,000"),
    ],
    ids=lambda value: value if len(value) < 30 else "",
)
def test_what_is_past_a_limit_is_refused_and_the_limit_is_named(text, limit):
    (problem,) = problems(text)
    assert limit in str(problem)


def test_a_galaxy_at_the_limit_loads():
    assert len(load(many_planets(498)).planets) == 500


def test_the_list_of_problems_stops_at_a_hundred_and_says_so():
    with pytest.raises(FaultyFile, match="at least 100 problems"):
        parse_scenario("".join(f"key{number} = 1\n" for number in range(5_000)), CLASSIC)


def test_the_error_can_cross_to_another_process():
    with pytest.raises(FaultyFile) as caught:
        parse_ruleset("a = 1")
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_a_mangled_file_is_either_sound_or_refused_in_printable_words():
    chance = random.Random(1)
    values = ["0", "-3", "1.5", "true", '""', '"\\u0007"', "[]", "[[]]", "{}", "[{}]", "1979-05-27"]
    values += ['"Neutral"', '["elite marine"]', "[1, 2]", "{ name = 1 }", '"""', "["]
    lines, loaded = generate(9, 2, 1).splitlines(), 0
    for _ in range(400):
        mangled = lines.copy()
        for at in chance.sample(range(len(lines)), 2):
            swapped = re.sub("= .*", lambda _: f"= {chance.choice(values)}", lines[at])
            mangled[at] = chance.choice([swapped, swapped, "", chance.choice(lines)])
        try:
            loaded += bool(load("\n".join(mangled)))
        except FaultyFile as error:
            assert all(str(each).isprintable() and each.advice for each in error.problems)
    assert 10 < loaded < 390
