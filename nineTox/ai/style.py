"""`Style`, the parameters that tune an AI's plans, and the preset style of each temperament."""

from collections.abc import Mapping
from typing import Any, Final, Literal, NamedTuple

from msgspec import Struct

from nineTox.ai.weights import TUNED, AgentWeights, FleetWeights, Weights
from nineTox.rules.model.terms import Place, Side, Strategy


class Tell(NamedTuple):
    """An enemy commander's likely pick, and how far that can be relied on, from 0 to 1."""

    pick: Strategy
    trust: float


class Style(NamedTuple):
    """The weights and switches that the steps of a turn are planned with."""

    # In attack.
    care: float = 2.1  # how much it values its own marines, against the enemy's
    greed: float = 2.1  # how much it likes to take a planet
    ruin: float = 1.4  # how much it likes to see an enemy's people drained
    commitment_cost: float = 3.0  # what a battle must gain, to be worth the risk of being committed
    most_attacks: int = 20
    objective: Place | None = None  # what to go for first with all it can, even at poor odds
    shunned: Place | None = None  # with a range, where to send nobody
    pickets_join: Literal["never", "at need", "always"] = "at need"
    raids: bool = True
    # At the end of the turn.
    aloft: bool = False  # whether pickets stand in orbit, where no blockader can come unopposed
    besiegers: int = 2  # militia marines sent to blockade and interdict
    siege: float = 1.0  # how much it likes to see an enemy go short
    stance: Literal["best", "afloat", "landed"] = "best"
    station: int = 0  # which of the fleet's stations to take, counting from the best
    garrison: float = 0.8  # guard power for each point of marine power that could invade
    vital_garrison: float = 0.95  # the same, for a capital whose loss could put a side out
    home_guard: float = 0.0  # the same, for every capital, even one behind the fleet
    spread: bool = True  # with too few guards, thin all garrisons, or else fill the best planets'
    reserve: int = 0  # fresh population that a planet keeps from the levy
    # Whether it uses commanders and operations.
    commanders: bool = True
    operations: bool = True
    weights: Weights = TUNED
    fleet: FleetWeights = FleetWeights()
    agents: AgentWeights = AgentWeights()
    # Only an admiral sets these.
    tells: Mapping[tuple[Side, str], Tell] = {}  # by side and commander
    rival: Side | None = None  # the enemy that is about to win
    theatre: frozenset[Place] | None = None  # the only places to plan for
    hasty: bool = False  # it plans roughly, to simulate a turn in less time

    def covers(self, place: Place) -> bool:
        return self.theatre is None or place in self.theatre


class Variation(Struct, frozen=True, omit_defaults=True):
    """Changes to a style: factors on its numbers and on its weights, and new values."""

    numbers: dict[str, float] = {}
    weights: dict[str, float] = {}
    values: dict[str, Any] = {}

    def of(self, style: Style) -> Style:
        known = {*Weights._fields, *FleetWeights._fields, *AgentWeights._fields}
        if unknown := (self.weights.keys() - known) | (self.numbers.keys() - set(Style._fields)):
            raise ValueError(f"a style has no {', '.join(sorted(unknown))}")
        changes = _scaled(style, self.numbers) | self.values
        changes["besiegers"] = round(changes.get("besiegers", style.besiegers))
        for group in ("weights", "fleet", "agents"):
            weights = getattr(style, group)
            changes[group] = weights._replace(**_scaled(weights, self.weights))
        return style._replace(**changes)


def _scaled(record: NamedTuple, factors: dict[str, float]) -> dict[str, Any]:
    """Those of a record's fields that have a factor, multiplied by it."""
    return {
        name: getattr(record, name) * factors[name] for name in record._fields if name in factors
    }


SURE_THINGS_ONLY: Final = 1_000.0  # a `commitment_cost` so high that it risks no commitment
PLAIN: Final = Style()
SIEGE: Final = PLAIN._replace(commitment_cost=SURE_THINGS_ONLY, besiegers=20, siege=50)
STYLES: Final = {
    "raider": Style(
        care=4.0, greed=1.0, ruin=2.5, commitment_cost=30.0, besiegers=3, pickets_join="never"
    ),
    "besieger": Style(care=3.0, commitment_cost=20.0, besiegers=6, siege=3.0),
    "conqueror": Style(care=1.5, greed=2.6, ruin=0.5, commitment_cost=0.0, besiegers=0),
}
