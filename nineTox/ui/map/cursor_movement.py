"""Which planet or lane an arrow key or a click leads to."""

from typing import Final

from nineTox.rules.model.terms import Place
from nineTox.ui.map.layout import MapLayout
from nineTox.ui.widgets.canvas import Cell

# A cell is about twice as high as wide. The .0001 keeps every spot off the diagonals.
_ROW_HEIGHT: Final = 2.0001


def step(layout: MapLayout, origin: Place, across: int, down: int) -> Place:
    """The nearest spot in the quarter that an arrow points to, else in that half, else `origin`.

    Distance is counted along rows and columns. By that measure the nearest spot in a quarter is
    closer than `origin` to every other spot in it, so the arrows lead everywhere.
    """
    x0, y0 = layout.spots[origin]
    best = (True, float("inf"), origin)
    for place, (x, y) in layout.spots.items():
        dx, dy = x - x0, (y - y0) * _ROW_HEIGHT
        ahead, aside = dx * across + dy * down, abs(dx * down + dy * across)
        if ahead > 0:
            best = min(best, (aside > ahead, ahead + aside, place))
    return best[2]


def place_at(layout: MapLayout, cell: Cell) -> Place | None:
    """What a click on a cell means: a planet or its label, a lane, or whatever is close by."""
    x, y = cell
    for at, label in layout.labels.items():
        if 0 <= x - label.x < label.width and 0 <= y - label.y < label.height:
            return at
    distance, nearest = min(
        (abs(x - column) + abs(y - row) * _ROW_HEIGHT, place)
        for place, (column, row) in layout.spots.items()
    )
    if distance <= 1:
        return nearest
    on_lane = next((lane for lane, dots in layout.lanes.items() if cell in dots), None)
    return nearest if on_lane is None and distance <= 5 else on_lane
