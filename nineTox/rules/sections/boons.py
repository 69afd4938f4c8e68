"""Which of a side's boons count in a battle, and what they add (X2)."""

from collections.abc import Sequence
from typing import Final

from nineTox.rules.model.galaxy import Galaxy
from nineTox.rules.model.referee import Boon
from nineTox.rules.model.terms import Place
from nineTox.rules.sections.battle_math import Modifier

LABEL: Final = "the referee's award"


def boons_at(galaxy: Galaxy, boons: Sequence[Boon], place: Place) -> list[Boon]:
    return [boon for boon in boons if boon.planet in (None, galaxy.planet_at(place))]


def boon_modifiers(boons: Sequence[Boon]) -> list[Modifier]:
    """The percentages, and then the dice, each as one modifier."""
    percent, dice = sum(boon.percent for boon in boons), sum(boon.dice for boon in boons)
    both = Modifier(LABEL, percent=max(-100, min(500, percent))), Modifier(LABEL, dice=dice)
    return [each for each in both if each.percent or each.dice]
