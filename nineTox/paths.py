"""Where the game's files and the player's own files are."""

import os
from importlib.resources import files
from pathlib import Path
from typing import Final

import platformdirs

TOUR_FILE: Final = "tour.json"  # in `home`


def home() -> Path:
    """The player's folder. It may not exist yet."""
    chosen = os.environ.get("NINETOX_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("nineTox", False)


def saves_folder() -> Path:
    return home() / "saves"


def scenarios_folder() -> Path:
    return home() / "scenarios"


def rulesets_folder() -> Path:
    return home() / "rulesets"


def puzzles_folder() -> Path:
    return home() / "puzzles"


def hosting_folder() -> Path:
    """The keys of hosted wars' links, which only the player may read."""
    return home() / "hosting"


def exports_folder() -> Path:
    return home() / "exports"


def settings_file() -> Path:
    return home() / "settings.json"


def other_saves_file() -> Path:
    """The list of the player's saves that are outside the saves folder."""
    return home() / "other-saves.json"


def setup_file() -> Path:
    """What was last chosen on the set-up screen."""
    return home() / "last-setup.json"


def assets_folder() -> Path:
    return Path(str(files("nineTox.assets")))


def sample_saves_folder() -> Path:
    return Path(str(files("nineTox.saves")))
