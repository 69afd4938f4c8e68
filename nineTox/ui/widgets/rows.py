"""A widget of styled rows that repaints only those that changed."""

from collections.abc import Sequence
from itertools import pairwise

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style as RichStyle
from textual.content import Content
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.style import Style
from textual.widget import Widget

Run = tuple[str, str]  # words, and a style as `Content` names it
Row = tuple[Run, ...]


def width_of(row: Sequence[Run]) -> int:
    return sum(cell_len(words) for words, _ in row)


def row_of(content: Content) -> Row:
    """A line of `Content` as runs of text and style."""
    # In a style's text, every colour after "on" is a background, and nothing after a "=" counts.
    spans = sorted(content.spans, key=lambda s: ("=" in str(s.style), "on" in str(s.style).split()))
    plain = content.plain
    cuts = sorted({0, len(plain), *(span.start for span in spans), *(span.end for span in spans)})
    return tuple(
        (plain[start:end], " ".join(str(s.style) for s in spans if s.start <= start < s.end))
        for start, end in pairwise(cuts)
    )


class Rows(Widget):
    """A widget drawn as rows. Subclasses override `draw`, and call `redraw` after a change."""

    def __init__(self, *, id: str | None = None, classes: str = "") -> None:
        super().__init__(id=id, classes=classes)
        self.auto_links = False
        self._rows: Sequence[Row] = ()
        self._drawn_for: Size | None = None
        self._titles = (Content(), Content())
        self._rich_styles: dict[str, RichStyle] = {}

    def draw(self, width: int, height: int) -> Sequence[Row]:
        raise NotImplementedError

    def redraw(self) -> None:
        """Call `draw` again, and repaint the rows that differ."""
        size = self.size
        if size != self._drawn_for:
            self._drawn_for = None
            self.refresh()
            return
        old, new = self._rows, self.draw(*size)
        self._rows = new
        changed = [y for y in range(size.height) if old[y : y + 1] != new[y : y + 1]]
        if changed:
            self.refresh(*(Region(0, y, size.width, 1) for y in changed))

    def set_titles(self, title: Content, subtitle: Content) -> None:
        """Set the border's title and subtitle, but only if changed: that repaints everything."""
        old_title, old_subtitle = self._titles
        self._titles = (title, subtitle)
        if not title.is_same(old_title):
            self.border_title = title
        if not subtitle.is_same(old_subtitle):
            self.border_subtitle = subtitle

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._rich_styles.clear()

    def render_lines(self, crop: Region) -> list[Strip]:
        size = self.size
        if size and size != self._drawn_for:
            self._drawn_for, self._rows = size, self.draw(*size)
            self._repaint_required = False  # any new titles are in the frame that is being painted
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        row = self._rows[y] if y < len(self._rows) else ()
        return Strip([Segment(words, self._resolve_style(style)) for words, style in row if words])

    def _resolve_style(self, style: str) -> RichStyle:
        if style not in self._rich_styles:
            own = self.app.stylesheet.parse_style(style) if style else Style()
            self._rich_styles[style] = (self.visual_style + own).rich_style
        return self._rich_styles[style]
