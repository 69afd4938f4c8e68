"""Runs the real app without a terminal, and without Pilot's waits.

async with running(Confirm("Sure?", "It is for good.")) as ui:
    assert "for good" in ui.text
    await ui.press("y")
    assert ui.result is True
"""

import asyncio
import time
from contextlib import asynccontextmanager
from itertools import zip_longest
from pathlib import Path

import pyperclip
from msgspec.structs import replace
from rich.cells import cell_len
from textual import events
from textual._compositor import Compositor
from textual._context import active_app, visible_screen_stack
from textual._xterm_parser import XTermParser
from textual.css.stylesheet import Stylesheet
from textual.geometry import Region, Size
from textual.keys import _character_to_key, key_to_character
from textual.screen import Screen

from nineTox.hosting.reach import LOOPBACK
from nineTox.hosting.server import Server
from nineTox.paths import settings_file
from nineTox.ui.app import NineToxApp
from nineTox.ui.keys import character_of
from nineTox.ui.menus import main
from nineTox.ui.settings import Settings, save_settings
from nineTox.ui.widgets.rows import Rows

QUICK = Settings(animation=False, playback="instant")
SUMS = Settings(animation=False, playback="instant", matchups=True)
OPEN = object()  # `result`, until the screen is dismissed
CODES = {
    "enter": "\r",
    "escape": "\x1b",
    "tab": "\t",
    "shift+tab": "\x1b[Z",
    "backspace": "\x7f",
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
    "ctrl+c": "\x03",
    "home": "\x1b[H",
    "end": "\x1b[F",
    "pageup": "\x1b[5~",
    "pagedown": "\x1b[6~",
}  # what a terminal sends for a key that types no character


_PARSED = {}  # the rules of each piece of CSS and each sheet, which every app would parse again
_parse_rules, _parse = Stylesheet._parse_rules, Stylesheet.parse


def _parse_rules_once(sheet, *args, **options):
    key = (*sheet._variables.items(), *args, *options.items())
    if key not in _PARSED:
        _PARSED[key] = _parse_rules(sheet, *args, **options)
    return _PARSED[key]


def _parse_once(sheet):
    key = (*sheet._variables.items(), *sheet.source.items())
    if key not in _PARSED:
        _parse(sheet)
        _PARSED[key] = sheet._rules, sheet.rules_map
    (sheet._rules, sheet._rules_map), sheet._require_parse = _PARSED[key], False


Stylesheet._parse_rules, Stylesheet.parse = _parse_rules_once, _parse_once

_render_update = Compositor.render_update


def _draw_without_compositing(compositor, full=False, screen_stack=None, simplify=False):
    """Run the game's own drawing for a frame, and leave out Textual's work for the terminal.

    `Ui.strips` does that for the frames that are read. A test that watches `_display` gets all.
    """
    app = active_app.get()
    if full or getattr(app, "paints_every_frame", True) or "_display" in vars(app):
        return _render_update(compositor, full, screen_stack, simplify)
    compositor._dirty_regions.clear()
    for each in (*(screen._compositor for screen in screen_stack or ()), compositor):
        for widget in each.visible_widgets:
            if isinstance(widget, Rows):
                widget.render_lines(Region())
            elif widget._dirty_regions and not isinstance(widget, Screen):  # which composites
                widget._render()
    return None


Compositor.render_update = _draw_without_compositing

# Mashed keys can host a war. They may neither open it to a network nor touch the real clipboard.
_listen = Server.listen
Server.listen = lambda server, place: _listen(server, replace(place, listen=LOOPBACK))
pyperclip.copy = lambda _: None


class MainMenu(main.MainMenu):
    """The real menu, but empty until it is first on top, which in most tests it never is."""

    _is_shown = False

    def compose(self):
        return super().compose() if self._is_shown else ()

    async def on_screen_resume(self):
        if self.app.screen is self and not self._is_shown:
            self._is_shown = True
            await self.recompose()


