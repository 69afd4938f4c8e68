"""The two servers of a hosted war, on the ports that its links name."""

import asyncio
import errno
import os
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from asyncssh import SSHAcceptor
from msgspec.structs import replace
from websockets.asyncio.server import Server as WebServer

from nineTox.errors import GameError
from nineTox.hosting import ssh, web
from nineTox.hosting.reach import Place, Reach, own_addresses
from nineTox.hosting.sessions import Sessions

T = TypeVar("T")


class Server:
    def __init__(self, sessions: Sessions) -> None:
        self._sessions = sessions
        self._web: list[WebServer] = []
        self._ssh: SSHAcceptor | None = None

    async def listen(self, place: Place) -> None:
        """Listen there, and no longer where it did. Whoever is connected stays so.

        For a port of 0 it tries the war's last one first. After a `GameError`, all is as it was.
        """
        old, was_listening = self._sessions.links.place, self._ssh is not None
        try:
            await self._listen(place)
        except GameError:
            self._stop_listening()
            if was_listening:
                await self._listen(old)
            raise

    async def _listen(self, place: Place) -> None:
        sessions, old = self._sessions, self._sessions.links.place
        self._stop_listening()
        await asyncio.sleep(0)  # in which the web servers close their sockets
        addresses = Reach(place, own_addresses()).web_addresses
        start_web = partial(web.listen, sessions, addresses)
        self._web = await _on_port(start_web, addresses[0], place.port, old.port)
        start_ssh = partial(ssh.listen, sessions, place.listen)
        self._ssh = await _on_port(start_ssh, place.listen, place.ssh_port, old.ssh_port)
        port = self._web[0].sockets[0].getsockname()[1]
        sessions.links.remember(place=replace(place, port=port, ssh_port=self._ssh.get_port()))

    def _stop_listening(self) -> None:
        for server in self._web:
            server.close(close_connections=False)
        if self._ssh:
            self._ssh.close()
        self._web, self._ssh = [], None

    async def close(self) -> None:
        servers = self._web
        self._stop_listening()
        await self._sessions.close()
        for server in servers:
            await server.wait_closed()


async def _on_port(start: Callable[[int], Awaitable[T]], address: str, port: int, last: int) -> T:
    if last and not port:
        with suppress(OSError):
            return await start(last)
    try:
        return await start(port)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else "this machine has no such address"
        if error.errno == errno.EADDRNOTAVAIL:
            cause = "this machine has no such address"
        elif error.errno == errno.EADDRINUSE:
            cause = "it is in use. Port 0 takes any that is free"
        where = f"port {port} of {address}" if port else address
        raise GameError("Cannot listen", f"Cannot listen on {where}: {cause}.") from None
