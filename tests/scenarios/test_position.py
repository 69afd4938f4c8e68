"""A war's position, exported as a scenario and loaded, is the same position."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from nineTox.chronicle.loading import load
from nineTox.chronicle.news import EVERYTHING
from nineTox.chronicle.recap import recap
from nineTox.chronicle.story import ALL_ROUNDS
from nineTox.errors import GameError
from nineTox.play import library
from nineTox.play.replay import Replay
from nineTox.play.review import Review, turn_openings
from nineTox.play.series import fixtures, play_war
from nineTox.rules.engine import decide
from nineTox.rules.knowledge.battles import engagement, manoeuvre_cases
from nineTox.rules.knowledge.order_building import attack_targets, forces
from nineTox.rules.knowledge.preview import is_lawful
from nineTox.rules.knowledge.race import lead_of
from nineTox.rules.model.army import Briefing, ids_of
from nineTox.rules.model.orders import (
    Adopt,
    Attack,
    Concede,
    Council,
    Invest,
    Levy,
    PlayOn,
    Prioritise,
)
from nineTox.rules.model.state import opening_state
from nineTox.rules.model.terms import NEUTRAL
from nineTox.rules.sections.dice import SeededDice
from nineTox.rules.sections.views import view
from nineTox.scenarios import load_war
from nineTox.scenarios.parsing import parse_ruleset
from nineTox.scenarios.position import position_text
from tests.chronicle.random_wars import house_rules
from tests.kit import CAMPAIGN, CLASSIC, War, commander, fleet, guard
from tests.scenarios.positions import assert_every_turn_survives_export, exported


@pytest.mark.parametrize("name", ["skirmish", "republic", "warlords"])
def test_at_every_turn_of_a_war(tmp_path, name):
    assert_every_turn_survives_export(load(library.find(f"{name}-sample")).log, tmp_path)


def battles_in_reach(state):
    """For each attack that could be made: the forces, leaders and manoeuvre that each side sees."""
    seen, galaxy, found = view(state, state.turn), state.galaxy, {}
    for units in forces(seen, to_fight=True):
        for place in attack_targets(seen, units):
            if is_lawful(seen, attack := Attack(ids_of(units), place)):
                opened = decide(state, attack, SeededDice(1))[1]
                for side in set(opened.battle.sides if opened.battle else ()) - {NEUTRAL}:
                    its = view(opened, side)
                    leaders = [each and each.name for each in its.leaders]
                    key = galaxy.name(units[0].place), galaxy.name(place), side
                    found[key] = engagement(its), leaders, manoeuvre_cases(its)
    return found


@pytest.mark.parametrize("name", ["skirmish", "republic"])
def test_every_attack_has_the_same_odds_but_for_what_agents_knew_and_had_prepared(tmp_path, name):
    compared = 0
    for _, state in list(turn_openings(load(library.find(f"{name}-sample")).log))[:-1]:
        again = exported(state, tmp_path)
        battles = battles_in_reach(again)
        assert battles == battles_in_reach(replace(state, agencies=again.agencies))
        compared += len(battles)
    assert compared > 20


def test_o6_the_file_says_that_it_leaves_out_a_demolition(tmp_path):
    war = War(units={"Alba orbit": fleet(26), "Brae": [guard(13)]}, operations=True)
    plain = battles_in_reach(war.state)
    war.state = war.state.with_agency(0, demolitions={war.place("Brae"): 10})
    assert battles_in_reach(exported(war.state, tmp_path)) == plain != battles_in_reach(war.state)
    comments = position_text(war.state).partition("\n\n")[0]
    assert comments.startswith("# ") and "demolitions" in comments and "structures" in comments


def ahead():
    war = War(
        "Alba-Brae-Cull-Dun",
        ruleset=replace(CAMPAIGN, victory=replace(CAMPAIGN.victory, first_round=0)),
        units={"Alba orbit": fleet(13)},
        capitals=["Alba", "Dun"],
    )
    war.give(Attack((1,), war.place("Cull")))
    return war


def test_v3_a_lead_that_has_been_warned_of_wins_as_soon_as_it_would_have(tmp_path):
    war = ahead()
    war.state = war.state.with_scoreboard(points={0: 200})
    war.end_turns(2)
    war.state = exported(war.state, tmp_path)
    assert lead_of(war.view(), 0).turns == 1
    war.end_turns(2)
    assert (war.state.ending.how, war.state.round) == ("dominance", 3)
    assert lead_of(view(exported(war.state, tmp_path), 0), 0).turns == 1
    war.give(PlayOn())
    assert lead_of(view(exported(war.state, tmp_path), 0), 0) is None


def test_v2_a_planet_taken_in_the_last_round_still_counts_for_nobody(tmp_path):
    war = War("Alba-Brae-Cull", holders="011", units={"Alba orbit": fleet(13)}, rounds=1)
    before = war.view().scores
    war.give(Attack((1,), war.place("Cull")))
    assert view(exported(war.state, tmp_path), 0).scores == (before[0], before[1] - 15)
    war.end_turns(2)
    assert view(exported(war.state, tmp_path), 0).scores == war.state.ending.scores


def test_e4_the_same_guard_goes_short(tmp_path):
    jobs = {"Alba": {"arms": 1, "metal": 1}}
    war = War("Alba-Brae-Cull-Dun", jobs=jobs, units={"Alba": [guard(3)], "Brae": [guard(3)]})
    war.give(Prioritise((2,)))
    seen = view(exported(war.state, tmp_path), 0)
    assert [seen.army.units[unit].place for unit in seen.supply.lacks] == [war.place("Alba")]


def test_w6_a_planet_that_has_levied_wins_nobody_back_though_levies_have_no_limit(tmp_path):
    war = War(ruleset=parse_ruleset("campaign.manpower.rebuilds = 2"), jobs={"Alba": {"metal": 3}})
    war.give(Levy(0, 4))
    war.state = exported(war.state, tmp_path)
    war.end_turns(2)
    assert war.planet("Alba").drained == 1


def test_in_the_middle_of_a_turn_units_get_no_second_go(tmp_path):
    war = War(
        "Alba-Brae-Cull-Dun", ruleset=CAMPAIGN, units={"Alba orbit": fleet(13), "Cull": [guard(8)]}
    )
    war.fight("Alba orbit", "Cull")
    unit = exported(war.state, tmp_path).armies[0].units[1]
    assert (unit.committed, unit.bloodied, unit.flown) == (True, True, 4)


def test_c4_nor_does_a_commander_who_stays_with_the_same_unit(tmp_path):
    staff = {0: [replace(commander(), unit=2, acted=True, transferred=True)]}
    war = War(units={"Alba orbit": fleet(18)}, commanders=staff)
    army = exported(war.state, tmp_path).armies[0]
    assert army.commanders == war.state.armies[0].commanders and army.units[2].power == 5


def test_u4_nor_more_resources_than_were_left_to_them(tmp_path):
    war = War(ruleset=parse_ruleset("units.invests = 2"), units={"Alba": [guard()]})
    war.give(Invest((1,), "arms"))
    assert edited(war, tmp_path, "may_take = 1", "may_take = 9").armies[0].units[1].may_take == 1
    war.state = exported(war.state, tmp_path)
    war.give(Invest((1,), "machines"))
    war.refuses(Invest((1,), "medicine"), "all that it can")


def edited(war, folder, old, new):
    """A war's exported position, after an edit."""
    text = position_text(war.state)
    assert old in text
    (folder / "edited.toml").write_text(text.replace(old, new), "utf-8")
    return opening_state(*load_war(folder / "edited.toml"))


