"""The race page, objectives, the briefing's headlines, the pace of an AI's turn, and moments."""

import pytest
from msgspec.structs import replace

from nineTox.ai import make_player
from nineTox.chronicle.narration import narrate
from nineTox.chronicle.news import news_lines
from nineTox.play.host import Host
from nineTox.play.keyboard import Keyboard
from nineTox.rules.events import witnessed
from nineTox.rules.events.combat import RaidRolled, Settled
from nineTox.rules.knowledge.race import nearest_lead, next_gain, score_parts
from nineTox.rules.model.orders import Attack, Concede, EndTurn, Levy, Strike
from nineTox.rules.model.triggers import Condition, Trigger
from nineTox.scenarios import load_scenario
from nineTox.ui.settings import Settings
from nineTox.ui.war.headlines import headlines
from nineTox.ui.war.moments import moment_of
from nineTox.ui.war.playback import Pace
from tests.kit import CAMPAIGN, War, commander, fleet, marine, scenario_of
from tests.ui.war.room import HOT_SEAT, SOLO, host_of, room_of, script

LINE = "Alba-Brae-Cull-Dun"
ALBA, BRAE, CULL, DUN = range(4)
ANIMATED = Settings(playback="instant")


def campaign(players=SOLO, more=None, **setup):
    scenario = replace(scenario_of(LINE, **setup), **(more or {}))
    return script(Host.start(scenario, CAMPAIGN, players, seed=1))


@pytest.fixture(scope="module")
def turns(tmp_path_factory):
    """Each turn of a real war: its side, the view before it opens, and the first side's scenes."""
    scenario, found = load_scenario("skirmish", CAMPAIGN), []
    folder = tmp_path_factory.mktemp("war")
    with Host.start(scenario, CAMPAIGN, ["human"] * 2, seed=2, folder=folder) as host:
        keyboard = Keyboard.of_owner(host)
        players = [make_player("ensign", 0), make_player("ensign:raider", 1)]
        keyboard.sit()
        scenes = []
        while not host.ending and (view := host.view(host.decider)).round < 8:
            host.give(order := players[view.me].choose(view))
            scenes += keyboard.unread_news()
            if order == EndTurn() and not host.ending:
                found.append((view, host.view(0), scenes))
                scenes = []
    return found


def test_v2_a_scores_parts_add_up_and_it_gains_what_was_foretold(turns):
    for before, after, _ in turns:
        assert [sum(score_parts(after, side)) for side in (0, 1)] == list(after.scores)
        gain = after.scores[after.turn] - before.scores[after.turn]
        assert next_gain(before, after.turn).total == gain
    assert any(next_gain(before, after.turn).total for before, after, _ in turns)


async def test_v3_the_race_page_has_the_sum_behind_the_status_line():
    async with room_of(campaign(units={"Alba orbit": fleet(26)}, flashpoints=["Alba"])) as room:
        view = room.host.view(0)
        lead, (score, other) = nearest_lead(view), view.scores
        assert score == other and "a lead of 40% wins" in room.lines[0]
        await room.press("9")
        parts = " ".join(map(str, score_parts(view, 0)))
        assert f"Red {parts} {score} +" in room.prose
        assert f"Red has {score}, and needs {-(-other * 140 // 100)} against {other}." in room.prose
        assert f"round {lead.round}, it needs {lead.short} more" in room.prose.replace(" │ │", "")
        assert "moves its score to you: Cull 435" in room.prose


async def test_x4_objectives_show_on_the_map_and_the_race_page_and_their_news_is_told():
    take = Trigger(0, (Condition("holds", 0, DUN),), "Take Dun", "Go round.", by=4, result="win")
    news = Trigger(0, (Condition("round", 0, least=2),), text="Help is coming.")
    more = {"triggers": (take, news), "turned_off": ("score", "dominance", "conquest")}
    async with room_of(campaign(more=more)) as room:
        assert "■Dun◈ 0" in room.text and "◈● Take Dun (to round 4, wins the war)" in room.text
        await room.press("9")
        assert all(each in room.text for each in ("Take Dun", "Go round.", "Only an objective"))
        assert "Lead every enemy" not in room.text
        await room.press("escape")
        await room.end_turn()
        await room.until(lambda: "Help is coming." in room.text)
        await room.press("enter")
        assert room.on == "WarScreen"  # and the briefing does not say it again


