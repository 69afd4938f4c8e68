"""A service record of each format opens whole. The files are never remade."""

import json
import shutil
from pathlib import Path

from nineTox.solo.record import RECORD
from nineTox.solo.today import line_to_share
from tests.solo.wars import begun, won
from tests.ui.harness import running

FORMAT_1 = Path(__file__).parent / "record1" / "record.json"


async def test_format_1_is_shown_and_loses_nothing_when_it_is_added_to(home):
    home.mkdir()
    shutil.copy(FORMAT_1, home)
    async with running() as ui:
        await ui.press("r")
        for words in (
            *("1149", "captain 0 of 1", "Liberators 2 of 2", "grade 2, lowered", "1 solved"),
            *("1 with the solution", "11 won of 16", "advised: 1 won of 1", "unfinished: 1"),
            "You pick what would have beaten the enemy's last: 45 times in 91.",
        ):
            assert words in ui.prose
    first = RECORD.read().wars[0]
    assert line_to_share(first) == "nineTox 0.2.0, 2027-01-02: won in round 6, first try ▼▲▼▲▼▲▼▼▼"
    won(begun())
    old, new = (json.loads(path.read_bytes())["data"] for path in (FORMAT_1, RECORD.path))
    assert new["wars"].pop()["rating"] > 1149 and new == old