def test_c7_a_briefing_is_kept_with_its_hunch(tmp_path):
    rules, staff = parse_ruleset("command.hunch_percent = 12"), {0: [commander()]}
    war = War(ruleset=rules, units={"Alba orbit": fleet(39)}, commanders=staff)
    war.give(Council(0, (1, 3)), 1, draws=(1, 1))
    war.give(Adopt("break_the_dams"))
    army = exported(war.state, tmp_path).armies[0]
    assert army.briefings == (Briefing("break_the_dams", ready=False, hunch=-24),)
    assert Counter(unit.briefing for unit in army.units.values()) == {0: 2, None: 1}
    with pytest.raises(GameError, match='no manoeuvre called "mend_the_dams"'):
        edited(war, tmp_path, "break_the", "mend_the")


def test_a_side_that_is_out_stays_out_with_its_points_even_if_it_moved_last(tmp_path):
    war = War("Alba-Brae-Cull-Dun", holders="0123", teams="ABCA", rounds=1)
    war.state = war.state.with_scoreboard(points={3: 50})
    war.end_turns(3)
    war.give(Concede())
    again = exported(war.state, tmp_path)
    assert (again.out, again.turn, view(again, 0).scores) == ((3,), 2, war.state.ending.scores)


@pytest.mark.parametrize(
    "ruleset",
    [
        parse_ruleset("campaign.range = 2"),
        *(house_rules(Random(seed), (CLASSIC, CAMPAIGN)[seed % 2]) for seed in range(10)),
    ],
)
def test_it_has_the_same_rules(tmp_path, ruleset):
    again = exported(War(ruleset=ruleset).state, tmp_path).ruleset
    assert replace(again, description="") == replace(ruleset, description="")


def test_a_map_as_wide_as_a_file_allows_can_be_exported(tmp_path):
    scenario = War().state.scenario
    near, far = scenario.galaxy.worlds
    galaxy = replace(scenario.galaxy, worlds=(near, replace(far, x=5_000)))
    state = opening_state(replace(scenario, galaxy=galaxy), CLASSIC)
    assert [each.x for each in exported(state, tmp_path).galaxy.worlds] == [0, 5_000]


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("round = 1", "round = 21", "has 20 rounds"),
        ('turn = "Red"', 'turn = "Rde"', "no side called"),
        ('turn = "Red"', 'out = ["Blue"]', "all the sides are allies"),
        ('turn = "Red"', "leads = [1]", "There are 2 sides"),
        ("priority = 1", 'goal = "elite admiral"', "no kind called"),
    ],
)
def test_a_position_that_was_edited_wrongly_is_refused(tmp_path, old, new, fault):
    with pytest.raises(GameError, match=fault):
        edited(ahead(), tmp_path, old, new)


def test_a_war_from_a_position_is_played_listed_replayed_told_and_reviewed(tmp_path):
    log = load(library.find("skirmish-sample")).log
    state = next(it for _, it in turn_openings(log) if (it.round, it.turn) == (5, 1))
    state = exported(state, tmp_path)
    (war,) = fixtures(state.scenario, state.ruleset, ["captain"] * 2, 1, 1)
    result = play_war(war, save_dir=tmp_path)
    log = load(result.save).log
    assert result.rounds == log.state.round - 4 == len(result.scores_by_round) - 1
    assert [each.scores for each in Review(log).by_round] == list(result.scores_by_round)
    first = Replay(result.save).steps[0]
    assert (first.round, first.turn) == (5, 1)
    assert "rounds 5 to" in recap(log, "War", EVERYTHING, ALL_ROUNDS)[0]
