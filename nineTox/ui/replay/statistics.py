"""A war's charts, tables and turning points, for the replay and the end screen."""

from collections.abc import Callable, Sequence
from typing import Final

from textual import events
from textual.app import ComposeResult
from textual.containers import Container, Vertical
from textual.content import Content
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from nineTox.chronicle.statistics import Luck, Picks, TurningPoint
from nineTox.play.replay import Replay
from nineTox.rules.model.galaxy import Galaxy
from nineTox.rules.model.terms import STRATEGIES
from nineTox.ui.battle.pick_history import letter
from nineTox.ui.keys import Action, actions
from nineTox.ui.phrases import signed
from nineTox.ui.replay.line_chart import LineChart, review_chart
from nineTox.ui.text import TextLike, columns, dim, fit, side_label, side_mark, text
from nineTox.ui.widgets.dialogs import Menu
from nineTox.ui.widgets.page import Page
from nineTox.ui.widgets.rows import Row, Rows, row_of

_MAX_NAME_WIDTH: Final = 16


def verdict(luck: Luck) -> str:
    """A side's luck in words, by how many standard deviations its hits are from the mean.

    Fair dice stay within one in two wars of three, and within two in nearly all.
    """
    if not luck.dice:
        return "no dice yet"
    deviations = abs(luck.hits - luck.expected) / luck.spread
    if deviations < 1:
        return "as expected"
    return f"{'very ' * (deviations >= 2)}{'lucky' if luck.hits > luck.expected else 'unlucky'}"


def _name(side: int, names: Sequence[str]) -> Content:
    return side_label(side, names[side]).truncate(_MAX_NAME_WIDTH, ellipsis=True)


class LuckTable(Rows):
    DEFAULT_CSS = "LuckTable { padding: 0 1; }"

    def __init__(self, names: Sequence[str], luck: Sequence[Luck], *, average: bool) -> None:
        super().__init__(classes="pane")
        self.border_title = "Luck"
        self.border_subtitle = None if average else "hits rolled against hits expected"
        self._names, self._luck, self._average = names, luck, average

    def draw(self, width: int, height: int) -> Sequence[Row]:
        if self._average:
            return [row_of(dim("Average dice: every roll scored its mean."))]
        rows: list[Sequence[TextLike]] = [[*map(dim, ("", "dice", "hits", "expected", "", ""))]]
        for side, luck in enumerate(self._luck):
            hits, beyond = text((str(luck.hits), "bold")), round(luck.hits - luck.expected, 1)
            figures = (str(luck.dice), hits, f"{luck.expected:.1f}", signed(beyond))
            rows.append((_name(side, self._names), *figures, dim(verdict(luck))))
        return [row_of(line) for line in columns(rows, right=(1, 2, 3, 4))]


class PicksTable(Rows):
    DEFAULT_CSS = "PicksTable { padding: 0 1; }"

    def __init__(self, names: Sequence[str], picks: Sequence[Picks]) -> None:
        super().__init__(classes="pane")
        self.border_title = "Picks"
        self.border_subtitle = "A aggressive, C cautious, O opportunistic"
        self._names, self._picks = names, picks

    def draw(self, width: int, height: int) -> Sequence[Row]:
        letters = [letter(strategy) for strategy in STRATEGIES]
        rows: list[Sequence[TextLike]] = [[*map(dim, ("", *letters, "forced"))]]
        rows += [
            (_name(side, self._names), *map(str, picks.counts.values()), dim(str(picks.forced)))
            for side, picks in enumerate(self._picks)
        ]
        counts = columns(rows, right=(1, 2, 3, 4))
        room = max(2, width - counts[0].cell_length - 2)
        orders = ["".join(map(letter, picks.chosen)) for picks in self._picks]
        tails = [text(f"…{each[1 - room :]}" if len(each) > room else each) for each in orders]
        pairs = zip(counts, [dim("in order"), *tails], strict=True)
        return [row_of(text(line, "  ", fit(tail, room))) for line, tail in pairs]


class TurningPoints(Menu):
    BINDINGS = actions(
        "Charts", Action("select", "enter", "watch from here", "Watch from this turning point")
    )


