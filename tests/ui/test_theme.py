from itertools import combinations
from math import dist

import pytest
from rich.color import Color as TerminalColor
from rich.color import ColorSystem
from textual.color import Color, rgb_to_lab

from nineTox.rules.model.terms import MAX_SIDES, NEUTRAL
from nineTox.ui.theme import PALETTES, side_glyph
from tests.ui.harness import running
from tests.ui.war.room import solo

palettes = pytest.mark.parametrize("palette", PALETTES.values(), ids=list(PALETTES))


def at_256(colour):
    return Color(*TerminalColor.parse(colour).downgrade(ColorSystem.EIGHT_BIT).get_truecolor())


def luminance(colour):
    red, green, blue = (((part + 0.055) / 1.055) ** 2.4 for part in at_256(colour).normalized)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def test_each_side_has_a_glyph_of_its_own():
    """Keeps out sides that look alike to the colour-blind."""
    assert len({side_glyph(side) for side in (*range(MAX_SIDES), NEUTRAL)}) == MAX_SIDES + 1


@palettes
def test_sides_guards_and_marines_are_far_apart_at_256_colours(palette):
    for pair in combinations((*palette.sides, palette.guard, palette.marine), 2):
        assert dist(*(rgb_to_lab(at_256(colour)) for colour in pair)) > 25, pair


@palettes
def test_words_stand_out_from_the_background(palette):
    inks = (palette.foreground, palette.dim, palette.accent, palette.warning, palette.guard)
    for ink in (*inks, palette.marine, *palette.sides):
        dark, light = sorted(luminance(colour) + 0.05 for colour in (ink, palette.background))
        assert light / dark > 3, ink


async def test_without_colour_nothing_is_coloured_and_the_cursor_is_in_reverse(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with running() as ui:
        segments = [segment for strip in ui.strips for segment in strip if segment.style]
        inks = [ink for each in segments for ink in (each.style.color, each.style.bgcolor) if ink]
        assert all(ink.is_default for ink in inks)
        marked = "".join(each.text for each in segments if each.style.reverse)
        assert "Tutorial" in marked and "New war" not in marked


async def test_a_tables_marked_row_has_one_background_under_its_coloured_words():
    async with solo() as room:
        await room.press("1")
        (row,) = [strip for strip in room.strips if "▸Fleet" in strip.text]
        assert len({part.style.bgcolor for part in row if any(map(str.isalpha, part.text))}) == 1
