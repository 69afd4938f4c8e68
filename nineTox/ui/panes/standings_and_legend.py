"""The standings and the map's legend, which a large terminal shows under the place pane."""

from collections.abc import Sequence

from textual.content import Content

from nineTox.rules.knowledge.threats import marine_power, suppliable_power
from nineTox.rules.model.view import View
from nineTox.ui.map.symbols import legend
from nineTox.ui.phrases import side_named
from nineTox.ui.text import TextLike, dim, fit, text
from nineTox.ui.widgets.rows import Row, Rows, row_of

_FIGURES = (("G", 5), ("M", 5), ("up to", 6), ("score", 6))


def _standings(view: View, width: int) -> list[Content]:
    room = width - sum(cells for _, cells in _FIGURES)

    def line(name: TextLike, *figures: TextLike) -> Content:
        cells = zip(figures, _FIGURES, strict=True)
        return text(fit(name, room), *(fit(figure, size, "right") for figure, (_, size) in cells))

    table = [line("", *(dim(title) for title, _ in _FIGURES))]
    for side, score in enumerate(view.scores):
        forces = [bars for bars in view.bars.values() if bars.side == side]
        if side in view.out:
            table.append(line(side_named(view, side), "", "", "", dim("out")))
        else:
            guard = text((str(sum(bars.guard for bars in forces)), "$guard"))
            marines = marine_power(view, side)
            marine = text((str(marines), "$marine"))
            most = dim(str(max(marines, suppliable_power(view, side))))
            table.append(line(side_named(view, side), guard, marine, most, str(score)))
    return table


class Standings(Rows):
    """Each side's guard and marine power, the marine power that it could supply, and its score."""

    DEFAULT_CSS = """
    Standings { height: 5; padding: 0 1; }
    """

    def __init__(self) -> None:
        super().__init__(classes="pane")
        self.border_title = "Sides"
        self._view: View | None = None

    def show(self, view: View | None) -> None:
        self._view = view
        if view:
            self.styles.height = len(view.side_names) + 3
        self.redraw()

    def draw(self, width: int, height: int) -> Sequence[Row]:
        return [row_of(line) for line in _standings(self._view, width)] if self._view else ()


class Legend(Rows):
    DEFAULT_CSS = """
    Legend { padding: 0 1; }
    """

    def __init__(self) -> None:
        super().__init__(classes="pane")
        self.border_title = "Legend"
        self.styles.height = len(legend()) + 2

    def draw(self, width: int, height: int) -> Sequence[Row]:
        return [row_of(line) for line in legend()]
