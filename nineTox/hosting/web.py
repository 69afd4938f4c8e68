"""The web server: the page, and the websocket that carries a guest's screen and keys.

The page sends a `Hello`, and then `Input`s. It is sent the screen in binary messages, and in text
ones the number of the last input that was taken. After a drop it sends the later ones again, unless
the visit is a new one: they were not meant for this screen.
"""

import asyncio
import gzip
import logging
import re
from contextlib import suppress
from functools import cache, partial
from http import HTTPStatus
from importlib.resources import files
from ipaddress import ip_address
from time import monotonic
from typing import Annotated, Any, Final
from urllib.parse import urlsplit

import msgspec
from websockets import ConnectionClosed, Headers, Request, Response
from websockets.asyncio.server import Server, ServerConnection, broadcast, serve

from nineTox.errors import GameError
from nineTox.hosting import limits
from nineTox.hosting.reach import is_private
from nineTox.hosting.sessions import Goodbye, Session, Sessions, Window

_TYPES: Final = {"html": "text/html", "js": "text/javascript", "css": "text/css"}
_HEADERS: Final = {
    # xterm.js writes its own styles into the page.
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; connect-src 'self'; "
    "style-src 'self' 'unsafe-inline'; img-src data:; frame-ancestors 'none'; base-uri 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
    "Connection": "close",
}
_XTERM: Final = files("textual_serve") / "static"
_EMULATOR_PARTS: Final = ("Terminal", "FitAddon", "Unicode11Addon")
_GOING_AWAY, _TRY_AGAIN, _FOR_GOOD = 1001, 4000, 4001  # a websocket's closing codes

# The library would log every message, keys and all, if debugging were turned on.
_NO_LOG: Final = logging.Logger(__name__, logging.CRITICAL + 1)


class Hello(msgspec.Struct):
    key: str
    window: Annotated[str, msgspec.Meta(min_length=1, max_length=64)]
    size: tuple[int, int]
    again: bool = False


class Input(msgspec.Struct):
    """Keys, a new size, or neither, to ask whether the host is still there."""

    number: int = 0
    keys: str = ""
    time: float = 0  # in seconds, by the page's clock
    size: tuple[int, int] | None = None


def _emulator() -> bytes:
    """xterm.js, from the script that textual-serve ships.

    That ends by starting a page of its own, and exports nothing. Here it exports xterm.js instead.
    """
    script = (_XTERM / "js/textual.js").read_text("utf-8")
    found = {name: re.findall(rf"new (\w+\.{name})\b", script) for name in _EMULATOR_PARTS}
    if not all(found.values()) or script.count("window.onload=") != 1:
        raise GameError("Cannot host", "This textual-serve is not one that nineTox knows.")
    parts = ",".join(f"{name}:{uses[-1]}" for name, uses in found.items())
    return script.replace("window.onload=", f"window.xterm={{{parts}}};window.unused=").encode()


@cache
def _files() -> dict[str, tuple[bytes, bytes]]:
    """All that is served, by name: as it is, and compressed."""
    own = {each.name: each.read_bytes() for each in files(__package__).joinpath("page").iterdir()}
    served = own | {"xterm.js": _emulator(), "xterm.css": (_XTERM / "css/xterm.css").read_bytes()}
    return {name: (body, gzip.compress(body, 6)) for name, body in served.items()}


def is_own_page(origin: str, host: str, url: str) -> bool:
    """Whether a browser says that the page which connects is this server's.

    A name other than the tunnel's could be anybody's, made to point here.
    """
    try:
        page = urlsplit(origin)
        if url and page[:2] == urlsplit(url)[:2]:
            return True
        name = page.hostname or ""
        return page.netloc == host and bool(name == "localhost" or ip_address(name))
    except ValueError:
        return False


