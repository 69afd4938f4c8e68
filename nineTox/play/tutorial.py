"""The tutorial's wars: five missions, which are scenario files, and a first real war with hints."""

from pathlib import Path
from typing import Final, NamedTuple

from nineTox.chronicle.records import HUMAN
from nineTox.paths import assets_folder
from nineTox.play.keyboard import Keyboard, start_war
from nineTox.play.regent import REGENT
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.scenario import Scenario
from nineTox.scenarios import load_ruleset, load_war, parse_scenario

PUPIL: Final = 0


class Mission(NamedTuple):
    scenario: str
    title: str
    gist: str


MISSIONS: Final = (
    Mission("tutorial", "The guess", "fleets and battles"),
    Mission("tutorial-2", "Raiders", "raids, and raising a fleet"),
    Mission("tutorial-3", "The siege", "blockades and fortresses"),
    Mission("tutorial-4", "The commander", "leaders and their habits"),
    Mission("tutorial-5", "The race", "score, works and upgrades"),
)
MISSION_TITLES: Final = {f"Tutorial {number}": each for number, each in enumerate(MISSIONS, 1)}


def start_mission(mission: Mission, folder: Path | None) -> Keyboard:
    return start_war(*load_war(mission.scenario), (HUMAN, REGENT), None, folder)


def first_war() -> tuple[Scenario, Ruleset]:
    """`skirmish`, with a trigger for each hint."""
    files = ("scenarios/skirmish.toml", "tutorial/first-war.toml")
    text = "\n".join((assets_folder() / each).read_text("utf-8") for each in files)
    ruleset = load_ruleset("campaign")
    return parse_scenario(text, ruleset), ruleset


def start_first_war(folder: Path | None) -> Keyboard:
    return start_war(*first_war(), (HUMAN, "recruit"), None, folder)


def is_mission(scenario: str) -> bool:
    return any(mission.scenario == scenario for mission in MISSIONS)


def mission_of(keyboard: Keyboard) -> Mission | None:
    """The mission that a war is: its shipped map and rules, with one person, as the pupil."""
    view = keyboard.public
    if (
        (mission := MISSION_TITLES.get(view.title)) is None
        or keyboard.sides != [PUPIL]
        or view.referee
    ):
        return None
    scenario, ruleset = load_war(mission.scenario)
    return mission if (view.base_ruleset, view.galaxy) == (ruleset, scenario.galaxy) else None
