"""A battle's likely result in a few microseconds, where the exact odds would take too long.

Hits are taken to fall in a triangle with the pool's true mean and variance. That needs only
arithmetic and square roots, which every machine rounds alike.
"""

from bisect import bisect
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate
from math import fsum, sqrt
from operator import mul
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
from nineTox.rules.sections.dice import EXPLODES, average_hits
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
    """The mean and the variance of one die's hits (D1, D3)."""
    hits = EXPLODES + 1 - ruleset.battle.hit_from
    mean = (hits - 1) / 9
    return mean, 0.0 if ruleset.battle.average_dice else (hits + 1 + 2 * mean) / 9 - mean * mean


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
    attacking, defending = strategies
    attacker = _fighter(rules[ATTACKER], engagement.lineups[ATTACKER], attacking, defending)
    defender = _fighter(rules[DEFENDER], engagement.lineups[DEFENDER], defending, attacking)
    return _fought(rules[ATTACKER], engagement.arena, attacker, defender)


class _Fighter(NamedTuple):
    """One side of a battle, under one pair of strategies."""

    pick: Strategy
    power: int
    hits: float  # the mean
    spread: float  # their variance
    soaks: float  # the share of them that it may spend
    free_soak: int
    stake: int
    breaks_off: bool
    leftovers_per_soak: int
    loses_ships: bool


def _fighter(ruleset: Ruleset, lineup: Lineup, mine: Strategy, theirs: Strategy) -> _Fighter:
    (mean, variance), dice = die_moments(ruleset), pool_size(ruleset, lineup, mine, theirs)
    return _Fighter(
        mine,
        lineup.power,
        average_hits(ruleset, dice) if ruleset.battle.average_dice else mean * dice,
        variance * dice,
        ruleset.battle.soak_percent / 100 * (mine == "cautious"),
        lineup.free_soak,
        lineup.at_stake(mine),
        mine in lineup.limits,
        leftovers_per_soak(ruleset, mine),
        loses_ships(ruleset, mine, theirs),
    )


def _fought(ruleset: Ruleset, arena: Arena, attacker: _Fighter, defender: _Fighter) -> BattleMeans:
    soak_a, soak_d = attacker.soaks * (attacker.power <= defender.power), defender.soaks
    keep_a, keep_d = 1 - soak_a, 1 - soak_d
    on_d = attacker.hits * keep_a - defender.hits * soak_d - defender.free_soak
    on_a = defender.hits * keep_d - attacker.hits * soak_a - attacker.free_soak
    spread_d = attacker.spread * keep_a * keep_a + defender.spread * soak_d * soak_d
    spread_a = defender.spread * keep_d * keep_d + attacker.spread * soak_a * soak_a
    loss_a, destroyed_a = _suffered(attacker, on_a, spread_a, on_d, spread_d, defender.stake)
    loss_d, destroyed_d = _suffered(defender, on_d, spread_d, on_a, spread_a, attacker.stake)

    steps = harm(ruleset, arena, (attacker.pick, defender.pick), round(loss_a + loss_d))
    won = beaten = destroyed_d * (1 if attacker.breaks_off else 1 - destroyed_a)
    if defender.breaks_off:
        outscored = _beyond(on_d - on_a, attacker.spread + defender.spread, 0.5)[0]
        hurt = min(outscored, 1 - destroyed_a, _beyond(on_d, spread_d, 0.5)[0])
        won, beaten = 0.0, max(destroyed_d * (1 - destroyed_a), hurt)
    wiped_out = 0.0 if attacker.breaks_off else attacker.power * destroyed_a
    dead_a = max(loss_a * attacker.loses_ships, wiped_out)
    dead_d = max(loss_d * defender.loses_ships, won * defender.power)
    free = beaten if attacker.pick in ruleset.campaign.presses_on else won
    return BattleMeans(loss_a, loss_d, won, steps, beaten, dead_a, dead_d, free)


def _suffered(
    side: _Fighter, hits: float, spread: float, dealt: float, dealt_spread: float, enemy: int
) -> tuple[float, float]:
    """A side's mean loss and its chance of losing all its stake, once its leftovers have soaked."""
    (chance, leftover), rate = _beyond(dealt, dealt_spread, enemy), side.leftovers_per_soak
    hits, spread = hits - leftover / rate, spread + chance * dealt_spread / (rate * rate)
    destroyed, beyond = _beyond(hits, spread, side.stake - 0.5)
    return min(side.stake, _beyond(hits, spread, 0)[1] - beyond + destroyed / 2), destroyed


