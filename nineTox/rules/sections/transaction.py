"""The scratch pad on which one order is worked out."""

from collections.abc import Sequence

from nineTox.rules.events import Event
from nineTox.rules.events.war import Asked
from nineTox.rules.model.army import Unit
from nineTox.rules.model.board import Planet
from nineTox.rules.model.questions import Question
from nineTox.rules.model.state import State
from nineTox.rules.model.terms import Faces, Place, PlanetId, Refusal, UnitId
from nineTox.rules.sections.dice import Dice


class Transaction:
    """The events so far, and the state that they lead to. A refusal just throws it away."""

    def __init__(self, state: State, dice: Dice) -> None:
        self.state = state
        self.side = state.decider
        self.galaxy = state.scenario.galaxy
        self.ruleset = state.ruleset
        self.events: list[Event] = []
        self.rolls = 0
        self._dice = dice

    def emit(self, event: Event) -> None:
        self.events.append(event)
        self.state = event.apply(self.state)

    def ask(self, question: Question) -> None:
        self.emit(Asked(question))

    def roll(self, dice: int) -> Faces:
        self.rolls += 1
        return self._dice.pool(self.state.rolls + self.rolls, max(0, dice))

    def draw(self, faces: int) -> int:
        self.rolls += 1
        return self._dice.die(self.state.rolls + self.rolls, faces)

    # What an order names, looked up or refused.

    def units(self, ids: Sequence[UnitId]) -> list[Unit]:
        if not ids:
            raise Refusal("Choose at least one unit.")
        if len(set(ids)) < len(ids):
            raise Refusal("A unit is named twice.")
        own = self.state.armies[self.side].units
        try:
            return [own[unit] for unit in ids]
        except KeyError:
            raise Refusal("You have no such unit.") from None

    def force(self, ids: Sequence[UnitId]) -> list[Unit]:
        """Units that stand together and are not committed (T2)."""
        units = self.units(ids)
        place = units[0].place
        for unit in units:
            if unit.place != place:
                raise Refusal("The units must all be in one place.")
            if unit.committed:
                self.refuse_committed(unit)
        return units

    def refuse_committed(self, unit: Unit) -> None:
        if unit.committed:
            raise Refusal(f"{self.title(unit)} is committed until your next turn.")

    def refuse_raider(self, unit: Unit) -> None:
        if unit.raided:
            raise Refusal(f"{self.title(unit)} has raided, and may only move to an orbit.")

    def refuse_in_truce(self, deed: str) -> None:
        if self.state.round <= (truce := self.state.scenario.truce):
            raise Refusal(f"Nobody may {deed} in the truce, which lasts through round {truce}.")

    def place(self, place: Place) -> Place:
        if place not in self.galaxy.places:
            raise Refusal("There is no such place.")
        return place

    def planet(self, planet: PlanetId) -> Planet:
        if planet not in self.galaxy.surfaces:
            raise Refusal("There is no such planet.")
        return self.state.planets[planet]

    def own_planet(self, planet: PlanetId) -> Planet:
        if self.planet(planet).holder != self.side:
            raise Refusal(f"You do not hold {self.galaxy.name(planet)}.")
        return self.state.planets[planet]

    def working_planet(self, planet: PlanetId) -> Planet:
        if self.own_planet(planet).idle:
            name = self.galaxy.name(planet)
            raise Refusal(f"{name} was just taken, and is idle until your next turn.")
        return self.state.planets[planet]

    def title(self, unit: Unit) -> str:
        return unit.title(self.galaxy)


def checked_amounts(
    pairs: Sequence[tuple[int, int]], among: Sequence[int], stranger: str
) -> dict[int, int]:
    """Amounts handed out, without the zeros. `stranger` is the refusal for a key not `among`."""
    handed = dict(pairs)
    if len(handed) < len(pairs):
        raise Refusal("The same one is named twice.")
    if not handed.keys() <= set(among):
        raise Refusal(stranger)
    if any(amount < 0 for amount in handed.values()):
        raise Refusal("An amount cannot be below 0.")
    return {key: amount for key, amount in handed.items() if amount}
