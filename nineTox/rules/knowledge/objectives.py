"""The objectives that a scenario has set, as everybody sees them (X4)."""

from typing import NamedTuple

from nineTox.rules.model.terms import PlanetId, Side
from nineTox.rules.model.triggers import Result, Trigger
from nineTox.rules.model.view import View


class Objective(NamedTuple):
    """A goal that is open. If its `result` is "lose", its text says what the side must prevent."""

    side: Side
    text: str
    result: Result | None  # None for a step on the way
    places: tuple[PlanetId, ...]
    deadline: int | None  # the last round before it is settled
    hint: str


def objectives(view: View) -> list[Objective]:
    """Every side's live objectives, in the scenario's order."""
    return [
        Objective(it.side, it.goal, it.result, _places(view, it), _deadline(view, it), it.hint)
        for it in (() if view.ending else view.goals)
    ]


def _places(view: View, goal: Trigger) -> tuple[PlanetId, ...]:
    """The planets that it names, and for a commander who may be anywhere, the one that it is at."""
    at = {each.name: view.galaxy.planet_at(each.place) for each in view.officers}
    named = [
        at.get(it.commander or "") if it.planet is None else it.planet for it in goal.conditions
    ]
    return tuple(dict.fromkeys(planet for planet in named if planet is not None))


def _deadline(view: View, goal: Trigger) -> int | None:
    rounds = [each.least - 1 for each in goal.conditions if each.test == "round"]
    ahead = [each for each in (goal.by, *rounds) if each is not None and each >= view.round]
    return min(ahead, default=None)
