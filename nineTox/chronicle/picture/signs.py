"""The picture's signs, each drawn about the origin. None depends on colour alone."""

from typing import Final

from nineTox.chronicle.picture.svg import around, element, polygon, text, text_width
from nineTox.colours import SIDE_COLOURS
from nineTox.rules.model.terms import NEUTRAL, Side

GROUND: Final = "#0e1118"
PANEL: Final = "#181d29"
BRIGHT: Final = "#eceff4"
DIM: Final = "#a0a8b8"
LANE: Final = "#4a5266"
GOLD: Final = "#ffbe3d"
ALARM: Final = "#ff5f5f"

RADIUS: Final = 19  # of a planet
RING: Final = 29  # of what surrounds one
FLEET_HEIGHT: Final = 22
_CROSS: Final = [(-0.5, -1.1), (0.5, -1.1), (0.5, -0.5), (1.1, -0.5), (1.1, 0.5), (0.5, 0.5)]
# The sides' shapes on the screens: a circle, which has no corners, and then these.
_CORNERS: Final[tuple[list[tuple[float, float]], ...]] = (
    [],
    around([1.27] * 4, 1 / 8),
    [(0, -1.4), (1.3, 0.85), (-1.3, 0.85)],
    around([1.3] * 4),
    [(0, 1.4), (1.3, -0.85), (-1.3, -0.85)],
    [*_CROSS, *((-x, -y) for x, y in _CROSS)],
)
_DARK_SIDES: Final = (NEUTRAL, 2, 4)  # whose colours need bright figures


def shape(side: Side, radius: float) -> str:
    colour = SIDE_COLOURS[side]
    if side == NEUTRAL:
        return element("circle", r=radius * 0.9, fill=PANEL, stroke=colour, stroke_width=2)
    if corners := _CORNERS[side]:
        return polygon(((x * radius, y * radius) for x, y in corners), fill=colour)
    return element("circle", r=radius, fill=colour)


def planet(side: Side, garrison: int) -> str:
    figure, ink = _short(garrison), BRIGHT if side in _DARK_SIDES else GROUND
    size = 16 if len(figure) < 3 else 13
    number = text(figure, 0, 0, size, ink, text_anchor="middle", font_weight="bold")
    return shape(side, RADIUS) + number


def fleet_width(power: int) -> float:
    return 32 + text_width(_short(power), 15)


def fleet(side: Side, power: int) -> str:
    width, colour = fleet_width(power), SIDE_COLOURS[side]
    left, top = -width / 2, -FLEET_HEIGHT / 2
    hull = [(left, top), (-left - 8, top), (-left, 0), (-left - 8, -top), (left, -top)]
    return (
        polygon(hull, fill=GROUND, stroke=colour, stroke_width=2, stroke_linejoin="round")
        + element("g", shape(side, 4.5), transform=f"translate({left + 11:.1f})")
        + text(_short(power), left + 21, 0, 15, BRIGHT, font_weight="bold")
    )


def _short(power: int) -> str:
    return str(power) if power < 1000 else f"{power // 1000}k"


def _ring(colour: str, **style: str | float) -> str:
    return element("circle", r=RING, fill="none", stroke=colour, **style)


def _star(points: int, outer: float, inner: float, fill: str, edge: str = GROUND) -> str:
    return polygon(around([outer, inner] * points), fill=fill, stroke=edge, stroke_width=1.5)


CAPITAL: Final = _star(5, 12, 5.5, BRIGHT)
FLASHPOINT: Final = _star(4, 15, 5, GOLD)
COMING_FLASHPOINT: Final = _star(4, 13, 4.5, GROUND, GOLD)
BLOCKADE: Final = _ring(ALARM, stroke_width=3, stroke_dasharray="8 5")
TAKEN: Final = element("circle", r=RING - 3, fill=BRIGHT, fill_opacity=0.14, stroke=BRIGHT)
STORM: Final[dict[str, str | float]] = {
    "stroke": GOLD,
    "stroke_width": 4,
    "stroke_dasharray": "3 6",
}
