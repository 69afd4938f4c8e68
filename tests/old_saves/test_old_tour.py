"""A tour of each format opens whole, and can be finished. The files are never remade."""

import json
import shutil
from pathlib import Path

import msgspec

from nineTox.solo.record import RECORD, TourResult
from nineTox.solo.tour_store import catch_up, save_of
from nineTox.ui.solo.tour import show_tour
from tests.solo.tours import decide
from tests.ui.harness import running

FORMAT_1 = Path(__file__).parent / "tour1"


async def test_format_1_is_shown_and_its_last_war_is_found_and_won(home):
    (home / "saves").mkdir(parents=True)
    shutil.copy(FORMAT_1 / "tour.json", home)
    shutil.copy(FORMAT_1 / "last-war.9tox", home / "saves")
    stored = json.loads((FORMAT_1 / "tour.json").read_bytes())["data"]
    assert json.loads(msgspec.json.encode(catch_up())) == stored
    async with running(show_tour) as ui:
        assert "The last war: Scrappers, grade 3" in ui.text
        assert "When you defend, you pick opportunistic: 6 times in 6." in ui.prose
        await ui.press("s")
        assert "have won 4 of 4 wars. The fallen: The Long Shot" in ui.prose
    decide(save_of(catch_up()))
    assert catch_up().is_won
    assert RECORD.read().tours == (TourResult("0123456789abcdef", "Scrappers", 3, True, 5),)
