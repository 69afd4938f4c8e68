from nineTox.chronicle.narration import narrate
from nineTox.chronicle.news import EVERYTHING, news_lines
from nineTox.chronicle.phrases import amount_of, date_of
from nineTox.play.series import fixtures, play_war
from nineTox.rules.events import witnessed
from nineTox.rules.events.units import Damaged
from nineTox.rules.model.agency import AtCommander, AtPlace
from nineTox.rules.model.battle import Passage
from nineTox.rules.model.orders import (
    Attack,
    Concede,
    EndTurn,
    Levy,
    Operate,
    PlaceSteps,
    Raid,
    Seal,
    TakeLosses,
)
from nineTox.scenarios import load_scenario
from nineTox.scenarios.dealing import Choices
from tests.kit import CAMPAIGN, War, commander, fleet, guard, marine
from tests.play.wars import busy_history, host_of


def lines(war, side, order, *pools, draws=()):
    before = war.view(side)
    events = witnessed(war.give(order, *pools, draws=draws), side)
    told = (narrate(it, before, war.view(side), events[:at]) for at, it in enumerate(events))
    return list(filter(None, told))


def said(*given, **named):
    return [line.text for line in lines(*given, **named)]


def test_a_battle_is_told_in_stages_and_summed_up_with_its_record():
    war = War(units={"Alba orbit": fleet(26), "Brae": [guard(5, name="Old Guard")]})
    assert said(war, None, Attack((1, 2), 1)) == [
        "Red moved 26 power from Alba orbit to Brae orbit.",
        "Red invaded Brae, 26 against 5.",
    ]
    assert said(war, 1, Seal("aggressive")) == []
    told = lines(war, 1, Seal("opportunistic"), 5, 3)
    assert [line.text for line in told] == [
        "Blue picked opportunistic.",
        "Red, aggressive: 5 hits on 26 dice. Blue, opportunistic: 3 hits on 6 dice.",
        "Red stormed Brae. Red (aggressive) lost 3 of 26; Blue (opportunistic) lost 5 of 5.",
        "Blue lost 5 power in the battle: Old Guard destroyed.",
    ]
    summed = told[2]
    assert (summed.kind, summed.side, summed.place, summed.round) == ("battle", 0, 1, 1)
    assert summed.battle.outcome == "won"
    assert said(war, None, TakeLosses(((1, 3),))) == [
        "The fighting did 2 damage to Brae: 2 of its people tired.",
        "Red took Brae, a capital, from Blue.",
    ]


def test_a_raid_is_told_from_the_breakthrough_to_its_toll():
    war = War(
        "Alba-Brae",
        units={"Alba orbit": [marine(13)], (1, "Alba-Brae"): [marine(5)]},
        jobs={"Brae": {"metal": 2}},
    )
    assert said(war, 1, Raid((1,), (Passage(war.place("Alba-Brae")),)), 0, 3) == [
        "Red raiders, 13 strong, ran the guns of Blue on the Alba–Brae lane, and lost nothing.",
        "Red raided from Alba orbit: 3 hits on 13 dice.",
    ]
    assert said(war, 1, PlaceSteps(((1, 3),))) == [
        "Red raiders did 3 damage to Brae: 1 of its people lost, 1 left."
    ]


def test_attrition_names_what_was_lacking():
    war = War(units={"Alba": [guard(5)]}, jobs={"Alba": {"metal": 2, "arms": 1}})
    war.end_turns()
    assert said(war, 0, EndTurn()) == [
        "Round 2: Red to move.",
        "Red lost 1 power on Alba for want of machines: 1st Alba weakened.",
    ]


def test_undetected_sabotage_shows_its_effect_and_not_its_author():
    sabotage = Operate("sabotage", AtPlace(1))
    (unseen,) = lines(War(operations=True), 1, sabotage, 3)
    assert (unseen.text, unseen.side) == (
        "Saboteurs did 1 damage to Brae: 1 of its people tired.",
        None,
    )
    assert said(War(operations=True), 1, sabotage, 0) == []
    assert said(War(operations=True), 1, sabotage, 0, draws=[1]) == [
        "Red agents tried sabotage of Brae, and Blue found out."
    ]


