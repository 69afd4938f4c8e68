"""The tutorial, a small guided war. This module starts one, and recognises one in a save."""

from pathlib import Path
from typing import Final

from msgspec.structs import replace

from nineTox.play.opening import start_war
from nineTox.play.players import HUMAN
from nineTox.play.seat import Seat
from nineTox.rules.model.ruleset import Ruleset
from nineTox.scenarios import load_ruleset, load_scenario

TUTORIAL: Final = "tutorial"
PUPIL: Final = 0


def tutorial_rules() -> Ruleset:
    """The classic rules, with no early end that would cut the lessons short."""
    classic = load_ruleset("classic")
    return replace(classic, victory=replace(classic.victory, turns=0))


def start_tutorial(folder: Path | None) -> Seat:
    ruleset = tutorial_rules()
    return start_war(load_scenario(TUTORIAL, ruleset), ruleset, (HUMAN, "cadet"), None, folder)


def is_tutorial(seat: Seat) -> bool:
    """Whether a war is the tutorial: the shipped map and dice, with one person, as the pupil."""
    view = seat.public
    if view.title.casefold() != TUTORIAL or seat.humans != (PUPIL,):
        return False
    classic = load_ruleset("classic")
    same_dice = replace(view.ruleset.battle, most_steps=None) == classic.battle
    return same_dice and view.galaxy == load_scenario(TUTORIAL, classic).galaxy
