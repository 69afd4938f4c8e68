"""A battle's likely result in a few microseconds, where the exact odds would take too long.

Hits are taken to fall in a triangle with the pool's true mean and variance. That needs only
arithmetic and square roots, which every machine rounds alike.
"""

from bisect import bisect
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate
from math import fsum, sqrt
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from nineTox.odds.equilibrium import Solution, solve_game
from nineTox.rules.model.battle import Battle
from nineTox.rules.model.board import Board
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.terms import ATTACKER, DEFENDER, STRATEGIES, Arena, Pair, Role, Strategy
from nineTox.rules.sections.battle_math import (
    Engagement,
    Lineup,
    Modifier,
    harm,
    leftovers_per_soak,
    pool_size,
)
from nineTox.rules.sections.dice import EXPLODES
from nineTox.rules.sections.losses import loses_ships
from nineTox.rules.sections.retreat import loss_limits, overrun_pick

_CACHE_SIZE = 50_000
_MOST_FORECASTERS = 40


class BattleMeans(NamedTuple):
    """The mean results of a battle."""

    attacker_loss: float
    defender_loss: float
    won: float  # the chance that the defender is destroyed and an attacker is left
    steps: float
    beaten: float = 0.0  # the chance that it is destroyed or would retreat (W3)
    attacker_dead: float = 0.0  # the part of its loss that will not heal
    defender_dead: float = 0.0
    free: float = 0.0  # the chance that the attacker may go on (T2)


class Footing(NamedTuple):
    """All that a forecast knows of one side, beside its power and its rules."""

    modifiers: tuple[Modifier, ...] = ()
    soak: int = 0
    sight: bool = False  # of the enemy's pick


_LEVEL = Footing(), Footing()


class Forecast(NamedTuple):
    """The estimate of a battle between forces of known power, if both pick well."""

    means: BattleMeans
    shares: Pair[dict[Strategy, float]]
    middle_picks: Pair[Strategy]  # half of such battles go better for the attacker, and half worse


def die_moments(ruleset: Ruleset) -> tuple[float, float]:
    """The mean and the variance of one die's hits (D1)."""
    hits = EXPLODES + 1 - ruleset.battle.hit_from
    mean = (hits - 1) / 9
    return mean, (hits + 1 + 2 * mean) / 9 - mean * mean


def _beyond(mean: float, variance: float, level: float) -> tuple[float, float]:
    """The chance of passing a level, and the mean amount by which it is passed."""
    width = sqrt(6 * variance)
    gap = mean - level
    if gap >= width:
        return 1.0, gap
    if gap <= -width:
        return 0.0, 0.0
    rest = 1 - abs(gap) / width
    tail, excess = rest * rest / 2, width * rest * rest * rest / 6
    return (1 - tail, gap + excess) if gap > 0 else (tail, excess)


