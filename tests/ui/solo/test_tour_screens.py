from msgspec.structs import replace

from nineTox.play.host import Host
from nineTox.play.keyboard import Keyboard
from nineTox.rules.model.orders import Attack
from nineTox.solo.record import TourResult, add_tour
from nineTox.solo.short_wars import short_war
from nineTox.solo.tour_store import TOUR, begin_tour, catch_up
from nineTox.ui.solo.tour import show_tour
from tests.kit import CAMPAIGN
from tests.solo.test_rivals import STUDENT, duel
from tests.solo.tours import at_last_war, battle, decide, new_tour, started
from tests.ui.harness import running


async def test_a_tour_is_begun_lowered_lost_and_told():
    add_tour(TourResult("old", "Wardens", 1, True, 5))
    async with running() as ui:
        await ui.press("u", "down", "right")
        assert "Grade 2 of 10" in ui.text and "Win at grade 2 to open the next." in ui.text
        assert "A commander and " in ui.text
        await ui.press("enter", "l", "enter")
        assert "War 1 of 5: Heralds, grade 1" in ui.text
        assert "Their perks (“you” is " in ui.text
        await ui.press("r")
        assert ui.text.count("not yet met  No pick is on record.") == 3
        await ui.press("escape")
        for _ in range(2):
            await ui.press("down", "enter")
            await ui.until("Perks")
            await ui.press("escape", "0", "y")
            await ui.until("D E F E A T")
            assert "Enter go on" in ui.lines[-1]
            await ui.press("enter")
            assert f"{catch_up().chapters[-1].rival} beat you" in ui.prose or "lost" in ui.lines[0]
            if not catch_up().is_over:
                assert "You went without the reward" in ui.prose
                await ui.press("enter")
        assert "The tour is lost" in ui.text and "lowered from 2" in ui.prose
        assert f"▸lost  {catch_up().chapters[-1].title}" in ui.text
        await ui.press("enter")
        assert type(ui.screen).__name__ == "ReplayScreen"
        await ui.press("escape", "escape")
        await ui.until("the tour's story, or a new tour")
        await ui.press("enter", "n")
        assert "A new tour" in ui.text


async def test_continue_leads_to_the_tour_and_a_lost_save_can_be_given_up():
    begin_tour("heralds", 1)
    decide(started())
    async with running() as ui:
        await ui.until("the tour, before war 2")
    started().unlink()
    async with running(show_tour) as ui:
        await ui.press("enter")
        assert "is gone or cannot be read" in ui.prose
        await ui.press("y")
        assert "forfeited" in ui.prose and "no defeat to spare" in ui.text


async def test_a_change_of_seats_warns_that_it_forfeits_the_war():
    begin_tour("heralds", 1)
    path = started()
    async with running(lambda app: app.open_save(path, ("admiral", "recruit"))) as ui:
        await ui.until("Forfeit the war?")
        await ui.press("n")
    assert catch_up().chapters == ()


async def test_the_last_rival_tells_what_it_has_noticed_before_the_war_and_in_a_battle():
    battles = tuple(battle("cautious", "cautious", "Voss") for _ in range(7))
    TOUR.update(lambda _: replace(at_last_war(new_tour()), battles=battles))
    async with running(show_tour) as ui:
        assert "The last war" in ui.text and "You pick cautious: 7 times in 7." in ui.prose
        assert "Will answer your habits before any doctrine." in ui.text
    host = Host.start(duel(battles, "bulwark", STUDENT), CAMPAIGN, ("human", "cadet"), 1)
    host.give(Attack((1, 2, 3), host.view(0).galaxy.orbit(1)))
    async with running(lambda app: app.open_war(Keyboard.of_owner(host)), size=(140, 45)) as ui:
        await ui.until("Voss expects you to be cautious")
        assert "7 times in 7" in ui.prose
        assert "answers your habit with aggressive. Otherwise:" in ui.text


async def test_a_race_says_what_wins_it_above_the_goal_for_volunteers():
    host = Host.start(*short_war(1, "race"), ("human", "recruit"), 1)
    async with running(lambda app: app.open_war(Keyboard.of_owner(host))) as ui:
        await ui.until("Perks")
        await ui.press("enter")
        assert "The best score after round 6 wins." in ui.text and "will join you" in ui.text
