"""Hosting at the owner's terminal: starting it, going between the links and the war, stopping."""

from msgspec.structs import asdict

from nineTox.errors import GameError
from nineTox.hosting.reach import Place
from nineTox.play.hosted import HOST, HostedWar
from nineTox.play.hosted_keyboard import HostedKeyboard
from nineTox.play.keyboard import Keyboard
from nineTox.ui.base_app import BaseApp
from nineTox.ui.remote.hosting import Hosting, Wishes
from nineTox.ui.remote.links_screen import LinksScreen
from nineTox.ui.widgets.dialogs import Confirm, ErrorDialog


class OwnHosting:
    """It goes on while the host is in the menus or in another war, until the game is left."""

    def __init__(self, app: BaseApp, keyboard: Keyboard) -> None:
        self._app, self.war = app, HostedWar(keyboard)
        self._hosting: Hosting | None = None

    async def run(self, wishes: Wishes, usually_here: tuple[int, ...]) -> Keyboard:
        """Host until told to stop, and return the keyboard with which to go on in hot-seat.

        If it is cancelled, the save is closed.
        """
        try:
            try:
                self._hosting = hosting = Hosting(self.war)
                chosen = (wishes.here, hosting.links.arrangements.here, usually_here)
                here = next(each for each in chosen if each is not None)
                self.war.here = tuple(side for side in here if self.war.person_of(side))
                if await self._start(hosting, wishes):
                    hosting.play_here(self.war.here)
                    self.show_links()
                    await hosting.run()
            except GameError as error:
                await self._app.push_screen_wait(ErrorDialog(error))
            finally:
                if self._hosting:
                    await self._hosting.stop()
        except BaseException:
            self.war.close()
            raise
        return self.war.stop()

    async def _start(self, hosting: Hosting, wishes: Wishes) -> bool:
        try:
            await hosting.start(wishes)
        except GameError as error:
            offer = "Host it for this machine alone, on free ports? You can then choose a place."
            question = Confirm(error.title, f"{error.message}\n\n{offer}")
            if not await self._app.push_screen_wait(question):
                return False
            await hosting.start(wishes._replace(place=asdict(Place())))
        return True

    def show_links(self) -> None:
        """They take the war room's place, since they can change whose seats it has."""
        if self._hosting and not isinstance(self._app.screen, LinksScreen):
            self._app.to_menu()
            self._app.push_screen(LinksScreen(self._hosting), self._leave_links)

    def _leave_links(self, answer: str | None) -> None:
        if self._hosting and answer == "stop":
            self._hosting.stopped.set()
        else:
            self.show_war()

    def show_war(self) -> None:
        self._app.open_war(HostedKeyboard(self.war, HOST))
