"""What a scenario's objectives add to the worth of planets, orbits and commanders (X4).

Each condition of an objective is something that one side wants and its enemies want to deny it.
Conditions with no place or commander, such as a score, are what the planner is after in any case.
"""

from math import fsum
from typing import Final, Literal, NamedTuple

from nineTox.rules.model.terms import Place, PlanetId, Side
from nineTox.rules.model.triggers import HAPPENINGS, Condition, Trigger
from nineTox.rules.model.view import Officer, View

Need = Literal["planet", "orbit", "blockade", "raid"]
_NEEDS: Final[dict[str, Need]] = {
    **dict.fromkeys(("holds", "guards", "capture", "prize", "levy", "work"), "planet"),
    **dict.fromkeys(("blockades", "blockade", "siege"), "blockade"),
    "raid": "raid",
}  # any other condition at a planet needs a fleet above it
# As shares of all score: an objective that wins or loses the war, and one that is only a step.
_DECISIVE: Final = 1.5
_STEP: Final = 0.3
_WITHOUT_SCORE: Final = 5  # how much more both matter where the score cannot win
_ESCORT_ORBIT: Final = 0.3  # of an escort's worth, for the orbit where it must end


class Want(NamedTuple):
    side: Side
    need: Need
    planet: PlanetId
    worth: float


class Escort(NamedTuple):
    """A commander whom its side must keep alive, and perhaps bring to a planet."""

    officer: Officer
    planet: PlanetId | None
    worth: float


class Objectives:
    """The worth of the live objectives, in points of score. With none, every figure is 0."""

    def __init__(self, view: View, all_score: int) -> None:
        self._view = view
        self.wants: list[Want] = []
        self.escorts: list[Escort] = []
        scale = all_score * (_WITHOUT_SCORE if "score" in view.scoreboard.turned_off else 1)
        for goal in view.goals:
            open_ = [
                it for it in goal.conditions if it.test not in HAPPENINGS or it.seen < it.least
            ]
            placed = [it for it in open_ if it.planet is not None]
            worth = scale * (_DECISIVE if goal.result else _STEP) / max(1, len(placed))
            for condition in open_:
                self._add(goal, condition, worth)

    def _add(self, goal: Trigger, condition: Condition, worth: float) -> None:
        view, side, planet = self._view, condition.side, condition.planet
        officers = [each for each in view.officers if each.name == condition.commander]
        side = officers[0].side if officers else side
        helps_goals_side = (goal.result == "lose") == condition.negated
        is_wanted = helps_goals_side != view.board.hostile(goal.side, side)
        if condition.test == "commander_lost" and not is_wanted:
            self.escorts += [Escort(it, None, worth) for it in view.officers if it.side == side]
        elif condition.commander and is_wanted:
            self.escorts += [Escort(each, planet, worth) for each in officers]
            if planet is not None and officers:
                self.wants.append(Want(side, "orbit", planet, worth * _ESCORT_ORBIT))
        elif planet is not None and is_wanted:
            self.wants.append(Want(side, _NEEDS.get(condition.test, "orbit"), planet, worth))

    def of(self, need: Need, at: PlanetId, *sides: Side) -> float:
        """What hangs on a need at a planet for the teams of some sides, or with none, for any."""
        if not self.wants:
            return 0.0
        hostile = self._view.board.hostile
        return fsum(
            each.worth
            for each in self.wants
            if (each.need, each.planet) == (need, at)
            and not (sides and all(hostile(side, each.side) for side in sides))
        )

    def lives_at(self, place: Place) -> float:
        """What hangs on the commanders who are now in a place."""
        if not self.escorts:
            return 0.0
        return fsum(each.worth for each in self.escorts if each.officer.place == place)

    def life_of(self, name: str) -> float:
        return fsum(each.worth for each in self.escorts if each.officer.name == name)

    @property
    def places(self) -> list[Place]:
        """Where marines are wanted: above each planet that counts, and by each hunted commander."""
        view = self._view
        hunted = [it.officer.place for it in self.escorts if view.is_enemy(it.officer.side)]
        return [view.galaxy.orbit(each.planet) for each in self.wants] + hunted

    @property
    def most(self) -> float:
        """The worth of the greatest."""
        return max([it.worth for it in self.wants] + [it.worth for it in self.escorts], default=0)
