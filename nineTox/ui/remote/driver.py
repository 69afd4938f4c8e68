"""Runs an app on a session's stream of bytes, in place of the process's own terminal."""

import asyncio
import gc
import re
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from itertools import count
from typing import Any, Final

from rich.color import Color, ColorSystem
from rich.style import Style
from textual import constants, events
from textual._styles_cache import StylesCache
from textual._xterm_parser import XTermParser
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message
from textual.strip import Strip

from nineTox.hosting import limits
from nineTox.hosting.sessions import Goodbye, Session, Window
from nineTox.ui.remote.guest_app import GuestApp
from nineTox.ui.remote.scheduler import Scheduler

_ENDED: Final = count(1)
_COLLECT_EVERY: Final = 4  # apps that end
_ESCAPE: Final = "\x1b"
_TITLE: Final = re.compile(r"\x1b\][02];[^\x07\x1b]*(?:\x07|\x1b\\)")
_TRUE_COLOUR: Final = re.compile(r"(?<=[\[;][34]8;)2;(\d+);(\d+);(\d+)(?=[\d;]*m)")


def _render_style(style: Style, text: str, color_system: ColorSystem) -> str:
    """Textual's own keeps the codes in the style, which apps with other colours share."""
    codes = Strip.render_ansi(style, color_system)
    return f"\x1b[{codes}m{text}\x1b[0m" if codes else text


Strip.render_style = staticmethod(_render_style)  # type: ignore[method-assign]


@lru_cache(maxsize=4096)
def _nearest_of_256(*parts: str) -> str:
    return f"5;{Color.from_rgb(*map(int, parts)).downgrade(ColorSystem.EIGHT_BIT).number}"


class AppTerminal:
    """The `Terminal` of a session. Its app draws in true colour, whichever window it has."""

    def __init__(
        self, session: Session, scheduler: Scheduler, new_app: Callable[[type[Driver]], GuestApp]
    ) -> None:
        self._session = session
        self._note_input = partial(scheduler.note_input, scheduler.new_share())
        self._has_window, self._size = asyncio.Event(), Size()
        self._has_true_colour = True
        self._title = ""  # the code that last set it
        self._parser, self._unparsed = XTermParser(), 0
        self._escape_timer: asyncio.TimerHandle | None = None
        self._driver: _StreamDriver | None = None
        self.app = new_app(self._new_driver)  # type: ignore[arg-type]
        gc.set_threshold(5_000, 1, 1_000)  # shorter pauses than one app's, since all wait for them

    def _new_driver(self, *arguments: Any, **options: Any) -> Driver:
        self._driver = _StreamDriver(self._write, *arguments, **options)
        return self._driver

    async def run(self) -> Goodbye:
        await self._has_window.wait()
        await self.app.run_async(size=self._size)
        if next(_ENDED) % _COLLECT_EVERY == 0:
            StylesCache.get_inner_outer.cache_clear()  # which holds on to widgets' drawn lines
            gc.collect()  # an app is all cycles, and so old that Python would seldom look at it
        return Goodbye.FAILED if self.app.return_code else Goodbye.LEFT

    def stop(self) -> None:
        self._note_input()  # or in a busy war, apps that are ending would pile up
        self._cancel_escape()
        with self.app._context():
            self.app.exit()

    # Output

    def attach(self, window: Window) -> None:
        self._has_true_colour = window.true_colour
        self._note_input()
        if not self._has_window.is_set():
            self._size = Size(window.columns, window.rows)
            self._has_window.set()
            return
        self._start_parsing()
        self._write(self._title)
        self.resize(window.columns, window.rows)
        with self.app._context():
            self.app.set_connected(True)
            self.app.call_later(lambda: self.app.screen.refresh())

    def detach(self) -> None:
        with self.app._context():
            self.app.set_connected(False)

    def resize(self, columns: int, rows: int) -> None:
        if (size := Size(columns, rows)) != self._size:
            self._size = size
            self._post(events.Resize(size, size))

    def _write(self, drawn: str) -> None:
        if "\x1b]" in drawn:
            self._title = [self._title, *_TITLE.findall(drawn)][-1]
        if not self._has_true_colour:
            drawn = _TRUE_COLOUR.sub(lambda found: _nearest_of_256(*found.groups()), drawn)
        if drawn:
            self._session.write(drawn.encode(errors="replace"))

    # Input

    def feed(self, typed: str, when: float | None) -> bool:
        self._cancel_escape()
        self._unparsed += len(typed)  # as a paste that never ends would be
        if typed == _ESCAPE and when is not None:
            self._deliver([events.Key("escape", _ESCAPE)], when)
        elif typed:
            self._deliver(self._parser.feed(typed), when)
            # Only time tells a lone Esc from the start of a key's code.
            self._escape_timer = asyncio.get_running_loop().call_later(
                constants.ESCAPE_DELAY + 0.005, self._deliver, self._parser.tick(), None
            )
        return self._unparsed <= limits.MAX_INPUT and self.app.backlog <= limits.MAX_QUEUED_KEYS

    def _deliver(self, parsed: Iterable[Message], when: float | None) -> None:
        """Pass on keys, clicks and pastes, and nothing else that a terminal can say."""
        try:
            for event in parsed:
                self._unparsed = 0
                if isinstance(event, events.Key | events.MouseEvent | events.Paste):
                    event.time = event.time if when is None else when
                    self._post(event)
        except (ValueError, OverflowError, ZeroDivisionError):  # a code with impossible numbers
            self._start_parsing()

    def _post(self, event: events.Event) -> None:
        self._note_input()
        if self._driver:
            self._driver.process_message(event)
        else:
            self.app.post_message(event)

    def _start_parsing(self) -> None:
        self._cancel_escape()
        self._parser, self._unparsed = XTermParser(), 0

    def _cancel_escape(self) -> None:
        if self._escape_timer:
            self._escape_timer.cancel()


class _StreamDriver(Driver):
    """The session sets the terminal's modes, since that is done for each window."""

    def __init__(self, write: Callable[[str], None], *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._write = write

    def write(self, data: str) -> None:
        self._write(data)

    def send_message(self, message: Message) -> None:
        self._app.post_message(message)

    def start_application_mode(self) -> None:
        pass

    def disable_input(self) -> None:
        pass

    def stop_application_mode(self) -> None:
        pass

    def open_url(self, url: str, new_tab: bool = True) -> None:
        """Nothing: Textual would open a browser on the host's machine."""
