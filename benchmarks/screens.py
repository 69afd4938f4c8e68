"""The CPU time from a key to the finished screen that it opens, at 140x45.

Each is the median of three openings. The first one also pays for imports, and is shown beside it.
"""

import asyncio
import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from benchmarks.galaxies import at_the_limits
from nineTox.ai import make_player
from nineTox.odds.viewer import ViewerOdds
from nineTox.paths import sample_saves_folder, saves_folder
from nineTox.play.host import Host
from nineTox.play.keyboard import Keyboard
from nineTox.rules.knowledge.order_building import preview_orders
from nineTox.rules.model.battle import is_walkover
from nineTox.rules.model.terms import Place, Refusal
from nineTox.rules.model.view import View
from nineTox.scenarios import load_ruleset, load_scenario
from nineTox.ui.war.aims.attacking import AttackAim
from nineTox.ui.war.moments import Moment, MomentScreen
from nineTox.ui.war.screen import WarScreen
from tests.ui.harness import Ui, running

SIZE = (140, 45)
# The keys that lead from the war room to each screen. Only the last is timed.
FROM_THE_WAR_ROOM = {
    "order menu": "enter", "levy": "l", "goal": "g", "end of turn": "e", "briefing": "n",
    "supply": "s", "operations": "o", "intelligence": "t", "commanders": "c", "council": "c c",
    "transfer": "c t", "standing orders": "p", "details": "h", "jump": "j", "help": "?",
    "commands": "k", "realm": "1", "race": "9", "all the news": "n n", "keys": "? ?",
    "whole galaxy": "z",
}  # fmt: skip
FROM_A_TARGET = {"aiming": "a", "forecast": "a enter"}
FROM_THE_MENU = {
    "set-up": "n",
    "choice of perks": "n end up up enter",
    "library": "s",
    "today's war": "d",
    "manual": "m",
    "settings": "o",
}

Times = dict[str, list[float]]


async def timed(ui: Ui, times: Times, name: str, step: str | Callable[[], object]) -> None:
    started = process_time()
    if isinstance(step, str):
        await ui.press(step)
    else:
        with ui.app._context():
            step()
        await ui.settle()
    assert ui.text
    times.setdefault(name, []).append(process_time() - started)


async def visit(
    ui: Ui, times: Times, routes: dict[str, str], first: Callable[[], object] = tuple
) -> None:
    for name, keys in [*routes.items()] * 3:
        *before, last = keys.split()
        first()
        await ui.press(*before)
        await timed(ui, times, name, last)
        await ui.press(*["escape"] * 3)


def is_ready(view: View, round_: int) -> bool:
    """Whether it is the first side's turn, from a round on, with a battle to be had."""
    if view.ending:
        raise RuntimeError("There was never anything to attack.")
    is_its_turn = view.round >= round_ and view.turn == 0 and not view.question
    return is_its_turn and view.me == 0 and find_target(view) is not None


def in_mid_war(name: str) -> Host:
    ruleset = load_ruleset("classic")
    scenario = at_the_limits(ruleset) if name == "limits" else load_scenario(name, ruleset)
    sides = len(scenario.sides)
    host = Host.start(scenario, ruleset, ["human", *["captain"] * (sides - 1)], seed=1)
    captains = [make_player("captain", side) for side in range(sides)]
    while not is_ready(view := host.view(host.decider), 2 if name == "limits" else 4):
        host.give(host.fallback() if name == "limits" else captains[view.me].choose(view))
    return host


def find_target(view: View) -> Place | None:
    """A place where the attack key would lead to a forecast. It gives no order to find out."""
    for place in view.galaxy.surfaces:
        with suppress(Refusal):
            aim = AttackAim(view, (), (), place)
            after = preview_orders(view, aim.proposal(aim.start).orders).after
            if after and after.battle and not is_walkover(after.battle.powers):
                return place
    return None


async def in_a_war(name: str) -> Times:
    times: Times = {}
    host = in_mid_war(name)
    async with running(size=SIZE, paints_every_frame=True) as ui:
        await timed(ui, times, "war room", lambda: ui.app.open_war(Keyboard.of_owner(host)))
        await ui.press("escape")
        assert isinstance(ui.screen, WarScreen)
        await visit(ui, times, FROM_THE_WAR_ROOM)
        await ui.press("z")
        for _ in range(3):
            moment = MomentScreen(Moment("VICTORY", "Republic won by conquest.", 0))
            await timed(ui, times, "moment", partial(ui.app.push_screen, moment))
            await ui.press("escape")
        panes, target = ui.screen.panes, find_target(host.view(0))

        def aim() -> None:
            panes.move_cursor(target)
            ViewerOdds.latest = None, {}  # so that each forecast is of a new battle

        await visit(ui, times, FROM_A_TARGET, aim)
        aim()
        await ui.press("a", "enter")
        await timed(ui, times, "sealing", "enter")
        await ui.until("pick your strategy")
        ui.app.to_menu()
        await ui.settle()
        for _ in range(3):
            await timed(ui, times, "replay", lambda: ui.app.open_replay(host.path))
            await timed(ui, times, "charts", "c")
            await ui.press("escape", "escape")
    return times


async def with_perks() -> Times:
    """In the first round of upgrades, with the offer put off."""
    times: Times = {}
    ruleset = load_ruleset("campaign")
    host = Host.start(load_scenario("republic", ruleset), ruleset, ["human", "captain"], seed=1)
    while 0 not in host.view(0).variety.offers:
        host.give(host.fallback())
    async with running(
        lambda app: app.open_war(Keyboard.of_owner(host)), size=SIZE, paints_every_frame=True
    ) as ui:
        await ui.press("escape", "escape")
        await visit(ui, times, {"upgrades": "8", "build": "2", "perks": "m 8"})
    return times


async def in_the_menus() -> Times:
    times: Times = {}
    saves_folder().mkdir(parents=True)
    for number in range(1_000):
        shutil.copy(
            sample_saves_folder() / "republic-sample.9tox", saves_folder() / f"{number}.9tox"
        )
    async with running(size=SIZE, paints_every_frame=True) as ui:
        await visit(ui, times, FROM_THE_MENU)
        for _ in range(3):
            await ui.press("m")
            await timed(ui, times, "main menu", "escape")
    return times


def report(what: str, measure: Callable[[], Times], target: float) -> None:
    with TemporaryDirectory() as os.environ["NINETOX_HOME"]:
        times = measure()
    slowest_first = sorted(times, key=lambda name: -median(times[name]))
    print(f"{what}, in ms (target: {1000 * target:.0f}):")
    print(
        ", ".join(
            f"{name} {1000 * median(times[name]):.0f} ({1000 * times[name][0]:.0f})"
            for name in slowest_first
        )
    )


if __name__ == "__main__":
    report("on republic", lambda: asyncio.run(in_a_war("republic")), 0.1)
    report("with perks", lambda: asyncio.run(with_perks()), 0.1)
    report("at the limits", lambda: asyncio.run(in_a_war("limits")), 0.25)
    report("with 1,000 finished saves", lambda: asyncio.run(in_the_menus()), 0.25)
