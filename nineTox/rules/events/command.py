"""Events of commanders and their actions."""

from typing import Literal

from msgspec.structs import replace

from nineTox.rules.events.base import Private, Public
from nineTox.rules.model.army import Briefing, Commander
from nineTox.rules.model.state import State
from nineTox.rules.model.terms import (
    Amount,
    CommanderId,
    Count,
    Faces,
    Name,
    Percent,
    Side,
    UnitId,
    replaced_at,
)

CommandAction = Literal["direct", "improvise", "council"]


class Transferred(Private, frozen=True):
    """A commander moved to another unit (C1)."""

    commander: CommanderId
    unit: UnitId
    escaped: bool = False  # from a lost unit, which is not the turn's one transfer

    def apply(self, state: State) -> State:
        state = state.with_commander(self.side, self.commander, unit=self.unit)
        if self.escaped:
            return state
        return state.with_commander(self.side, self.commander, transferred=True)


class CommanderFell(Public, frozen=True):
    """A commander died with its unit, or was assassinated (C1, O4)."""

    side: Side
    commander: CommanderId
    name: Name
    assassinated: bool = False

    def apply(self, state: State) -> State:
        return state.with_commander(self.side, self.commander, unit=None, vacant_for=0)


class JuniorJoined(Private, frozen=True):
    """A junior took the post of a dead commander (C1)."""

    commander: CommanderId
    junior: Commander

    def apply(self, state: State) -> State:
        commanders = state.armies[self.side].commanders
        return state.with_army(
            self.side, commanders=replaced_at(commanders, self.commander, self.junior)
        )


class Commanded(Private, frozen=True):
    """A commander rolled for its one command action (C4)."""

    commander: CommanderId
    action: CommandAction
    dice: Count
    faces: Faces
    hits: Count

    def apply(self, state: State) -> State:
        state = state.with_commander(self.side, self.commander, acted=True)
        if self.action == "council":
            return state
        return state.with_secrets(
            self.side, tried=(*state.battle_secrets[self.side].tried, self.action)
        )


class PointsGiven(Private, frozen=True):
    """Direct Strategy points became these dice for each unit, and this free soak (C5)."""

    points: tuple[tuple[UnitId, Amount], ...]
    soak: Count

    def apply(self, state: State) -> State:
        return state.with_secrets(self.side, points=self.points, direct_soak=self.soak)


class Adopted(Private, frozen=True):
    """A side adopted a manoeuvre for this battle (C6)."""

    manoeuvre: Name
    hunch: Percent = 0

    def apply(self, state: State) -> State:
        return state.with_secrets(self.side, manoeuvre=self.manoeuvre, hunch=self.hunch)


class Briefed(Private, frozen=True):
    """A council briefed these units on a manoeuvre (C7)."""

    manoeuvre: Name
    units: tuple[UnitId, ...]
    hunch: Percent = 0

    def apply(self, state: State) -> State:
        briefings = state.armies[self.side].briefings
        state = state.with_units(self.side, self.units, briefing=len(briefings))
        return state.with_army(
            self.side, briefings=(*briefings, Briefing(self.manoeuvre, hunch=self.hunch))
        )


class BriefingEnded(Private, frozen=True):
    """The briefing for this battle was carried out, or dropped."""

    dropped: bool = False

    def apply(self, state: State) -> State:
        secrets = state.battle_secrets[self.side]
        units = state.armies[self.side].units.values()
        briefed = [unit.id for unit in units if unit.briefing == secrets.briefing]
        state = state.with_units(self.side, briefed, briefing=None)
        if not self.dropped:
            return state
        dropped = replace(secrets, briefing=None, manoeuvre=None, hunch=0)
        return replace(state, battle_secrets={**state.battle_secrets, self.side: dropped})


class WonOver(Private, frozen=True):
    """A commander stopped being headstrong (O9)."""

    commander: CommanderId

    def apply(self, state: State) -> State:
        return state.with_commander(self.side, self.commander, headstrong=False)
