"""A cheap model of a side's next turn: its marines go wherever they gain most for their power."""

from collections.abc import Callable, Container, Iterable, Sequence
from itertools import pairwise
from math import fsum
from typing import Any, Final, Literal, NamedTuple

from nineTox.ai.attacks import Attacks, Defence
from nineTox.ai.estimate import rounded
from nineTox.rules.model.board import Board
from nineTox.rules.model.galaxy import Range
from nineTox.rules.model.terms import NEUTRAL, Place, Side
from nineTox.rules.model.view import View
from nineTox.rules.sections import routes
from nineTox.rules.sections.bars import is_force

# The attacks that are weighed, as multiples of the defence.
_SIZES: Final = (0.8, 1.3, 2.0, 3.0, 5.1)
_LEAST_GAIN: Final = 1e-6


class Option(NamedTuple):
    """Something that marines could do with so much more power. The best rate sorts first."""

    rate: float  # below 0
    gain: float
    needs: float  # power
    uses: float  # which is less, if winners can go on
    stacks: tuple[int, ...]  # those that could take part, the nearest first
    kind: Literal["raid", "attack", "more"]  # "more" is a larger force for the same attack


def next_movers(view: View, sides: Iterable[Side]) -> list[Side]:
    """Those of some sides that are free to fight in their next turn."""
    return [
        side
        for side in sides
        if view.truce_rounds < view.round + (side <= view.turn) <= view.last_round
    ]


class Replies:
    """The marines of some sides, and what they could do. Stacks in `unseen` places are left out."""

    def __init__(
        self, attacks: Attacks, sides: Container[Side], unseen: Container[Place] = ()
    ) -> None:
        self._attacks, self._prices, self.view = attacks, attacks.prices, attacks.view
        found = {
            at: bars
            for at, bars in self.view.bars.items()
            if bars.side in sides and bars.marine and at not in unseen
        }
        self.index = {at: index for index, at in enumerate(found)}
        self.powers = [bars.marine * self._prices.weights.growth for bars in found.values()]
        self._sides = [bars.side for bars in found.values()]
        self.attackers = self._in_reach(routes.in_range)
        self.raiders = self._in_reach(routes.raid_range)

    def _in_reach(
        self, range_of: Callable[[Board, Side, Place], Range | None]
    ) -> dict[Place, tuple[int, ...]]:
        """For each place, the stacks of the side that could bring most there."""
        view, found = self.view, dict[Place, dict[Side, list[tuple[int, int]]]]()
        planets, anywhere = len(view.planets), dict[Side, list[int]]()
        for origin, index in self.index.items():
            side = self._sides[index]
            if (within := range_of(view.board, side, origin)) is None:
                anywhere.setdefault(side, []).append(index)
            for place, moves in within.places.items() if within else ():
                if place >= planets:
                    found.setdefault(place, {}).setdefault(side, []).append((moves, index))
        if anywhere:
            stacks = tuple(max(anywhere.values(), key=self.power_of))
            return dict.fromkeys(view.galaxy.places[planets:], stacks)
        return {
            place: max(
                (tuple([index for _, index in sorted(near)]) for near in by_side.values()),
                key=self.power_of,
            )
            for place, by_side in found.items()
        }

    def power_of(self, stacks: Sequence[int]) -> float:
        return fsum([self.powers[index] for index in stacks])

    def power_against(self, place: Place) -> int:
        return int(self.power_of(self.attackers.get(place, ())))

    def side_at(self, place: Place) -> Side:
        return self._sides[self.attackers[place][0]]

    def behind(self, place: Place) -> list[Place]:
        """The orbits that the strongest stack could get to only by way of a place."""
        view, galaxy = self.view, self.view.galaxy
        if not (stacks := self.attackers.get(place)):
            return []
        index = max(stacks, key=self.powers.__getitem__)
        origin, barred = list(self.index)[index], frozenset([place])
        within = routes.in_range(view.board, self._sides[index], origin, (), barred)
        still = {place, *galaxy.joined(origin, barred, within)}
        return [at for at, near in self.attackers.items() if at not in still and index in near]

    def options(self, place: Place, defence: Defence, covered: bool) -> list[Option]:
        """What they could do in an orbit or on a lane, and to the planet below.

        `covered` says whether that is safe from raids with no fleet above it.
        """
        found, board = [], self.view.board
        if not covered and place in self.raiders:
            raid = self._raid(place)
            if not is_force(board, defence.side, defence.fleet):
                found += [raid] * (raid.gain > _LEAST_GAIN)
            elif self._attacks.winners_go_on:
                opening = raid.gain * self._prices.weights.swept
                defence = defence._replace(position=defence.position + opening)
        if stacks := self.attackers.get(place):
            most = int(self.power_of(stacks))
            found += attack_options(
                self._attacks, self.side_at(place), place, defence, most, stacks
            )
        return found

    def _raid(self, orbit: Place) -> Option:
        prices, stacks = self._prices, self.raiders[orbit]
        side = self._sides[stacks[0]]
        rules, pace = self.view.board.rules_of(side), prices.steps_per_power(side)
        most = self.power_of(stacks) * pace * rules.campaign.raids
        harm, steps = prices.raid_on(self.view.galaxy.below(orbit), most)
        harm += steps * rules.bounties.raid
        spent = rules.campaign.raiders_spent
        weight = prices.weights.raided if spent else prices.weights.raided_freely
        gain, power = harm * weight, steps / pace + _LEAST_GAIN
        return Option(-gain / power, gain, power, power, stacks, "raid")


