"""A chart of one figure through a war, with a line for each side."""

from collections.abc import Iterator, Sequence
from itertools import count, pairwise
from typing import TYPE_CHECKING

from nineTox.chronicle.statistics import Standing
from nineTox.ui.theme import side_glyph, side_style
from nineTox.ui.widgets.canvas import DOTS_ACROSS, DOTS_DOWN, Canvas, flatten, merged, trace
from nineTox.ui.widgets.rows import Row, Rows

if TYPE_CHECKING:
    from nineTox.play.review import Position, Review

_GLYPH_GAP = 12  # columns between the glyphs on a line, which tell it apart without colour


def round_step(span: int, most_ticks: int) -> int:
    """The least of 1, 2, 5, 10, 20... that crosses `span` in so many steps."""
    steps: Iterator[int] = (lead * 10**power for power in count() for lead in (1, 2, 5))
    return next(step for step in steps if step * max(1, most_ticks) >= span)


def _ticks(highest: int, rows: int) -> tuple[int, int]:
    """The round step and the rows between ticks that bring `highest` nearest to the top."""
    scales = [
        (round_step(highest * apart, rows - 1), apart)
        for apart in range(min(2, rows - 1), min(5, rows))
    ]
    return min(scales, key=lambda scale: scale[0] / scale[1])


class LineChart(Rows):
    def __init__(
        self,
        title: str,
        standings: "Sequence[Standing | Position]",
        figures: Sequence[Sequence[int]],
        now: int | None,
    ) -> None:
        """`figures` has each side's figure at each standing. `now` is a point to mark, if any."""
        super().__init__(classes="pane")
        self.border_title = title
        self._standings, self._now = standings, now
        self._series: list[tuple[int, ...]] = list(zip(*figures, strict=True))

    def mark(self, point: int) -> None:
        self._now = point
        self.redraw()

    def draw(self, width: int, height: int) -> Sequence[Row]:
        rows = height - 1
        highest = max(1, *map(max, self._series))
        if rows < 2:
            return ()
        step, apart = _ticks(highest, rows)
        left = len(str(step * ((rows - 1) // apart))) + 2
        columns = width - left - len(str(highest)) - 4
        if columns < 2:
            return ()
        last = max(1, len(self._standings) - 1)
        across = [
            DOTS_ACROSS * left + round(index * (DOTS_ACROSS * columns - 1) / last)
            for index in range(len(self._standings))
        ]

        def down(value: int) -> int:
            return DOTS_DOWN * rows - 2 - round(DOTS_DOWN * apart * value / step)

        canvas = Canvas()
        for y in range(rows):
            canvas.write(left - 1, y, [("│", "$faint")])
        ticks = range(0, highest + step, step)
        for tick, y in zip(ticks, range(rows - 1, -1, -apart), strict=False):
            canvas.write(0, y, [(str(tick).rjust(left - 1), "$dim"), ("┤", "$faint")])
        self._write_rounds(canvas, across, rows)
        paths = [list(zip(across, map(down, each), strict=True)) for each in self._series]
        self._plot(canvas, paths)
        ends = [down(each[-1]) // DOTS_DOWN for each in self._series]
        self._write_ends(canvas, ends, left + columns + 1, rows)
        return [flatten([canvas], y, 0, width) for y in range(height)]

    def _write_rounds(self, canvas: Canvas, across: list[int], rows: int) -> None:
        standings = self._standings
        every = round_step(standings[-1].round, (across[-1] - across[0]) // (DOTS_ACROSS * 5))
        opened = {each.round: x for each, x in reversed(list(zip(standings, across, strict=True)))}
        for round_, x in opened.items():
            if round_ % every == 0:
                canvas.write(x // DOTS_ACROSS, rows, [(str(round_), "$dim")])
        if self._now is not None:
            passed = sum(each.point <= self._now for each in standings)
            for y in range(rows):
                canvas.write(across[passed - 1] // DOTS_ACROSS, y, [("┊", "$accent")])

    def _plot(self, canvas: Canvas, paths: list[list[tuple[int, int]]]) -> None:
        lines = [merged(trace(*leg) for leg in pairwise([path[0], *path])) for path in paths]
        together = merged(lines)
        for side, dots in enumerate(lines):
            canvas.plot({cell: together[cell] for cell in dots}, side_style(side))
        for side, dots in enumerate(lines):
            phase = side * _GLYPH_GAP // len(lines)
            glyphs = {x: y for x, y in dots if x % _GLYPH_GAP == phase}
            for x, y in glyphs.items():
                canvas.write(x, y, [(side_glyph(side), side_style(side))])

    def _write_ends(self, canvas: Canvas, wanted: list[int], x: int, rows: int) -> None:
        """Write each side's last figure as near to the end of its line as the others allow."""
        ranked = sorted(range(len(wanted)), key=lambda side: -self._series[side][-1])[:rows]
        y = -1
        for place, side in enumerate(ranked):
            y = min(max(wanted[side], y + 1), rows - len(ranked) + place)
            canvas.write(x, y, [(f"{side_glyph(side)} {self._series[side][-1]}", side_style(side))])


def review_chart(review: "Review", now: int | None) -> LineChart:
    """The chart of each side's figure in a review."""
    percents = [[round(100 * figure) for figure in each.figures] for each in review.by_round]
    return LineChart(f"{review.measure}, %", review.by_round, percents, now)
