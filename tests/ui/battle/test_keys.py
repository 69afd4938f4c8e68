"""A whole battle in the war room, which takes a key for each decision and one for the dice."""

import re

import pytest
from msgspec.structs import replace

from nineTox.play.host import Host
from nineTox.rules.knowledge.battles import is_directed
from nineTox.rules.model.agency import AtPlace
from nineTox.rules.model.army import Gift, ids_of
from nineTox.rules.model.orders import Attack, EndTurn, Operate, Seal
from nineTox.rules.model.questions import AskStrategy
from tests.kit import War, commander, fleet, marine
from tests.rules.worked_battles import A, C, O
from tests.ui.battle.scenes import GUESSING, fleets
from tests.ui.war.room import HOT_SEAT, SOLO, room_of, script


def room_with(war, players=SOLO, seed=1):
    """The scripted enemy picks by its leader's doctrine."""
    return room_of(script(Host.start(war.state.scenario, GUESSING, players, seed)))


def revealed(room):
    return room.host.view(0).history[-1].revealed


@pytest.mark.parametrize(("keys", "line"), [("1", "power"), ("d 1", "Direct Strategy")])
async def test_a_battle_takes_its_decisions_and_one_key_for_the_dice(keys, line):
    async with room_with(fleets()) as room:
        await room.press("a", "enter")
        for key in keys.split():
            await room.until(lambda: room.on in ("ForecastScreen", "SealingScreen"))
            await room.press(key)
        assert await room.to_orders() == ["RevealScreen"]
        assert revealed(room)[0].strategy == A
        assert line in [each.label for each in revealed(room)[0].lines]


async def test_c6_a_manoeuvre_adds_one_key():
    leader = {0: [commander(reaction=4, strategy=4)], 1: [commander("Okar", doctrine="hammer")]}
    async with room_with(fleets(commanders=leader)) as room:
        await room.press("a", "enter", "t")
        await room.until("None of these")
        await room.press("home", "1")
        assert await room.to_orders() == ["RevealScreen"]
        assert revealed(room)[0].manoeuvre and revealed(room)[0].strategy == A


async def test_c5_what_direct_strategy_gave_is_on_the_sealing_screen():
    async with room_with(fleets()) as room:
        await room.press("a", "enter", "d")
        secrets = room.host.view(0).battle_secrets
        assert (sum(dice for _, dice in secrets.points), secrets.direct_soak) == (15, 0)
        assert "Direct Strategy gave +15 dice." in room.text


async def test_b5_whoever_chose_a_soak_is_not_shown_the_same_result_again():
    async with room_with(fleets(doctrine="bulwark")) as room:
        await room.press("a", "enter", "2")
        await room.until("soak up to")
        assert await room.to_orders() == ["RevealScreen"]


async def test_the_outcome_names_the_ships_and_the_commander_that_were_lost():
    units = {"Alba orbit": [marine(13, name="Dauntless")], "Brae orbit": fleet(52)}
    async with room_with(fleets(units=units)) as room:
        await room.press("a", "enter", "3")
        await room.until(lambda: room.on == "RevealScreen")
        assert "Dauntless" not in room.text  # it broke off at half of its power
    async with room_with(fleets(units=units)) as room:
        await room.press("a", "enter", "1")
        await room.until(lambda: room.on == "RevealScreen")
        assert "Dauntless destroyed" in room.text and "Voss of Red fell" in room.text


async def test_o3_a_pick_on_the_forecast_is_asked_for_again_once_a_spy_reports():
    war = fleets(operations=True)
    host = Host.start(war.state.scenario, GUESSING, SOLO, 1)
    host.give(Operate("espionage", AtPlace(war.place("Brae orbit")), 3))
    assert host.view(0).moles
    async with room_of(script(host)) as room:
        await room.press("a", "enter", "2")
        await room.until("Your spy reports that they are aggressive")
        assert host.view(0).battle_secrets.sealed is None


@pytest.mark.parametrize("seed", range(1, 5))  # so that either side is asked first
async def test_at_one_keyboard_the_attacker_is_not_called_back_to_give_its_pick(seed):
    units = {"Alba orbit": fleet(26, name="Redcoats"), "Brae orbit": fleet(60)}
    async with room_with(fleets(units=units, operations=True), HOT_SEAT, seed) as room:
        await room.press("g", "a", "enter", "1", "g", "1")
        assert room.on == "RevealScreen" and "Everybody may look" in room.text
        assert "Redcoats" not in room.text
        assert [each.strategy for each in revealed(room)] == [A, A]


async def test_k4_a_walkover_has_no_screen_for_its_strike_groups_steps():
    async with room_with(fleets(65, 13)) as room:
        await room.press("a", "enter")
        assert await room.to_orders() == []
        assert revealed(room)[0].strategy == O
        assert room.planet("Cull").tapped and not room.planet("Brae").tapped
        assert all(
            each in room.text
            for each in ("4 for its dice", "Okar of Blue fell", "3 damage to Cull")
        )


@pytest.mark.parametrize(("tapped", "asked"), [(0, False), (10, True)])
async def test_k4_strike_groups_steps_are_asked_for_only_where_they_could_drain(tapped, asked):
    async with room_with(fleets(26, 13, tapped={"Cull": tapped})) as room:
        await room.press("a", "enter", "3")
        assert ("StepsScreen" in await room.to_orders()) == asked
        assert room.planet("Cull").steps_left < 20 - tapped


