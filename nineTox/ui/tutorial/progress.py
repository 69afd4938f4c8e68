"""Choosing a mission, and what follows one: a retry, the next, or a first real war."""

from functools import partial
from typing import Final

from msgspec.structs import replace

from nineTox.play.keyboard import Keyboard
from nineTox.play.tutorial import MISSIONS, PUPIL, Mission, start_first_war, start_mission
from nineTox.ui.base_app import BaseApp, NewSave, app_of
from nineTox.ui.tutorial.coach import Coach
from nineTox.ui.war.screen import WarScreen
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


class MissionScreen(WarScreen):
    """The war room of a mission, which ends with what to do next in place of the charts."""

    def __init__(self, keyboard: Keyboard, mission: Mission) -> None:
        super().__init__(keyboard, offers_to_play_on=False)
        self._mission = mission

    def on_mount(self) -> None:
        self.call_later(self.mount, Coach(self, self._mission))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "interrupt" and super().check_action(action, parameters)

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
