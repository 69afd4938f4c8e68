"""Colours and glyphs.

Stylesheets and `Content` name a colour as a variable: `$accent`, `$dim`, `$faint`, `$guard`,
`$marine`, `$storm`, `$side-0`. Code that draws its own strips takes them from `Palette`.
"""

from dataclasses import dataclass
from typing import Final, Literal

from textual.theme import Theme

from nineTox.colours import SIDE_COLOURS
from nineTox.rules.model.terms import NEUTRAL, Side

ThemeName = Literal["dark", "light"]

# A side is recognised by its shape as well as its colour. Neutral comes last, as in the rules.
_GLYPHS: Final = "●■▲◆▼✚○"


@dataclass(frozen=True)
class Palette:
    """A theme's colours. All are among the standard 256, so older terminals show them alike.

    The sides, and the two bars, stay apart in 16 colours and with red-green colour blindness.
    """

    background: str
    surface: str  # dialogs
    panel: str  # a cursor without the focus, bars at the screen's edge
    cursor: str  # behind the marked line, which keeps its own colours
    foreground: str
    dim: str  # secondary text
    faint: str  # borders and lanes; too weak for words
    accent: str
    warning: str
    guard: str
    marine: str
    storm: str
    sides: tuple[str, ...]  # indexed by Side, so NEUTRAL is the last


PALETTES: Final[dict[ThemeName, Palette]] = {
    "dark": Palette(
        background="#121212",
        surface="#1c1c1c",
        panel="#262626",
        cursor="#3a3a3a",
        foreground="#dadada",
        dim="#949494",
        faint="#585858",
        accent="#d7af5f",
        warning="#ffaf00",
        guard="#87ff5f",
        marine="#ff5f5f",
        storm="#00ffff",
        sides=SIDE_COLOURS,
    ),
    "light": Palette(
        background="#ffffff",
        surface="#eeeeee",
        panel="#e4e4e4",
        cursor="#d7d7af",
        foreground="#262626",
        dim="#626262",
        faint="#a8a8a8",
        accent="#875f00",
        warning="#af5f00",
        guard="#005f00",
        marine="#ff005f",
        storm="#d700ff",
        sides=("#005fd7", "#af8700", "#0000af", "#0087af", "#5f005f", "#000000", "#767676"),
    ),
}


def side_glyph(side: Side) -> str:
    return _GLYPHS[side]


def side_style(side: Side) -> str:
    """A side's colour, as a style for `Content`."""
    return "$side-neutral" if side == NEUTRAL else f"$side-{side}"


def build_theme(name: ThemeName, *, colourless: bool) -> Theme:
    """The Textual theme for a palette. If `colourless`, cursors use reverse video instead."""
    colours = PALETTES[name]
    sides = {side_style(side)[1:]: colours.sides[side] for side in range(NEUTRAL, len(_GLYPHS) - 1)}
    return Theme(
        name=name,
        dark=name == "dark",
        primary=colours.accent,
        secondary=colours.dim,
        accent=colours.accent,
        warning=colours.warning,
        error=colours.marine,
        success=colours.guard,
        foreground=colours.foreground,
        background=colours.background,
        surface=colours.surface,
        panel=colours.panel,
        variables={
            **sides,
            "dim": colours.dim,
            "faint": colours.faint,
            "guard": colours.guard,
            "marine": colours.marine,
            "storm": colours.storm,
            "text": colours.foreground,
            "text-muted": colours.dim,
            "border": colours.accent,
            "border-blurred": colours.faint,
            "block-cursor-foreground": colours.accent,
            "block-cursor-background": colours.cursor,
            "block-cursor-text-style": "bold reverse" if colourless else "bold",
            "block-cursor-blurred-foreground": colours.foreground,
            "block-cursor-blurred-background": colours.panel,
            "block-cursor-blurred-text-style": "bold underline" if colourless else "none",
            "input-cursor-text-style": "reverse" if colourless else "none",
            "scrollbar": colours.faint,
            "scrollbar-hover": colours.dim,
            "scrollbar-active": colours.accent,
            "scrollbar-background": colours.surface,
            "scrollbar-background-hover": colours.surface,
            "scrollbar-background-active": colours.surface,
            "scrollbar-corner-color": colours.surface,
        },
    )