def estimate(
    rules: Pair[Ruleset], engagement: Engagement, strategies: Pair[Strategy]
) -> BattleMeans:
    """Estimate a battle's mean results under each side's rules and a pair of strategies (B2 to B8).

    A cautious side soaks all it can, unless it attacks with the greater force.
    """
    attacker, defender = engagement.lineups
    (attacking, defending), (ruleset, defenders_rules) = strategies, rules
    mean, variance = die_moments(ruleset)
    dice_a = pool_size(ruleset, attacker, attacking, defending)
    dice_d = pool_size(defenders_rules, defender, defending, attacking)
    half = ruleset.battle.soak_percent / 100
    soak_a = half if attacking == "cautious" and attacker.power <= defender.power else 0.0
    soak_d = half if defending == "cautious" else 0.0

    on_d = mean * (dice_a * (1 - soak_a) - dice_d * soak_d) - defender.free_soak
    on_a = mean * (dice_d * (1 - soak_d) - dice_a * soak_a) - attacker.free_soak
    spread_d = variance * (dice_a * (1 - soak_a) * (1 - soak_a) + dice_d * soak_d * soak_d)
    spread_a = variance * (dice_d * (1 - soak_d) * (1 - soak_d) + dice_a * soak_a * soak_a)

    def suffered(
        hits: float, spread: float, power: int, overkill: tuple[float, float, float], mine: Strategy
    ) -> tuple[float, float]:
        """A side's mean loss and its chance of being destroyed, once its leftovers have soaked."""
        chance, leftover = _beyond(*overkill)
        rate = leftovers_per_soak(ruleset, mine)
        hits, spread = hits - leftover / rate, spread + chance * overkill[1] / (rate * rate)
        loss = _beyond(hits, spread, 0)[1] - _beyond(hits, spread, power)[1]
        return loss, _beyond(hits, spread, power - 0.5)[0]

    at_d, at_a = (
        (on_d, spread_d, defender.at_stake(defending)),
        (on_a, spread_a, attacker.at_stake(attacking)),
    )
    loss_a, destroyed_a = suffered(*at_a, at_d, attacking)
    loss_d, destroyed_d = suffered(*at_d, at_a, defending)
    steps = harm(ruleset, engagement.arena, strategies, round(loss_a + loss_d))
    won = beaten = destroyed_d * (1 if attacking in attacker.limits else 1 - destroyed_a)
    if defending in defender.limits:
        outscored = _beyond(on_d - on_a, variance * (dice_a + dice_d), 0.5)[0]
        won, beaten = (
            0.0,
            max(
                destroyed_d * (1 - destroyed_a),
                min(outscored, 1 - destroyed_a, _beyond(on_d, spread_d, 0.5)[0]),
            ),
        )
    dead_a = loss_a * loses_ships(ruleset, attacking, defending)
    dead_d = loss_d * loses_ships(defenders_rules, defending, attacking)
    dead_a = max(dead_a, attacker.power * destroyed_a * (attacking not in attacker.limits))
    free = beaten if attacking in ruleset.campaign.presses_on else won
    return BattleMeans(
        loss_a, loss_d, won, steps, beaten, dead_a, max(dead_d, won * defender.power), free
    )


def equilibrium(stakes: Sequence[Sequence[float]]) -> Solution:
    """The same as `solve_game`, with a short cut for the many games where one pick is best."""
    floors = [min(row) for row in stakes]
    ceilings = [max(column) for column in zip(*stakes, strict=True)]
    if (value := max(floors)) < min(ceilings):
        return solve_game(stakes)
    row, column = floors.index(value), ceilings.index(value)
    return Solution(
        tuple([float(at == row) for at in range(len(floors))]),
        tuple([float(at == column) for at in range(len(ceilings))]),
        value,
    )


def seen_game(stakes: Sequence[Sequence[float]], seer: Role | None) -> Solution:
    """A battle's solution if one side sees the other's pick, or else its equilibrium."""
    if seer is None:
        return equilibrium(stakes)
    rows, columns = range(len(stakes)), range(len(stakes[0]))
    if seer == DEFENDER:
        row = max(rows, key=lambda row: min(stakes[row]))
        column = min(columns, key=stakes[row].__getitem__)
    else:
        column = min(columns, key=lambda column: max([each[column] for each in stakes]))
        row = max(rows, key=lambda row: stakes[row][column])
    shares = (
        tuple([float(at == row) for at in rows]),
        tuple([float(at == column) for at in columns]),
    )
    return Solution(*shares, stakes[row][column])


