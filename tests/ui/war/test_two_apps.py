"""Two apps at one host, in one process."""

from contextlib import asynccontextmanager

from nineTox.play.keyboard import Keyboard
from tests.kit import guard, marine
from tests.ui.harness import running
from tests.ui.war.room import HOT_SEAT, Room, host_of


@asynccontextmanager
async def two_rooms(red_unit="Larks", blue_unit="Voles"):
    units = {
        "Alba orbit": [marine(power, name=red_unit) for power in (13, 8, 5)],
        "Brae": [guard(power, name=blue_unit) for power in (13, 8, 5)],
    }
    host = host_of(players=HOT_SEAT, units=units)
    owner, guest = Keyboard.of_owner(host, but_for=[1]), Keyboard(host, [1])
    size = (140, 45)
    async with (
        running(lambda app: app.open_war(owner), size) as red,
        running(lambda app: app.open_war(guest), size) as blue,
    ):
        yield Room(red), Room(blue)


async def test_each_sees_only_its_own_secrets_through_a_battle_and_a_turn():
    async with two_rooms() as (red, blue):

        def kept():
            assert "Voles" not in red.text and "Larks" not in blue.text
            assert "Curtain" not in (red.on, blue.on)

        for planet in ("Alba", "Brae"):
            await red.point(planet)
            await blue.point(planet)
            kept()
            assert ("Larks" in red.text, "Voles" in blue.text) == (
                planet == "Alba",
                planet == "Brae",
            )
        await blue.press("e", "6", "7")
        assert blue.on == "WarScreen" and blue.host.now == 0
        await red.press("a", "enter", "enter")
        await red.until(lambda: red.on == "SealingScreen")
        await red.press("1", "enter")
        await blue.until(lambda: blue.on == "SealingScreen")
        assert red.on == "WarScreen"
        kept()
        await blue.press("3", "enter")
        for _ in range(8):
            for room in (red, blue):
                if room.on != "WarScreen":
                    await room.press("enter")
                kept()
        (battle,) = red.host.view(None).history
        assert [each.strategy for each in battle.revealed] == ["aggressive", "opportunistic"]
        await red.end_turn()
        await blue.to_orders()
        assert "m move" not in red.lines[-1]
        kept()


async def test_what_one_has_sealed_changes_nothing_that_the_other_sees():
    frames = []
    for pick, name in (("1", "Larks"), ("2", "Wrens")):
        async with two_rooms(red_unit=name) as (red, blue):
            await red.point("Brae")
            await red.press("a", "enter", "enter")
            await red.until(lambda: red.on == "SealingScreen")
            waiting = blue.strips
            await red.press(pick, "enter")
            await blue.until(lambda: blue.on == "SealingScreen")
            frames.append((waiting, blue.strips))
    assert frames[0] == frames[1]


async def test_an_undo_takes_the_order_off_the_others_screen():
    async with two_rooms() as (red, blue):
        await blue.point("Alba")
        before = blue.text
        await red.point("Alba")
        await red.press("l", "enter")
        await blue.until(lambda: blue.text != before)
        await red.press("u")
        await blue.until(lambda: blue.text == before)
