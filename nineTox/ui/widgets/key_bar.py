"""The line of keys at the foot of a screen or a dialog."""

from functools import cache

from textual import events
from textual.binding import ActiveBinding
from textual.content import Content
from textual.widget import Widget

from nineTox.ui.keys import key_name, live_actions
from nineTox.ui.text import dim, text

_GAP = 2


class KeyBar(Widget):
    """Shows as many of the live actions as fit. Call `refresh_bindings()` when they change."""

    DEFAULT_CSS = "KeyBar { dock: bottom; height: 1; padding: 0 1; text-wrap: nowrap; }"

    def __init__(self) -> None:
        super().__init__()
        self._actions: list[ActiveBinding] = []
        self._drawn: list[tuple[range, str]] = []  # the cells that each key takes

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self._update())
        self._update()

    def _update(self) -> None:
        shown = [active for active in live_actions(self.screen) if active.binding.show]
        if shown != self._actions:
            self._actions = shown
            self.refresh()

    def render(self) -> Content:
        own = [active for active in self._actions if active.node is not self.app]
        own.sort(key=lambda active: active.binding.key == "escape")
        app_wide = [active for active in self._actions if active.node is self.app]
        # The palette and help lead to whatever is left out, so they always stay.
        room = self.size.width + _GAP - sum(_width(active) for active in app_wide)
        while own and sum(map(_width, own)) > room:
            own.pop()
        slack = room - sum(map(_width, own))
        line, self._drawn = Content(), []
        for active in own + app_wide:
            if app_wide and active is app_wide[0]:
                line = line.pad_right(slack)
            start = line.cell_length
            line += _entry(active)
            self._drawn.append((range(start, line.cell_length), active.binding.key))
            line = line.pad_right(_GAP)
        return line.rstrip()

    def on_click(self, event: events.Click) -> None:
        for cells, key in self._drawn:
            if event.x - self.gutter.left in cells:
                self.app.simulate_key(key)


def _entry(active: ActiveBinding) -> Content:
    return _worded(active.binding.key, active.binding.description, active.enabled)


@cache  # each is measured many times in a frame
def _worded(key: str, label: str, is_enabled: bool) -> Content:
    if not is_enabled:
        return text((f"{key_name(key)} {label}", "$faint"))
    return text((key_name(key), "bold $accent"), " ", dim(label))


def _width(active: ActiveBinding) -> int:
    return _entry(active).cell_length + _GAP