class Ui:
    def __init__(self, app, pilot):
        self.app = app
        self.pilot = pilot
        self.result = OPEN
        self._clock = -1e9  # in the past, so that nothing waits for it

    @property
    def screen(self):
        return self.app.screen

    @property
    def strips(self):
        """What the terminal shows, with whatever shows from behind a dialog."""
        with self.app._context():
            visible_screen_stack.set(self.app._background_screens)
            return self.screen._compositor.render_strips()

    @property
    def lines(self):
        return [strip.text for strip in self.strips]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def prose(self):
        """The dialog's or the screen's words on one line, to find a sentence that may wrap."""
        lines = self.lines
        for frame in self.screen.query("#frame"):
            left, top, right, bottom = frame.content_region.corners
            lines = [strip.crop(left, right).text for strip in self.strips[top:bottom]]
        return " ".join(" ".join(lines).split())

    async def settle(self):
        """Let the app do all that it can without waiting for a timer, a thread or a process."""
        loop = asyncio.get_running_loop()
        for _ in range(50):
            for _ in range(5_000):
                await asyncio.sleep(0)
                if not loop._ready:
                    break
            if self.app._exception:
                raise self.app._exception
            if not self.app.is_running or not self.app.screen_stack:
                return
            screen = self.screen
            if not (screen._callbacks or screen._dirty_widgets or screen._layout_required):
                return
            with self.app._context():
                screen._on_timer_update()

    async def press(self, *keys):
        for key in keys:
            await self.mash(key)

    async def mash(self, *keys, gaps=()):
        """All the keys at once, faster than the screen can follow.

        Each bears a time long after the last, or after its gap, so none counts as held by chance.
        """
        for key, gap in zip_longest(keys, gaps, fillvalue=2):
            character = key if len(key) == 1 else character_of(key) or key_to_character(key)
            self._post(events.Key(_character_to_key(key) if len(key) == 1 else key, character), gap)
        await self.settle()

    async def burst(self, *keys):
        """All the keys in one write, as a slow link sends them: as text, at one instant."""
        parser = XTermParser()
        sent = "".join(CODES.get(key) or character_of(key) for key in keys)
        for number, event in enumerate([*parser.feed(sent), *parser.feed("")]):
            self._post(event, 0 if number else 2)
        await self.settle()

    async def repeat(self, key):
        """A key's quick repeat, as if its first press had led to this screen."""
        first = self.app._inputs._last_key = events.Key(key, None)
        first.time = self._clock
        await self.mash(key, gaps=[0.033])

    def _post(self, event, gap):
        event.time = self._clock = self._clock + gap
        event.set_sender(self.app)
        self.app.post_message(event)

    async def hold(self, key, repeats=20):
        """As a keyboard repeats it: after half a second, and then thirty times a second."""
        await self.mash(*[key] * (1 + repeats), gaps=[2, 0.5, *[0.033] * (repeats - 1)])

    async def paste(self, words):
        self.app.post_message(events.Paste(words))
        await self.settle()

    async def type(self, words):
        await self.press(*words)

    async def click(self, x, y):
        for kind in (events.MouseDown, events.MouseUp):
            self.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False, x, y))
            await self.settle()

    async def click_on(self, words):
        y, line = next((y, line) for y, line in enumerate(self.lines) if words in line)
        await self.click(cell_len(line[: line.index(words)]), y)

    async def resize(self, width, height):
        size = Size(width, height)
        self.app._driver._size = size
        self.app.post_message(events.Resize(size, size))
        await self.settle()
        with self.app._context():
            self.app._check_resize()  # which otherwise waits for a timer
        await self.settle()

    async def until(self, wanted, timeout=20):
        """Wait for a function to be true, or for some words to show."""
        holds = wanted if callable(wanted) else lambda: wanted in self.text
        deadline = time.monotonic() + timeout
        await self.settle()
        while not holds():
            assert time.monotonic() < deadline, f"waited in vain for {wanted!r}:\n{self.text}"
            await asyncio.sleep(0.01)
            await self.settle()

    def shot(self, path):
        with self.app._context():
            svg = self.app.export_screenshot()
        Path(path).write_text(svg.replace("<text ", '<text xml:space="preserve" '), "utf-8")


@asynccontextmanager
async def running(opening=None, size=(80, 24), settings=None, *, paints_every_frame=False):
    """The app at its main menu, at a screen, or after `opening(app)`.

    Animation and playback are off, unless `settings` or an earlier run's file says otherwise.
    With `paints_every_frame` it takes no short cuts, as for timing it or mashing keys.
    """
    if settings or not settings_file().exists():
        save_settings(settings or QUICK)

    def start(app):
        if isinstance(opening, Screen):
            app.push_screen(opening, lambda result: setattr(ui, "result", result))
        elif opening:
            opening(app)

    app = NineToxApp(start)
    app.paints_every_frame = paints_every_frame
    if opening and not paints_every_frame:
        app.get_default_screen = lambda: MainMenu(id="_default")
    async with app.run_test(size=size, notifications=True) as pilot:
        ui = Ui(app, pilot)
        await ui.settle()
        yield ui