def test_an_assassination_as_its_author_sees_it():
    war = War(units={"Brae": [guard()]}, commanders={1: [commander()]}, operations=True)
    assert said(war, 0, Operate("assassination", AtCommander(1, 0)), 6) == [
        "Red agents tried the assassination of Voss: 6 hits, needing 6. "
        "They succeeded, and were seen.",
        "Voss of Blue was assassinated on Brae.",
    ]


def test_names_stay_as_typed():
    war = War("[b]Vega-星", names=("[/x]", "Ærø"))
    assert said(war, None, Levy(0, 2)) == ["[/x] levied 2 militia on [b]Vega."]
    assert said(war, None, Concede()) == ["Ærø won by concession."]


def test_every_loss_has_its_line_and_no_line_is_of_an_unwitnessed_event():
    log = busy_history()
    events = [event for entry in log.entries for event in entry.events]
    everything = news_lines(log, EVERYTHING)
    for side in (None, 0, 1, 2):
        told = news_lines(log, side)
        assert all(line.event.seen_by(side) for line in told)
        assert told == [line for line in everything if line.event.seen_by(side)]
        losses = [event for event in events if isinstance(event, Damaged) and event.side == side]
        assert [line.event for line in told if line.kind == "loss"] == losses
    battles = [line.battle.number for line in everything if line.kind == "battle"]
    assert battles == [battle.number for battle in log.state.history] != []


def test_every_campaign_rule_that_acts_is_told():
    scenario = load_scenario("skirmish", CAMPAIGN)
    wars = fixtures(scenario, CAMPAIGN, ["captain"] * 2, 2, seed=1, choices=Choices(deal=()))
    told = [play_war(war, lambda log: news_lines(log, None)).observed for war in wars]
    kinds = {line.kind for lines in told for line in lines}
    assert {"flashpoint", "score", "retreat", "siege", "rebuild", "work", "wreck"} <= kinds


def test_four_rounds_make_a_year():
    assert [date_of(each) for each in (1, 4, 7)] == ["Year 1, Q1", "Year 1, Q4", "Year 2, Q3"]


def test_what_happens_before_a_new_round_opens_is_dated_to_the_old_one():
    host = host_of("Alba-Brae-Cull", holders="012", units={}, players=["human"] * 3)
    host.give(EndTurn())
    host.give(EndTurn())
    host.give(Concede())
    assert [(line.kind, line.round) for line in news_lines(host.log, None, 2)] == [
        ("out", 1),
        ("turn", 2),
    ]


def test_c1_a_commander_who_dies_attacking_falls_at_the_battle():
    units = {"Alba orbit": fleet(13), "Brae orbit": fleet(39)}
    war = War(units=units, commanders={0: [commander()]})
    war.give(Attack((1,), war.place("Brae orbit")))
    war.give(Seal("aggressive"))
    told = lines(war, None, Seal("aggressive"), 0, 0, 30)
    (death,) = [line for line in told if line.kind == "death"]
    assert (death.text, death.place) == ("Voss of Red fell above Brae.", war.place("Brae orbit"))


def test_r2_a_commander_who_dies_running_a_lane_falls_on_it():
    units = {"Alba orbit": fleet(13), (1, "Alba-Brae"): fleet(39)}
    war = War(units=units, commanders={0: [commander()]})
    lane = war.place("Alba-Brae")
    told = lines(war, None, Raid((1,), (Passage(lane),)), 20)
    (death,) = [line for line in told if line.kind == "death"]
    assert (death.text, death.place) == ("Voss of Red fell on the Alba–Brae lane.", lane)


def test_one_machine_is_not_plural():
    amounts = [(1, "machines"), (2, "machines"), (1, "starships"), (1, "arms")]
    assert [amount_of(*each) for each in amounts] == [
        "1 machine",
        "2 machines",
        "1 starship",
        "1 arms",
    ]
