"""Shows an AI's turn in a few seconds, and lingers on the moves that touch the player."""

import asyncio
from contextlib import suppress
from typing import Final

from msgspec.structs import replace
from textual.geometry import clamp

from nineTox.chronicle.narration import NewsLine
from nineTox.chronicle.news import Scene
from nineTox.rules.model.view import View
from nineTox.ui.map.overlays import Highlights, highlights_of
from nineTox.ui.phrases import marked
from nineTox.ui.settings import Speed
from nineTox.ui.war.headlines import touches, weight
from nineTox.ui.war.moments import Moment, MomentScreen
from nineTox.ui.war.presenter import Presenter

_MAX_LINES: Final = 3
_TIMES_AS_LONG: Final[dict[Speed, float]] = {"slow": 2.5, "normal": 1, "fast": 0.35, "instant": 0}
# At the normal speed: the seconds that one turn may spend on a kind of move, the most for one
# move, and the greatest share of what is left that one move may take.
_TOUCHING: Final = (3.0, 1.5, 0.4)
_ROUTINE: Final = (1.0, 0.15, 0.15)
_LEAST_SECONDS: Final = 0.05  # a move that would be shown for less is not shown
_ON_THE_MAP: Final = frozenset({"move", "battle", "capture", "raid", "harm", "blockade", "retreat"})


class Pace:
    """Shares out the time for watching one turn, without knowing how many moves are to come."""

    def __init__(self) -> None:
        self._left = {_TOUCHING: _TOUCHING[0], _ROUTINE: _ROUTINE[0]}

    def seconds(self, scene: Scene, *, is_moment: bool = False) -> float:
        """For how long a scene is shown at the normal speed."""
        view, news = scene.view, scene.news_lines
        if is_moment or any(touches(view, line) and weight(view, line) for line in news):
            kind = _TOUCHING
        elif any(line.kind in _ON_THE_MAP for line in news):
            kind = _ROUTINE
        else:
            return 0
        _, most, share = kind
        seconds = min(most, share * self._left[kind]) * (1 + is_moment)
        self._left[kind] -= seconds
        return seconds if seconds >= _LEAST_SECONDS else 0


class Playback:
    """Shows an AI's moves, and handles pausing, skipping and changes of speed."""

    def __init__(self, presenter: Presenter) -> None:
        self._presenter = presenter
        self._woken = asyncio.Event()
        self._skipping = False
        self._paused = False
        self._seen: list[NewsLine] = []  # in this turn
        self._pace = Pace()

    async def play(self, scene: Scene, moment: Moment | None) -> None:
        """Show one move, and wait for its share of the turn's time or until the player unpauses."""
        presenter, news = self._presenter, scene.news_lines
        opens = any(line.kind == "turn" for line in news)
        self._seen = [] if opens else [*self._seen, *news]
        await presenter.wait_until_on_top()
        speed = _TIMES_AS_LONG[presenter.app.settings.playback]
        delay = self._pace.seconds(scene, is_moment=bool(moment)) * speed * (not self._skipping)
        if opens:
            self._pace = Pace()
        if not (delay or self._paused or opens):
            return
        places = [line.place for line in news if line.place is not None]
        presenter.show(scene.view)
        presenter.panes.map.trace(self._seen)
        told = sorted(news, key=lambda line: weight(scene.view, line))[-_MAX_LINES:]
        presenter.say([marked(line) for line in news if line in told])
        presenter.panes.map.mark(highlights_of(news))
        if places and (self._paused or any(touches(scene.view, line) for line in news)):
            presenter.panes.move_cursor(places[-1])
        self._woken.clear()
        if delay and moment:
            await presenter.ask(MomentScreen(moment, delay))
        elif delay:
            with suppress(TimeoutError):
                async with asyncio.timeout(delay):
                    await self._woken.wait()
        while self._paused:
            self._woken.clear()
            await self._woken.wait()

    def start(self, view: View) -> None:
        """Enter playback mode, unless it is on already."""
        if self._presenter.mode != "playback":
            self._presenter.enter("playback")
            self._presenter.show(view)
            self._presenter.say()
        self._show_state()

    def wait_for(self, name: str) -> None:
        """Show that an AI is answering a question in a person's turn."""
        self._presenter.enter("waiting")
        self._presenter.panes.status.set_tail(f"{name} is deciding…")

    def stop(self) -> None:
        """Leave playback mode, because a person is to decide."""
        self._presenter.panes.status.set_tail("")
        if self._presenter.mode == "playback":
            self._presenter.enter("waiting")
            self._presenter.panes.map.mark(Highlights())

    def rewind(self) -> None:
        """End any skip or pause. It is called as a person's turn opens."""
        self._skipping = self._paused = False

    def skip(self) -> None:
        self._skipping, self._paused = True, False
        self._woken.set()
        self._show_state()

    def pause(self) -> None:
        """Pause, or go on if paused."""
        self._skipping, self._paused = False, not self._paused
        self._woken.set()
        self._show_state()

    def change_speed(self, by: int) -> None:
        app, speeds = self._presenter.app, list(_TIMES_AS_LONG)
        index = clamp(speeds.index(app.settings.playback) + by, 0, len(speeds) - 1)
        app.change_settings(replace(app.settings, playback=speeds[index]))
        self._skipping = False
        self._show_state()

    def _show_state(self) -> None:
        speed = "skipping" if self._skipping else self._presenter.app.settings.playback
        self._presenter.panes.status.set_tail("paused" if self._paused else f"▸ {speed}")
