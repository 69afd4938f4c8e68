"""How many keys the routine of a war takes, and the orders that spare them."""

import pytest

from nineTox.chronicle.news import briefing
from nineTox.play.host import Host
from nineTox.rules.model.orders import (
    Act,
    Appoint,
    Attack,
    Blockade,
    Invest,
    Levy,
    Move,
    Raid,
    Retool,
)
from nineTox.rules.model.referee import Award, Boon, Referee
from nineTox.scenarios import load_ruleset, load_scenario
from nineTox.scenarios.dealing import NONE, Choices
from nineTox.ui.map.overlays import traces
from tests.kit import CAMPAIGN, fleet, guard, marine, scenario_of
from tests.ui.war.room import HOT_SEAT, host_of, hot_seat, room_of, script, solo

LINE = "Alba-Brae-Cull-Dun"
TOKEN = {"Alba orbit": fleet(26), "Cull": [guard(2)], "Dun": [guard(13)] * 3}


def counting(room):
    """A list of every key that is pressed from now on."""
    keys, mash = [], room._ui.mash

    async def counted(*pressed, **more):
        keys.extend(pressed)
        await mash(*pressed, **more)

    room._ui.mash = counted
    return keys


def republic(rules):
    ruleset = load_ruleset(rules)
    scenario, plain = load_scenario("republic", ruleset), Choices((NONE, NONE), NONE, ())
    return Host.start(scenario, ruleset, ("human", "captain"), seed=1, choices=plain)


def given(host):
    return [type(entry.order) for entry in host.log.entries if entry.side == 0]


@pytest.mark.parametrize("rules", ["campaign", "classic"])
async def test_the_first_turn_of_republic_takes_30_keys_at_most(rules):
    async with room_of(script(republic(rules))) as room:
        keys = counting(room)
        await room.press("1", "down", *["right"] * (rules == "campaign"))  # pickets
        front, capitals, rest = ("30", "24", "8") if rules == "campaign" else ("50", "76", "24")
        await room.press("down", *front, "down", *capitals, "down", *rest, "enter")
        await room.press("f", "j", *"On", "enter", "enter")
        await room.end_turn()
        await room.until("round 2")
        view = room.host.view(0)
        assert {Levy, Move} <= set(given(room.host))
        assert sum(bool(unit.goal) for unit in view.army.units.values()) >= 2
        assert all(view.bars[at].guard >= int(rest) for at in view.held_by(0))
        assert len(keys) <= 30, keys


async def test_a_later_turn_of_republic_takes_12_keys_at_most():
    async with room_of(script(republic("campaign"))) as room:
        await room.press("1", "down", "down", *"44", "enter")
        await room.end_turn()
        await room.until("round 2")
        keys, before = counting(room), len(given(room.host))
        await room.to_orders()
        await room.press("f", "j", *"On", "enter", "enter", "2", "enter")
        await room.end_turn()
        await room.until(lambda: room.host.view(0).round == 3)
        assert Move in given(room.host)[before:]
        assert room.planet("Onderon").any_work
        assert len(keys) <= 12, keys


async def test_the_realms_orders_are_undone_as_one():
    async with room_of(script(republic("campaign"))) as room:
        before = room.host.state_hash
        await room.press("1", "down", "down", *"40", "enter")
        assert len(given(room.host)) > 10 and "undoes them all" in room.text
        await room.press("u")
        assert room.host.state_hash == before


async def test_the_realm_page_shows_each_garrison_that_falls_and_its_figures_are_saved():
    host = host_of("Alba-Brae-Cull-Dun-Esk-Fife", units={"Brae": [guard(13), guard(2)]})
    async with room_of(host) as room:
        await room.press("1")
        assert "takes guards" not in room.text
        await room.press(*["down"] * 4, "2")
        assert "It takes guards from Brae (15 → " in room.text
        await room.press("enter")
    async with room_of(Host.resume(host.path)) as room:
        await room.play_on(lambda: room.on == "WarScreen")
        await room.press("1")
        assert "2 guard power" in room.text


async def test_13_token_blockades_are_cleared_in_6_keys_at_most():
    names = [f"P{letter}" for letter in "abcdefghijklm"]
    units = {(1, f"{name} orbit"): [marine(2)] for name in names} | {"Home orbit": fleet(52)}
    host = host_of(
        "-".join(["Home", *names, "Foe"]),
        holders="0" * 14 + "1",
        capitals=("Home", "Foe"),
        units=units | {"Foe": [guard(13)] * 4},
    )
    script(host, *(Blockade(at) for at in range(1, 14)))
    async with room_of(host) as room:
        await room.end_turn()
        await room.until("Briefing")
        await room.press("enter")
        assert sum(planet.blockaded for planet in host.view(0).planets) == 13
        keys = counting(room)
        await room.press("3")
        assert "Sweep up 13 walkovers?" in room.text
        await room.press("enter")
        await room.until("The sweep fought 13 battles")
        assert not any(planet.blockaded for planet in host.view(0).planets)
        assert room.units("Home orbit") and len(keys) == 2


async def test_a_sweep_stops_at_the_first_battle_that_goes_wrong():
    units = {"Alba orbit": fleet(10), "Cull orbit": [marine(2)], "Dun orbit": [marine(2)]}
    for seed in range(40):
        with host_of(LINE, units=units, players=HOT_SEAT, seed=seed) as host:
            host.give(Attack((1,), host.view(0).galaxy.orbit(2)))
            while host.question:
                host.give(host.fallback())
            if host.view(0).history[0].outcome == "held":
                break
    async with hot_seat(LINE, units=units, seed=seed) as room:
        await room.press("g", "3", "enter")
        await room.until("It went wrong at Cull orbit, and it stopped.")
        assert len(room.host.view(0).history) == 1