class Forecaster:
    """Forecasts battles under two sides' rules, with caches, since planning often repeats them."""

    def __init__(self, rules: Pair[Ruleset]) -> None:
        self._rules, self._ruleset = rules, rules[ATTACKER]
        self.forecast = lru_cache(maxsize=_CACHE_SIZE)(self._forecast)
        self._of_rounded = lru_cache(maxsize=_CACHE_SIZE)(self._compute)

    def _forecast(
        self,
        arena: Arena,
        attacker: int,
        defender: int,
        forced: Strategy | None = None,
        footings: Pair[Footing] = _LEVEL,
    ) -> Forecast:
        return self._of_rounded(arena, _rounded(attacker), _rounded(defender), forced, footings)

    def _compute(
        self,
        arena: Arena,
        attacker: int,
        defender: int,
        forced: Strategy | None,
        footings: Pair[Footing],
    ) -> Forecast:
        rules, powers = self._rules, (attacker, defender)
        limits = loss_limits((rules[0].campaign, rules[1].campaign), powers, arena == "space")
        ours, theirs = (
            Lineup(power, footing.modifiers, 0, footing.soak, limit)
            for power, footing, limit in zip(powers, footings, limits, strict=True)
        )
        engagement = Engagement(arena, (ours, theirs))
        forced = overrun_pick(self._ruleset.campaign, (attacker, defender)) or forced
        replies = (forced,) if forced else STRATEGIES
        estimates = [
            [estimate(rules, engagement, (mine, reply)) for reply in replies] for mine in STRATEGIES
        ]
        # Guards come cheaper than marines, and the ground that they stand on is a prize.
        price, prize = (0.5, 20.0) if arena == "ground" else (1.0, defender / 4)
        dead = 1.0 * any(each.campaign.ships_lost for each in rules)
        prize *= 1 + dead
        stakes = [
            [
                price * (each.defender_loss + dead * each.defender_dead)
                - each.attacker_loss
                - dead * each.attacker_dead
                + prize * each.beaten
                for each in row
            ]
            for row in estimates
        ]
        seer = None if footings[0].sight == footings[1].sight else int(footings[DEFENDER].sight)
        rows, columns, _ = seen_game(stakes, seer)
        cells = [
            (share * other, row, column)
            for row, share in enumerate(rows)
            for column, other in enumerate(columns)
            if share * other
        ]
        means = [
            fsum([chance * estimates[row][column][part] for chance, row, column in cells])
            for part in range(len(BattleMeans._fields))
        ]
        cells.sort(key=lambda cell: stakes[cell[1]][cell[2]])
        _, row, column = cells[bisect(list(accumulate(cell[0] for cell in cells)), 0.5)]
        shares = dict(zip(STRATEGIES, rows, strict=True)), dict(zip(replies, columns, strict=True))
        return Forecast(BattleMeans(*means), shares, (STRATEGIES[row], replies[column]))


def _rounded(power: int) -> int:
    """Round a power to four binary digits (within 6%), so that more forecasts are shared."""
    dropped = max(0, power.bit_length() - 4)
    return max(1, (power + (1 << dropped >> 1)) >> dropped << dropped)


_FORECASTERS: dict[bytes, Forecaster] = {}


def forecaster(attackers: Ruleset, defenders: Ruleset) -> Callable[..., Forecast]:
    """The forecasts of the shared `Forecaster` for the rules of battle that two sides have."""
    key = msgspec.msgpack.encode([_battle_rules(attackers), _battle_rules(defenders)])
    # Taking it out and putting it back keeps the most recent last.
    found = _FORECASTERS.pop(key) if key in _FORECASTERS else Forecaster((attackers, defenders))
    _FORECASTERS[key] = found
    if len(_FORECASTERS) > _MOST_FORECASTERS:
        del _FORECASTERS[next(iter(_FORECASTERS))]
    return found.forecast


def _battle_rules(ruleset: Ruleset) -> object:
    rules = ruleset.campaign
    stakes = rules.retreat_percent, rules.retreat_by_pick, rules.attackers_retreat, rules.ships_lost
    return replace(ruleset.battle, edges=()), stakes, rules.presses_on, rules.overrun


def forecast_of(board: Board, battle: Battle) -> Forecast:
    """The forecast of a battle by its powers alone."""
    forecast = forecaster(*map(board.rules_of, battle.sides))
    return forecast(battle.arena, *battle.powers, battle.forced)
