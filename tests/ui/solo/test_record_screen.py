from datetime import date

from msgspec.structs import replace

from nineTox.chronicle.loading import load
from nineTox.chronicle.records import PartOf
from nineTox.odds.player_tells import Exchange
from nineTox.play import library
from nineTox.play.host import Host
from nineTox.play.keyboard import Keyboard
from nineTox.scenarios import load_war
from nineTox.solo import tour_store
from nineTox.solo.puzzles import puzzle_files
from nineTox.solo.record import RECORD, TourResult, WarResult, add_tour
from nineTox.solo.today import war_of
from nineTox.solo.tour_rules import numbers
from nineTox.ui.settings import Settings
from tests.play.wars import INVADE, host_of
from tests.solo.wars import begun, lost, won
from tests.ui.harness import running


def at_war(host):
    return running(lambda app: app.open_war(Keyboard.of_owner(host)))


def first_line(ui):
    return " ".join(ui.lines[12].split("│")[1].split())


async def test_a_war_moves_the_rating_and_the_record_sets_up_the_next():
    won(begun("admiral"))
    async with at_war(host_of(players=("human", "ensign"))) as ui:
        await ui.press("0", "y")
        _, before, now = RECORD.read().ratings
        assert f"Your rating: {before} → {now}. Your even match is the ensign." in ui.text
        await ui.press("escape", "r")
        assert "admiral 1 of 1" in ui.prose and "ensign 0 of 1" in ui.prose
        assert "Your next opponent: the ensign." in ui.text
        await ui.press("n", "s")
    assert library.latest_unfinished().summary.players == ("human", "ensign")


async def test_advice_in_a_battle_marks_the_save():
    (host := host_of(players=("human", "captain"))).give(INVADE)
    async with at_war(host) as ui:
        await ui.press("5")
        await ui.until("sets this war apart")
    assert load(host.path).log.advised and RECORD.read().wars[0].marks == ("advised",)


async def test_a_win_that_a_killed_game_left_is_entered_as_the_menu_opens():
    (host := begun()).report_to(lambda path, log: None)
    won(host)
    async with running():
        assert len(RECORD.read().rated) == 1


async def test_a_tell_is_named_and_what_was_not_ordinary_is_said_to_be():
    picks = (Exchange("cautious", "aggressive", True, False),) * 12
    wars = (
        WarResult("a", outcome="won", marks=("advised",), part_of=PartOf("tour", "t")),
        WarResult("b", outcome="won", marks=("refereed",), exchanges=picks),
        WarResult("c", outcome="lost", marks=("house rules",), exchanges=picks),
        WarResult("d"),
    )
    RECORD.update(lambda record: replace(record, wars=wars))
    add_tour(TourResult("t", "Wardens", 2, True, 5, lowered=True))
    async with running() as ui:
        await ui.press("r")
        for words in (
            *("0 ordinary wars", "refereed: 1 won of 1", "unfinished: 1"),
            *("grade 2, lowered, helped", "beat theirs in 0%, and was beaten in 100%"),
            "You pick cautious: 12 times in 12.",
            f"Puzzles: 0 solved of {len(puzzle_files())}",
        ):
            assert words in ui.prose


async def test_a_damaged_record_stops_no_war_and_is_kept_until_the_player_starts_afresh(home):
    home.mkdir()
    RECORD.path.write_text("{ spoilt")
    async with at_war(host_of(players=("human", "captain"))) as ui:
        assert any("record.json is damaged" in each.message for each in ui.app._notifications)
        await ui.press("0", "y", "escape", "r", "n")
        assert RECORD.path.read_text() == "{ spoilt"
        await ui.press("r", "y")
        assert type(ui.screen).__name__ == "RecordScreen"
    assert (home / "record-damaged-1.json").read_text() == "{ spoilt"


async def test_todays_war_is_kept_and_ends_with_a_line_and_a_second_try_says_so():
    async with running() as ui:
        await ui.press("d", "enter", "escape")
        assert war_of(date.today()).scenario.name in ui.text
        await ui.press("q")
        library.rename(library.latest_unfinished().path, "Something else")
    async with running() as ui:
        assert first_line(ui) == "c Continue today's war, round 1"
        await ui.press("d")
        assert "Try 1 is under way" in ui.text
        await ui.press("enter", "escape", "0", "y", "escape", "c")
        assert ui.app.clipboard.endswith(f"{date.today()}: lost in round 1, first try")
        await ui.press("a", "escape", "0", "y", "escape", "c")
        assert ui.app.clipboard.endswith("try 2") and "first try" in ui.text


async def test_the_first_line_is_what_was_last_done():
    settings = Settings(animation=False, missions_done=("tutorial",))
    begun().close()
    async with running(settings=settings) as ui:
        assert first_line(ui).endswith(", round 1")
    lost(Host.start(*load_war("tutorial"), ("human", "regent")))
    async with running() as ui:
        assert first_line(ui) == "c Continue the tutorial, 1 mission done"
        await ui.press("enter")
        assert "Each mission takes" in ui.text
    lost(begun(part_of=PartOf("puzzle", "pincer")))
    async with running() as ui:
        assert first_line(ui) == "c Continue the puzzles, 0 solved"


async def test_the_first_line_follows_a_tour_and_drops_a_war_that_it_gave_up():
    tour = tour_store.begin_tour(next(iter(numbers().factions)), 1, seed=1)
    async with running() as ui:
        assert first_line(ui) == "c Continue the tour, before war 1"
        await ui.press("enter")
        assert "Choose a war" in ui.text
    tour_store.start_war_of(tour, tour.offers[0]).close()
    async with running() as ui:
        assert first_line(ui) == "c Continue the tour, war 1, round 1"
    tour_store.give_up_tour(tour)
    async with running() as ui:
        assert "Continue" not in ui.text
