"""The guided war."""

from pathlib import Path
from typing import Final

from msgspec.structs import replace

from nineTox.play.players import HUMAN
from nineTox.play.table import Table
from nineTox.scenarios import load_ruleset, load_scenario

TUTORIAL: Final = "tutorial"
PUPIL: Final = 0


def start_tutorial(folder: Path | None) -> Table:
    ruleset = load_ruleset()
    return Table.start(load_scenario(TUTORIAL, ruleset), ruleset, (HUMAN, "cadet"), None, folder)


def is_tutorial(table: Table) -> bool:
    """Whether the lessons fit: the shipped map and dice, and one person, in the pupil's seat."""
    view = table.view(None)
    if view.title.casefold() != TUTORIAL or table.humans != (PUPIL,):
        return False
    classic = load_ruleset()
    same_dice = replace(view.ruleset.battle, most_steps=None) == classic.battle
    return same_dice and view.galaxy == load_scenario(TUTORIAL, classic).galaxy
