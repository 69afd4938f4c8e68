"""Winning by a lasting lead, and playing on afterwards (V3, V4)."""

import pytest
from msgspec.structs import replace

from nineTox.chronicle.narration import narrate
from nineTox.rules.events import witnessed
from nineTox.rules.events.covert import SabotageSprung
from nineTox.rules.events.war import Led
from nineTox.rules.knowledge.race import Lead, coming_leads, nearest_lead
from nineTox.rules.model.orders import Attack, Concede, EndTurn, Move, PlayOn
from nineTox.rules.sections.views import view
from nineTox.scenarios.parsing import parse_ruleset
from tests.ai.play import moves, opening
from tests.kit import CAMPAIGN, CLASSIC, War, fleet

PLANETS = "Alba-Brae-Cull-Dun-Esk-Fife"
POOR = {name: {"metal": 10} for name in ("Alba", "Dun")}


def war_after_a_conquest(**setup):
    """Red has taken two of Blue's three planets, and leads by 85 to 25."""
    units = {"Cull orbit": fleet(13), "Dun": fleet(2)}
    war = War(PLANETS, ruleset=CLASSIC, jobs=POOR, units=units, **setup)
    for name in ("Esk", "Fife"):
        war.give(Attack((1,), war.place(name)))
    return war


def test_v3_a_lead_gives_warning_and_wins_if_it_stands_for_another_turn():
    war = war_after_a_conquest()
    assert nearest_lead(war.view(None)) == Lead(0, 38 - 85, 2, round=3)
    war.end_turns(2)
    assert war.state.ending is None
    assert nearest_lead(war.view(None)).turns == 1
    war.end_turns(2)
    assert (war.state.ending.how, war.state.ending.winner) == ("dominance", 0)


def test_v3_the_others_have_a_turn_to_answer():
    war = war_after_a_conquest()
    war.end_turns(2)
    war.give(Move((1,), war.place("Alba")))
    war.end_turns()
    war.state = war.state.with_planet(war.place("Esk"), holder=1).with_planet(5, holder=1)
    war.end_turns()
    assert (war.state.ending, war.state.scoreboard.leads) == (None, {})


def test_v3_a_side_that_began_ahead_has_to_lead_by_that_much_more():
    war = War(
        PLANETS,
        ruleset=CLASSIC,
        jobs={"Alba": {"metal": 10}, "Fife": {"metal": 10}},
        holders="000001",
    )
    war.end_turns(8)
    assert war.view().scores == (85, 25)
    assert nearest_lead(war.view(None)).short == 13


def test_v3_a_side_must_lead_every_other():
    war = War(PLANETS, ruleset=CLASSIC, holders="001122", units={"Brae orbit": fleet(13)})
    war.give(Attack((1,), war.place("Dun")))
    war.end_turns(9)
    assert war.state.ending is None


def leading_by_710_to_500(**setup):
    rules = replace(CAMPAIGN, victory=replace(CAMPAIGN.victory, first_round=0))
    war = War(PLANETS, ruleset=rules, **setup)
    war.end_turns(4)
    points = {side: score - war.view().scores[side] for side, score in enumerate([710, 500])}
    war.state = war.state.with_scoreboard(points=points)
    return war


def test_v3_a_lead_that_the_enemys_flashpoints_will_undo_is_no_win():
    safe = leading_by_710_to_500()
    assert nearest_lead(safe.view(None)).short <= 0
    war = leading_by_710_to_500(units={"Dun orbit": fleet(13)})
    war.state = war.state.with_scoreboard(flashpoints=(war.place("Dun"),), worth=50, coming=())
    assert nearest_lead(war.view(None)).short > 0
    for each in (safe, war):
        each.end_turns(4)
    assert (safe.state.ending.how, war.state.ending) == ("dominance", None)


def test_v3_a_lead_is_no_win_if_the_war_ends_first():
    assert [lead.side for lead in coming_leads(war_after_a_conquest(rounds=2).view(None))] == [1]


@pytest.mark.parametrize(("galaxy", "seed"), [((8, 2, 1), 1), ((10, 2, 2), 2), ((9, 3, 3), 3)])
def test_v3_the_win_that_is_foretold_comes_if_nobody_does_anything(galaxy, seed):
    foretold, idle = 0, War()
    players = ["captain", "cadet", "cadet"][: galaxy[1]]
    for state, order in moves(opening(galaxy, "campaign"), players, seed):
        if order != EndTurn() or not (lead := nearest_lead(view(state, None))):
            continue
        idle.state, idle.events = state, []
        while (idle.state.round, idle.state.turn) < (lead.round, lead.side):
            if idle.state.ending:
                break
            idle.give(EndTurn())
        ending = idle.state.ending
        if any(isinstance(each, SabotageSprung) for each in idle.events):
            continue  # it was a secret, and so could not be foretold (O5)
        if idle.state.scoreboard.flashpoints in (
            state.scoreboard.flashpoints,
            state.scoreboard.coming,
        ):
            assert (lead.short <= 0) == bool(ending and lead.side in ending.winners)
            foretold += lead.short <= 0
    assert foretold


