"""Events of operations. The victim sees only `Detected`, and any visible effects."""

from msgspec.structs import replace

from nineTox.rules.events.base import Hidden, Private
from nineTox.rules.model.agency import Mole, Report, Sabotage, Target
from nineTox.rules.model.state import State
from nineTox.rules.model.terms import (
    Count,
    Faces,
    Operation,
    PlanetId,
    Resource,
    Side,
    UnitId,
    kit_of,
)


class Operated(Private, frozen=True):
    """A side rolled for an operation (O1). `worth` is 0 on a failure. A rally has no target."""

    operation: Operation
    target: Target | None
    resolve: Count
    dice: Count
    faces: Faces
    hits: Count
    needed: Count
    worth: Count
    exposure_die: Count | None = None
    detected_by: Side | None = None

    @property
    def spoiled(self) -> bool:
        """Whether this is espionage that rolled enough hits but was detected (O1)."""
        return bool(self.worth) and self.operation == "espionage" and self.detected_by is not None

    def apply(self, state: State) -> State:
        agency = state.agencies[self.side]
        state = state.with_agency(self.side, resolve=agency.resolve - self.resolve)
        if self.target is None:
            tried = (*state.battle_secrets[self.side].tried, "rally")
            return state.with_secrets(self.side, rally_soak=self.worth, tried=tried)
        alerted = () if self.detected_by is None else (self.detected_by,)
        return state.with_agency(
            self.side,
            tried=(*agency.tried, (self.operation, self.target)),
            alerted=agency.alerted + alerted,
        )


class Detected(Private, frozen=True):
    """The victim, `side`, found out about an operation by `spy` (O1)."""

    spy: Side
    operation: Operation
    target: Target


class Reported(Private, frozen=True):
    """Reconnaissance reported on a place, as its watch began or ended (O2)."""

    report: Report

    def apply(self, state: State) -> State:
        agency, place = state.agencies[self.side], self.report.place
        watching = agency.watching if place in agency.watching else (*agency.watching, place)
        reports = {**agency.reports, place: self.report}
        return state.with_agency(self.side, reports=reports, watching=watching)


class Surveyed(Private, frozen=True):
    """The side now knows a planet's structure."""

    planet: PlanetId

    def apply(self, state: State) -> State:
        surveyed = state.agencies[self.side].surveyed
        return state.with_agency(self.side, surveyed=(*surveyed, self.planet))


class MolePlanted(Hidden, frozen=True):
    """Espionage succeeded, and now waits for a battle (O3)."""

    mole: Mole

    def apply(self, state: State) -> State:
        return replace(state, moles=(*state.moles, self.mole))


class MoleSpent(Hidden, frozen=True):
    """Espionage was used up in a battle (O3)."""

    mole: Mole

    def apply(self, state: State) -> State:
        return replace(state, moles=tuple(mole for mole in state.moles if mole != self.mole))


class SabotageLaid(Hidden, frozen=True):
    sabotage: Sabotage

    def apply(self, state: State) -> State:
        return replace(state, sabotage=(*state.sabotage, self.sabotage))


class SabotageSprung(Hidden, frozen=True):
    """All that was laid against `victim` is used up. Its effects follow as events of their own."""

    victim: Side

    def apply(self, state: State) -> State:
        waiting = tuple(each for each in state.sabotage if each.victim != self.victim)
        return replace(state, sabotage=waiting)


class ConvoyLost(Private, frozen=True):
    """Sabotage cut one of the side's units off from a resource (O5). Only the victim sees it."""

    unit: UnitId
    resource: Resource

    def apply(self, state: State) -> State:
        denied = state.armies[self.side].units[self.unit].denied
        return state.with_units(self.side, [self.unit], denied=kit_of(*denied, self.resource))


class Banked(Private, frozen=True):
    """The side's new totals of banked dice and percent at a planet (O6, O7).

    Both are 0 once a battle has used them.
    """

    planet: PlanetId
    demolition: Count = 0
    critical_location: Count = 0

    def apply(self, state: State) -> State:
        def banked(held: dict[PlanetId, int], amount: int) -> dict[PlanetId, int]:
            return {
                planet: worth for planet, worth in {**held, self.planet: amount}.items() if worth
            }

        agency = state.agencies[self.side]
        return state.with_agency(
            self.side,
            demolitions=banked(agency.demolitions, self.demolition),
            critical_locations=banked(agency.critical_locations, self.critical_location),
        )
