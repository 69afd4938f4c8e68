import pytest

from nineTox.rules.sections.dice import SeededDice
from nineTox.ui.battle.dice_drawing import die_size_for, draw_pool, tally
from tests.kit import CLASSIC


@pytest.mark.parametrize("room", [(36, 3), (36, 9), (66, 26), (96, 40)])
@pytest.mark.parametrize("dice", [1, 7, 40, 90, 300, 700, 5000])
def test_any_pool_fits_its_room_and_can_be_read_without_colour(dice, room):
    faces, (width, height) = SeededDice(dice).pool(1, dice), room
    cut = die_size_for(len(faces), width, height)
    rows = draw_pool(CLASSIC, faces, cut, width)
    assert len(rows) <= height
    assert all(row.cell_length <= width for row in rows)
    plain = "".join(row.plain for row in rows)
    tens, botches, hits = faces.count(10), faces.count(1), sum(6 <= face <= 9 for face in faces)
    if cut is None:
        assert all(f in plain for f in (f"+{hits} ", f"+{tens} ", f"−{botches} "))
    else:
        assert (plain.count("✱"), plain.count("✗")) == (tens, botches)
        assert sum(map(plain.count, "6789")) == hits


def test_the_tally_shows_its_working():
    assert tally(CLASSIC, (10, 7, 6, 1, 3)).plain == "2 hits  3 − 1 botch  1 ✱"
    assert tally(CLASSIC, (1, 1, 8)).plain == "0 hits  1 − 2 botches"