async def test_a_walkover_is_one_key_and_one_line_with_no_curtain_and_can_be_opened():
    async with hot_seat(LINE, units=TOKEN) as room:
        await room.press("g", "a")
        assert "A walkover, settled at once." in room.prose
        await room.press("enter")
        assert room.on == "WarScreen" and room.planet("Cull").holder == 0
        assert "Red stormed Cull" in room.text
        await room.press("4")
        assert room.on == "RevealScreen" and "deep strike" in room.text.lower()


async def test_a_walkover_can_be_fought_in_full():
    async with solo(LINE, units=TOKEN) as room:
        await room.press("a", "1", "enter", "enter")
        assert room.on == "SealingScreen"


@pytest.mark.parametrize("picks", ["11", "12", "13", "21", "22", "31"])
async def test_a_hot_seat_battle_has_two_curtains(picks):
    units = {"Alba orbit": fleet(39), "Cull orbit": fleet(39)}
    async with hot_seat(LINE, units=units) as room:
        await room.press("g", "a", "enter", "enter", picks[0])
        assert room.on == "Curtain"
        await room.press("g", picks[1])
        assert room.on == "RevealScreen" and "Everybody may look" in room.text
        assert (await room.to_orders()).count("Curtain") == 1


async def test_a_defender_who_picks_first_is_not_told_that_the_attacker_chose_beforehand():
    host = host_of(LINE, players=HOT_SEAT, units={"Alba orbit": fleet(39), "Cull orbit": fleet(39)})
    host.give(Appoint(Referee()))
    host.give(Act(Award(0, Boon(sight=True)), "A spy."))
    async with room_of(host) as room:
        await room.press("g", "a", "enter", "1", "g")
        assert "You are attacked" in room.prose and "choose again" not in room.prose


async def test_a_levy_and_a_retooling_can_be_for_every_planet():
    async with solo(
        LINE, jobs={name: {"metal": 6, "arms": 4} for name in ("Alba", "Brae")}
    ) as room:
        await room.press("l", "3", "a")
        assert "6 militia on 2 planets" in room.prose
        await room.press("enter", "s", "r", "r", "enter", "end")
        assert "on 2 planets" in room.prose
        await room.press("enter")
        assert given(room.host) == [Levy, Levy, Retool, Retool]


async def test_the_enemys_turn_lies_on_the_map_until_an_order_is_given():
    units = {"Dun orbit": fleet(39), "Alba orbit": fleet(13)}
    async with solo(LINE, units=units, ai=[Move((1, 2, 3), 6), Raid((1, 2, 3))]) as room:
        await room.end_turn()
        await room.until("Briefing")
        await room.press("enter")
        assert "↗ left  ↘ arrived  ↯ raid" in room.text
        assert [room.text.count(sign) for sign in "↗↘↯"] == [2, 2, 2]
        await room.press("l", "enter")
        assert "↯" not in room.text


async def test_the_briefing_says_when_an_enemys_marines_jump():
    units = {"Dun": [guard(13)] * 2}
    async with solo(LINE, units=units, ai=[Invest((1, 2), "starships")]) as room:
        await room.end_turn()
        await room.until("Blue marines grew from 0 to 26 power.")


async def test_w3_a_sweep_that_drives_a_fleet_off_leaves_its_force_committed_there():
    units = {"Alba orbit": fleet(52), (1, "Brae orbit"): [marine(8)], "Dun": [guard(13)] * 3}
    host = Host.start(scenario_of(LINE, units=units), CAMPAIGN, HOT_SEAT, seed=1)
    async with room_of(host) as room:
        await room.press("g", "3", "enter")
        await room.until("The sweep fought 1 battle")
        assert all(unit.committed for unit in room.units("Brae orbit"))


async def test_a_sweep_ignores_ticked_guards_and_a_cancelled_wish_to_fight_in_full():
    async with solo(LINE, units=TOKEN | {"Alba": [guard(2)]}) as room:
        await room.press("a", "1", "enter", "escape", "escape", "y", "3", "enter")
        await room.until("The sweep fought 1 battle")
        assert len(room.units("Alba orbit")) == 2


async def test_a_move_is_traced_by_its_ends_and_by_no_guess_at_its_way():
    units = {(0, "Cull-Dun"): fleet(26), "Dun orbit": fleet(13)}
    lanes = "Alba-Cull-Dun Dun-Esk-Cull"
    async with solo(lanes, holders="0111", units=units, ai=[Move((1,), 5)]) as room:
        await room.end_turn()
        await room.until("All the news is routine.")
        drawn = traces(room.host.view(0), briefing(room.host.log, 0))
        signs = {spot: sign for spot, (sign, _) in drawn.signs.items()}
        assert signs == {room.place("Dun"): "↗", room.place("Cull"): "↘"} and not drawn.lanes


async def test_a_turn_with_no_warning_ends_on_one_key_and_routine_news_opens_no_briefing():
    async with solo(LINE, ai=[Levy(3)]) as room:
        await room.hold("e")
        await room.until("All the news is routine. n lists it.")
        assert room.on == "WarScreen" and room.host.view(0).round == 2
        await room.press("n")
        assert "Blue levied 1 militia" in room.prose


async def test_a_warning_is_confirmed_before_the_turn_ends():
    async with solo(LINE, units={"Dun orbit": fleet(39)}) as room:
        await room.press("e")
        assert room.on == "Confirm" and "A capital is weak" in room.prose
