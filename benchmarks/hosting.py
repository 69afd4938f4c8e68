"""A hosted war's speed and memory, on loopback with 16 windows of 140x45. Times are by the clock.

`republic` has two sides, so its other windows are watchers'. Six players are measured as well, on
a generated galaxy of as many planets. Name parts to run only those: keys, joining, memory, drops.
"""

import asyncio
import os
import re
import subprocess
import sys
from contextlib import closing, suppress
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter, sleep
from urllib.parse import urlsplit

from nineTox.chronicle.summary import is_finished
from nineTox.scenarios import generate
from tests.hosting import kit
from tests.hosting.kit import DOWN, ESC, LEFT, RIGHT, UP, Relay, chromium, host_process, page_text

WINDOWS, SIZE = 16, (140, 45)
# The real command. A line on its input has admirals stand in for everybody, and it notes each key.
HOST = """
import asyncio, os, sys
from nineTox.cli import main
from nineTox.ui.remote.guest_app import GuestApp
from nineTox.ui.remote.hosting import Hosting

start, deliver = Hosting.start, GuestApp._deliver

async def start_and_obey(hosting, wishes):
    def stand_in():
        asyncio.get_running_loop().remove_reader(0)
        for side in hosting.war.host.humans:
            hosting.war.stand_in(side, "admiral")
    await start(hosting, wishes)
    asyncio.get_running_loop().add_reader(0, stand_in)

async def note_and_deliver(app, event):
    if "KEYS" in os.environ:
        with open(os.environ["KEYS"], "a") as file:
            print(event.key, file=file)
    await deliver(app, event)

Hosting.start, GuestApp._deliver = start_and_obey, note_and_deliver
sys.exit(main())
"""
COMMAND = [sys.executable, "-c", HOST]
WHEN_DRAWN = """const done = arguments[0], rows = document.querySelector(".xterm-rows");
const look = () => rows.textContent.includes("Galaxy") && done(performance.now());
terminal.onRender(() => requestAnimationFrame(look));
look();"""
HEAVY = {"seat": "st9c?", "watcher": "9?k"}  # supply, dossiers, the race, commanders, help
READING = (1, 3)  # seconds for which a screen is looked at, and then the map


class Window(kit.Guest):
    """Keeps no screen, only which place the panes are about: they are the last to follow a key."""

    def __init__(self, url: str) -> None:
        super().__init__(url, SIZE)
        self.place, self.moved, self.is_shown = "", asyncio.Event(), asyncio.Event()
        self.is_timed = True

    def draw(self, frame: bytes) -> None:
        if self.is_timed and b"Units" in frame:
            places = re.findall("─ Units (.*?) ─", kit.CODES.sub("", frame.decode()))
            self.is_shown.set()
            if places and places[-1] != self.place:
                self.place, self.moved_at = places[-1], perf_counter()
                self.moved.set()

    async def open(self) -> "Window":
        await self.join()
        await asyncio.wait_for(self.is_shown.wait(), 30)
        return self

    async def time_keys(self, times: list[float], chance: Random) -> None:
        """A key that moves nothing within a second, as at the map's edge, is left out."""
        for key in cycle([RIGHT] * 3 + [DOWN] + [LEFT] * 3 + [UP]):
            await asyncio.sleep(chance.uniform(0.1, 0.3))
            self.moved.clear()
            pressed = perf_counter()
            await self.press(key)
            with suppress(TimeoutError):
                await asyncio.wait_for(self.moved.wait(), 1)
                times.append(1000 * (self.moved_at - pressed))

    async def open_screens(self, keys: str, chance: Random) -> None:
        while True:
            for key in (chance.choice(keys), ESC):
                await asyncio.sleep(chance.uniform(*READING))
                await self.press(key)


async def everybody(links: dict) -> list[Window]:
    urls = [seat["url"] for seat in links["seats"]]
    urls += [links["watch"]["url"]] * (WINDOWS - len(urls))
    return [await Window(url).open() for url in urls]


def report(what: str, times: list[float]) -> None:
    figures = f"median {median(times):.0f} ms, 95th percentile {quantiles(times, n=20)[-1]:.0f} ms"
    print(f"{what}: {figures}, of {len(times)}; load {os.getloadavg()[0]:.1f}", flush=True)


