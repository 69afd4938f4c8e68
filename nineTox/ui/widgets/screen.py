"""The base of the game's screens, which paints a new one once, when it has been laid out."""

from typing import Any, TypeVar

from textual import events
from textual.screen import Screen

T = TypeVar("T")


class BaseScreen(Screen[T]):
    """Textual would paint it after each pass of layout as it opens, and style it twice more."""

    _is_open = False

    def on_compose(self) -> None:
        if attendance := getattr(self.app, "attendance", None):
            self.compose_add_child(attendance.line())
        points = (self.HORIZONTAL_BREAKPOINTS, self.VERTICAL_BREAKPOINTS)
        for size, breakpoints in zip(self.app.size, points, strict=True):
            self.add_class(*self._get_breakpoint_classes(size, breakpoints or []), update=False)

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        if not self._is_open:
            event.refresh_styles = False
            self.call_after_refresh(self._open)

    def _open(self) -> None:
        """Paint the first frame, which shows any screens behind this one as they are now."""
        if self._is_open or self is not self.app.screen:
            return
        for screen in (*self.app._background_screens, self):
            screen._repaint_required = False
            screen._dirty_widgets.clear()
            screen._compositor._dirty_regions.clear()
            if isinstance(screen, BaseScreen):
                screen._is_open = True
        self._compositor._dirty_regions.add(self.app.size.region)
        self._compositor_refresh()

    def _compositor_refresh(self) -> None:
        if self._is_open:
            super()._compositor_refresh()
        else:
            self._dirty_widgets.clear()


def room_on(screen: Screen[Any]) -> int:
    """The rows of a screen, less the one that a hosted war keeps for itself."""
    return screen.app.size.height - bool(getattr(screen.app, "attendance", None))
