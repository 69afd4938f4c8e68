"""The replay's timeline widget, which has the current step's news above it."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual import events
from textual.content import Content
from textual.geometry import clamp
from textual.message import Message

from nineTox.play.replay import Replay, TimelineEntry
from nineTox.ui.keys import Action, actions
from nineTox.ui.replay.news import step_summary
from nineTox.ui.theme import side_style
from nineTox.ui.widgets.canvas import Canvas, flatten
from nineTox.ui.widgets.rows import Row, Rows, row_of


class Timeline(Rows, can_focus=True):
    DEFAULT_CSS = """
    Timeline { height: 7; padding: 0 1; }
    """
    BINDINGS = actions(
        "Timeline",
        Action("screen.step('order', False)", "right", "on", "Go on by one order", show=False),
        Action("screen.step('order', True)", "left", "back", "Go back by one order", show=False),
        Action("nudge(1)", "up,pagedown", "skip on", "Go a little way along", show=False),
        Action("nudge(-1)", "down,pageup", "skip back", "Go a little way back", show=False),
        Action("screen.dice", "enter", "dice", "Show the dice of this step", show=False),
    )
    HELP = """The whole war from left to right, in the colour of whoever's turn it was, with the
        rounds counted beneath. × is a battle, and ◆ a planet that changed hands.

        Click or drag to go anywhere on it. The digits jump along it, from 0 at the opening to 9 at
        the end."""

    @dataclass
    class Sought(Message):
        """Posted when the player asks to go to another position."""

        position: int

    def __init__(self, replay: Replay) -> None:
        super().__init__(classes="pane")
        self._replay = replay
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
        marked = [
            (step.capture, at) for at, step in enumerate(steps) if step.battle or step.capture
        ]
        for capture, at in sorted(marked):
            mark = ("◆" if capture else "×", side_style(steps[at].turn))
            canvas.write(self._column(at, width), 0, [mark])
        for at, step in enumerate(steps):
            if at == 0 or step.round != steps[at - 1].round:
                label = str(step.round)
                x = min(self._column(at, width), width - len(label))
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
        replay = self._replay
        self.post_message(
            self.Sought(replay.position + direction * max(1, len(replay.steps) // 50))
        )

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._seek_to(event)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button:
            self._seek_to(event)

    def _seek_to(self, event: events.MouseEvent) -> None:
        offset = event.get_content_offset_capture(self)
        if offset.y >= self.size.height - 2:
            self.post_message(self.Sought(self._position(offset.x)))
