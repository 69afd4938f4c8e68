"""The map's signs, and the legend that explains them. None depends on colour alone."""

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
CLOSED: Final = "╳"
TARGET: Final = "▸"
LANE_TARGET: Final = "◇"
FLASHPOINT: Final = "✦"
COMING: Final = "✧"
FORTRESS: Final = "♜"
YARD: Final = "⚙"
DOCK: Final = "✚"
BATTERY: Final = "☼"
EXCHANGE: Final = "$"
SITE: Final = "◌"
PRIZE: Final = "⚜"
STORM: Final = "≈"
COMING_STORM: Final = "~"
BATTLE: Final = "×"
RAID: Final = "↯"
CAPTURE: Final = "⚐"
LEFT: Final = "↗"
ARRIVED: Final = "↘"
VITAL: Final = "◎"
OBJECTIVE: Final = "◈"


def work_sign(planet: Planet) -> str:
    """The sign for what a planet's work does. One that is being built does nothing yet."""
    if (work := planet.work) is None:
        return SITE * bool(planet.site)
    signs = (
        (work.fortified or work.percent, FORTRESS),
        (work.support_percent, BATTERY),
        (work.pay, EXCHANGE),
        (work.heal and not work.output, DOCK),
    )
    return next((sign for does, sign in signs if does), YARD)


def storm_sign(variety: Variety, lane: Place) -> Run | None:
    if lane in variety.storms:
        return STORM, "bold reverse $storm"
    return (COMING_STORM, "bold $storm") if lane in variety.coming_storms else None


def short(power: int) -> str:
    """A power as text, in thousands ("12k") from 1000 up."""
    return str(power) if power < 1000 else f"{power // 1000}k"


def garrison_forms(bars: Bars | None) -> list[Row]:
    """A garrison's power: its guards' and its landed marines' apart, and then in one figure."""
    if bars is None or not bars.power:
        return [(("0", "$warning"),)]
    guards, marines = (short(bars.guard), "$guard"), (f"+{short(bars.marine)}", "$marine")
    whole = ((short(bars.power), "$marine" if bars.marine else "$guard"),)
    return [(guards, marines), whole] if bars.marine else [whole]


def fleet_tag(
    ends: str, side: Side, power: int, *, led: bool = False, abroad: bool, token: bool = False
) -> Row:
    """A fleet between two signs, in its owner's colour, and in reverse video if it is abroad."""
    style = f"{'reverse ' * abroad}{'' if token else 'bold '}{side_style(side)}"
    figure = f"{side_glyph(side)}{short(power)}{COMMANDER * led}"
    return (ends[0], style), (figure, style), (ends[1], style)


def legend() -> list[Content]:
    own = side_style(0)
    entries = [
        (text(side_mark(0), ("Name ", own), ("20", "$guard")), "guards"),
        (text(("20", "$guard"), ("+8", "$marine")), "+ marines"),
        (text(*fleet_tag("()", 0, 26, abroad=False)), "fleet above"),
        (text(*fleet_tag(BLOCKADE * 2, 1, 26, abroad=True)), "blockade"),
        (text(*fleet_tag(CLOSED * 2, 1, 26, abroad=True)[:2]), "on a lane"),
        (side_mark(NEUTRAL), "neutral"),
    ]
    signs = [
        (text((FLASHPOINT, "bold $accent")), "flashpoint"),
        (text((COMING, "$accent")), "next one"),
        (text((PRIZE, "bold $accent")), "prize"),
        (text((STORM, "bold reverse $storm")), "storm"),
        (text((COMING_STORM, "bold $storm")), "next one"),
        (text((CAPITAL, own)), "capital"),
        (text((COMMANDER, own)), "commander"),
        (text((FORTRESS, own)), "fortress"),
        (text((YARD, own)), "yard/lab"),
        (text((OBJECTIVE, f"bold reverse {own}")), "objective"),
        (text((BATTERY, own)), "battery"),
        (text((EXCHANGE, own)), "exchange"),
        (dim(SITE), "unfinished"),
    ]
    return _abreast(entries, 2) + _abreast(signs, 3)


def _abreast(entries: list[tuple[Content, str]], count: int) -> list[Content]:
    cells = [cell for sign, words in entries for cell in (sign, dim(words))]
    cells += [Content()] * (-len(cells) % (2 * count))
    return columns([cells[at : at + 2 * count] for at in range(0, len(cells), 2 * count)], gap=1)
