"""Events that change a side's units. Only that side sees them."""

from typing import Literal

from msgspec.structs import replace

from nineTox.rules.events.base import Private
from nineTox.rules.model.army import Goal, StandingOrders, Unit, Wishes
from nineTox.rules.model.state import State
from nineTox.rules.model.terms import (
    Count,
    Kit,
    Place,
    Record,
    Resource,
    Small,
    UnitId,
    kit_of,
    rank_of,
    replaced_at,
)

Units = tuple[UnitId, ...]
LossCause = Literal[
    "battle",
    "strike",
    "breakthrough",
    "attrition",
    "capture",
    "disbanded",
    "siege",
    "referee",
    "assassination",
    "gun",
]


class Levied(Private, frozen=True):
    units: tuple[Unit, ...]

    def apply(self, state: State) -> State:
        army = state.armies[self.side].with_levied(self.units)
        return replace(state, armies=replaced_at(state.armies, self.side, army))


class Refit(Record, frozen=True):
    """A resource that a unit gained or gave up, and its power afterwards."""

    unit: UnitId
    resource: Resource
    power: Count
    may_take: Small = 0  # more in this turn


class Invested(Private, frozen=True):
    refits: tuple[Refit, ...]

    def apply(self, state: State) -> State:
        units = state.armies[self.side].units
        changed: dict[UnitId, Unit] = {}
        for refit in self.refits:
            unit = changed.get(refit.unit) or units[refit.unit]
            kit = kit_of(*unit.kit, refit.resource)
            best = max(unit.best_rank, rank_of(kit))
            changed[unit.id] = replace(
                unit,
                kit=kit,
                power=refit.power,
                best_rank=best,
                invested=True,
                may_take=refit.may_take,
            )
        return state.with_changed(self.side, list(changed.values()))


class Divested(Private, frozen=True):
    """Units gave up a resource (U5). That ends their goal, which would only invest it again."""

    refits: tuple[Refit, ...]

    def apply(self, state: State) -> State:
        for refit in self.refits:
            unit = state.armies[self.side].units[refit.unit]
            kit = tuple(resource for resource in unit.kit if resource != refit.resource)
            state = state.with_units(self.side, [unit.id], kit=kit, power=refit.power, goal=None)
        return state


class GoalSet(Private, frozen=True):
    units: Units
    goal: Goal | None

    def apply(self, state: State) -> State:
        return state.with_units(self.side, self.units, goal=self.goal)


class Prioritised(Private, frozen=True):
    units: Units
    last: bool = False

    def apply(self, state: State) -> State:
        units = state.armies[self.side].units
        chosen = {unit: units[unit] for unit in self.units}
        others = {number: unit for number, unit in units.items() if number not in chosen}
        return state.with_army(self.side, units=others | chosen if self.last else chosen | others)


class StandingOrdersSet(Private, frozen=True):
    standing: StandingOrders

    def apply(self, state: State) -> State:
        return state.with_army(self.side, standing=self.standing)


class WishesSet(Private, frozen=True):
    wishes: Wishes

    def apply(self, state: State) -> State:
        return state.with_army(self.side, wishes=self.wishes)


class Graced(Private, frozen=True):
    """These landed marines count as marines for the turn now opening, even if stranded (U2)."""

    units: Units

    def apply(self, state: State) -> State:
        return state.with_army(self.side, graced=self.units)


class SetOut(Private, frozen=True):
    """Units are about to leave the place where they began the turn."""

    units: Units
    place: Place

    def apply(self, state: State) -> State:
        return state.with_units(self.side, self.units, start=self.place)


class Moved(Private, frozen=True):
    units: Units
    place: Place
    moves: Count = 0  # of their range that it used (W2)

    def apply(self, state: State) -> State:
        own, place, moves = state.armies[self.side].units, self.place, self.moves
        units = [own[unit] for unit in self.units]
        return state.with_changed(
            self.side, [replace(unit, place=place, flown=unit.flown + moves) for unit in units]
        )


class Engaged(Private, frozen=True):
    """Dice were rolled against these units."""

    units: Units

    def apply(self, state: State) -> State:
        units = state.armies[self.side].units
        engaged = [replace(units[unit], bloodied=True, fought=True) for unit in self.units]
        return state.with_changed(self.side, engaged)


class Sortied(Private, frozen=True):
    """Marines set out from `place` to attack or raid, which takes their ships for the turn."""

    units: Units
    place: Place

    def apply(self, state: State) -> State:
        sorties = dict(state.armies[self.side].sorties) | dict.fromkeys(self.units, self.place)
        return state.with_army(self.side, sorties=tuple(sorties.items()))


class WentShort(Private, frozen=True):
    """These units wasted for want of supply, or the shortage that they wasted in has `ended`."""

    units: Units
    ended: bool = False

    def apply(self, state: State) -> State:
        return state.with_units(self.side, self.units, went_short=not self.ended)


class Committed(Private, frozen=True):
    """These attackers can do nothing more until their side's next turn (T2)."""

    units: Units

    def apply(self, state: State) -> State:
        return state.with_units(self.side, self.units, committed=True)


class Damaged(Private, frozen=True):
    """Units lost power. A unit with none left is removed."""

    cause: LossCause
    losses: tuple[tuple[UnitId, Count], ...]
    lacked: tuple[Kit, ...] = ()  # with attrition, what each of them went without

    def apply(self, state: State) -> State:
        army, gone = state.armies[self.side], set()
        hurt: dict[UnitId, Unit] = {}
        for number, loss in self.losses:
            unit = hurt.get(number) or army.units[number]
            hurt[number] = replace(unit, power=unit.power - loss)
            if loss >= unit.power:
                gone.add(number)
        if not gone:
            return state.with_changed(self.side, list(hurt.values()))
        units = army.units | hurt
        for number in gone:
            del units[number]
        return state.with_army(self.side, units=units)


class Upkept(Private, frozen=True):
    """A side had its upkeep: units healed, and all that lasts "until the next upkeep" ended."""

    healed: tuple[tuple[UnitId, Count], ...]
    resolve: Count

    def apply(self, state: State) -> State:
        army = state.armies[self.side]
        changed = {
            unit.id: replace(unit, bloodied=False, denied=())
            for unit in army.units.values()
            if unit.bloodied or unit.denied
        }
        for number, gain in self.healed:
            unit = changed.get(number) or army.units[number]
            changed[number] = replace(unit, power=unit.power + gain)
        commanders = tuple(
            replace(each, acted=False, vacant_for=each.vacant_for + (each.unit is None))
            for each in army.commanders
        )
        if state.moles:
            state = replace(
                state, moles=tuple(each for each in state.moles if each.spy != self.side)
            )
        state = state.with_changed(self.side, list(changed.values()))
        if commanders:
            state = state.with_army(self.side, commanders=commanders)
        return state.with_agency(self.side, resolve=self.resolve, watching=())
