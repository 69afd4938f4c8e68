"""The guided war."""

from pathlib import Path
from typing import Final

from nineTox.play.seats import HUMAN
from nineTox.play.table import Table
from nineTox.scenarios import load_ruleset, load_scenario

TUTORIAL: Final = "tutorial"
PUPIL: Final = 0


def start_tutorial(folder: Path | None) -> Table:
    ruleset = load_ruleset()
    return Table.start(load_scenario(TUTORIAL, ruleset), ruleset, (HUMAN, "cadet"), None, folder)


def is_tutorial(table: Table) -> bool:
    """Whether this is the shipped tutorial, with a person in the pupil's seat alone."""
    view = table.view(None)
    if view.title.casefold() != TUTORIAL or table.humans != (PUPIL,):
        return False
    return view.galaxy == load_scenario(TUTORIAL, view.ruleset).galaxy
