"""Whole wars by keys alone: battles, a quit in the middle of one, a conquest and its replay."""

from nineTox.play.host import Host
from nineTox.play.library import latest_unfinished
from nineTox.rules.model.orders import Concede
from tests.kit import fleet, guard
from tests.ui.harness import running
from tests.ui.war.room import HOT_SEAT, Room, host_of, room_of, script

LINE = "Alba-Brae-Cull-Dun"
SETUP = {
    "capitals": ["Alba", "Dun"],
    "jobs": {"Dun": {"metal": 5, "arms": 3, "machines": 2}},
    "units": {"Alba orbit": fleet(104), "Cull": [guard(5)] * 5, "Dun": [guard(5)] * 5},
}


async def continue_from_the_menu(ui):
    await ui.click_on("Continue")
    await ui.until(lambda: len(ui.app.screen_stack) > 1)
    return Room(ui)


async def watch_the_end(room, result):
    await room.play_on(lambda: room.on == "EndScreen")
    assert result in room.prose
    assert latest_unfinished() is None
    await room.press("w")
    assert room.on == "ReplayScreen"
    assert "Red to move" in room.lines[0]
    await room.press("end")
    assert result in room.prose


async def test_a_solo_war_in_which_the_enemy_concedes():
    host = script(host_of(LINE, **SETUP), Concede())
    async with room_of(host) as room:
        await room.press("l", "2", "down", "enter", "a", "enter", "enter")
        passed = await room.to_orders()
        assert room.planet("Cull").holder == 0
        await room.end_turn()
        passed += await room.play_on(lambda: "Play on" in room.text)
        await room.press("down", "enter")
        passed += await room.to_orders()
        await room.press("j", "d", "enter", "a", "enter", "enter")
        await room.until(lambda: room.on == "SealingScreen")
        left_at = host.state_hash
        await room.press("ctrl+q")

    with Host.resume(host.path) as reloaded:
        assert reloaded.state_hash == left_at
    async with running() as ui:
        room = await continue_from_the_menu(ui)
        assert room.on == "SealingScreen"
        await room.press("1")
        passed += await room.to_orders()
        assert room.planet("Dun").holder == 0
        assert "Curtain" not in passed
        await room.end_turn()
        await watch_the_end(room, "Red won by")


async def test_a_hot_seat_war():
    async with room_of(host_of(LINE, players=HOT_SEAT, **SETUP)) as room:
        await room.press("g", "a", "enter", "enter", "1", "g", "3")
        await room.to_orders()
        await room.end_turn()
        await room.press("g")
        assert "Red took Cull from Blue." in room.prose
        await room.press("escape", "l", "enter")
        await room.end_turn()
        await room.to_orders()
        await room.press("a", "enter", "enter", "1", "q")

        room = await continue_from_the_menu(room)
        assert "■ Blue" in room.text
        await room.press("g")
        assert room.host.view(1).battle.revealed_sides is None
        await room.press("2")
        await room.to_orders()
        battle = room.host.view(None).history[-1]
        assert [shown.strategy for shown in battle.revealed_sides] == ["aggressive", "cautious"]
        await room.end_turn()
        await room.to_orders()
        await room.press("e", "y")
        await watch_the_end(room, "Red won by conquest")