class _Socket(ServerConnection):
    """A connection, which counts as a stranger's until it has shown a key."""

    def __init__(self, strangers: limits.Strangers, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._strangers = strangers

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._strangers.add(self, self.transport.abort)

    def connection_lost(self, exc: Exception | None) -> None:
        self._strangers.discard(self)
        super().connection_lost(exc)


class _Page:
    """A page's websocket, as a session uses it."""

    def __init__(self, socket: ServerConnection) -> None:
        self._socket = socket
        self.closing: asyncio.Task[None] | None = None

    @property
    def queued(self) -> int:
        return self._socket.transport.get_write_buffer_size()

    def write(self, data: bytes | str) -> None:
        broadcast([self._socket], data)  # which, unlike `send`, never waits

    def acknowledge(self, session: Session) -> None:
        self.write(f'{{"visit":"{session.visit}","taken":{session.taken}}}')

    def close(self, why: Goodbye) -> None:
        if self.queued:  # the goodbye would never get through
            self._socket.transport.abort()
        code = _TRY_AGAIN if why.is_passing else _FOR_GOOD
        self.closing = asyncio.create_task(self._socket.close(code, why.value))


def _respond(sessions: Sessions, socket: ServerConnection, request: Request) -> Response | None:
    """Serve a file, or return None to go on with a websocket."""
    name = request.path.partition("?")[0].rpartition("/")[2] or "index.html"

    def header(name: str) -> str:
        return ",".join(request.headers.get_all(name))

    # A router may forward the internet to a private address.
    if not is_private(socket.remote_address[0]):
        return socket.respond(HTTPStatus.FORBIDDEN, "Use the https link, or ssh.\n")
    if name == "socket":
        origin, url = header("Origin"), sessions.links.place.url
        if not origin or is_own_page(origin, header("Host"), url):
            return None
        return socket.respond(HTTPStatus.FORBIDDEN, "Only the war's own page may connect.\n")
    if name not in _files():
        return socket.respond(HTTPStatus.NOT_FOUND, "Not found.\n")
    is_compressed = "gzip" in header("Accept-Encoding")
    body, headers = _files()[name][is_compressed], Headers(_HEADERS)
    headers["Content-Type"] = f"{_TYPES[name.rpartition('.')[2]]}; charset=utf-8"
    headers["Content-Length"] = str(len(body))
    if is_compressed:
        headers["Content-Encoding"] = "gzip"
    return Response(HTTPStatus.OK, "OK", headers, body)


async def _converse(sessions: Sessions, socket: ServerConnection) -> None:
    page = _Page(socket)
    with suppress(ConnectionClosed, TimeoutError, ValueError, msgspec.DecodeError):
        async with asyncio.timeout(limits.LOGIN_SECONDS):
            hello = msgspec.json.decode(await socket.recv(), type=Hello)
        window = Window(hello.window, *hello.size)
        session = sessions.find(hello.key, window, again=hello.again)
        if isinstance(session, Goodbye):
            page.close(session)
        else:
            sessions.strangers.discard(socket)
            session.attach(page, window)
            page.acknowledge(session)
            try:
                await _take_input(session, page, socket)
            finally:
                is_closed = socket.close_code in (1000, _GOING_AWAY)
                (session.leave if is_closed else session.detach)(page)
    if page.closing:
        await page.closing


async def _take_input(session: Session, page: _Page, socket: ServerConnection) -> None:
    """Keys keep the times between them, so that those which a delay bunches do not seem held."""
    lead = float("inf")  # of this clock over the page's, with the least delay that has been seen
    async for message in socket:
        given = msgspec.json.decode(message, type=Input)
        lead = min(lead, monotonic() - given.time)
        if given.size:
            session.resize(page, *given.size)
        elif given.keys and given.number > session.taken and session.connection is page:
            session.taken = given.number
            session.feed(page, given.keys, given.time + lead)
        else:
            session.accepts(page, len(message))
        if session.connection is not page:
            return
        page.acknowledge(session)


async def listen(sessions: Sessions, addresses: list[str], port: int) -> list[Server]:
    """Serve on one port of each address. Raises `OSError`, and then serves on none."""
    _files()
    servers: list[Server] = []
    try:
        for address in addresses:
            server = await serve(
                partial(_converse, sessions),
                address,
                port,
                create_connection=partial(_Socket, sessions.strangers),  # type: ignore[arg-type]
                process_request=partial(_respond, sessions),
                open_timeout=limits.LOGIN_SECONDS,
                ping_interval=limits.PING_SECONDS,
                ping_timeout=2 * limits.PING_SECONDS,
                close_timeout=1,
                max_size=limits.MAX_INPUT,
                server_header=None,
                logger=_NO_LOG,
            )
            servers.append(server)
            port = server.sockets[0].getsockname()[1]
    except OSError:
        for server in servers:
            server.close()
        raise
    return servers