@pytest.mark.parametrize("size", [(80, 24), (140, 45)])
async def test_the_briefing_leads_with_three_jumps_and_is_whole_below_the_status_line(size):
    names = [f"Moon{number}" for number in range(1, 31)]
    units = {"Dun orbit": [marine(13)] * 2}
    lanes = " ".join(f"Dun-{name}" for name in ("Alba", *names))
    host = host_of(lanes, holders="1" + "0" * 31, capitals=("Alba", "Dun"), units=units)
    script(host, Levy(0), *(Attack((1, 2), planet) for planet in (2, 1, *range(3, 31))))
    async with room_of(host, size=size) as room:
        await room.end_turn()
        await room.until(lambda: room.on == "BriefingDialog")
        assert room.prose.startswith(
            "1 Blue will win in round 3 unless you cut its lead. "
            "2 ■ Blue took Alba, a capital, from Red. 3 ■ Blue took Moon29 from Red. Enter"
        )
        await room.press("n")
        assert "Red to move" in room.lines[0] and "Esc back" in room.lines[-2]
        await room.press("end")
        assert "27 smaller moves" in room.prose
        await room.press("n", "3")
        assert (room.on, room.war.panes.cursor) == ("WarScreen", room.place("Moon29"))


async def test_v3_an_enemy_that_is_on_course_to_win_heads_the_briefing():
    red, blue = scenario_of(LINE).sides
    more = {"sides": (red, replace(blue, points=900, opening_score=0))}
    async with room_of(campaign(more=more)) as room:
        await room.press("1")
        assert "Blue will win in round 7 unless you cut its lead." in room.prose
        assert room.war.panes.cursor == CULL and "may win in round 7" in room.lines[0]


def test_an_ai_turn_is_watched_for_under_five_seconds_and_mostly_where_it_touches_you(turns):
    longest = {}
    for before, _, scenes in turns:
        pace = Pace()
        seconds = [pace.seconds(each) for each in scenes * 5] if before.turn else []
        assert sum(seconds) <= 4
        for scene, shown in zip(scenes, seconds, strict=False):
            kind = max((line.kind for line in scene.news_lines), key="battle".__eq__, default="")
            longest[kind] = max(shown, longest.get(kind, 0))
    assert longest["battle"] > 0.5 and longest["levy"] == 0


def test_a_rout_has_a_moment_and_an_even_battle_has_none(turns):
    words = {}
    for scene in (scene for *_, scenes in turns for scene in scenes):
        moment = moment_of(scene.view, scene.news_lines, [0])
        for line in scene.news_lines:
            if line.kind == "battle":
                words[tuple(sorted(line.event.losses))] = moment and moment.word
    routs = [losses for losses, word in words.items() if word in ("ROUT", "ROUTED")]
    assert routs and len(routs) < len(words) and all(most >= 3 * least for least, most in routs)
    assert all(most >= 10 for _, most in routs)


def test_a_raid_that_does_no_damage_is_no_headline(turns):
    scenes = [scene for *_, scenes in turns for scene in scenes]
    view, raid = next(
        (scene.view, line)
        for scene in scenes
        for line in scene.news_lines
        if isinstance(line.event, RaidRolled)
    )
    for steps in (0, 1):
        line = replace(raid, event=replace(raid.event, steps=steps))
        assert any(each.news for each in headlines(view, [line], [])) == bool(steps)


async def test_a_key_for_what_the_war_lacks_says_so():
    async with room_of(campaign(more={"operations": False})) as room:
        await room.press("enter", "escape", "o")
        assert "This war has no agents." in room.text


async def test_a_rout_is_shown_once_its_losses_are_off_the_map():
    units = {"Brae orbit": fleet(60), "Cull orbit": [marine(7)] * 3}
    async with room_of(script(host_of(LINE, units=units)), settings=ANIMATED) as room:
        await room.point("Cull")
        await room.press("a", "enter")
        await room.play_on(lambda: room.on == "MomentScreen")
        assert room.screen.moment.word == "ROUT"
        assert room.war.panes.view.battle is None and "is deciding" not in room.text


