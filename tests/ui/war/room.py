"""A war room on a small hand-built war."""

from concurrent.futures import Future
from contextlib import asynccontextmanager

from nineTox.play.host import Host
from nineTox.play.keyboard import Keyboard
from nineTox.ui.war.curtain import Curtain
from nineTox.ui.war.screen import WarScreen
from tests.kit import CLASSIC, place_in, scenario_of
from tests.ui.harness import running

SOLO = ("human", "captain")
HOT_SEAT = ("human", "human")


def host_of(*lanes, players=SOLO, seed=1, **setup):
    return Host.start(scenario_of(*lanes, **setup), CLASSIC, players, seed)


def script(host, *orders):
    """The AI sides give these orders in their turns. Otherwise they answer plainly, or pass."""
    waiting = list(orders)

    def think():
        thought = Future()
        asked = host.view(host.decider).question
        thought.set_result(waiting.pop(0) if waiting and not asked else host.fallback())
        return thought

    host.think = think
    return host


class Room:
    """The harness's `Ui`, with the table and the map at hand."""

    def __init__(self, ui):
        self._ui = ui
        self.war = next(each for each in ui.app.screen_stack if isinstance(each, WarScreen))
        self.host = self.war.keyboard._host  # a test may see what a screen may not

    def __getattr__(self, name):
        return getattr(self._ui, name)

    @property
    def on(self):
        return type(self.screen).__name__

    def place(self, name):
        return place_in(self.host.view(None).galaxy, name)

    def units(self, name, side=0):
        return self.host.view(side).units_at(self.place(name))

    def planet(self, name):
        return self.host.view(None).planets[self.place(name)]

    async def end_turn(self):
        """End the turn, past any warnings."""
        await self.press("e")
        if self.on == "Confirm":
            await self.press("enter")

    async def point(self, name):
        self.war.panes.move_cursor(self.place(name))
        await self.settle()

    async def lift_curtain(self):
        assert isinstance(self.screen, Curtain), self.text
        await self.press("w" if "Everybody may look" in self.text else "g")

    async def play_on(self, until):
        """Lift each curtain and take each good answer. The screens that it passed, by name."""
        passed = []
        while True:
            await self.until(lambda: until() or not isinstance(self.screen, WarScreen))
            if until():
                return passed
            assert len(passed) < 40, passed
            passed.append(self.on)
            await (self.lift_curtain() if self.on == "Curtain" else self.press("enter"))

    async def to_orders(self):
        return await self.play_on(lambda: self.on == "WarScreen" and "m move" in self.lines[-1])


@asynccontextmanager
async def room_of(host, **options):
    async with running(lambda app: app.open_war(Keyboard.of_owner(host)), **options) as ui:
        yield Room(ui)


def solo(*lanes, ai=(), **setup):
    return room_of(script(host_of(*lanes, **setup), *ai))


def hot_seat(*lanes, **setup):
    return room_of(host_of(*lanes, players=HOT_SEAT, **setup))