class Statistics(Vertical):
    """A war's charts and tables, above its turning points.

    A large terminal shows every page at once, and a small one a page at a time.
    """

    DEFAULT_CSS = """
    Statistics { height: 1fr; }
    Statistics #tabs { height: 1; padding: 0 1; }
    Statistics #pages { height: 1fr; }
    Statistics #pages > * { height: 100%; }
    Statistics.-spread #tabs { display: none; }
    Statistics.-spread #pages { layout: grid; grid-size: 6 3; }
    Statistics.-spread #pages > * { column-span: 3; }
    Statistics.-spread #pages > .-third { column-span: 2; }
    Statistics #turning { height: auto; }
    Statistics #turning Menu { height: auto; max-height: 4; }
    Statistics.-spread #turning Menu { max-height: 7; }
    Statistics.-spread #story { height: 1; }
    Statistics #story { height: 2; padding: 0 1; color: $dim; }
    """
    BINDINGS = actions(
        "Charts",
        Action("turn(1)", "right", "chart", "Show the next chart", priority=True),
        Action("turn(-1)", "left", "last chart", "Show the one before", show=False, priority=True),
    )
    HELP = """Each chart has a point for every turn, and its foot counts the rounds. Power is
        guards and marines together, and people leaves out the lost. A finished war also has
        each side's chance of winning, as the admiral judges it from what was public, unless
        objectives decided it.

        Luck sets the hits that a side rolled against those that its dice give on average. It
        counts as lucky beyond one standard deviation, and as very lucky beyond two.

        Enter on a turning point watches the war from there."""

    def __init__(self, replay: Replay, seek: Callable[[int], None]) -> None:
        """`seek` is given the position on the timeline of a turning point that is chosen."""
        super().__init__()
        self._replay, self._seek = replay, seek
        now = None if replay.at_end else replay.steps[replay.position].point
        standings, review = replay.standings, replay.review
        charts = {"chance": review_chart(review, now)} if review and review.has_chances else {}
        for figure in ("score", "power", "people", "planets"):
            field = "population" if figure == "people" else figure
            figures = [getattr(standing, field) for standing in standings]
            charts[figure] = LineChart(f"{figure.capitalize()} by round", standings, figures, now)
        self._pages = [
            *charts.values(),
            LuckTable(
                replay.side_names, replay.luck(), average=replay.view().ruleset.battle.average_dice
            ),
            PicksTable(replay.side_names, replay.picks()),
        ]
        for page in self._pages[2:5] if "chance" in charts else ():
            page.add_class("-third")
        self._titles = [f" {title} " for title in (*charts, "luck", "picks")]
        self._page = 0
        self._tabs, self._story = Static(id="tabs"), Static(id="story")
        self._grid = Container(*self._pages, id="pages")

    def compose(self) -> ComposeResult:
        yield self._tabs
        yield self._grid
        with Vertical(id="turning", classes="pane") as frame:
            frame.border_title = "Turning points"
            galaxy, points = self._replay.galaxy, self._replay.turning_points
            rows = columns([_cells(galaxy, point) for point in points], right=(1,))
            options = [Option(row.rstrip()) for row in rows]
            yield TurningPoints(*options or [Option(dim("Nothing has turned it."), disabled=True)])
            yield self._story

    def on_resize(self) -> None:
        table = len(self._replay.side_names) + 3
        width, height = self.size
        self.set_class(width >= 124 and height >= 28 + table, "-spread")
        self._grid.styles.grid_rows = ("1fr", "1fr", table)
        self.action_turn(0)
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not self.has_class("-spread")

    def action_turn(self, pages: int) -> None:
        self._page = (self._page + pages) % len(self._pages)
        for index, page in enumerate(self._pages):
            page.display = index == self._page or self.has_class("-spread")
        self._tabs.update(text(*map(self._tab, range(len(self._pages)))))

    def _tab(self, page: int) -> tuple[str, str]:
        return self._titles[page], "bold reverse $accent" if page == self._page else "$dim"

    def on_click(self, event: events.Click) -> None:
        if event.widget is self._tabs and (offset := event.get_content_offset(self._tabs)):
            under = [index for index, title in enumerate(self._titles) for _ in title]
            if offset.x < len(under):
                self.action_turn(under[offset.x] - self._page)

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self._story.update(text(self._replay.turning_points[event.option_index].text))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        point = self._replay.turning_points[event.option_index].point
        self._seek(self._replay.position_of(point))


def _cells(galaxy: Galaxy, point: TurningPoint) -> Sequence[TextLike]:
    glyph = "" if point.side is None else side_mark(point.side)
    place = "" if point.place is None else galaxy.name(point.place)
    return "round", str(point.round), glyph, text((point.headline, "bold")), place


class ChartsScreen(Page[int]):
    """The replay's statistics. Dismisses with a turning point's position, if one is chosen."""

    def __init__(self, replay: Replay) -> None:
        round_ = replay.steps[replay.position].round
        so_far = "" if replay.at_end else f"luck and picks so far, in round {round_}"
        super().__init__(replay.title, dim(so_far))
        self._replay = replay

    def body(self) -> ComposeResult:
        yield Statistics(self._replay, self.answer)
