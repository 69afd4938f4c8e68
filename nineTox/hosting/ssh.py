"""The ssh server. A link's key is the user's name, and all that it opens is the war's screen.

asyncssh refuses whatever is not allowed here: commands, file transfer and every kind of forwarding.
"""

import logging
import secrets
from codecs import getincrementaldecoder
from contextlib import suppress
from functools import partial
from typing import Final

import asyncssh

from nineTox.hosting import limits
from nineTox.hosting.sessions import GIVE_BACK, Goodbye, Session, Sessions, Window

_TRUE_COLOUR: Final = ("truecolor", "24bit", "direct", "kitty", "ghostty", "alacritty", "wezterm")
_DEFAULT_SIZE: Final = (80, 24)  # for a terminal that does not know its own

logging.getLogger("asyncssh").setLevel(logging.CRITICAL + 1)  # it would log users' names


class _Channel(asyncssh.SSHServerSession[bytes]):
    """A guest's terminal, as a session uses it."""

    def __init__(self, sessions: Sessions, connection: asyncssh.SSHServerConnection) -> None:
        self._sessions, self._connection = sessions, connection
        self._session: Session | None = None
        self._since_drained = 0  # bytes written since the socket last had none waiting
        self._decode = getincrementaldecoder("utf-8")("replace").decode

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        return True

    def session_started(self) -> None:
        channel = self._channel
        if (kind := channel.get_terminal_type()) is None:
            self._exit(b"The game needs a terminal. Try ssh -t.", 1)
            return
        told = kind + channel.get_environment_bytes().get(b"COLORTERM", b"").decode("latin-1")
        columns, rows = channel.get_terminal_size()[:2]
        size = (columns, rows) if columns and rows else _DEFAULT_SIZE
        window = Window(secrets.token_hex(), *size, any(each in told for each in _TRUE_COLOUR))
        found = self._sessions.find(self._connection.get_extra_info("username"), window)
        if isinstance(found, Goodbye):
            self._exit(found.value.encode(), 1)
            return
        self._sessions.strangers.discard(self._connection)
        self._session = found
        found.attach(self, window)

    def data_received(self, data: bytes, datatype: int | None) -> None:
        if self._session:
            self._session.feed(self, self._decode(data))

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._session:
            self._session.resize(self, width, height)

    def eof_received(self) -> bool:
        if self._session:  # else the client has yet to print why it was refused
            self._connection.close()
        return False

    def connection_lost(self, exc: Exception | None) -> None:
        if self._session:
            self._session.leave(self)
        self._connection.close()

    @property
    def queued(self) -> int:
        return max(self._channel.get_write_buffer_size(), self._since_drained)

    def write(self, data: bytes) -> None:
        with suppress(BrokenPipeError):
            self._channel.write(data)
        # If a client claims to have room, the queue forms beyond the channel and is not counted.
        socket = self._connection._transport
        is_drained = not (socket and socket.get_write_buffer_size())
        self._since_drained = 0 if is_drained else self._since_drained + len(data)

    def close(self, why: Goodbye) -> None:
        if why is Goodbye.STALLED:
            self._connection.abort()
        else:
            self._exit(GIVE_BACK + why.value.encode(), why is not Goodbye.LEFT)

    def _exit(self, words: bytes, status: int) -> None:
        self.write(words + b"\r\n")
        self._channel.exit(status)
        self._sessions.strangers.add(self._connection, self._connection.abort)  # until it has gone


class _Server(asyncssh.SSHServer):
    def __init__(self, sessions: Sessions) -> None:
        self._sessions = sessions
        self._has_channel = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self._sessions.strangers.add(conn, conn.abort)

    def connection_lost(self, exc: Exception | None) -> None:
        self._sessions.strangers.discard(self._connection)

    def begin_auth(self, username: str) -> bool:
        """Ask for proof of any name but a key. No proof is accepted."""
        if self._sessions.links.name_of(username) is not None:
            return False
        self._connection.send_auth_banner(f"{Goodbye.UNKNOWN.value}\n")
        return True

    def session_requested(self) -> _Channel | bool:
        had_one, self._has_channel = self._has_channel, True
        return not had_one and _Channel(self._sessions, self._connection)


async def listen(sessions: Sessions, address: str, port: int) -> asyncssh.SSHAcceptor:
    """Raises `OSError`."""
    return await asyncssh.listen(
        address,
        port,
        server_factory=partial(_Server, sessions),
        server_host_keys=[sessions.links.host_key],
        server_version="nineTox",
        config=None,
        gss_host=None,
        agent_forwarding=False,
        line_editor=False,
        encoding=None,
        login_timeout=limits.LOGIN_SECONDS,
        keepalive_interval=limits.PING_SECONDS,
        keepalive_count_max=2,
    )