def test_v4_the_winner_may_play_on_and_then_no_lead_ends_the_war():
    war = war_after_a_conquest(rounds=6)
    war.refuses(PlayOn(), "won early")
    war.end_turns(4)
    war.refuses(EndTurn(), "The war is over")
    war.give(PlayOn())
    assert (war.state.turn, nearest_lead(war.view(None))) == (0, None)
    war.end_turns(8)
    assert war.state.ending.how == "score"
    war.refuses(PlayOn(), "won early")


def test_v4_the_winner_may_refuse_the_last_concession():
    war = War(units={"Alba": fleet(13)})
    war.give(Concede())
    assert (war.state.ending.how, war.state.decider) == ("concession", 1)
    war.give(PlayOn())
    assert (war.state.decider, war.powers("Alba")) == (0, [13])


def last_stand(holders="000111", rules="victory.last_stand = true", **setup):
    """Red has opened a turn far ahead, and Blue has a fleet above Brae, which is empty."""
    units = {(1, "Brae orbit"): fleet(13)}
    war = War(PLANETS, ruleset=parse_ruleset(rules), holders=holders, units=units, **setup)
    war.state = war.state.with_scoreboard(points={0: 1_000})
    war.end_turns(len(war.state.sides) + 1)
    assert war.state.scoreboard.leads[0] == 1
    return war


def take(war, name):
    """The news of Blue's taking a planet."""
    before, events = war.view(None), war.give(Attack((1,), war.place(name)))
    return [
        line.text for it in witnessed(events, None) if (line := narrate(it, before, war.view(None)))
    ]


def test_v3_a_last_stand_buys_one_turn_once_in_a_war():
    war = last_stand()
    assert take(war, "Brae")[-1].startswith("The last stand held: Red must count")
    war.end_turns()
    assert (war.state.ending, war.state.scoreboard.leads) == (None, {0: 1})
    assert "unless" not in narrate(war.last(Led), war.view(None), war.view(None)).text
    war.end_turns()
    take(war, "Cull")
    war.end_turns()
    assert war.state.ending.how == "dominance"


def test_v3_without_the_rule_a_lost_planet_only_costs_its_score():
    war = last_stand(rules="")
    take(war, "Brae")
    war.end_turns()
    assert war.state.ending.how == "dominance"


@pytest.mark.parametrize(
    ("holders", "leads"), [("000112", {}), ("0n0112", {0: 1}), ("020112", {0: 1})]
)
def test_v3_it_has_to_be_the_leaders_planet_and_any_enemy_may_take_it(holders, leads):
    war = last_stand(holders)
    take(war, "Brae")
    assert war.state.scoreboard.leads == leads


def test_v3_a_planet_of_either_ally_starts_both_their_counts_again():
    war = last_stand("020113", teams="ABAB")
    war.state = war.state.with_scoreboard(leads={0: 1, 2: 1})
    take(war, "Brae")
    assert war.state.scoreboard.leads == {}
    war.end_turns(4)
    assert (war.state.ending, war.state.scoreboard.leads) == (None, {0: 1, 2: 1})


def test_v3_the_leader_is_warned_of_the_last_stand_and_its_own_conquests_change_nothing():
    war = War(ruleset=parse_ruleset("victory.last_stand = true"), units={"Alba orbit": fleet(13)})
    war.state = war.state.with_scoreboard(points={0: 1_000})
    war.end_turns(2)
    told = narrate(war.last(Led), war.view(None), war.view(None))
    assert told.text.endswith("as its next turn opens, unless it loses a planet first.")
    take(war, "Brae")
    assert war.state.scoreboard.leads == {0: 1}


def test_v3_no_lead_counts_before_the_rules_first_round_for_it():
    war = War(ruleset=parse_ruleset("victory.first_round = 4"))
    war.state = war.state.with_scoreboard(points={0: 1_000})
    war.end_turns(5)
    assert (war.state.round, war.state.scoreboard.leads) == (3, {})
    war.end_turns(3)
    assert (war.state.round, war.state.ending.how) == (5, "dominance")
