from itertools import combinations
from math import dist

import numpy as np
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


def at_16(colour):
    return TerminalColor.parse(colour).downgrade(ColorSystem.STANDARD).number


# On linear RGB, at full severity: Machado, Oliveira and Fernandes (2009).
COLOUR_BLINDNESS = {
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
}


def as_seen(colour, blindness):
    rgb = np.array(at_256(colour).normalized)
    linear = np.where(rgb > 0.04045, ((rgb + 0.055) / 1.055) ** 2.4, rgb / 12.92)
    seen = np.clip(COLOUR_BLINDNESS[blindness] @ linear, 0, 1)
    rgb = np.where(seen > 0.0031308, 1.055 * seen ** (1 / 2.4) - 0.055, 12.92 * seen)
    return Color(*(round(255 * part) for part in rgb))


def luminance(colour):
    red, green, blue = (((part + 0.055) / 1.055) ** 2.4 for part in at_256(colour).normalized)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def test_each_side_has_a_glyph_of_its_own():
    """Keeps out sides that look alike to the colour-blind."""
    assert len({side_glyph(side) for side in (*range(MAX_SIDES), NEUTRAL)}) == MAX_SIDES + 1


@palettes
def test_sides_guards_marines_and_storms_are_far_apart_at_256_colours(palette):
    for pair in combinations((*palette.sides, palette.guard, palette.marine, palette.storm), 2):
        assert dist(*(rgb_to_lab(at_256(colour)) for colour in pair)) > 25, pair


@palettes
@pytest.mark.parametrize("blindness", COLOUR_BLINDNESS)
def test_sides_and_the_two_bars_are_as_far_apart_to_the_colour_blind(palette, blindness):
    for pair in (*combinations(palette.sides, 2), (palette.guard, palette.marine)):
        assert dist(*(rgb_to_lab(as_seen(colour, blindness)) for colour in pair)) > 25, pair


@palettes
def test_sides_guards_and_marines_each_have_one_of_16_colours_that_no_background_has(palette):
    inks = [at_16(colour) for colour in (*palette.sides, palette.guard, palette.marine)]
    behind = (palette.background, palette.surface, palette.panel, palette.cursor)
    assert len(set(inks)) == len(inks) and not set(inks) & set(map(at_16, behind))


@palettes
def test_words_stand_out_from_the_background(palette):
    inks = (palette.foreground, palette.dim, palette.accent, palette.warning, palette.guard)
    for ink in (*inks, palette.marine, palette.storm, *palette.sides):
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
        assert len({part.style.bgcolor for part in row if part.text.strip(" │")}) == 1
