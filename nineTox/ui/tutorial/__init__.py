"""The tutorial: three short wars with a coach. This module starts one, and knows one in a save."""

from pathlib import Path
from typing import Final

from nineTox.chronicle.records import HUMAN
from nineTox.play.keyboard import Keyboard, start_war
from nineTox.play.regent import REGENT
from nineTox.scenarios import load_ruleset, load_scenario
from nineTox.ui.tutorial.missions import MISSIONS, Mission

PUPIL: Final = 0


def _start(scenario: str, enemy: str, folder: Path | None) -> Keyboard:
    ruleset = load_ruleset("campaign")
    return start_war(load_scenario(scenario, ruleset), ruleset, (HUMAN, enemy), None, folder)


def start_mission(mission: Mission, folder: Path | None) -> Keyboard:
    return _start(mission.scenario, REGENT, folder)


def start_first_war(folder: Path | None) -> Keyboard:
    """The war that the tutorial points to once it is done."""
    return _start("skirmish", "recruit", folder)


def is_mission(scenario: str) -> bool:
    return any(mission.scenario == scenario for mission in MISSIONS)


def mission_of(keyboard: Keyboard) -> Mission | None:
    """The mission that a war is: its shipped map and rules, with one person, as the pupil."""
    view, name = keyboard.public, keyboard.public.title.casefold().replace(" ", "-")
    mission = next((each for each in MISSIONS if each.scenario == name), None)
    if mission is None or keyboard.sides != [PUPIL] or view.referee:
        return None
    ruleset = load_ruleset("campaign")
    shipped = view.ruleset == ruleset and view.galaxy == load_scenario(name, ruleset).galaxy
    return mission if shipped else None
