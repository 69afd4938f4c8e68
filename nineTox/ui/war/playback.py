"""Shows an AI's turn move by move, at the speed that the player has set."""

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
from nineTox.ui.settings import SECONDS_A_MOVE
from nineTox.ui.war.presenter import Presenter

_MAX_LINES: Final = 3
# Multiples of the player's delay: routine moves pass quickly, and fighting stays to be read.
_PACE: Final = {"levy": 0.5, "retool": 0.3, "turn": 0.5, "battle": 2.5, "raid": 2, "capture": 2}


class Playback:
    """Shows an AI's moves, and handles pausing, skipping and changes of speed."""

    def __init__(self, presenter: Presenter) -> None:
        self._presenter = presenter
        self._woken = asyncio.Event()
        self._skipping = False
        self._paused = False
        self._seen: list[NewsLine] = []  # in this turn

    async def play(self, scene: Scene) -> None:
        """Show one move, and wait for its delay or until the player unpauses."""
        presenter, news = self._presenter, scene.news_lines
        self._seen = [] if any(line.kind == "turn" for line in news) else [*self._seen, *news]
        await presenter.wait_until_on_top()
        delay = 0 if self._skipping else presenter.app.settings.playback_delay
        if not (delay or self._paused or any(line.kind == "turn" for line in news)):
            return
        places = [line.place for line in news if line.place is not None]
        presenter.show(scene.view)
        presenter.panes.map.trace(self._seen)
        presenter.say([marked(line) for line in news[-_MAX_LINES:]])
        presenter.panes.map.mark(highlights_of(news))
        if places:
            presenter.panes.move_cursor(places[-1])
        self._woken.clear()
        if delay:
            with suppress(TimeoutError):
                async with asyncio.timeout(delay * max(_PACE.get(line.kind, 1) for line in news)):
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
        app, speeds = self._presenter.app, list(SECONDS_A_MOVE)
        index = clamp(speeds.index(app.settings.playback) + by, 0, len(speeds) - 1)
        app.change_settings(replace(app.settings, playback=speeds[index]))
        self._skipping = False
        self._show_state()

    def _show_state(self) -> None:
        speed = "skipping" if self._skipping else self._presenter.app.settings.playback
        self._presenter.panes.status.set_tail("paused" if self._paused else f"▸ {speed}")