def equilibrium(stakes: Sequence[Sequence[float]]) -> Solution:
    """The same as `solve_game`, with short cuts for where one pick is best, or all are used."""
    floors = [min(row) for row in stakes]
    ceilings = [max(column) for column in zip(*stakes, strict=True)]
    if (value := max(floors)) < min(ceilings):
        return _with_every_pick(stakes) or solve_game(stakes)
    return _pure(stakes, floors.index(value), ceilings.index(value))


def _pure(stakes: Sequence[Sequence[float]], row: int, column: int) -> Solution:
    return Solution(
        tuple([float(at == row) for at in range(len(stakes))]),
        tuple([float(at == column) for at in range(len(stakes[0]))]),
        stakes[row][column],
    )


def _with_every_pick(stakes: Sequence[Sequence[float]]) -> Solution | None:
    """The solution of a game of three picks a side, if it uses them all."""
    if len(stakes) != 3 or len(stakes[0]) != 3:
        return None
    (a, b, c), (d, e, f), (g, h, i) = stakes
    # Each side's shares leave the other with nothing to choose, which is a cross product.
    rows = _shares((a - b, d - e, g - h), (b - c, e - f, h - i))
    columns = rows and _shares((a - d, b - e, c - f), (d - g, e - h, f - i))
    if not (rows and columns):
        return None
    return Solution(rows, columns, a * columns[0] + b * columns[1] + c * columns[2])


def _shares(one: Sequence[float], other: Sequence[float]) -> tuple[float, ...] | None:
    (a, b, c), (d, e, f) = one, other
    x, y, z = b * f - c * e, c * d - a * f, a * e - b * d
    return (x / (x + y + z), y / (x + y + z), z / (x + y + z)) if x * y > 0 < y * z else None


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
    return _pure(stakes, row, column)


class Forecaster:
    """Forecasts battles under two sides' rules, with caches, since planning often repeats them."""

    def __init__(self, rules: Pair[Ruleset]) -> None:
        self._rules = rules
        self.forecast = lru_cache(maxsize=_CACHE_SIZE)(self._forecast)
        self._fighters = lru_cache(maxsize=_CACHE_SIZE)(self._find_fighters)
        self._of_rounded = lru_cache(maxsize=_CACHE_SIZE)(self._compute)

    def _forecast(
        self,
        arena: Arena,
        attacker: int,
        defender: int,
        forced: Strategy | None = None,
        footings: Pair[Footing] = _LEVEL,
    ) -> Forecast:
        return self._of_rounded(arena, rounded(attacker), rounded(defender), forced, footings)

    def _find_fighters(
        self, arena: Arena, role: Role, power: int, footing: Footing
    ) -> list[list[_Fighter]]:
        """One side under each of its own picks, against each of the other's."""
        ruleset = self._rules[role]
        limits = loss_limits((ruleset.campaign,) * 2, (power, power), arena == "space")[role]
        lineup = Lineup(power, footing.modifiers, 0, footing.soak, limits)
        return [[_fighter(ruleset, lineup, mine, it) for it in STRATEGIES] for mine in STRATEGIES]

    def _compute(
        self,
        arena: Arena,
        attacker: int,
        defender: int,
        forced: Strategy | None,
        footings: Pair[Footing],
    ) -> Forecast:
        rules = self._rules
        ours = self._fighters(arena, ATTACKER, attacker, footings[ATTACKER])
        theirs = self._fighters(arena, DEFENDER, defender, footings[DEFENDER])
        forced = overrun_pick(rules[ATTACKER].campaign, (attacker, defender)) or forced
        replies = (forced,) if forced else STRATEGIES
        estimates = [
            [
                _fought(rules[ATTACKER], arena, ours[row][column], theirs[column][row])
                for column in map(STRATEGIES.index, replies)
            ]
            for row in range(len(STRATEGIES))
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
        chances = [cell[0] for cell in cells]
        parts = zip(*[estimates[row][column] for _, row, column in cells], strict=True)
        means = [fsum(map(mul, chances, part)) for part in parts]
        cells.sort(key=lambda cell: stakes[cell[1]][cell[2]])
        _, row, column = cells[bisect(list(accumulate(cell[0] for cell in cells)), 0.5)]
        shares = dict(zip(STRATEGIES, rows, strict=True)), dict(zip(replies, columns, strict=True))
        return Forecast(BattleMeans(*means), shares, (STRATEGIES[row], replies[column]))


def rounded(power: int, digits: int = 4) -> int:
    """Round a power to a few binary digits, so that more forecasts are shared. 4 is within 6%."""
    dropped = max(0, power.bit_length() - digits)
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
