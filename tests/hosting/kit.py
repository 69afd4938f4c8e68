"""Hosts, guests and links for the tests of hosting and its benchmark. All stay on loopback."""

import asyncio
import json
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from queue import SimpleQueue
from threading import Thread

import pyte
import pytest
from websockets import ConnectionClosed
from websockets.asyncio.client import connect

from nineTox.play.hosted import HostedWar
from nineTox.play.keyboard import resume_war, start_war
from nineTox.scenarios import load_war
from nineTox.ui.remote.headless import HostLinkApp
from nineTox.ui.remote.hosting import Hosting, Wishes

GAME = [sys.executable, "-P", "-m", "nineTox"]
UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")
ESC = "\x1b"
CODES = re.compile(r"\x1b\[[0-9;?]*[a-zA-Z]")
PATIENCE = 30  # seconds


def program(*names):
    """The path of the first that is installed. In CI there must be one."""
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not installed")
    return path


async def until(holds, what=lambda: ""):
    deadline = time.monotonic() + PATIENCE
    while not holds():
        assert time.monotonic() < deadline, f"waited in vain:\n{what()}"
        await asyncio.sleep(0.01)


@asynccontextmanager
async def hosted(players=("human:Anna", "human:Ben"), save=None, **wishes):
    """A headless war in this process."""
    keyboard = resume_war(save) if save else start_war(*load_war("skirmish"), players, seed=1)
    with closing(HostedWar(keyboard)) as war:
        hosting = Hosting(war, HostLinkApp)
        try:
            await hosting.start(Wishes(**wishes))
            yield hosting
        finally:
            await hosting.stop()


@contextmanager
def host_process(*arguments, command=GAME):
    """`ninetox host`, and the line that it prints."""
    command = [*command, "host", *map(str, arguments), "--headless", "--json"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as process:
        try:
            line = process.stdout.readline()
            assert line, process.stderr.read()
            yield process, json.loads(line)
        finally:
            process.kill()


class Display:
    """What a terminal shows. The bytes are only read when somebody looks."""

    def __init__(self, size):
        self.size, self.received, self._read = size, b"", 0
        self._screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self._screen)

    @property
    def text(self):
        unread, self._read = self.received[self._read :], len(self.received)
        self._stream.feed(re.sub(rb"\x1b\[[0-9;]*m", b"", unread))
        return "\n".join(self._screen.display)

    @property
    def title(self):
        return self.text and self._screen.title

    async def sees(self, words):
        looked_at = None

        def shows():
            nonlocal looked_at
            is_new, looked_at = looked_at != len(self.received), len(self.received)
            return is_new and words in self.text

        await until(shows, lambda: f"{words!r} is not in\n{self.text}")


class Guest(Display):
    """Speaks to the web server as the page does."""

    def __init__(self, url, size=(80, 24)):
        super().__init__(size)
        self.page, _, self.key = url.partition("#")
        self.window, self.number, self.answer = secrets.token_hex(4), 0, None

    async def join(self, again=False, **options):
        address = self.page.replace("http", "ws") + "socket"
        self.socket = await connect(address, proxy=None, max_size=None, **options)
        hello = {"key": self.key, "window": self.window, "size": self.size, "again": again}
        await self.socket.send(json.dumps(hello))
        self._reading = asyncio.create_task(self._read_on(self.socket))
        return self

    async def _read_on(self, socket):
        with suppress(ConnectionClosed):
            async for message in socket:
                if isinstance(message, str):
                    self.answer = json.loads(message)
                else:
                    self.draw(message)

    def draw(self, frame):
        self.received += frame

    async def send(self, **message):
        with suppress(ConnectionClosed):
            await self.socket.send(json.dumps({"time": time.time()} | message))

    async def press(self, *keys):
        for key in keys:
            self.number += 1
            await self.send(number=self.number, keys=key)

    async def goodbye(self):
        """Wait to be sent away, and return why."""
        await asyncio.wait_for(self._reading, PATIENCE)
        return self.socket.close_reason

    def drop(self):
        self.socket.transport.abort()


async def at_the_map(link, **options):
    guest = await Guest(link.url, **options).join()
    await guest.sees("Galaxy")
    return guest


class Relay:
    """A link to a port that delays all that passes, and can be cut."""

    def __init__(self, port, delay=0.0):
        self._port, self.delay = port, delay
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self._sockets = []
        Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while near := self._listener.accept()[0]:
                try:
                    far = socket.create_connection(("127.0.0.1", self._port))
                except OSError:
                    near.close()
                    continue
                self._sockets += [near, far]
                for source, sink in ((near, far), (far, near)):
                    on_the_way = SimpleQueue()
                    Thread(target=self._read, args=(source, on_the_way), daemon=True).start()
                    Thread(target=self._write, args=(on_the_way, sink), daemon=True).start()

    def _read(self, source, on_the_way):
        with suppress(OSError):
            while data := source.recv(1 << 16):
                on_the_way.put((time.monotonic() + self.delay, data))
        on_the_way.put(None)

    def _write(self, on_the_way, sink):
        with suppress(OSError):
            for due, data in iter(on_the_way.get, None):
                time.sleep(max(0, due - time.monotonic()))
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)

    def cut(self):
        """Lose whatever is on its way, in both directions."""
        sockets, self._sockets = self._sockets, []
        for each in sockets:
            with suppress(OSError), each:
                each.shutdown(socket.SHUT_RDWR)

    def close(self):
        self._sockets.append(self._listener)
        self.cut()

    def leads_to(self, url):
        return url.replace(f":{self._port}/", f":{self.port}/")


@contextmanager
def chromium():
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.binary_location = program("chromium", "chromium-browser")
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking "
    flags += "disable-component-update disable-sync no-proxy-server window-size=1000,700"
    for flag in flags.split() + ["no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0):
        options.add_argument(f"--{flag}")
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    with webdriver.Chrome(options, webdriver.ChromeService(program("chromedriver"))) as browser:
        yield browser


def page_text(browser):
    return browser.execute_script(
        """const {active} = terminal.buffer;
        const line = (_, y) => active.getLine(y).translateToString(false, 0, terminal.cols);
        return Array.from(active, line).join("\\n");"""
    )