async def test_naming_a_persons_leader_does_not_ask_the_attacker_again():
    gifted = replace(commander("Okar", unit=3), gift=Gift("Bold", percent=20))
    units = {"Alba orbit": fleet(26), "Brae orbit": fleet(26), "Cull": [marine(13)]}
    war = fleets(units=units, commanders={1: [gifted]})
    async with room_with(war, HOT_SEAT) as room:
        await room.press("g", "a", "enter")
        assert "Okar (Bold) or nobody will lead them." in room.text
        await room.press("1", "g", "1")
        assert room.on == "RevealScreen" and revealed(room)[1].leader == "Okar"


def two_battles():
    """Red can fight at Brae in this turn and the next."""
    return fleets(52, 104, doctrine="bulwark")


@pytest.mark.parametrize(("keys", "directs"), [("2", True), ("enter 2", True), ("s 2", False)])
async def test_c5_once_a_side_has_directed_its_pick_directs_unless_it_saves_that(keys, directs):
    async with room_with(two_battles()) as room:
        await room.press("a", "enter")
        assert "[✓] direct" not in room.prose
        await room.press("d", "2")
        await room.to_orders()
        await room.end_turn()
        await room.to_orders()
        await room.press("a", "enter")
        assert "s [✓] direct: about" in room.prose.replace("\xa0", " ")
        await room.press(*keys.split())
        assert set(await room.to_orders()) == {"RevealScreen"}
        assert len(room.host.view(0).history) == 2
        assert is_directed(revealed(room)[0]) == directs and revealed(room)[0].strategy == C


@pytest.mark.parametrize(("key", "then"), [("g", "WarScreen"), ("enter", "Curtain")])
async def test_a_shared_report_serves_as_the_curtain_for_its_own_key_alone(key, then):
    units = {"Alba orbit": fleet(52, name="Redcoats"), "Brae orbit": fleet(13 * 4)}
    async with room_with(fleets(units=units), HOT_SEAT) as room:
        await room.press("g", "a", "enter", "3", "g", "3")
        assert "Red presses g once the others look away" in room.prose
        assert "Redcoats" not in room.text
        await room.press(key)
        assert room.on == then
        assert room.war.keyboard.seat.side == (0 if key == "g" else None)


async def test_r1_a_raids_dice_are_on_the_page_that_places_its_damage():
    units = {"Alba orbit": fleet(52)}
    async with room_with(fleets(units=units, commanders={})) as room:
        await room.press("r", "enter")
        assert room.on == "StepsScreen" and "The raiders of Red roll 52 dice." in room.prose
        assert await room.to_orders() == ["StepsScreen"]


@pytest.mark.parametrize(("holders", "trapped"), [("011", False), ("001", False), ("000", True)])
async def test_w3_a_short_screen_says_when_the_defenders_cannot_fall_back(holders, trapped):
    units = {"Alba orbit": fleet(52), (1, "Brae orbit"): fleet(52)}
    war = War("Alba-Brae-Cull Alba-Dun", ruleset=GUESSING, holders=f"{holders}1", units=units)
    async with room_with(war) as room:
        await room.press("a", "b", "enter")
        assert room.on == "ForecastScreen"
        assert ("They cannot fall back" in room.prose) == trapped


@pytest.mark.parametrize("powers", [(52, 52), (52, 13), (13, 52), (200, 200)])
async def test_no_cards_words_touch_a_rule_or_the_edge(powers):
    async with room_with(fleets(*powers)) as room:
        await room.press("a", "enter")
        await room.until("lose ")
        cards = [line for line in room.lines if line.count("│") == 3]
        assert len(cards) > 9 and not [line for line in cards if re.search(r"\S│|^.{79}\S|…", line)]


async def test_k4_an_orders_key_closes_a_report_though_plain_damage_is_still_to_be_placed():
    async with room_with(fleets(26, 13)) as room:
        await room.press("a", "enter", "3")
        await room.until("next: m move")
        await room.press("j")
        assert room.on == "PlanetSearch" and room.planet("Cull").tapped


def attacked(pick, units, **setup):
    """Blue attacks Red's fleet above Alba with this pick, once Red has ended its turn."""
    war = fleets(units=units, holders="011", **setup)
    host = Host.start(war.state.scenario, GUESSING, SOLO, 1)
    host.give(EndTurn())
    attack = Attack(ids_of(host.view(1).units_at(war.place("Brae orbit"))), war.place("Alba orbit"))
    host.give(attack)
    plain = host.fallback
    host.fallback = lambda: Seal(pick) if isinstance(host.question, AskStrategy) else plain()
    return room_of(script(host))


async def test_k4_a_defence_takes_a_pick_and_one_key_though_its_strikes_do_damage():
    async with attacked(A, {"Alba orbit": fleet(26), "Brae orbit": fleet(13)}) as room:
        await room.until("You are attacked")
        await room.press("3")
        passed = await room.to_orders()
        assert [each for each in passed if each != "BriefingDialog"] == ["RevealScreen"]
        assert room.planet("Brae").tapped + room.planet("Cull").tapped


async def test_b5_a_defender_who_soaked_is_told_the_toll_without_a_second_report():
    units = {"Alba orbit": fleet(26), "Brae orbit": [marine(10)]}
    async with attacked(A, units) as room:
        await room.until("You are attacked")
        await room.press("2")
        await room.until("soak up to")
        assert (await room.to_orders()).count("RevealScreen") == 1
        assert any("Okar of Blue fell" in each.message for each in room.app._notifications)


@pytest.mark.parametrize("key", ["enter", "d"])
async def test_a_card_that_is_marked_on_the_forecast_stays_marked(key):
    async with room_with(fleets()) as room:
        await room.press("a", "enter", "down", key)
        await room.until("pick your strategy")
        assert "▸2 Cautious" in room.text and "choose again" not in room.text
        await room.press("down", "escape", "enter", "enter")
        await room.to_orders()
        assert revealed(room)[0].strategy == O
