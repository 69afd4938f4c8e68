"""What an app does on every screen while it shows a hosted war: the top line, chat and the bell."""

from collections.abc import Callable
from math import ceil
from time import monotonic
from typing import Final

from textual.worker import Worker

from nineTox.chronicle.records import is_human
from nineTox.play.hosted import duration
from nineTox.play.hosted_keyboard import HostedKeyboard
from nineTox.ui.base_app import BaseApp
from nineTox.ui.remote.chat_dialog import ChatDialog, Draft
from nineTox.ui.remote.company_line import CompanyLine, Status

YOUR_MOVE: Final = "● Your move · nineTox"  # the title of the terminal, or of the browser's tab
_CLOCK_STEP: Final = 5  # seconds
_QUOTE_SECONDS: Final = 12  # for which a new line of chat is on the top line
_SAVE_TITLE, _RESTORE_TITLE = "\x1b[22;2t", "\x1b[23;2t"


class Attendance:
    """It is among the war's company from its making until `end`."""

    def __init__(
        self,
        app: BaseApp,
        keyboard: HostedKeyboard,
        on_dismissal: Callable[[], None] = lambda: None,
    ) -> None:
        self._app, self._keyboard = app, keyboard
        self._draft = Draft()
        self._is_called: bool | None = None
        keyboard.arrive(on_dismissal)
        self._quoted = keyboard.chat[-1] if keyboard.chat else None  # the last on the top line
        self._quoted_until = 0.0
        self._status = self._status_now()
        app.attendance = self
        self._worker: Worker[None] = app.run_worker(self._follow, group="attendance")
        self._clock = app.set_interval(1, self._update, pause=True)
        self._write(_SAVE_TITLE)

    def end(self) -> None:
        self._worker.cancel()
        self._clock.stop()
        self._keyboard.leave()
        if self._app.attendance is self:
            self._app.attendance = None
            self._write(_title(self._app.title) + _RESTORE_TITLE)

    def line(self) -> CompanyLine:
        return CompanyLine(lambda: self._status)

    def open_chat(self) -> None:
        if not any(isinstance(screen, ChatDialog) for screen in self._app.screen_stack):
            self._app.clear_notifications()  # which would lie over the line being typed
            self._keyboard.mark_chat_read()
            self._update()
            self._app.push_screen(ChatDialog(self._keyboard, self._draft))

    async def _follow(self) -> None:
        async for _ in self._keyboard.changes():
            self._update()
            self._ring()

    def _update(self) -> None:
        if (unread := self._keyboard.unread_chat) and unread[-1] != self._quoted:
            self._quoted, self._quoted_until = unread[-1], monotonic() + _QUOTE_SECONDS
            for screen in self._app.screen_stack:
                if isinstance(screen, ChatDialog) and screen.is_mounted:
                    screen.show_lines()
        if (status := self._status_now()) != self._status:
            self._status = status
            self.redraw()
        (self._clock.resume if status.time_left or status.latest else self._clock.pause)()

    def redraw(self) -> None:
        """Only the top screen's line can be seen."""
        for screen in self._app.screen_stack[-1:]:
            for line in screen.query_children(CompanyLine):
                line.redraw()

    def _status_now(self) -> Status:
        keyboard = self._keyboard
        company, unread, left = keyboard.company, keyboard.unread_chat, keyboard.seconds_left
        names = list(keyboard.side_names)
        for each in company.people:
            names[each.side] = (each.name or names[each.side]) + " (AI)" * bool(each.stand_in)
        return Status(
            tuple(names),
            keyboard.waiting,
            keyboard.is_called,
            "" if left is None else duration(ceil(left / _CLOCK_STEP) * _CLOCK_STEP),
            company,
            len(unread),
            unread[-1] if unread and monotonic() < self._quoted_until else None,
        )

    def _ring(self) -> None:
        """Ring as the move comes here. It has not been away while an AI defends against it."""
        keyboard, waiting = self._keyboard, self._status.waiting
        is_called = self._status.is_called
        if self._is_called and not is_called and waiting and waiting.sides:
            awaits_ai = not is_human(keyboard.seat.players[waiting.sides[0]])
            is_called = awaits_ai and keyboard.public.turn in keyboard.sides
        if is_called != self._is_called:
            self._write(_title(YOUR_MOVE if is_called else self._app.title))
            if is_called and self._is_called is not None:
                self._write("\a")
            self._is_called = is_called

    def _write(self, codes: str) -> None:
        if driver := self._app._driver:
            driver.write(codes)
            driver.flush()


def _title(words: str) -> str:
    return f"\x1b]2;{words}\x1b\\"
