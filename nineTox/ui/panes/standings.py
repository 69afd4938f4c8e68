"""How the war stands: the status line, and the table of sides on a large terminal."""

from collections.abc import Sequence
from itertools import product

from textual.content import Content

from nineTox.chronicle.phrases import result_of
from nineTox.rules.knowledge.race import (
    comes_down_to_score,
    coming_finish,
    margin,
    nearest_lead,
    next_gain,
    next_round,
)
from nineTox.rules.knowledge.threats import marine_power
from nineTox.rules.model.terms import Side
from nineTox.rules.model.view import View
from nineTox.ui.phrases import resolve_pips, side_named
from nineTox.ui.text import TextLike, dim, fit, in_columns, side_mark, text
from nineTox.ui.theme import side_style
from nineTox.ui.widgets.rows import Row, Rows, row_of

_GAPS = ("   ", "  ")
_FIGURES = ("guards", "marines", "score")


class StatusLine(Rows):
    DEFAULT_CSS = "StatusLine { height: 1; padding: 0 1; }"

    def __init__(self) -> None:
        super().__init__()
        self._view: View | None = None
        self._tail = Content()

    def show(self, view: View | None) -> None:
        self._view = view
        self.redraw()

    def set_tail(self, tail: TextLike) -> None:
        """Set the text at the right-hand end."""
        self._tail = text(tail)
        self.redraw()

    def draw(self, width: int, height: int) -> Sequence[Row]:
        if self._view is None:
            return ()
        tail = text("  ", self._tail).truncate(width // 2, ellipsis=True) if self._tail else text()
        room = width - tail.cell_length
        for parts, gap in product(_forms(self._view), _GAPS):
            if (line := Content(gap).join(filter(None, parts))).cell_length <= room:
                break
        return [row_of(fit(line, room) + tail)]


def _forms(view: View) -> list[list[Content]]:
    """The versions of the line, each as its parts, from the fullest to the shortest."""
    refereed = ", refereed" * bool(view.referee)
    title = text(("nineTox", "bold $accent"), dim(f" {view.title}{refereed}"))
    round_ = text(dim("round "), str(view.round), dim(f" of {view.last_round}"))
    turn = text(side_named(view, view.turn).stylize("bold"), " to move")
    mover = text(side_mark(view.turn), " to move")
    if view.ending:
        turn = mover = text((result_of(view.ending, view.side_names), "bold"))
    teams = [[side for side in team if side not in view.out] for team in view.teams.groups]
    scores = Content(" ").join(
        text(_glyphs(team), (f" {view.team_scores[team[0]]}", side_style(team[0])))
        for team in teams
        if team
    )
    truce = long_truce = resolve = Content()
    if view.board.truce:
        truce = text(("truce", "$warning"))
        long_truce = text((f"truce through round {view.truce_rounds}", "$warning"))
    if view.operations and view.side == view.turn:
        resolve = resolve_pips(view)
    score, (long_lead, lead) = text(dim("score "), scores), _lead(view)
    return [
        [title, round_, turn, score, long_lead, resolve, long_truce],
        [round_, turn, score, long_lead, resolve, long_truce],
        [round_, turn, score, lead, resolve, truce],
        [round_, turn, scores, lead, resolve, truce],
        [round_, mover, scores, lead, resolve, truce],
        [round_, mover, scores, lead],
        [round_, mover, lead],
    ]


def _glyphs(sides: Sequence[Side]) -> Content:
    return text(*map(side_mark, sides))


def _lead(view: View) -> tuple[Content, Content]:
    """How near anyone is to winning, at length and in short (V3)."""
    if finish := coming_finish(view):
        return _may_win(view, finish.side, "on score")
    if comes_down_to_score(view):
        return dim(f"the best score wins after round {view.last_round}"), dim("best score wins")
    if (lead := nearest_lead(view)) is None or view.board.truce:
        return Content(), Content()
    now = margin(view) if lead.short > 0 else None
    if now and not now.ahead:
        return dim(f"a lead of {now.needed}% wins"), dim(f"{now.needed}% ahead wins")
    if now:
        name, who = _names(view, now.side)
        ahead = f"{now.ahead}% ({now.needed}% wins)"
        return name + dim(f" leads by {ahead}"), who + dim(f" leads {ahead}")
    if lead.short > 0:
        return Content(), Content()
    when = "next turn" if lead.round == next_round(view, lead.side) else f"in round {lead.round}"
    return _may_win(view, lead.side, when)


def _names(view: View, side: Side) -> tuple[Content, Content]:
    """A side's team, at length and in short."""
    who = _glyphs(view.teams.of(side))
    return text(who, f" {view.side_name(side)}") if len(who) == 1 else who, who


def _may_win(view: View, side: Side, how: str) -> tuple[Content, Content]:
    name, who = _names(view, side)
    wins = text(" ", (f"may win {how}", "bold reverse $warning"))
    return name + wins, who + wins


def _standings(view: View, width: int) -> list[Content]:
    table: list[list[Content]] = [[Content(), *map(dim, _FIGURES)]]
    for side, score in enumerate(view.scores):
        forces = [bars for bars in view.bars.values() if bars.side == side]
        if side in view.out:
            table.append([side_named(view, side), Content(), Content(), dim("out")])
        else:
            guard = text((str(sum(bars.guard for bars in forces)), "$guard"))
            marine = text((str(marine_power(view, side)), "$marine"))
            gain = dim(f" +{next_gain(view, side).total}")
            table.append([side_named(view, side), guard, marine, text(str(score), gain)])
    longest_name, *widths = (
        max(cell.cell_length for cell in column) for column in zip(*table, strict=True)
    )
    # A score and its gain are a space apart, so the marines stand further off if there is room.
    widths[-1] += longest_name + sum(widths) + len(widths) < width
    room = width - sum(widths) - len(widths)
    return [in_columns(row, [room, *widths], range(1, len(row)), gap=1) for row in table]


class Standings(Rows):
    """Each side's guard and marine power, its score, and what that gains in its next turn."""

    DEFAULT_CSS = "Standings { height: 5; padding: 0 1; }"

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