async def keys_in(name: str, scenario: str) -> None:
    """Two windows move about the map, and five others keep opening screens."""
    with host_process(scenario, "--seed", 1, command=COMMAND) as (host, links):
        windows, chance, times = await everybody(links), Random(1), []
        seats = len(links["seats"])
        typists, readers = [windows[1], windows[-1]], [0, *range(2, 6)]
        for window in windows:
            window.is_timed = window in typists
        tasks = [asyncio.create_task(each.time_keys(times, chance)) for each in typists]
        await asyncio.sleep(8)
        report(f"key to frame, {name}, the others idle", times)
        times.clear()
        for number in readers:
            keys = HEAVY["seat" if number < seats else "watcher"]
            tasks.append(asyncio.create_task(windows[number].open_screens(keys, chance)))
        await asyncio.sleep(25)
        report("  while they open heavy screens", times)
        times.clear()
        print(file=host.stdin, flush=True)
        deadline = perf_counter() + 30
        while perf_counter() < deadline and not is_finished(Path(links["save"])):
            await asyncio.sleep(0.25)
        report("  and admirals play every side without a pause", times)
        for task in tasks:
            task.cancel()


async def keys() -> None:
    await keys_in("republic", "republic")
    six = Path(os.environ["NINETOX_HOME"], "six.toml")
    six.write_text(generate(30, 6, seed=1), "utf-8")
    await keys_in("six players", str(six))


async def joining() -> None:
    """From the browser's being given a link until it has painted the map, by its own clock."""
    with host_process("republic") as (_, links), chromium() as browser:
        browser.set_window_size(1440, 900)

        def open_link(url: str) -> float:
            browser.get("about:blank")
            sleep(2)  # for the browser to finish starting, or closing the last page
            browser.get(url)
            return browser.execute_async_script(WHEN_DRAWN) / 1000

        first = await asyncio.to_thread(open_link, links["watch"]["url"])
        others = await everybody(links | {"seats": links["seats"][1:]})
        later = [await asyncio.to_thread(open_link, links["watch"]["url"]) for _ in range(7)]
        seat = await asyncio.to_thread(open_link, links["seats"][0]["url"])
    print(f"a link to the map in Chromium: the host's first guest {first:.2f} s; beside ", end="")
    print(f"{len(others)} others, a seat {seat:.2f} s and a watcher {median(later):.2f} s")


async def memory() -> None:
    with host_process("republic") as (host, links):

        def megabytes() -> float:
            return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(host.pid)])) / 1000

        def cpu_seconds() -> float:
            return int(Path(f"/proc/{host.pid}/schedstat").read_text().split()[0]) / 1e9

        alone = megabytes()
        windows = await everybody(links)
        print(
            f"memory: {alone:.0f} MB, and {(megabytes() - alone) / WINDOWS:.1f} MB for each guest"
        )
        if sys.platform == "linux":
            await asyncio.sleep(2)
            before = cpu_seconds()
            await asyncio.sleep(10)
            print(f"  idle, they take {(cpu_seconds() - before) * 10:.2f}% of a core")
        for rejoins in range(1, 501):
            number = rejoins % 2 * (WINDOWS - 1)  # a seat keeps its app; a watcher's is made anew
            old = windows[number]
            await old.socket.close()
            windows[number] = await Window(f"{old.page}#{old.key}").open()
            if rejoins in (1, 100, 300, 500):
                print(f"  after {rejoins} rejoins: {megabytes():.0f} MB", flush=True)


async def drops() -> None:
    """The real page plays a war out against a recruit, by ending turns and taking the defaults."""
    noted = Path(os.environ["NINETOX_HOME"], "keys")
    os.environ["KEYS"] = str(noted)
    named = {"e": "e", "y": "y", "enter": "\ue007", "escape": "\ue00c", "right": "\ue014"}
    war = host_process("skirmish", "--players", "human,recruit", "--seed", 1, command=COMMAND)
    with war as (_, links), chromium() as browser:
        url, save, typed, cuts = links["seats"][0]["url"], Path(links["save"]), [], 0
        with closing(Relay(urlsplit(url).port, delay=0.15)) as relay:
            browser.get(relay.leads_to(url))
            while "Galaxy" not in page_text(browser):
                sleep(0.1)
            started = perf_counter()
            for key in cycle(["e", "y", "enter", "enter", "right", "escape"]):
                if is_finished(save):
                    break
                browser.switch_to.active_element.send_keys(named[key])
                typed.append(key)
                sleep(0.14)
                if perf_counter() - started > 5 * (cuts + 1):
                    relay.cut()
                    cuts += 1
            sleep(3)
    del os.environ["KEYS"]
    came = noted.read_text().split()
    verdict = subprocess.run([*kit.GAME, "verify", save], capture_output=True).returncode == 0
    print(f"a whole war with 150 ms each way, and {cuts} drops 5 s apart: {len(typed)} keys typed,")
    print(f"  {len(came)} came, the same in order: {came == typed}; the save verifies: {verdict}")


if __name__ == "__main__":
    for part in sys.argv[1:] or ("keys", "joining", "memory", "drops"):
        with TemporaryDirectory() as folder:
            os.environ["NINETOX_HOME"] = folder
            asyncio.run(globals()[part]())