def attack_options(
    attacks: Attacks,
    side: Side,
    place: Place,
    defence: Defence,
    most: int,
    stacks: tuple[int, ...] = (),
) -> list[Option]:
    """The gains of ever larger forces in a place, as steps that each pay less for their power."""
    prices, view, rules = attacks.prices, attacks.view, attacks.rules_of(side)
    weights, staying, blockade = prices.weights, 0.0, 0.0
    if (at := view.galaxy.planet_at(place)) is not None:
        staying = prices.later_pay(side, at)
        if defence.holder not in (None, NEUTRAL):
            blockade = attacks.blockade(side, at, defence.holder, defence.landed)
            blockade += rules.bounties.blockade * weights.pay * prices.shares[side]
            blockade *= weights.blockaded * defence.held
    least, against = rules.campaign.least_force, defence.fleet or defence.garrison
    sizes = {min(most, max(least, rounded(round(against * size), 3))) for size in _SIZES if against}
    if not defence.fleet:
        sizes.add(min(most, least))
    elif defence.holder is not None:
        sizes.add(min(most, rounded(2 * (defence.fleet + defence.garrison), 3)))
    hull = [(0.0, 0.0, 0.0)]  # power used, gain, power needed
    for power in sorted(sizes - {0}):
        gain = attacks.attack(side, place, power, defence)
        worth, uses = gain.worth, float(power)
        if power >= least:
            worth += gain.there * (staying + blockade * (1 - gain.taken))
        if attacks.winners_go_on and (gain.dealt or gain.taken):
            uses -= (power - gain.lost) * gain.free * min(0.9, weights.going_on)
        point = max(uses, hull[-1][0] + 0.5), worth, power
        if worth > hull[-1][1] + _LEAST_GAIN:
            while hull[1:] and _rate(hull[-2], hull[-1]) <= _rate(hull[-1], point):
                hull.pop()
            hull.append(point)
    return [
        Option(
            -_rate(low, high),
            high[1] - low[1],
            high[2] - low[0],
            high[0] - low[0],
            stacks,
            "more" if low[0] else "attack",
        )
        for low, high in pairwise(hull)
    ]


def _rate(low: tuple[float, float, float], high: tuple[float, float, float]) -> float:
    return (high[1] - low[1]) / (high[0] - low[0])


def best_gain(options: Iterable[tuple[Any, ...]], powers: list[float]) -> float:
    """What stacks gain by taking `Option`s in the order given. It uses up `powers`."""
    total = 0.0
    for _, gain, needs, uses, stacks, kind in options:
        able = 0.0
        for index in stacks:
            able += powers[index]
        if able < needs:
            if able < 1:
                continue
            share = able / needs
            gain *= share if kind == "more" else share * share * share
            uses *= share if kind == "more" else share * share
        total += gain
        for index in stacks:
            if powers[index] >= uses:
                powers[index] -= uses
                break
            uses -= powers[index]
            powers[index] = 0.0
    return total


def threat_of(attacks: Attacks, side: Side) -> float:
    """What a side could gain in a turn, if nobody else moved first."""
    view, replies = attacks.view, Replies(attacks, [side])
    options = []
    for place in sorted({*replies.attackers, *replies.raiders}):
        if (at := view.galaxy.planet_at(place)) is not None and at != place:
            defence = attacks.position_at(place, side)
            options += replies.options(place, defence, attacks.is_covered(at, defence))
    return best_gain(sorted(options), replies.powers)
