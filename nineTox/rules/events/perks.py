"""Events of perks: offers, who holds what, bounties, salvage, guns and storms (P1 to P5)."""

from typing import Literal

from msgspec.structs import replace

from nineTox.rules.events.base import Private, Public
from nineTox.rules.model.perks import PerkKeys
from nineTox.rules.model.state import State
from nineTox.rules.model.terms import Count, Name, Place, Score, Side, UnitId

Deed = Literal["raid", "kill", "capture", "blockade", "work", "turn", "trade"]


class Offered(Public, frozen=True):
    """A side may take one of these upgrades, in place of any that it was offered before."""

    side: Side
    perks: PerkKeys

    def apply(self, state: State) -> State:
        return state.with_variety(offers=state.variety.offers | {self.side: self.perks})


class Upgraded(Public, frozen=True):
    """A side took one of the upgrades on offer."""

    side: Side
    perk: Name

    def apply(self, state: State) -> State:
        held, offers = state.variety.held, state.variety.offers.copy()
        del offers[self.side]
        taken = (*held.get(self.side, ()), self.perk)
        return state.with_variety(held=held | {self.side: taken}, offers=offers)


class PerksSet(Public, frozen=True):
    """By a referee's act, a side now holds these perks, beside its prizes."""

    side: Side
    perks: PerkKeys

    def apply(self, state: State) -> State:
        held = state.variety.held | {self.side: self.perks}
        return state.with_variety(held={side: perks for side, perks in held.items() if perks})


class Earned(Public, frozen=True):
    """A side was paid a bounty, or by its works for trade."""

    side: Side
    deed: Deed
    points: Score
    place: Place | None = None

    def apply(self, state: State) -> State:
        paid = state.scoreboard.points
        return state.with_scoreboard(
            points=paid | {self.side: paid.get(self.side, 0) + self.points}
        )


class Salvaged(Public, frozen=True):
    """What everybody sees of a fleet that mends itself from the wrecks of a battle."""

    side: Side
    place: Place
    power: Count


class Mended(Private, frozen=True):
    """Each of these units regained so much power."""

    gains: tuple[tuple[UnitId, Count], ...]

    def apply(self, state: State) -> State:
        units = state.armies[self.side].units
        mended = [replace(units[unit], power=units[unit].power + gain) for unit, gain in self.gains]
        return state.with_changed(self.side, mended)


class Risen(Public, frozen=True):
    """What everybody sees of the militia who rise on a planet for the side that took it."""

    side: Side
    planet: Place
    power: Count


class Shelled(Public, frozen=True):
    """The gun of `side` destroyed `loss` power in a fleet of the victim's."""

    side: Side
    victim: Side
    place: Place
    loss: Count


class StormsMoved(Public, frozen=True):
    """These lanes have storms in this round, and those will have them in the next."""

    lanes: tuple[Place, ...]
    coming: tuple[Place, ...]

    def apply(self, state: State) -> State:
        return state.with_variety(storms=self.lanes, coming_storms=self.coming)
