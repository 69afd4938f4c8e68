"""Choosing attacks: first the battles that the fleet should win, then one gamble or a raid."""

from collections.abc import Sequence
from math import fsum, inf
from typing import Final, NamedTuple

from nineTox.ai import operations
from nineTox.ai.battle_estimate import BattleMeans
from nineTox.ai.marine_groups import fleets, gather, gathered, is_picket
from nineTox.ai.one_fleet.raids import best_raid
from nineTox.ai.planner import Plan, Turn
from nineTox.ai.prices import Prices
from nineTox.ai.style import Style
from nineTox.rules.model.army import Unit, power_of
from nineTox.rules.model.orders import Attack
from nineTox.rules.model.terms import Place
from nineTox.rules.sections.routes import attack_targets, enemy_at

_SURE_WIN: Final = 0.8  # the chance from which a win, and so a further attack, is counted on
_MAX_FURTHER_WINS: Final = 3  # that are counted on
_RAID_DRAIN_SHARE: Final = 0.9  # of a raid's steps, those that drain
_HOPELESS_RATIO: Final = 1.5  # the defender's power over its own, from which it drops an objective
_MAX_FLEETS, _FLEETS_IN_HASTE = 4, 2
_MAX_WEIGHED: Final = 12


class Option(NamedTuple):
    """A possible attack: its worth, its chance of winning, its target and its mean loss."""

    worth: float
    won: float
    place: Place
    loss: float = 0.0


def attack(turn: Turn, style: Style) -> Plan:
    """Attack the best target again and again, while one is worth it and the style allows."""
    if turn.view.board.truce:
        return
    for number in range(style.most_attacks):
        prices = Prices(turn.view, style)
        choice = _choose(prices, None if number else style.objective)
        if choice is None:
            return
        units, place = choice
        yield from gather(turn, units)
        if style.operations:
            yield from operations.prepare(
                turn, style, units, place, _die_worth(prices, units, place)
            )
        before = turn.view
        yield Attack(gathered(before, units), place)
        if turn.view is before:
            return


def _choose(prices: Prices, objective: Place | None) -> tuple[list[Unit], Place] | None:
    """The force and the target for the next attack, if there is one worth making."""
    view, joining = prices.view, prices.style.pickets_join
    forces = (
        []
        if joining == "always"
        else fleets(view)[: _FLEETS_IN_HASTE if prices.style.hasty else _MAX_FLEETS]
    )
    if joining != "never" or not forces:
        forces += [each for each in fleets(view, with_pickets=True)[:1] if each not in forces]
    if forces and objective is not None:
        defence = view.power_at(objective)
        return (forces[0], objective) if defence < _HOPELESS_RATIO * power_of(forces[0]) else None
    choices = [(choice, units) for units in forces if (choice := _best_target(prices, units))]
    if not choices:
        return None
    (_, place), units = max(choices, key=lambda each: each[0][0])
    return units, place


def options_of(prices: Prices, units: Sequence[Unit]) -> list[Option]:
    """Everything that a force could attack, the most promising first."""
    view, power = prices.view, power_of(units)
    targets = attack_targets(view.board, view.me, units[0].place)
    return sorted([_rate_attack(prices, power, place) for place in targets], reverse=True)


def _best_target(prices: Prices, units: Sequence[Unit]) -> tuple[float, Place] | None:
    """The worth of a force's whole run of attacks and its next target, or None not to attack."""
    view, power = prices.view, power_of(units)
    options = [each for each in options_of(prices, units)[:_MAX_WEIGHED] if each.worth > 0]
    if not options:
        return None
    sure = [each for each in options if each.won >= _SURE_WIN][:_MAX_FURTHER_WINS]
    sure_worth = fsum([each.worth for each in sure])
    # Being committed forfeits the raid, the choice of where to stand, and any pickets' posts.
    commitment_cost = prices.style.commitment_cost * prices.future
    if raid := best_raid(prices, units):
        commitment_cost += raid.worth
    if any(map(is_picket, units)):
        commitment_cost += prices.raid_steps() * prices.worker * _RAID_DRAIN_SHARE

    def score(option: Option) -> float:
        forgone = commitment_cost + sure_worth - (option.worth if option in sure else 0)
        forgone += prices.exposure(power - int(option.loss)) * prices.style.fleet.counterattack
        return option.worth - (1 - option.won) * forgone

    best = max(options, key=score)
    total = score(best) + sure_worth - (best.worth if best in sure else 0)
    worthwhile = score(best) > 0 and total > _healing_forgone(prices, units)
    # Pickets are called from their posts only for a gain that is worth the trouble.
    recalled = sum([is_picket(unit) and unit.place in view.galaxy.surfaces for unit in units])
    return (total - recalled * prices.style.fleet.recall, best.place) if worthwhile else None


def _healing_forgone(prices: Prices, units: Sequence[Unit]) -> float:
    """The cost of the healing that wounded units miss by fighting any battle at all (E5)."""
    rules = prices.view.ruleset.units
    wounds = [
        min(rules.heal_with_medicine, rules.power[unit.rank] - unit.power)
        for unit in units
        if not unit.bloodied
    ]
    return sum(wounds) * prices.marine_price(prices.view.me) * prices.style.fleet.healing


def _rate_attack(prices: Prices, power: int, place: Place) -> Option:
    """Estimate an attack on a place with this much power."""
    view = prices.view
    bars, enemy = view.bars.get(place), enemy_at(view.board, view.me, place)
    if enemy is None or (bars and bars.power > power and prices.capitals[view.me]):
        return Option(-inf, 0.0, place)
    means = BattleMeans(0.0, 0.0, 1.0, 0.0)
    if bars:
        defence = bars.power
        if structure := view.structures.get(place):
            defence += defence * structure.percent // 300  # it adds dice, and only to some picks
        means = prices.attack_means(
            round(power * prices.style.weights.attacking), defence, place, bars.forced
        )
    return Option(
        prices.stakes(view.me, enemy, place).of(means), means.won, place, means.attacker_loss
    )


def _die_worth(prices: Prices, units: Sequence[Unit], place: Place) -> float:
    """What one more die would add to this attack."""
    if not prices.view.agency.resolve:
        return 0.0
    power = power_of(units)
    more = 1 + power // 8
    plain = _rate_attack(prices, power, place).worth
    return (
        max(0.0, _rate_attack(prices, power + more, place).worth - plain) / more if plain > 0 else 0
    )
