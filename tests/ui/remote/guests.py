"""Guests' real apps at a hosted war, with all that would be sent to their terminals."""

import asyncio
import re
from contextlib import AsyncExitStack, asynccontextmanager

from textual.drivers.headless_driver import HeadlessDriver

from nineTox.play.hosted import HostedWar
from nineTox.play.keyboard import Keyboard
from nineTox.ui.remote.guest_app import GuestApp
from tests.ui.harness import QUICK, Ui


class Recorder(HeadlessDriver):
    is_headless = False

    def write(self, data):
        self._app.sent += re.sub(
            r"\x1b]22;\w*\a", "", data
        )  # a pointer's shape ends as a bell does


class Guest(Ui):
    @property
    def on(self):
        return type(self.screen).__name__

    def sent(self):
        """What has been sent since the last call."""
        sent, self.app.sent = self.app.sent, ""
        return sent

    async def until_on(self, name):
        await self.until(lambda: self.on == name)


@asynccontextmanager
async def joined(war, role, size=(80, 24), settings=QUICK):
    app = GuestApp(war, role, Recorder)
    app.settings, app.sent = settings, ""
    async with app.run_test(size=size, headless=False, notifications=True) as pilot:
        guest = Guest(app, pilot)
        await guest.settle()
        yield guest


@asynccontextmanager
async def hosting(host, *roles, here=(), **options):
    """The war, and then a guest for each role."""
    war = HostedWar(Keyboard.of_owner(host), here)
    task = asyncio.create_task(war.run())
    try:
        async with AsyncExitStack() as stack:
            guests = [await stack.enter_async_context(joined(war, it, **options)) for it in roles]
            await settle(*guests)
            yield war, *guests
        if task.done():
            task.result()
    finally:
        task.cancel()
        war.close()


async def settle(*guests):
    for guest in guests:
        await guest.settle()
