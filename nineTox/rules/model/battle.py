"""Records of a battle (its public facts, and each side's secrets) and of a raid under way."""

from typing import Final, Literal

from msgspec import field
from msgspec.structs import replace

from nineTox.rules.model.terms import (
    ATTACKER,
    DEFENDER,
    NEUTRAL,
    STRATEGIES,
    Amount,
    Arena,
    CommanderId,
    Count,
    Faces,
    Name,
    Pair,
    Percent,
    Place,
    PlanetId,
    Record,
    Role,
    Round,
    Side,
    Strategy,
    Text,
    UnitId,
)

# "won": the defenders are destroyed and an attacker is left. "held": both are left.
# "retreated": both are left, and the defenders fall back (W3).
Outcome = Literal["won", "held", "lost", "both_destroyed", "retreated"]


Limits = dict[Strategy, Count]  # the loss at which a side breaks off, with each pick that does (W3)
_WALKOVER_RATIO: Final = 5


def is_walkover(powers: Pair[int]) -> bool:
    """Whether one side of a battle has five times the other's power, or more."""
    return max(powers) >= _WALKOVER_RATIO * min(powers)


class PoolLine(Record, frozen=True):
    """One line in the breakdown of a dice pool. The lines' `hundredths` add up to its dice."""

    label: Text
    hundredths: Amount
    percent: Percent | None = None


class RevealedSide(Record, frozen=True):
    """All that the reveal discloses about one side."""

    strategy: Strategy
    lines: tuple[PoolLine, ...]
    dice: Count
    faces: Faces  # longer than `dice` by one for each 10
    hits: Count
    leader: Name | None = None
    tactics: Faces = ()
    manoeuvre: Name | None = None  # a key of `Ruleset.manoeuvres`
    best_case: bool = False
    free_soak: tuple[tuple[Text, Count], ...] = ()  # (source, amount)
    harm: Amount = 0  # steps that its manoeuvre adds

    @property
    def total_free_soak(self) -> int:
        return sum(soak for _, soak in self.free_soak)


class Skirmish(Record, frozen=True):
    """A distant place that strike groups hit or ran, and its return fire (K2)."""

    place: Place
    power: Count
    sent: Count
    dice: Count
    faces: Faces
    hits: Count
    cancelled: Count
    loss: Count


class DistantStrikes(Record, frozen=True):
    """What strike groups did away from the main battle (K1)."""

    role: Role
    run: tuple[Place, ...] = ()
    skirmishes: tuple[Skirmish, ...] = ()
    reach: tuple[PlanetId, ...] = ()


class Battle(Record, frozen=True):
    """What everybody knows of a battle. The later fields fill in as it goes on."""

    number: Count  # from 1
    round: Round
    arena: Arena
    place: Place
    origin: Place
    sides: Pair[Side]
    powers: Pair[Count]
    first: Role  # who seals first
    forced: Strategy | None = None  # on the defender
    raid: bool = False  # fought against an interdictor on a raid's way (R2)
    revealed_sides: Pair[RevealedSide] | None = field(default=None, name="showings")
    soak: Pair[Count | None] = (None, None)
    sweep: DistantStrikes | None = None
    losses: Pair[Count] | None = None
    steps: Count = 0  # harm to the planet (B8)
    outcome: Outcome | None = None
    breaks_at: Count | None = None  # in older saves, the defenders' limit whatever they pick
    limits: Pair[Limits] | None = None
    sighted: bool = False  # a perk showed one side the other's pick (P2)

    def limits_of(self, role: Role) -> Limits:
        if self.breaks_at and role == DEFENDER:
            return dict.fromkeys(STRATEGIES, self.breaks_at)
        return self.limits[role] if self.limits else {}

    def limit(self, role: Role) -> int | None:
        """The loss at which a side breaks off with the strategy that it has shown, if any."""
        return self.limits_of(role).get(self.revealed[role].strategy)

    @property
    def at_stake(self) -> Pair[int]:
        """The most that each side can lose, once the strategies are shown."""
        if not (self.limits or self.breaks_at):
            return self.powers
        return self.limit(ATTACKER) or self.powers[0], self.limit(DEFENDER) or self.powers[1]

    @property
    def for_later_wars(self) -> "Battle":
        """Only what doctrines and dossiers read of it, with no number, round or place (C12)."""
        attacker, defender = (
            RevealedSide(it.strategy, (), 0, (), 0, it.leader) for it in self.revealed
        )
        bare = Battle(0, 0, self.arena, 0, 0, self.sides, self.powers, self.first, self.forced)
        # A neutral's pick may have been known, and without its place nobody can tell.
        sighted = self.sighted or NEUTRAL in self.sides
        return replace(
            bare, revealed_sides=(attacker, defender), losses=self.losses, sighted=sighted
        )

    def role_of(self, side: Side) -> Role:
        return self.sides.index(side)

    @property
    def revealed(self) -> Pair[RevealedSide]:
        """The same as `revealed_sides`, but raises before the reveal."""
        if self.revealed_sides is None:
            raise ValueError("the battle's strategies are not revealed yet")
        return self.revealed_sides


class BattleSecrets(Record, frozen=True):
    """One side's secrets in a battle."""

    units: tuple[UnitId, ...]
    leader: CommanderId | None = None
    on_site: bool = False
    distance: Count = 0  # the leader's, in lanes
    spying: bool = False  # it will see the enemy's sealed strategy (O3)
    demolition: Count = 0
    critical_location: Count = 0
    briefing: Count | None = None  # the one that will be carried out (C7)
    manoeuvre: Name | None = None  # the briefing's, or one adopted in the field
    points: tuple[tuple[UnitId, Amount], ...] = ()  # each unit's dice gained or lost (C5)
    direct_soak: Count = 0
    rally_soak: Count = 0
    tried: tuple[Literal["direct", "improvise", "rally"], ...] = ()
    sealed: Strategy | None = None
    own_losses: bool = False
    hunch: Percent = 0  # added to the chance of its manoeuvre's best case (C6)


class Passage(Record, frozen=True):
    """An interdicted lane on a raid's way, and whether to fight or to break through (R2)."""

    lane: Place
    fight: bool = False


class RaidPlan(Record, frozen=True):
    """A raid under way: its units, and the interdicted lanes ahead of and behind them."""

    origin: Place
    units: tuple[UnitId, ...]
    ahead: tuple[Passage, ...] = ()
    behind: tuple[Passage, ...] = ()
