"""The replay's timeline, and the news and dice of its current step."""

from collections.abc import Callable, Sequence

from textual import events
from textual.content import Content
from textual.geometry import clamp

from nineTox.chronicle.narration import NewsLine
from nineTox.chronicle.phrases import counted
from nineTox.play.replay import Replay, TimelineEntry
from nineTox.rules.model.battle import Battle
from nineTox.rules.model.view import View
from nineTox.ui.battle.dice_drawing import in_a_row
from nineTox.ui.keys import Action, actions
from nineTox.ui.phrases import marked
from nineTox.ui.text import columns, dim, fit, side_mark, text
from nineTox.ui.theme import side_style
from nineTox.ui.widgets.canvas import Canvas, flatten
from nineTox.ui.widgets.rows import Row, Rows, row_of


def battle_in(news: Sequence[NewsLine]) -> Battle | None:
    """The last battle whose dice this news tells of."""
    battles = (line.battle for line in reversed(news))
    return next((battle for battle in battles if battle and battle.revealed_sides), None)


def step_summary(replay: Replay, width: int, height: int) -> list[Content]:
    """This step's news and its dice, under as much older news as there is room for."""
    news = replay.news_lines()
    if not replay.position:
        return [dim("The war opens.")]
    battle = battle_in(news)
    summaries = [index for index, line in enumerate(news) if line.kind == "battle"]
    current = [marked(line) for line in news[max(summaries, default=0) :]]
    pools = _pools(replay.view(), battle) if battle else []
    wrapped = [line.wrap(width) for line in current]
    if sum(map(len, wrapped)) + len(pools) > height:
        wrapped = [[line] for line in current]
    fresh = [line for part in (*wrapped[:1], pools, *wrapped[1:]) for line in part]
    if len(fresh) > height:
        more = dim(f"  +{len(fresh) - height} more")
        last = fresh[height - 1].truncate(width - more.cell_length, ellipsis=True)
        fresh[height - 1 :] = [last + more]
    room = height - len(fresh)
    older = replay.news_lines(room + 1)[: -len(news) or None][-room:] if room else []
    faded = [marked(line, dim(line.text)) for line in older]
    return [fit(line, width) for line in faded + fresh]


def _pools(view: View, battle: Battle) -> list[Content]:
    rows = []
    for role, shown in enumerate(battle.revealed):
        side, name = side_mark(battle.sides[role]), shown.strategy
        hits = text((counted(shown.hits, "hit"), "bold $accent"))
        lost = f"lost {battle.losses[role]} of {battle.powers[role]}" if battle.losses else ""
        rows.append((side.pad_left(2), name, hits, lost, in_a_row(view.ruleset, shown.faces[:100])))
    return [line.rstrip() for line in columns(rows, right=(2,))]


class Timeline(Rows, can_focus=True):
    DEFAULT_CSS = "Timeline { height: 7; padding: 0 1; }"
    BINDINGS = actions(
        "Timeline",
        Action("screen.step('order', False)", "right", "on", "Go on by one order", show=False),
        Action("screen.step('order', True)", "left", "back", "Go back by one order", show=False),
        Action("nudge(1)", "up,pagedown", "skip on", "Go a little way along", show=False),
        Action("nudge(-1)", "down,pageup", "skip back", "Go a little way back", show=False),
        Action("screen.dice", "enter", "dice", "Show the dice of this order", show=False),
    )
    HELP = """The whole war from left to right, in the colour of whoever's turn it was, with the
        rounds counted beneath. × is a battle, and ◆ a planet that changed hands.

        Click or drag to go anywhere on it. The digits jump along it, from 0 at the opening to 9 at
        the end."""

    def __init__(self, replay: Replay, seek: Callable[[int], None]) -> None:
        super().__init__(classes="pane")
        self._replay, self._seek = replay, seek
        self._track: tuple[Sequence[TimelineEntry], int, Canvas] | None = None

    def _column(self, position: int, width: int) -> int:
        return round(position * (width - 1) / max(1, len(self._replay.steps) - 1))

    def _position(self, column: int) -> int:
        last = len(self._replay.steps) - 1
        return clamp(round(column * last / max(1, self.size.width - 1)), 0, last)

    def _paint_track(self, width: int) -> Canvas:
        steps, canvas = self._replay.steps, Canvas()
        for x in range(width):
            canvas.write(x, 0, [("━", side_style(steps[self._position(x)].turn))])
        marks = [(step.capture, at) for at, step in enumerate(steps) if step.battle or step.capture]
        for capture, index in sorted(marks):
            mark = ("◆" if capture else "×", side_style(steps[index].turn))
            canvas.write(self._column(index, width), 0, [mark])
        for index, step in enumerate(steps):
            if index == 0 or step.round != steps[index - 1].round:
                label = str(step.round)
                x = min(self._column(index, width), width - len(label))
                if canvas.is_free(x - 1, 1, len(label) + 2):
                    canvas.write(x, 1, [(label, "$dim")])
        return canvas

    def draw(self, width: int, height: int) -> Sequence[Row]:
        replay = self._replay
        if not self._track or self._track[0] is not replay.steps or self._track[1] != width:
            self._track = (replay.steps, width, self._paint_track(width))
        track, head, ahead = self._track[2], self._column(replay.position, width), Canvas()
        for x in range(head + 1, width):
            mark, style = track.rows[0][x]
            ahead.write(x, 0, [(mark.replace("━", "─"), f"dim {style}")])
        ahead.write(head, 0, [("█", "$foreground")])
        news = step_summary(replay, width, height - 2)
        news += [Content()] * (height - 2 - len(news))
        return [*map(row_of, news), *(flatten([track, ahead], y, 0, width) for y in (0, 1))]

    def action_nudge(self, direction: int) -> None:
        stride = max(1, len(self._replay.steps) // 50)
        self._seek(self._replay.position + direction * stride)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button:
            self.on_mouse_down(event)

    def on_mouse_down(self, event: events.MouseEvent) -> None:
        offset = event.get_content_offset_capture(self)
        if offset.y >= self.size.height - 2:
            self._seek(self._position(offset.x))
