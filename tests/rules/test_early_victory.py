"""Winning by a lasting lead, and playing on afterwards (V3, V4)."""

from nineTox.rules.knowledge.race import Lead, nearest_lead
from nineTox.rules.model.orders import Attack, Concede, EndTurn, Move, PlayOn
from tests.kit import CLASSIC, War, fleet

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
    assert nearest_lead(war.view(None)) == Lead(0, 38 - 85, 2)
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
