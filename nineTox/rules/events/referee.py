"""Events of the table itself: its seats, its referee's acts and its own dice (X1 to X3)."""

from msgspec.structs import replace

from nineTox.rules.events.base import Hidden, Private, Public
from nineTox.rules.model.army import Commander, Unit
from nineTox.rules.model.board import Planet
from nineTox.rules.model.orders import AwaitedRoll
from nineTox.rules.model.referee import Arrangement, Boon, Referee
from nineTox.rules.model.scenario import PlanetSetup
from nineTox.rules.model.state import State
from nineTox.rules.model.terms import (
    Amount,
    CommanderId,
    Place,
    PlanetId,
    Players,
    Score,
    Side,
    Text,
    replaced_at,
)


class Reseated(Public, frozen=True):
    """These now play the sides, in turn order."""

    players: Players


class Appointed(Public, frozen=True):
    referee: Referee

    def apply(self, state: State) -> State:
        return replace(state, referee=self.referee)


class Ruled(Public, frozen=True):
    """The referee did `deed`, and told everybody. The changes follow as events of their own."""

    deed: Text
    note: Text
    place: Place | None = None


class RuledInPrivate(Private, frozen=True):
    """The same as `Ruled`, told only to one side."""

    deed: Text
    note: Text
    place: Place | None = None


class PlanetSet(Hidden, frozen=True):
    """A planet became this. Its `setup` has its structure, and how many people it has in all."""

    at: PlanetId
    planet: Planet
    setup: PlanetSetup

    def apply(self, state: State) -> State:
        setups = replaced_at(state.scenario.planets, self.at, self.setup)
        planets = replaced_at(state.planets, self.at, self.planet)
        return replace(state, scenario=replace(state.scenario, planets=setups), planets=planets)


class SurveysLapsed(Hidden, frozen=True):
    """These sides no longer know a planet's structure, since it has changed."""

    planet: PlanetId
    sides: tuple[Side, ...]

    def apply(self, state: State) -> State:
        for side in self.sides:
            known = [at for at in state.agencies[side].surveyed if at != self.planet]
            state = state.with_agency(side, surveyed=tuple(known))
        return state


class UnitSet(Hidden, frozen=True):
    side: Side
    unit: Unit

    def apply(self, state: State) -> State:
        return state.with_changed(self.side, [self.unit])


class CommanderSet(Hidden, frozen=True):
    side: Side
    index: CommanderId
    commander: Commander

    def apply(self, state: State) -> State:
        staff = state.armies[self.side].commanders
        changed = (*staff[: self.index], self.commander, *staff[self.index + 1 :])
        return state.with_army(self.side, commanders=changed)


class PointsSet(Hidden, frozen=True):
    side: Side
    points: Score

    def apply(self, state: State) -> State:
        return state.with_scoreboard(points=state.scoreboard.points | {self.side: self.points})


class BoonsSet(Private, frozen=True):
    """The side's boons, now that it has been given one or a battle has used some."""

    boons: tuple[Boon, ...]

    def apply(self, state: State) -> State:
        return state.with_agency(self.side, boons=self.boons)


class SightGiven(Private, frozen=True):
    """The side will see the enemy's pick in this battle, so the enemy seals first."""

    def apply(self, state: State) -> State:
        first = 1 - state.fighting.role_of(self.side)
        return state.with_secrets(self.side, spying=True).with_battle(first=first)


class Arranged(Hidden, frozen=True):
    """All that the referee has arranged, now that it has changed or a battle has used some."""

    arranged: tuple[Arrangement, ...]

    def apply(self, state: State) -> State:
        return replace(state, arranged=self.arranged)


class RollAwaited(Hidden, frozen=True):
    """An order waits for the table's dice. With None, it has had them all."""

    awaited: AwaitedRoll | None

    def apply(self, state: State) -> State:
        return replace(state, awaited=self.awaited)


class RollRetracted(Public, frozen=True):
    """The referee took back a roll that was typed in. Its hits are None if they were a secret."""

    hits: Amount | None
