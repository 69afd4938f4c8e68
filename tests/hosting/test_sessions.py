"""Connections that drop, double up, flood or stall."""

import asyncio
import gc
import socket
import time
import weakref

import pytest

from nineTox.hosting import limits
from nineTox.hosting.sessions import Goodbye
from nineTox.play.hosted import WATCHER
from nineTox.ui.remote.guest_app import GuestApp
from nineTox.ui.remote.room import HostedRoom
from tests.hosting.kit import ESC, RIGHT, Guest, at_the_map, hosted, until


def said(hosting):
    return [line.words for line in hosting.war.chat.read_by(None)]


async def test_a_dropped_link_comes_back_to_the_same_screen_and_no_key_is_doubled():
    async with hosted() as hosting:
        anna = await at_the_map(hosting.link(0))
        await anna.press(*"/ab")
        await anna.sees(" ab ")
        before, visit = anna.text, anna.answer["visit"]
        anna.drop()
        await until(lambda: not hosting.war.connected(0))

        back = Guest(hosting.link(0).url)
        back.window, back.number = anna.window, 1  # it has had no word of the last two keys
        await back.join(again=True)
        await back.sees(" ab ")
        assert (back.text, back.answer) == (before, {"visit": visit, "taken": 3})
        assert hosting.war.connected(0) and "Your move" in back.title
        await back.press(*"abc\r")
        await until(lambda: said(hosting))
        assert said(hosting) == ["abc"]


async def test_keys_that_a_delay_has_bunched_are_not_taken_for_a_held_one(monkeypatch):
    times = []
    monkeypatch.setattr(GuestApp, "on_key", lambda _, key: times.append(key.time), raising=False)
    async with hosted() as hosting:
        guest, now = await at_the_map(hosting.link(WATCHER)), time.time()
        await guest.send()
        for number, ago in enumerate((3, 2), 1):
            await guest.send(number=number, keys="y", time=now - ago)
        await until(lambda: len(times) == 2)
    assert times[1] - times[0] == pytest.approx(1, abs=0.01)


async def test_the_latest_window_has_the_seat_and_one_that_only_reconnects_takes_nothing():
    async with hosted() as hosting:
        first = await at_the_map(hosting.link(1))
        second = await at_the_map(hosting.link(1), size=(100, 30))
        assert await first.goodbye() == Goodbye.ELSEWHERE.value
        assert await (await first.join(again=True)).goodbye() == Goodbye.ELSEWHERE.value
        await second.press("9")
        await second.sees("The race")
        assert hosting.war.connected(1) == 1 and second.answer["visit"] != first.answer["visit"]
        hosting.play_here([1])
        assert await second.goodbye() == Goodbye.NO_SEAT.value
        assert await (await second.join()).goodbye() == Goodbye.NO_SEAT.value


async def test_watchers_are_counted_and_those_who_have_gone_leave_nothing(monkeypatch):
    monkeypatch.setattr(limits, "MAX_WATCHERS", 2)
    apps, begin = weakref.WeakSet(), GuestApp.begin
    monkeypatch.setattr(GuestApp, "begin", lambda app: (apps.add(app), begin(app)))
    async with hosted() as hosting:
        link = hosting.link(WATCHER)
        closes, drops = await at_the_map(link), await at_the_map(link)
        assert await (await Guest(link.url).join()).goodbye() == Goodbye.FULL.value
        monkeypatch.setattr(limits, "KEPT_SECONDS", 0.05)
        drops.drop()
        await closes.socket.close()
        await until(lambda: not any(app.is_running for app in apps))
        await asyncio.sleep(0.1)
        gc.collect()
        assert not apps and not hosting.war.connected(WATCHER)


async def test_a_guest_that_floods_stalls_or_fails_is_dropped_and_the_others_play_on(monkeypatch):
    async with hosted() as hosting:
        anna, link = await at_the_map(hosting.link(0)), hosting.link(WATCHER)
        for flood in (["y" * 1500], ["\x1b[200~", *["y" * 4000] * 5], [""] * 2000):
            guest = await Guest(link.url).join()
            await guest.press(*flood)
            assert await guest.goodbye() == Goodbye.FLOODED.value

        stalled = await Guest(link.url).join(compression=None)
        await stalled.sees("Galaxy")
        stalled.socket.transport.pause_reading()
        (session,) = hosting._sessions.of(WATCHER)
        for _ in range(100):
            session.write(bytes(1 << 20))
        assert not hosting.war.connected(WATCHER)
        stalled.drop()

        monkeypatch.setattr(HostedRoom, "action_race", lambda _: 1 / 0)
        ben = await at_the_map(hosting.link(1))
        await ben.press("9")
        assert await ben.goodbye() == Goodbye.FAILED.value and b"Division" not in ben.received

        await anna.press(*"/hi\r")
        await until(lambda: said(hosting) == ["hi"])


async def test_odd_input_and_sizes_do_no_harm():
    async with hosted() as hosting:
        guest = await at_the_map(hosting.link(0))
        (session,) = hosting._sessions.of("0")
        app = session._terminal.app
        await guest.press("\x1b[48;9999;9999;0;0t", "\x1b[<0;99999;99999M", "\x1b[99999999999u")
        await guest.press("\x1b[<0;99999;99999m", "\x00", ESC, ESC, RIGHT)
        for asked, drawn in (((-5, 0), (1, 1)), ((10**9, 24), (limits.MAX_COLUMNS, 24))):
            await guest.send(size=asked)
            await until(lambda: app.size == drawn, lambda: app.size)  # noqa: B023
        await guest.socket.send("[not a message")
        await guest.goodbye()
        assert app.is_running


async def test_idle_connections_cannot_keep_a_guest_out(monkeypatch):
    monkeypatch.setattr(limits, "MAX_STRANGERS", 3)
    async with hosted() as hosting:
        place = hosting.links.place
        idle = []
        for port in (place.port, place.ssh_port, place.port):
            idle.append(await asyncio.open_connection("127.0.0.1", port, family=socket.AF_INET))
            await asyncio.sleep(0.01)
        await at_the_map(hosting.link(0))
        assert await asyncio.wait_for(idle[0][0].read(), 20) == b""
        for _, writer in idle:
            writer.close()
