"""Several people at one keyboard."""

import pytest

from nineTox.play.host import Host
from nineTox.rules.model.orders import Attack, Invest, Levy, Move
from nineTox.ui.settings import Settings
from tests.kit import fleet, guard, marine
from tests.ui.war.room import HOT_SEAT, host_of, hot_seat, room_of, script

LINE = "Alba-Brae-Cull-Dun"
FRONT = {"Alba orbit": fleet(39, name="Redcoats"), "Cull": [guard(13, name="Bluecoats")] * 3}


def record_frames(room):
    """Every frame that is painted from now on, with its colours."""
    frames, display = [], room.app._display

    def recording(screen, update):
        if screen is room.screen and update is not None:
            strips = screen._compositor.render_strips()
            frame = tuple((part.text, str(part.style)) for strip in strips for part in strip)
            if frame not in frames[-1:]:
                frames.append(frame)
        display(screen, update)

    room.app._display = recording
    return frames


def words_in(frames):
    return "".join(words for frame in frames for words, _ in frame)


async def test_the_curtain_names_who_is_wanted_and_no_doubled_key_passes_it():
    async with hot_seat(LINE, units=FRONT) as room:
        assert "● Red" in room.text
        await room.press("g")
        await room.end_turn()
        await room.press("enter", "y", "space", "escape", "1", "w")
        assert room.on == "Curtain"
        assert "■ Blue" in room.text
        assert "Alba" not in room.text


async def test_nothing_of_the_last_players_stays_behind():
    """Keeps out a map and side panel that show through the hand-over."""
    seen = []
    for keys in ("", "tab enter tab v z right l 3 down escape m escape u"):
        async with hot_seat(LINE, units=FRONT) as room:
            await room.press("g", *keys.split())
            if keys:
                room.app.notify("Redcoats are short of arms")
            await room.end_turn()
            frames = record_frames(room)
            await room.press("g", "l")
            assert "Redcoats" not in words_in(frames)
            seen.append(frames)
    assert seen[0] == seen[1]


async def test_whatever_was_sealed_every_frame_before_the_reveal_is_the_same():
    """Keeps out a hand-over that gives a sealed strategy away."""
    seen = []
    for strategy in "123":
        async with hot_seat(LINE, units=FRONT) as room:
            await room.press("g", "a", "enter", "enter")
            frames = record_frames(room)
            await room.press(strategy)
            assert "■ Blue" in room.text
            await room.press("g")
            await room.until("hold 98%")
            seen.append(frames)
    assert "Redcoats" not in words_in(seen[0])
    assert seen[0] == seen[1] == seen[2]


async def test_a_defender_is_called_once_and_soak_is_chosen_on_a_public_reveal():
    async with hot_seat(LINE, units=FRONT) as room:
        await room.press("g", "a", "enter", "enter", "3", "g", "2")
        assert "Everybody may look." in room.text
        frames = record_frames(room)
        await room.press("w")
        assert "Blue: soak up to" in room.text
        await room.press("enter")
        assert "coats" not in words_in(frames)
        assert "● Red" in room.text
        assert await room.to_orders() == ["Curtain"]


async def test_a_defender_that_asks_is_called_back_for_its_losses():
    async with hot_seat(LINE, units=FRONT) as room:
        await room.press("g", "a", "enter", "enter", "3", "g", "l", "3")
        assert await room.to_orders() == ["RevealScreen", "Curtain", "LossesScreen", "Curtain"]


async def test_standing_orders_spare_the_defender_the_call():
    async with hot_seat(LINE, units=FRONT) as room:
        await room.press("g")
        await room.end_turn()
        await room.press("g", "p", "e", "enter")
        await room.end_turn()
        await room.to_orders()
        await room.press("a", "enter", "enter", "3")
        assert await room.to_orders() == ["RevealScreen"]


async def test_a_forced_strategy_needs_no_call_but_its_soak_is_chosen_in_the_open():
    units = {"Alba orbit": fleet(39), (1, "Brae-Cull"): fleet(39)}
    async with hot_seat(LINE, units=units) as room:
        await room.press("g", "a", "enter", "enter", "1")
        assert "Everybody may look." in room.text
        assert "SealingScreen" not in await room.to_orders()


async def test_an_ai_turn_that_two_people_watch_shows_only_what_is_public():
    """Keeps out a playback that shows one person another's secrets."""
    units = {
        "Alba": [guard(name="Redcoats")],
        "Brae": [marine(name="Goldcoats")],
        "Cull": [guard(name="Bluecoats")],
    }
    players, names = ("human", "captain", "human"), ("Red", "Gold", "Blue")
    host = host_of("Alba-Brae-Cull", holders="012", units=units, players=players, names=names)
    script(host, Move((1,), 4), Invest((1,), "arms"), Levy(1), Levy(1, 2))
    async with room_of(host, settings=Settings(animation=False, playback="slow")) as room:
        await room.press("g", "e")
        await room.press("enter")
        frames = record_frames(room)
        assert "Gold lifted 2 power" in room.text
        await room.press("left", "left", "v", "right", "right", "right", "right", "escape")
        assert room.on == "Curtain"
        assert "coats" not in words_in(frames)
        assert "gave arms" not in words_in(frames)


async def test_a_person_attacked_by_an_ai_is_called_behind_the_curtain():
    units = {"Brae orbit": [marine(13)], "Cull": [guard(13, name="Bluecoats")] * 2}
    players = ("human", "captain", "human")
    host = host_of("Alba-Brae-Cull", holders="012", units=units, players=players)
    async with room_of(script(host, Attack((1,), 2))) as room:
        await room.press("g")
        await room.end_turn()
        assert "▲ Gold" in room.text
        passed = await room.to_orders()
        assert passed[:3] == ["Curtain", "SealingScreen", "RevealScreen"]
        assert passed[-2:] == ["Curtain", "BriefingDialog"]


async def test_the_last_person_left_gets_a_curtain_once_and_then_none():
    players = (*HOT_SEAT, "captain")
    async with room_of(script(host_of("Alba-Brae-Cull", holders="012", players=players))) as room:
        await room.press("g", "0", "y")
        assert "Curtain" in await room.to_orders()
        await room.end_turn()
        assert "Curtain" not in await room.to_orders()


@pytest.mark.parametrize("players", [HOT_SEAT, ("captain", *HOT_SEAT)])
async def test_loading_a_war_of_two_people_starts_at_a_curtain(players):
    host = host_of("Alba-Brae-Cull", holders="012"[: len(players)].ljust(3, "1"), players=players)
    host.close()
    async with room_of(script(Host.resume(host.path))) as room:
        assert room.on == "Curtain"
        await room.press("q")
        assert room.on == "MainMenu"
    Host.resume(host.path).close()  # it was let go of
