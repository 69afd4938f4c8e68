"""The map's signs, and the legend that explains them. None depends on colour alone."""

from bisect import bisect_right
from math import ceil, sqrt
from typing import Final

from textual.content import Content

from nineTox.rules.model.board import Bars, Planet
from nineTox.rules.model.perks import Variety
from nineTox.rules.model.terms import NEUTRAL, Place, Side
from nineTox.ui.text import columns, dim, side_mark, text
from nineTox.ui.theme import side_glyph, side_style
from nineTox.ui.widgets.rows import Row, Run

CAPITAL: Final = "★"
COMMANDER: Final = "⚑"
BLOCKADE: Final = "⊘"
INTERDICTION: Final = "╳"
TARGET: Final = "▸"
LANE_TARGET: Final = "◇"
FLASHPOINT: Final = "✦"
COMING: Final = "✧"
FORTRESS: Final = "♜"
YARD: Final = "⚙"
DOCK: Final = "✚"
BATTERY: Final = "☼"
EXCHANGE: Final = "$"
PRIZE: Final = "⚜"
STORM: Final = "≈"
COMING_STORM: Final = "~"
BAR: Final = "▬"
BATTLE: Final = "×"
RAID: Final = "↯"
CAPTURE: Final = "⚐"
LEFT: Final = "↗"
ARRIVED: Final = "↘"
VITAL: Final = "◎"
_RUIN: Final = "░▒▓"
_FLEET_SIZES: Final = (6, 20, 40, 80, 160)  # the powers at which a fleet's bar gets longer


def ruin(planet: Planet) -> str:
    """The sign for how much of a planet's population is drained: some, half or all."""
    if not planet.drained:
        return ""
    return _RUIN[(planet.drained >= planet.population) + (not planet.population)]


def work_sign(planet: Planet) -> str:
    """The sign for what a planet's work does, finished or not."""
    if (work := planet.any_work) is None:
        return ""
    signs = (
        (work.fortified or work.percent, FORTRESS),
        (work.support_percent, BATTERY),
        (work.pay, EXCHANGE),
        (work.heal and not work.output, DOCK),
    )
    return next((sign for does, sign in signs if does), YARD)


def storm_sign(variety: Variety, lane: Place) -> Run | None:
    if lane in variety.storms:
        return STORM, "bold reverse $warning"
    return (COMING_STORM, "bold $warning") if lane in variety.coming_storms else None


def short(power: int) -> str:
    """A power as text, in thousands ("12k") from 1000 up."""
    return str(power) if power < 1000 else f"{power // 1000}k"


def bar_length(power: int, strongest: int, longest: int) -> int:
    """A power's bar length. It goes by the square root, so small and huge forces share a scale."""
    return ceil(longest * sqrt(power / max(strongest, power, 1)))


def power_row(bars: Bars, strongest: int, longest: int) -> Row:
    """The bars of a surface's guards and marines. The strongest force's would be `longest`."""
    guard, marine = (
        f"{letter}{BAR * bar_length(power, strongest, longest)}{short(power)}" if power else ""
        for letter, power in (("G", bars.guard), ("M", bars.marine))
    )
    return (guard, "$guard"), (" " if guard and marine else "", ""), (marine, "$marine")


def fleet_tags(sign: str, side: Side, power: int, led: bool, token: bool) -> list[Row]:
    """A fleet's tag in its owner's colour, with a bar for its size, and then without one.

    A fleet above its own planet has no `sign`; any other is drawn in reverse video.
    """
    style = side_style(side) if token else f"bold {side_style(side)}"
    figure, flag = f"{side_glyph(side)}{short(power)}", COMMANDER * led
    bar = (BAR * (not token) * bisect_right(_FLEET_SIZES, power), "$marine")
    if sign:
        head = (f"{sign}{figure}{flag}", f"reverse {style}")
        return [(head, bar), (head,)]
    return [((f"({figure}", style), bar, (f"{flag})", style)), ((f"({figure}{flag})", style),)]


def legend() -> list[Content]:
    own, other = side_style(0), f"reverse {side_style(1)}"
    planet = (side_glyph(0), own)
    entries = [
        (text((f"G{BAR}5", "$guard")), "guards"),
        (text((f"M{BAR}8", "$marine")), "marines"),
        (text(*fleet_tags("", 0, 9, False, False)[0]), "fleet"),
        (text(*fleet_tags("»", 1, 25, False, False)[0]), "abroad"),
        (text((BLOCKADE, other), planet, (BLOCKADE, other)), "blockaded"),
        (text((INTERDICTION + side_glyph(1), other)), "interdicted"),
        (side_mark(NEUTRAL), "neutral"),
        (text((_RUIN, "$dim")), "drained"),
    ]
    signs = [
        (text((FLASHPOINT, "bold $accent")), "flashpoint"),
        (text((COMING, "$accent")), "next one"),
        (text((PRIZE, "bold $accent")), "prize"),
        (text((STORM, "bold reverse $warning")), "storm"),
        (text((COMING_STORM, "bold $warning")), "next one"),
        (text((CAPITAL, own)), "capital"),
        (text((COMMANDER, own)), "commander"),
        (text((FORTRESS, own)), "fortress"),
        (text((YARD, own)), "shipyard"),
        (text((DOCK, own)), "dock"),
        (text((BATTERY, own)), "battery"),
        (text((EXCHANGE, own)), "exchange"),
    ]
    return _abreast(entries, 2) + _abreast(signs, 3)


def _abreast(entries: list[tuple[Content, str]], count: int) -> list[Content]:
    cells = [cell for sign, words in entries for cell in (sign, dim(words))]
    return columns([cells[at : at + 2 * count] for at in range(0, len(cells), 2 * count)], gap=1)
