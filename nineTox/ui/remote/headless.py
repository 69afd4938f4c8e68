"""Hosts a war with no screen at the host's terminal."""

import asyncio
import gc
import signal
from collections.abc import Callable
from contextlib import closing, suppress

from textual.driver import Driver

from nineTox.play.hosted import WATCHER, HostedWar
from nineTox.play.keyboard import Keyboard
from nineTox.ui.remote.guest_app import GuestApp
from nineTox.ui.remote.hosting import Hosting, Wishes
from nineTox.ui.remote.links_screen import LinksScreen


class HostLinkApp(GuestApp):
    """What the host's own link opens: the screen of links, and nothing else."""

    def __init__(self, hosting: Hosting, driver_class: type[Driver]) -> None:
        super().__init__(hosting.war, WATCHER, driver_class)
        self._hosting = hosting

    def begin(self) -> None:
        self.push_screen(LinksScreen(self._hosting), self._closed_with)

    def _closed_with(self, answer: str | None) -> None:
        if answer == "stop":
            self._hosting.stopped.set()
        else:
            self.exit()


async def host(keyboard: Keyboard, wishes: Wishes, tell: Callable[[Hosting], None]) -> None:
    """Host until a signal or the host's link says to stop. `tell` is called once it listens."""
    with closing(HostedWar(keyboard)) as war:
        hosting = Hosting(war, HostLinkApp)
        for number in (signal.SIGTERM, signal.SIGINT):
            with suppress(NotImplementedError):  # on Windows, where Ctrl+C cancels this task
                asyncio.get_running_loop().add_signal_handler(number, hosting.stopped.set)
        try:
            await hosting.start(wishes)
            gc.freeze()  # so that no collection spends time on the modules
            tell(hosting)
            await hosting.run()
        finally:
            await hosting.stop()
