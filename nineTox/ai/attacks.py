"""Attacking: the battles that the fleet should win first, then one gamble or a raid."""

from collections.abc import Sequence
from math import fsum, inf
from typing import Final, NamedTuple

from nineTox.ai import operations
from nineTox.ai.battle_estimate import BattleMeans
from nineTox.ai.marine_groups import fleets, gather, gathered, is_picket
from nineTox.ai.planner import Plan, Turn
from nineTox.ai.prices import Prices
from nineTox.ai.raids import best_raid
from nineTox.ai.style import Style
from nineTox.rules.model.army import Unit, power_of
from nineTox.rules.model.orders import Attack
from nineTox.rules.model.terms import Arena, Place
from nineTox.rules.sections.routes import attack_targets, enemy_at

_SURE: Final = 0.8  # a chance of winning, and so of going on
_CHAINED: Final = 3  # further wins that are reckoned on
_UNCOVERED: Final = 0.9  # of a raid's steps, those that drain
_EXPOSED: Final = 0.2  # the chance that a committed fleet is attacked where it stands
_RESTED: Final = 0.27  # a point of healing put off, against one lost
_CALLED_UP: Final = 0.5  # for each picket taken from its post
_FORLORN: Final = 1.5  # odds against which even an objective is given up
_MAX_FLEETS: Final = 4
_MAX_WEIGHED: Final = 12


class Option(NamedTuple):
    worth: float
    won: float
    place: Place
    loss: float = 0.0


def attack(turn: Turn, style: Style) -> Plan:
    if turn.view.board.truce:
        return
    for number in range(style.most_attacks):
        prices = Prices(turn.view, style)
        choice = _choose(prices, None if number else style.objective)
        if choice is None:
            return
        units, place = choice
        yield from gather(turn, units)
        if style.staff:
            yield from operations.prepare(
                turn, style, units, place, _die_worth(prices, units, place)
            )
        before = turn.view
        yield Attack(gathered(before, units), place)
        if turn.view is before:
            return


def _choose(prices: Prices, objective: Place | None) -> tuple[list[Unit], Place] | None:
    view, joining = prices.view, prices.style.pickets_join
    forces = [] if joining == "always" else fleets(view)[:_MAX_FLEETS]
    if joining != "never" or not forces:
        forces += [each for each in fleets(view, with_pickets=True)[:1] if each not in forces]
    if forces and objective is not None:
        held = view.bars[objective].power if objective in view.bars else 0
        return (forces[0], objective) if held < _FORLORN * power_of(forces[0]) else None
    choices = [(choice, units) for units in forces if (choice := _best_target(prices, units))]
    if not choices:
        return None
    (_, place), units = max(choices, key=lambda each: each[0][0])
    return units, place


def options_of(prices: Prices, units: Sequence[Unit]) -> list[Option]:
    """Everything that a force could attack, the most promising first."""
    view, power = prices.view, power_of(units)
    targets = attack_targets(view.board, view.me, units[0].place)
    return sorted([_weigh(prices, power, place) for place in targets], reverse=True)


def _best_target(prices: Prices, units: Sequence[Unit]) -> tuple[float, Place] | None:
    """What a force should attack next, if anything, and what its whole run of attacks promises."""
    view, power = prices.view, power_of(units)
    options = [each for each in options_of(prices, units)[:_MAX_WEIGHED] if each.worth > 0]
    if not options:
        return None
    sure = [each for each in options if each.won >= _SURE][:_CHAINED]
    in_hand = fsum([each.worth for each in sure])
    # Being committed forfeits the raid, the choice of where to stand, and any pickets' posts.
    stuck = prices.style.nerve * prices.future
    if raid := best_raid(prices, units):
        stuck += raid.worth
    if any(map(is_picket, units)):
        stuck += prices.raid_steps() * prices.worker * _UNCOVERED

    def merit(option: Option) -> float:
        forgone = stuck + in_hand - (option.worth if option in sure else 0)
        forgone += prices.exposure(power - int(option.loss)) * _EXPOSED
        return option.worth - (1 - option.won) * forgone

    best = max(options, key=merit)
    promise = merit(best) + in_hand - (best.worth if best in sure else 0)
    worthwhile = merit(best) > 0 and promise > _healing_forgone(prices, units)
    # Pickets are called from their posts only for a gain that is worth the trouble.
    trouble = sum([is_picket(unit) and unit.place in view.galaxy.surfaces for unit in units])
    return (promise - trouble * _CALLED_UP, best.place) if worthwhile else None


def _healing_forgone(prices: Prices, units: Sequence[Unit]) -> float:
    """E5: any battle, however easy, costs the wounded a turn's rest."""
    rules = prices.view.ruleset.units
    wounds = [
        min(rules.heal_with_medicine, rules.power[unit.rank] - unit.power)
        for unit in units
        if not unit.bloodied
    ]
    return sum(wounds) * prices.marine_price(prices.view.me) * _RESTED


def _weigh(prices: Prices, power: int, place: Place) -> Option:
    view = prices.view
    bars, enemy = view.bars.get(place), enemy_at(view.board, view.me, place)
    if enemy is None or (bars and bars.power > power and prices.capitals[view.me]):
        return Option(-inf, 0.0, place)
    means = BattleMeans(0.0, 0.0, 1.0, 0.0)
    if bars:
        arena: Arena = "ground" if place in view.galaxy.surfaces else "space"
        held = bars.power
        if structure := view.structures.get(place):
            held += held * structure.percent // 300  # it adds dice, and only to some picks
        means = prices.forecast(arena, power, held, bars.forced).means
    return Option(
        prices.stakes(view.me, enemy, place).of(means), means.won, place, means.attacker_loss
    )


def _die_worth(prices: Prices, units: Sequence[Unit], place: Place) -> float:
    """What one more die would add to this attack."""
    if not prices.view.agency.resolve:
        return 0.0
    power = power_of(units)
    more = 1 + power // 8
    plain = _weigh(prices, power, place).worth
    return max(0.0, _weigh(prices, power + more, place).worth - plain) / more if plain > 0 else 0
