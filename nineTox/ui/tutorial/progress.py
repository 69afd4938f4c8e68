"""Choosing a mission, and what follows one: a retry, the next, or a first real war."""

import re
from functools import partial
from typing import Final

from msgspec.structs import replace

from nineTox.play.keyboard import Keyboard
from nineTox.play.tutorial import MISSIONS, PUPIL, Mission, start_first_war, start_mission
from nineTox.rules.knowledge.objectives import objectives
from nineTox.rules.model.view import View
from nineTox.ui.base_app import BaseApp, NewSave, app_of, key_for
from nineTox.ui.map.symbols import OBJECTIVE
from nineTox.ui.tutorial.coach import CoachedScreen, Coaching
from nineTox.ui.war.screen import ORDERS
from nineTox.ui.widgets.dialogs import Choice, Choose

_READY: Final = "You are ready for a real war. It gives a hint as each new thing happens."


def choose_mission(app: BaseApp) -> None:
    """Offer the missions and a first war, with the first that is not done marked."""
    _offer(app, "The tutorial", "Each mission takes about five minutes, and can be tried again.")


def _offer(app: BaseApp, title: str, message: str, marked: Mission | None = None) -> None:
    done = app.settings.missions_done
    choices: list[Choice[NewSave]] = [
        Choice(
            partial(start_mission, mission),
            f"{'✓' if mission.scenario in done else ' '} {number}. {mission.title}",
            "try again" if mission is marked else mission.gist,
        )
        for number, mission in enumerate(MISSIONS, 1)
    ]
    choices.append(Choice(start_first_war, "  Your first real war", "against the recruit"))
    due = marked or next((each for each in MISSIONS if each.scenario not in done), None)
    current = choices[MISSIONS.index(due) if due else -1].value

    def start(new_save: NewSave | None) -> None:
        if new_save is not None:
            app.open_new(new_save)

    app.push_screen(Choose(title, choices, message=message, current=current, harmless=True), start)


class MissionScreen(CoachedScreen):
    """The war room of a mission, which ends with what to do next in place of the charts."""

    def __init__(self, keyboard: Keyboard, mission: Mission) -> None:
        super().__init__(keyboard)
        self._mission = mission

    def coaching(self, view: View) -> Coaching:
        """The pupil's first open goal, its hint, and the keys of the orders that it names."""
        goal = next((each for each in objectives(view) if each.side == PUPIL), None)
        if goal is None:
            return Coaching(self._mission.title)
        words = goal.hint.lower().replace("end the turn", "end turn").replace("move the cursor", "")
        named = {each.label: each.name for each in ORDERS} | {"race": "race"}
        keys = [
            (key_for(self, f"war_room.{named[label]}"), label)
            for label in dict.fromkeys(re.findall(rf"\b(?:{'|'.join(named)})\b", words))
        ]
        keys += [("Enter", "orders here"), (key_for(self, "everywhere.help"), "words")]
        return Coaching(f"{OBJECTIVE} {goal.text}", goal.hint, keys)

    async def conclude(self) -> None:
        app, mission, ending = app_of(self), self._mission, self.keyboard.public.ending
        app.to_menu()
        if ending and ending.winner == PUPIL:
            done = tuple(sorted({*app.settings.missions_done, mission.scenario}))
            app.change_settings(replace(app.settings, missions_done=done))
            left = any(each.scenario not in done for each in MISSIONS)
            _offer(app, f"Mission won: {mission.title}", "On to the next?" if left else _READY)
        else:
            _offer(app, f"Mission lost: {mission.title}", "Try it again?", mission)
