"""`Transaction`, which collects the events of one order, and the checks that orders share."""

from collections.abc import Sequence

from nineTox.rules.events import Event
from nineTox.rules.events.war import Asked
from nineTox.rules.model.army import Unit
from nineTox.rules.model.board import Planet
from nineTox.rules.model.questions import Question
from nineTox.rules.model.referee import TYPED_IN, RollKind, TableDice, WantedRoll
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.state import State
from nineTox.rules.model.terms import (
    MAX_LANES,
    MAX_SIDES,
    Faces,
    Place,
    PlanetId,
    Refusal,
    Side,
    T,
    UnitId,
)
from nineTox.rules.sections.dice import AverageDice, Dice, is_typed, typed_faces


class NeedsRoll(Exception):
    """Stops an order at a pool that the table has yet to roll (X3)."""

    def __init__(self, roll: WantedRoll) -> None:
        super().__init__(roll)
        self.roll = roll


class Transaction:
    """One order's events so far, and the state that they lead to. A refusal discards it."""

    def __init__(self, state: State, dice: Dice, typed: Sequence[int] = ()) -> None:
        """`typed` is the hits of the pools that the table has rolled for this order, in turn."""
        self.state = state
        self.side = state.decider
        self.galaxy = state.scenario.galaxy
        self.ruleset = state.ruleset  # before any perk: see `rules_of`
        self.events: list[Event] = []
        self.rolls = 0
        self._lots, self._typed = dice, iter(typed)
        self._dice = AverageDice(self.ruleset) if self.ruleset.battle.average_dice else dice

    def rules_of(self, side: Side) -> Ruleset:
        return self.state.rules_of(side)

    def emit(self, event: Event) -> None:
        """Record an event, and apply it to `state`."""
        self.events.append(event)
        self.state = event.apply(self.state)

    def ask(self, question: Question) -> None:
        self.emit(Asked(question))

    def roll(self, side: Side, dice: int, kind: RollKind, purpose: str) -> Faces:
        """Roll a side's pool of exploding d10s, or take its hits from the table."""
        self.rolls += 1
        if dice > 0 and self._table_rolls(kind):
            if (hits := next(self._typed, None)) is None:
                raise NeedsRoll(WantedRoll(side, dice, kind, purpose))
            return typed_faces(hits)
        return self._dice.pool(self.state.rolls + self.rolls, max(0, dice))

    def _table_rolls(self, kind: RollKind) -> bool:
        """Whether the table rolls every pool of this kind, or those of this one battle (X3)."""
        referee, battle = self.state.referee, self.state.battle
        if referee is None or self.ruleset.battle.average_dice:
            return False
        if kind in TYPED_IN[referee.dice]:
            return True
        if kind != "force" or battle is None:
            return False
        if battle.revealed_sides:  # return fire is rolled as the battle's pools were
            return any(is_typed(each.faces) for each in battle.revealed_sides)
        return any(isinstance(each, TableDice) for each in self.state.arranged_here)

    def draw(self, faces: int) -> int:
        """Draw a lot, from 1 to `faces`. Average dice leave that to chance (D3)."""
        self.rolls += 1
        return self._lots.die(self.state.rolls + self.rolls, faces)

    def die(self, faces: int) -> int:
        """Roll one plain die, from 1 to `faces`."""
        self.rolls += 1
        return self._dice.die(self.state.rolls + self.rolls, faces)

    def deal(self, pool: list[T], count: int, side: Side) -> tuple[T, ...]:
        """Take up to so many from a pool, by the round and the side alone, whatever was rolled."""
        first = -(self.state.round * (MAX_SIDES + 1) + side + 1) * MAX_LANES
        draws = range(first, first - min(count, len(pool)), -1)
        return tuple([pool.pop(self._lots.die(draw, len(pool)) - 1) for draw in draws])

    # These look up or check what an order names, and raise `Refusal` if it is not allowed.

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
        """Look up units that must stand together and not be committed (T2)."""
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
            raise Refusal(f"{self.title(unit)} is done until your next turn.")

    def refuse_raider(self, unit: Unit) -> None:
        if unit.raided:
            raise Refusal(f"{self.title(unit)} has raided, and may only move to an orbit.")

    def refuse_in_truce(self, action: str) -> None:
        if self.state.round <= (truce := self.state.scenario.truce):
            raise Refusal(f"Nobody may {action} in the truce, which lasts through round {truce}.")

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
        """Look up a planet that must be the side's own and not idle (M3)."""
        if self.own_planet(planet).idle:
            name = self.galaxy.name(planet)
            raise Refusal(f"{name} was just taken, and is idle until your next turn.")
        return self.state.planets[planet]

    def title(self, unit: Unit) -> str:
        return unit.title(self.galaxy)


def checked_amounts(
    pairs: Sequence[tuple[int, int]], among: Sequence[int], unknown_key_message: str
) -> dict[int, int]:
    """Check an order's (key, amount) pairs, and return them as a dict without the zeros.

    `unknown_key_message` is the refusal for a key that is not `among` those allowed.
    """
    amounts = dict(pairs)
    if len(amounts) < len(pairs):
        raise Refusal("The same one is named twice.")
    if not amounts.keys() <= set(among):
        raise Refusal(unknown_key_message)
    if any(amount < 0 for amount in amounts.values()):
        raise Refusal("An amount cannot be below 0.")
    return {key: amount for key, amount in amounts.items() if amount}
