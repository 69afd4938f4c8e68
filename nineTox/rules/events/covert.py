"""Events of operations. The victim sees only `Detected`, and effects that show."""

from msgspec.structs import replace

from nineTox.rules.events.base import Hidden, Private
from nineTox.rules.model.agency import Mole, Report, Target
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
    """`worth` is 0 on a failure. A rally has no target."""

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
        """O1: it rolled enough, but it is espionage, and was detected."""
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
    """`side` caught the agents of `spy` at work."""

    spy: Side
    operation: Operation
    target: Target


class Reported(Private, frozen=True):
    """O2: a watch begins, or its last sight is filed."""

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
    mole: Mole

    def apply(self, state: State) -> State:
        return replace(state, moles=(*state.moles, self.mole))


class MoleSpent(Hidden, frozen=True):
    mole: Mole

    def apply(self, state: State) -> State:
        return replace(state, moles=tuple(mole for mole in state.moles if mole != self.mole))


class ConvoyLost(Private, frozen=True):
    """O5, as its victim sees it."""

    unit: UnitId
    resource: Resource

    def apply(self, state: State) -> State:
        denied = state.armies[self.side].units[self.unit].denied
        return state.with_units(self.side, [self.unit], denied=kit_of(*denied, self.resource))


class Banked(Private, frozen=True):
    """O6, O7: all that the side now has prepared at a planet. Both are 0 once used."""

    planet: PlanetId
    demolition: Count = 0
    critical_location: Count = 0

    def apply(self, state: State) -> State:
        def banked(held: dict[PlanetId, int], amount: int) -> dict[PlanetId, int]:
            return {at: worth for at, worth in {**held, self.planet: amount}.items() if worth}

        agency = state.agencies[self.side]
        return state.with_agency(
            self.side,
            demolitions=banked(agency.demolitions, self.demolition),
            critical_locations=banked(agency.critical_locations, self.critical_location),
        )
