import pytest

from nineTox.chronicle.statistics import Luck
from nineTox.play.replay import Replay
from nineTox.ui.replay.end_screen import EndScreen
from nineTox.ui.replay.statistics import verdict
from tests.ui.harness import running


async def test_the_end_screen_gives_the_result_the_charts_and_the_turning_points(saved):
    path = saved(names=("[/x]", "[b]星"))
    async with running(lambda app: app.push_screen(EndScreen(Replay(path))), size=(140, 45)) as ui:
        for words in ("V I C T O R Y", "[/x] won by conquest", "■ [b]星 0", "A capital falls"):
            assert words in ui.text
        for title in ("Score by", "Power by", "People by", "Planets by", "Luck", "Picks"):
            assert title in ui.text
        await ui.press("w")
        assert "The war opens." in ui.text
        await ui.press("escape", "enter")
        assert "round 2" in ui.lines[0]


async def test_a_person_who_lost_to_an_ai_reads_defeat(saved):
    path = saved(players=("captain", "human"))
    async with running(lambda app: app.push_screen(EndScreen(Replay(path)))) as ui:
        assert "D E F E A T" in ui.text


@pytest.mark.parametrize(
    ("hits", "words"), [(44, "as expected"), (52, "lucky"), (29, "very unlucky")]
)
def test_luck_is_judged_in_standard_deviations(hits, words):
    assert verdict(Luck(pools=1, dice=100, hits=hits, expected=44.4, spread=7.5)) == words
