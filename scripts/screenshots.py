"""Make the docs' pictures from the running game: python -m scripts.screenshots"""

import asyncio
import os
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final

from nineTox.ai import make_player
from nineTox.chronicle.records import HUMAN, person
from nineTox.cli import main
from nineTox.paths import sample_saves_folder
from nineTox.play.host import Host
from nineTox.play.hosted import WATCHER
from nineTox.play.keyboard import Keyboard
from nineTox.rules.knowledge.preview import preview
from nineTox.rules.model.orders import Attack
from nineTox.scenarios import load_war
from nineTox.ui.battle.reveal import RevealScreen
from nineTox.ui.battle.sealing import SealingScreen
from nineTox.ui.war.screen import WarScreen
from scripts.svg import picture
from tests.ui.harness import Ui, running
from tests.ui.remote.guests import hosting

IMAGES: Final = Path(__file__).parent.parent / "docs" / "images"
SIZE: Final = (140, 45)
WORTHY_FOE: Final = 30  # power
MID_WAR: Final = range(4, 7)  # the rounds


def eve_of_battle() -> tuple[Host, Attack]:
    """Captains play `republic` until the first side must guess against a real fleet in mid-war."""
    scenario, ruleset = load_war("republic")
    for seed in count(3):
        host = Host.start(scenario, ruleset, (HUMAN, "captain"), seed=seed)
        players = [make_player("captain", side) for side in (0, 1)]
        while (view := host.view(host.decider)).round < MID_WAR.stop and not view.ending:
            order = players[view.me].choose(view)
            if view.me == 0 and view.round in MID_WAR and isinstance(order, Attack):
                after = preview(view, order).after
                battle = after and after.battle
                if (
                    battle
                    and battle.arena == "space"
                    and min(battle.powers) >= WORTHY_FOE
                    and not (battle.forced or order.place in view.moles)
                ):
                    return host, order
            host.give(order)
    raise AssertionError("the seeds never run out")


def four_warlords() -> Host:
    """Captains play `warlords` for four people, until the first one's turn opens in mid-war."""
    people = [person(name) for name in ("Anna", "Ben", "Cy", "Dee")]
    host = Host.start(*load_war("warlords"), people, seed=3)
    players = [make_player("captain", side) for side in range(len(people))]
    while (view := host.view(host.decider)).round <= MID_WAR.start:
        host.give(players[view.me].choose(view))
    return host


def save(ui: Ui, name: str, title: str) -> None:
    colours = ui.app.palette
    path = IMAGES / f"{name}.svg"
    path.write_text(picture(ui.strips, title, colours.background, colours.foreground), "utf-8")
    print(path.name)


async def shoot() -> None:
    host, attack = eve_of_battle()
    async with running(lambda app: app.open_war(Keyboard.of_owner(host)), SIZE) as ui:
        while not isinstance(ui.screen, WarScreen):
            await ui.press("escape")
        panes = ui.screen.panes
        panes.move_cursor(host.view(0).army.units[attack.units[0]].place)
        panes.units.tick(attack.units)
        await ui.press("a")
        panes.move_cursor(attack.place)
        await ui.settle()
        save(ui, "war-room", "The war room")

        await ui.resize(110, 28)
        await ui.press("enter", "enter")
        await ui.until(lambda: isinstance(ui.screen, SealingScreen))
        save(ui, "battle", "A battle")
        await ui.press("enter")
        await ui.until(lambda: isinstance(ui.screen, RevealScreen))
        save(ui, "dice", "The dice")

    sample = sample_saves_folder() / "republic-sample.9tox"
    async with running(lambda app: app.open_replay(sample), SIZE) as ui:
        await ui.press("4", "b", "b")
        save(ui, "replay", "A replay")
        await ui.resize(110, 32)
        await ui.press("a")
        await ui.until(lambda: "In points" in ui.text and "thinking" not in ui.text)
        save(ui, "review", "The review")

    async with hosting(four_warlords(), 0, 1, 2, WATCHER, size=SIZE) as (_, _, ben, cy, _):
        cy.app.keyboard.say("Truce, Ben?")
        await ben.until("Truce")
        save(ben, "hosted", "A guest of a hosted war")

    main(["export", "warlords-sample", "--rounds", "7", "--output", str(IMAGES / "map.png")])


if __name__ == "__main__":
    with TemporaryDirectory() as os.environ["NINETOX_HOME"]:
        asyncio.run(shoot())
