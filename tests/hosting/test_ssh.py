"""The real `ssh` client, with the command line that the host prints."""

import asyncio
import os
import re
import shlex
import signal
import struct
from asyncio.subprocess import DEVNULL, PIPE
from contextlib import asynccontextmanager, suppress

import asyncssh
import pytest

from nineTox.hosting.sessions import Goodbye
from nineTox.play.hosted import WATCHER
from nineTox.rules.model.orders import EndTurn
from tests.hosting.kit import ESC, Display, hosted, program, until

fcntl, pty, termios = map(pytest.importorskip, ("fcntl", "pty", "termios"))


@pytest.fixture
def command(tmp_path):
    """A link's words, with none of the player's own files for ssh."""
    own = ["-F", os.devnull, "-o", f"UserKnownHostsFile={tmp_path / 'known'}"]
    ssh = program("ssh")
    return lambda link, *options: [ssh, *own, *options, *shlex.split(link.ssh)[1:]]


class Terminal(Display):
    def __init__(self):
        super().__init__((80, 24))
        self.keyboard, self.screen = pty.openpty()
        self.resize(*self.size)

    def resize(self, columns, rows):
        fcntl.ioctl(self.keyboard, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))
        self._screen.resize(rows, columns)

    @property
    def has_rung(self):
        return b"\a" in re.sub(rb"\x1b\][^\a\x1b]*\a", b"", self.received)

    def read(self):
        self.received += os.read(self.keyboard, 1 << 16)

    def press(self, keys):
        os.write(self.keyboard, keys.encode())


@asynccontextmanager
async def in_a_terminal(words):
    terminal, loop = Terminal(), asyncio.get_running_loop()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal.screen)
    environment = {"TERM": "xterm-256color"}
    client = await asyncio.create_subprocess_exec(*words, env=environment, **streams)
    loop.add_reader(terminal.keyboard, terminal.read)
    try:
        yield terminal, client
    finally:
        with suppress(ProcessLookupError):
            client.kill()
        await client.wait()
        loop.remove_reader(terminal.keyboard)
        os.close(terminal.keyboard)
        os.close(terminal.screen)


async def test_a_guest_plays_is_rung_and_gets_the_terminal_back_also_after_a_restart(command):
    async with hosted() as hosting, in_a_terminal(command(hosting.link(1))) as (ben, client):
        link = hosting.link(1)
        await ben.sees("Galaxy")
        assert b"38;5;" in ben.received and b"38;2;" not in ben.received
        assert not ben.has_rung
        hosting.war.host.give(EndTurn())
        await until(lambda: ben.has_rung and "Your move" in ben.title)
        ben.press("9")
        await ben.sees("The race")
        ben.press(ESC)
        await ben.sees("Galaxy")
        ben.resize(140, 45)
        client.send_signal(signal.SIGWINCH)
        await ben.sees("Legend")
        ben.press("\x11")  # Ctrl+Q
        assert await asyncio.wait_for(client.wait(), 20) == 0
        assert Goodbye.LEFT.value.encode() in ben.received.rpartition(b"\x1b[?1049l")[2]
    strictly = command(link, "-o", "StrictHostKeyChecking=yes")
    async with hosted(save=hosting.war.path), in_a_terminal(strictly) as (ben, _):
        await ben.sees("Your move")


async def test_there_is_no_shell_command_file_or_forwarding_and_a_wrong_key_gets_nothing(command):
    async def refusal(*words):
        client = await asyncio.create_subprocess_exec(
            *words, stdin=DEVNULL, stdout=PIPE, stderr=PIPE
        )
        out, errors = await asyncio.wait_for(client.communicate(), 20)
        assert client.returncode
        return (out + errors).decode()

    async with hosted() as hosting:
        link, own_port = hosting.link(0), f"127.0.0.1:{hosting.links.place.port}"
        assert "exec request failed" in await refusal(*command(link), "true")
        assert "subsystem request failed" in await refusal(*command(link, "-s"), "sftp")
        assert "open failed" in await refusal(*command(link, "-W", own_port))
        back = command(link, "-N", "-o", "ExitOnForwardFailure=yes", "-R", f"0:{own_port}")
        assert "remote port forwarding failed" in await refusal(*back)
        assert "needs a terminal" in await refusal(*command(link, "-T"))
        *words, user = command(link, "-tt", "-o", "BatchMode=yes")
        told = await refusal(*words, f"a{user}")
        assert "Permission denied" in told and Goodbye.UNKNOWN.value in told
        assert not hosting.war.connected(0)


async def test_a_client_that_claims_room_and_reads_nothing_is_dropped():
    async with hosted() as hosting:
        key, port = hosting.link(WATCHER).url.partition("#")[2], hosting.links.place.ssh_port
        alone = dict.fromkeys(("known_hosts", "config", "client_keys", "agent_path", "gss_host"))
        async with asyncssh.connect(
            "127.0.0.1", port, username=key, compression_algs=None, **alone
        ) as client:
            await client.create_process(term_type="xterm", window=2**31)
            await until(lambda: hosting.war.connected(WATCHER))
            with pytest.raises(asyncssh.ChannelOpenError):
                await client.create_process(term_type="xterm")
            (session,) = hosting._sessions.of(WATCHER)
            for _ in range(100):
                session.write(bytes(1 << 20))
            assert not hosting.war.connected(WATCHER)