async def test_a_fallen_capital_has_a_moment_that_any_key_but_a_held_one_skips():
    host = script(host_of(LINE, units={"Alba orbit": fleet(26)}))
    async with room_of(host, settings=ANIMATED) as room:
        await room.point("Cull")
        await room.press("a")
        await room.hold("enter")
        assert room.on == "MomentScreen" and room.screen.moment.word == "TAKEN"
        assert "Red took" in room.text and "held down" not in room.text
        assert "Blue is out unless it takes a capital" in room.screen.moment.caption
        await room.press("?")
        assert room.on == "WarScreen"


@pytest.mark.parametrize(("keys", "word"), [("e", "VICTORY"), ("0 y", "DEFEAT")])
async def test_the_end_of_a_war_has_its_moment_before_anything_else(keys, word):
    async with room_of(script(host_of(LINE), Concede()), settings=ANIMATED) as room:
        await room.press(*keys.split())
        await room.play_on(lambda: room.on == "MomentScreen")
        assert room.screen.moment.word == word
        await room.press("x")
        assert room.on in ("Choose", "EndScreen")


@pytest.mark.parametrize(("level", "has_tells"), [("captain", True), ("admiral:raider", False)])
async def test_c10_nothing_promises_a_tell_of_an_admirals_commander(level, has_tells):
    okar = replace(commander("Okar"), character="Charges always.")
    units = {"Alba orbit": fleet(26), "Cull orbit": fleet(26)}
    host = campaign(("human", level), {"round": 2}, units=units, commanders={1: [okar]})
    async with room_of(host, size=(140, 45)) as room:
        for keys in ("t", "escape a enter enter"):
            await room.press(*keys.split())
            assert ("Charges always." in room.text) == has_tells
            assert ("keep to no habit" in room.text) != has_tells


@pytest.mark.parametrize(
    ("round_", "words"), [(2, "in rounds 3–4"), (3, "in round 4 "), (4, "pays you no more")]
)
async def test_w1_a_flashpoint_tells_only_of_the_pay_that_is_to_come(round_, words):
    async with room_of(
        campaign(more={"round": round_}, flashpoints=["Alba"]), size=(140, 45)
    ) as room:
        assert words in room.text


async def test_v3_a_lead_that_the_last_round_would_overtake_is_not_asked_for():
    async with room_of(campaign(more={"round": 19})) as room:
        assert "best score wins" in room.lines[0] and "needs" not in room.lines[0]


async def test_k4_two_people_are_shown_the_result_again_once_strikes_have_changed_it():
    units = {"Alba orbit": fleet(52), "Brae orbit": fleet(39), "Cull orbit": fleet(26)}
    scenario = replace(scenario_of("Alba-Brae-Cull", holders="011", units=units), round=2)
    async with room_of(Host.start(scenario, CAMPAIGN, HOT_SEAT, seed=1)) as room:
        await room.press("g", "a", "b", "enter", "l", "3", "g", "1")
        assert "before any strikes" in room.prose and "52 → 42" in room.prose
        await room.press("g", *["right"] * 5, "enter")
        assert room.on == "RevealScreen" and "52 → 27" in room.prose


async def test_no_banner_takes_the_first_key_of_a_person_who_has_just_sat_down():
    units = {"Alba orbit": fleet(60), "Brae orbit": [marine(7)] * 3}
    scenario = replace(scenario_of("Alba-Brae-Cull", holders="011", units=units), round=2)
    host = Host.start(scenario, CAMPAIGN, HOT_SEAT, seed=1)
    async with room_of(host, settings=ANIMATED) as room:
        await room.press("g", "a", "b", "enter", "1", "g", "1")
        await room.until("presses g")
        await room.press("g")
        assert moment_of(host.view(0), news_lines(host.log, 0), [0, 1]).word == "ROUT"
        assert room.on == "WarScreen"


async def test_k4_two_people_both_see_where_a_strikes_damage_fell():
    units = {"Alba orbit": fleet(26), "Brae orbit": fleet(52)}
    setup = {"holders": "011", "units": units, "capitals": ["Alba", "Brae"]}
    scenario = replace(scenario_of("Alba-Brae-Cull", **setup), round=2)
    async with room_of(Host.start(scenario, CAMPAIGN, HOT_SEAT, seed=1)) as room:
        await room.press("g", "a", "enter", "1", "g", "3")
        assert room.on == "RevealScreen" and "A strike by Blue did" in room.prose
        await room.to_orders()
        assert "damage to Alba" in room.prose


