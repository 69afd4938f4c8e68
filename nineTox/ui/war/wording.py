"""Phrases for units and places, shared by the war room's notes and forms."""

from collections.abc import Sequence

from textual.content import Content

from nineTox.chronicle.phrases import counted, listed
from nineTox.rules.model.army import Unit, power_of
from nineTox.rules.model.terms import Place
from nineTox.rules.model.view import View
from nineTox.ui.text import text

_MOST_NAMED = 3


def places(view: View, some: Sequence[Place]) -> str:
    """Such as "Khil, Ord, Vell and 4 more"."""
    names = [view.galaxy.name(place) for place in some]
    if len(names) > _MOST_NAMED + 1:
        names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED} more"]
    return listed(names)


def who(view: View, units: Sequence[Unit]) -> str:
    """One unit by its name, and more as "3 marines and 1 guard"."""
    if len(units) == 1:
        return units[0].title(view.galaxy)
    marines = sum(unit.marine for unit in units)
    kinds = ((marines, "marine"), (len(units) - marines, "guard"))
    return listed([counted(number, kind) for number, kind in kinds if number])


def force(view: View, units: Sequence[Unit]) -> str:
    return f"{who(view, units)} (power {power_of(units)})"


def warning(words: str) -> Content:
    return text((f"! {words}", "$warning"))
