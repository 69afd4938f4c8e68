"""Events of battles and raids."""

from msgspec import field
from msgspec.structs import replace

from nineTox.rules.events.base import Private, Public
from nineTox.rules.model.battle import (
    Battle,
    BattleSecrets,
    DistantStrikes,
    Outcome,
    RaidPlan,
    RevealedSide,
)
from nineTox.rules.model.state import State
from nineTox.rules.model.terms import (
    Count,
    Faces,
    Pair,
    Place,
    Role,
    Side,
    Strategy,
    UnitId,
    replaced_at,
)


class BattleOpened(Public, frozen=True):
    battle: Battle

    def apply(self, state: State) -> State:
        return replace(state, battle=self.battle)


class Mustered(Private, frozen=True):
    """A side entered a battle with these units, this leader and these banked bonuses."""

    battle_secrets: BattleSecrets = field(name="camp")

    def apply(self, state: State) -> State:
        return replace(
            state, battle_secrets={**state.battle_secrets, self.side: self.battle_secrets}
        )


class Sealed(Private, frozen=True):
    """A side picked its strategy in secret (B1)."""

    strategy: Strategy
    own_losses: bool = False

    def apply(self, state: State) -> State:
        return state.with_secrets(self.side, sealed=self.strategy, own_losses=self.own_losses)


class Revealed(Public, frozen=True):
    """Both strategies were shown, and both pools rolled (B1, B4)."""

    revealed_sides: Pair[RevealedSide] = field(name="showings")

    def apply(self, state: State) -> State:
        return state.with_battle(revealed_sides=self.revealed_sides)


class Soaked(Public, frozen=True):
    """A side turned some of its hits into soak (B5)."""

    role: Role
    hits: Count

    def apply(self, state: State) -> State:
        return state.with_battle(soak=replaced_at(state.fighting.soak, self.role, self.hits))


class Swept(Public, frozen=True):
    """Strike groups chose their distant targets, if any, and took the return fire (K1, K2)."""

    sweep: DistantStrikes

    def apply(self, state: State) -> State:
        return state.with_battle(sweep=self.sweep)


class Settled(Public, frozen=True):
    """The battle's losses, harm and outcome were worked out (B4 to B8)."""

    losses: Pair[Count]
    steps: Count
    outcome: Outcome

    def apply(self, state: State) -> State:
        return state.with_battle(losses=self.losses, steps=self.steps, outcome=self.outcome)


class BattleClosed(Public, frozen=True):
    """The losses have been spread, and the battle moves to `State.history`."""

    def apply(self, state: State) -> State:
        return replace(
            state, battle=None, battle_secrets={}, history=(*state.history, state.fighting)
        )


class RaidPlanned(Private, frozen=True):
    plan: RaidPlan

    def apply(self, state: State) -> State:
        return replace(state, raid=self.plan)


class LaneReached(Private, frozen=True):
    """The raid came to the next interdicted lane on its way (R2)."""

    def apply(self, state: State) -> State:
        raid = state.raiding
        onward = replace(raid, ahead=raid.ahead[1:], behind=(*raid.behind, raid.ahead[0]))
        return replace(state, raid=onward)


class BrokeThrough(Public, frozen=True):
    """Raiders broke through an interdicted lane, and took the interdictor's fire (R2)."""

    side: Side
    lane: Place
    interdictor: Side
    power: Count  # the raiders'
    dice: Count
    faces: Faces
    loss: Count


class RaidRolled(Public, frozen=True):
    """Raiders rolled for the steps that they may place (R1)."""

    side: Side
    origin: Place
    dice: Count
    faces: Faces
    hits: Count  # after any botches left over from the last raid
    steps: Count
    botches: Count = 0  # left over for the next

    def apply(self, state: State) -> State:
        return state.with_army(self.side, raid_botches=self.botches)


class RaidClosed(Private, frozen=True):
    """A raid ended. If there are no `raiders`, it was destroyed or called off."""

    raiders: tuple[UnitId, ...] = ()
    passes: tuple[Place, ...] = ()

    def apply(self, state: State) -> State:
        state = state.with_units(self.side, self.raiders, raided=True, passes=self.passes)
        return replace(state, raid=None)