async def test_v3_the_status_lines_lead_is_by_the_scores_beside_it():
    async with room_of(campaign(units={"Alba orbit": fleet(26)}, flashpoints=["Alba"])) as room:
        for _ in range(2):
            await room.end_turn()
            await room.to_orders()
        score, other = room.host.view(0).scores
        assert score > other and f" {100 * (score - other) // other}% (40% wins)" in room.lines[0]


def last_round(lead, **setup):
    """Red leads by `lead` as the last round opens, and Blue has a flashpoint's pay to come."""
    red, blue = scenario_of(LINE, units={"Dun orbit": fleet(26)}).sides
    sides = (
        replace(red, points=6000 + lead, opening_score=0),
        replace(blue, points=6000, opening_score=0),
    )
    return campaign(more={"round": 20, "sides": sides}, flashpoints=["Dun"], **setup)


async def test_v2_an_enemy_whose_pay_will_win_on_score_is_told_of_everywhere():
    async with room_of(last_round(1)) as room:
        view = room.host.view(0)
        mine, theirs = view.scores[0], view.scores[1] + next_gain(view, 1).total
        assert view.scores[1] < mine < theirs and "may win on score" in room.lines[0]
        assert f"Blue will win on score after round 20, {theirs} to {mine}," in room.prose
        await room.press("escape", "9")
        assert f"Blue will have {theirs} against {mine}" in room.prose
        assert "its holder loses: Cull 435" in room.prose.replace(" │ │", "")
        await room.press("escape")
        await room.end_turn()
        await room.until(lambda: room.host.ending)
        assert room.host.ending.scores == (mine, theirs)


async def test_v2_a_side_that_will_win_on_score_is_not_warned():
    async with room_of(last_round(1000)) as room:
        assert room.on == "WarScreen" and "● may win on score" in room.lines[0].replace(" Red", "")


async def test_the_sides_pane_keeps_long_figures_apart():
    red, blue = scenario_of(LINE, units={"Dun orbit": fleet(139)}).sides
    sides = tuple(replace(each, points=1_000_000) for each in (red, blue))
    async with room_of(campaign(more={"sides": sides}), size=(140, 45)) as room:
        assert f" 139  {room.host.view(0).scores[1]} +0 " in room.text


def test_the_loss_of_a_whole_fleet_in_battle_or_to_a_strike_outweighs_a_wrecked_work():
    units = {"Brae orbit": fleet(13), "Alba orbit": fleet(10), "Cull orbit": fleet(39)}
    war = War(LINE, units=units, commanders={0: [commander()]})
    war.end_turns()
    before, start = war.view(0), len(war.events)
    war.give(Attack(war.ids("Cull orbit"), war.place("Brae orbit")))
    war.seal("opportunistic", "aggressive", 35, 0)
    war.give(Strike(targets=((war.place("Alba orbit"), 10),)))
    war.finish()
    view = war.view(0)
    news = [
        line for each in witnessed(war.events[start:], 0) if (line := narrate(each, before, view))
    ]
    wrecks = [replace(news[0], kind="wreck", place=BRAE, battle=None)] * 3
    first, second, third = (each.words.plain for each in headlines(view, news + wrecks, []))
    assert "Blue destroyed the Red fleet above Brae" in first
    assert "Red lost 10 power above Alba to a strike" in second + third
    assert "Voss of Red fell above Brae" in second + third


@pytest.mark.parametrize(("hits", "word"), [(43, None), (60, "ROUT")])
def test_a_defender_that_keeps_the_field_is_not_routed(hits, word):
    war = War(units={"Alba orbit": fleet(78), "Brae orbit": fleet(60)})
    before = war.view(0)
    war.fight("Alba orbit", "Brae orbit", "aggressive", "aggressive", hits=(hits, 5))
    line = narrate(war.last(Settled), before, war.view(0))
    moment = moment_of(war.view(0), [line], [0])
    assert line.event.losses == (5, hits) and (moment and moment.word) == word
