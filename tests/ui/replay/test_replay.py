import re

from nineTox.play.replay import Replay
from nineTox.ui.replay.screen import ReplayScreen
from tests.play.wars import saved_wars
from tests.ui.harness import running


def watching(path, size=(80, 24)):
    return running(lambda app: app.open_replay(path), size=size)


def position(ui):
    return tuple(map(int, re.search(r"· (\d+)/(\d+) ·", ui.text).groups()))


async def test_it_steps_on_and_back_by_order_battle_turn_and_round(saved):
    async with watching(saved()) as ui:
        opening = ui.text
        await ui.press("right")
        assert "levied" in ui.text
        await ui.press("t")
        assert "Blue to move" in ui.text
        await ui.press("b")
        assert "(aggressive)" in ui.text
        assert "lost 2 of 2" in ui.text
        await ui.press("r")
        assert "round 3" in ui.lines[0]
        await ui.press("b", "B")
        assert "round 2" in ui.lines[0]
        await ui.press("B")
        await ui.until("No battle comes before this.")
        ui.app.clear_notifications()
        await ui.press("R", "T", "T", "o", "O", "left")
        assert position(ui)[0] == 0
        assert ui.lines[0] == opening.splitlines()[0]
        await ui.press("9")
        assert "Red won by conquest" in ui.lines[0]


async def test_the_timeline_is_jumped_on_by_mouse_and_by_digits(saved):
    async with watching(saved()) as ui:
        row = next(y for y, line in enumerate(ui.lines) if "█" in line)
        assert ui.lines[row].count("◆") == 2
        await ui.click(77, row)
        at, last = position(ui)
        assert at == last
        await ui.click(ui.lines[row].index("◆"), row)
        assert "Units at Dun" in ui.text
        await ui.press("3")
        assert position(ui)[0] == last // 3


async def test_it_plays_to_the_end_at_the_chosen_speed_and_pauses(saved):
    async with watching(saved()) as ui:
        await ui.press("s", "p")
        assert "▶ playing 1×" in ui.text
        await ui.press("p")
        assert "paused" in ui.text
        await ui.press(*"ffffff", "p")
        await ui.until("at the end 64×")


async def test_a_battle_shows_its_dice_and_a_turn_its_news(saved):
    async with watching(saved()) as ui:
        await ui.press("b", "d")
        assert "The invasion of Dun" in ui.text
        await ui.press("escape", "n")
        assert "Red took Dun from Blue" in ui.prose


async def test_each_view_shows_only_what_it_may(saved):
    async with watching(saved()) as ui:
        await ui.press("j", *"cull", "enter")
        assert "everything" in ui.text
        assert "Secret Rifles" in ui.text
        for keys, shown in ((["home"], False), (["down"], False), (["down"], True)):
            await ui.press("e", *keys, "enter")
            assert ("Secret Rifles" in ui.text) is shown


async def test_the_secrets_of_an_unfinished_war_need_a_confirmation(saved):
    async with watching(saved(finished=False)) as ui:
        await ui.press("j", *"cull", "enter")
        assert "· public" in ui.text
        await ui.press("e", "end", "enter", "enter")
        assert "This war is not over." in ui.prose
        await ui.press("n")
        assert "· public" in ui.text
        assert "Secret Rifles" not in ui.text
        await ui.press("m")
        assert "This war is not over." in ui.prose
        await ui.press("escape", "e", "end", "enter", "y")
        assert "Secret Rifles" in ui.text


async def test_taking_command_opens_a_new_save_and_leaves_the_old_alone(saved):
    path = saved()
    before = path.read_bytes()
    async with watching(path) as ui:
        await ui.press("9", "m")
        assert "Go back" in ui.prose
        await ui.press("enter", "0", "r", "m", "escape")
        assert len([war for war in saved_wars() if not war.sample]) == 1
        await ui.press("m", "enter", "down", "enter")
        await ui.until(lambda: not any(isinstance(s, ReplayScreen) for s in ui.app.screen_stack))
        assert "round 2" in ui.text
    new = next(war for war in saved_wars() if war.unfinished)
    assert new.summary.players == ("human", "recruit")
    assert path.read_bytes() == before


async def test_the_charts_come_a_page_at_a_time_and_lead_to_turning_points(saved):
    path = saved()
    replay = Replay(path)
    replay.seek(len(replay.steps))
    async with watching(path) as ui:
        await ui.press("9", "c", "right")
        assert f"● {replay.standings[-1].score[0]}" in ui.text
        for title in ("Power by round", "People by round", "Planets by round", "Luck"):
            await ui.press("right")
            assert title in ui.text
        luck = replay.luck()[0]
        assert re.search(rf"Red +{luck.dice} +{luck.hits} +{luck.expected:.1f}", ui.text)
        await ui.click_on(" picks ")
        assert re.search(r"Red +2 +0 +0 +0 +AA", ui.text)
        await ui.press("enter")
        assert position(ui)[0] == replay.position_of(replay.turning_points[0].point)


async def test_a_damaged_war_is_shown_as_far_as_it_is_whole(saved):
    path = saved()
    path.write_bytes(path.read_bytes()[:-300] + b"?" * 10 + path.read_bytes()[-290:])
    async with watching(path) as ui:
        await ui.until("last good")
        await ui.press("9")
        assert "won" not in ui.lines[0]
