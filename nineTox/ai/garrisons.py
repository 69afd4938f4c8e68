"""Guards and works: levying, ferrying and building wherever the danger is worth the price."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from functools import cache
from math import fsum
from typing import Final, NamedTuple

from nineTox.ai.attacks import Attacks, Defence
from nineTox.ai.planner import Orders, Turn
from nineTox.ai.prices import Prices
from nineTox.ai.replies import Replies, next_movers
from nineTox.rules.knowledge.planets import guard_posts, safe_posts
from nineTox.rules.knowledge.realm.economy import strongest_fleet
from nineTox.rules.knowledge.threats import marine_power
from nineTox.rules.model.army import Unit, ids_of, power_of
from nineTox.rules.model.caching import cached
from nineTox.rules.model.orders import Build, Ferry, Levy
from nineTox.rules.model.ruleset import Work
from nineTox.rules.model.terms import Place, PlanetId, Side
from nineTox.rules.model.view import View
from nineTox.rules.sections.battle_opening import supporting_work
from nineTox.rules.sections.garrison import is_trained
from nineTox.rules.sections.population import levies_left
from nineTox.rules.sections.routes import flyable
from nineTox.rules.sections.works import free_builders, turns_to_build

_INVADERS: Final = ((1.0, 0.6), (0.55, 0.4))  # a share of the marines in reach, and its chance
_LEVELS: Final = (1, 2, 3, 4, 6, 9, 13, 19, 28, 40, 56)  # the reinforcements weighed, in militia
_FERRY_PRICE: Final = 0.02  # in levies, so that guards do not move for nothing
_PLENTY: Final = 12  # rested people on a planet, beyond which a levy is missed less and less
_MOST_WORKS: Final = 6  # that it begins in a turn, since each takes a look at every planet
_TRAINING_ROUNDS: Final = 2  # that pass before new output is of use


class Source(NamedTuple):
    """Guards that could be had from a planet, and the price of each point of their power."""

    price: float
    planet: PlanetId
    power: int
    levied: bool


class Dangers:
    """What the viewer stands to lose on each of its planets, with any garrison."""

    def __init__(self, prices: Prices, unseen: Container[Place] = ()) -> None:
        self.prices, self.view = prices, prices.view
        self._attacks = Attacks(prices)
        self.replies = Replies(self._attacks, next_movers(self.view, self.view.enemies), unseen)
        self._alone = cache(self._if_alone)
        self._threats = cache(self._find_threats)

    def of(self, at: PlanetId, garrison: int) -> float:
        """The danger to a planet. Invaders choose their target, so the worst counts for most."""
        danger = self._alone(at, garrison)
        share = min(1.0, self.prices.weights.weakest)
        return danger * (1 - share + share * min(1.0, danger / self._worst))

    @cached
    def _worst(self) -> float:
        view = self.view
        return max([1.0, *[self._alone(at, view.power_at(at)) for at in view.held_by(view.me)]])

    def _if_alone(self, at: PlanetId, garrison: int) -> float:
        view, total = self.view, 0.0
        defence = self._attacks.as_besieged(at, Defence(holder=view.me, garrison=garrison))
        for side, power, chance in self._threats(at):
            gain = self._attacks.invade(side, view.galaxy.orbit(at), power, defence)
            total += chance * max(0.0, gain.worth)
        return total * self.prices.weights.garrison

    def _find_threats(self, at: PlanetId) -> list[tuple[Side, int, float]]:
        """The invasions that might come, each with its side, its power and its chance."""
        view, replies, orbit = self.view, self.replies, self.view.galaxy.orbit(at)
        found = []
        if stacks := replies.attackers.get(orbit):
            side, power, passes = replies.side_at(orbit), int(replies.power_of(stacks)), 1.0
            if above := power_of(view.units_at(orbit)):
                gain = self._attacks.attack(side, orbit, power, Defence(view.me, above))
                passes = (gain.there + gain.free) / 2
            found = [(side, int(power * share), chance * passes) for share, chance in _INVADERS]
        if (far := self._far_threats.get(orbit)) and self.prices.rounds_left:
            found.append((*far, self.prices.weights.far_threat))
        return found

    @cached
    def _far_threats(self) -> dict[Place, tuple[Side, int]]:
        """The most marines that one enemy has within a lane more than its range, halts aside."""
        view, found = self.view, dict[Place, tuple[Side, int]]()
        for side in view.enemies:
            powers, lanes = Counter[Place](), view.board.rules_of(side).campaign.range
            for origin, bars in view.bars.items():
                if bars.side == side and bars.marine:
                    away, most = view.galaxy.distances_from(origin), 2 * lanes + 2
                    for orbit in map(view.galaxy.orbit, view.held_by(view.me)):
                        powers[orbit] += bars.marine * (away[orbit] <= most or most == 2)
            found |= {
                at: (side, each) for at, each in powers.items() if each > found.get(at, (0, 0))[1]
            }
        return found


def garrison(turn: Turn, dangers: Dangers) -> Orders:
    """Reinforce the planets in most danger first."""
    view = turn.view
    at_risk = {
        at: dangers.of(at, view.power_at(at)) for at in view.held_by(view.me) if _room(view, at)
    }
    for at in sorted(at_risk, key=lambda at: -at_risk[at]):
        if at_risk[at] > dangers.prices.tap:
            yield from _reinforce(turn, dangers, at)


def _room(view: View, at: PlanetId) -> int:
    """How many more militia a planet could keep."""
    if not is_trained(view.ruleset, 0) or guard_posts(view, at) is None:
        return _LEVELS[-1]
    return max(0, safe_posts(view, at))


def _reinforce(turn: Turn, dangers: Dangers, goal: PlanetId) -> Orders:
    view, militia = turn.view, turn.view.ruleset.units.power[0]
    sources, defence, room = _sources(view, dangers, goal), view.power_at(goal), _room(view, goal)
    best, least = list[Source](), dangers.of(goal, defence)
    for level in sorted({min(room, each) for each in _LEVELS}):
        taken = list(_taken(sources, level * militia))
        price = fsum([each.price * each.power for each in taken])
        power = sum([each.power for each in taken])
        if price >= least:
            break
        if (cost := price + dangers.of(goal, defence + power)) < least:
            best, least = taken, cost
    for at in sorted({each.planet for each in best}):
        levied = sum([each.power for each in best if each.planet == at and each.levied]) // militia
        ferried = sum([each.power for each in best if each.planet == at and not each.levied])
        if at != goal and (guards := _guards_to_ferry(turn.view, at, goal, ferried)):
            yield Ferry(ids_of(guards), goal)
        raised = turn.view.army.raised
        if levied:
            yield Levy(at, levied)
        if at != goal and turn.view.army.raised > raised:
            yield Ferry(tuple(range(raised + 1, turn.view.army.raised + 1)), goal)


def _sources(view: View, dangers: Dangers, goal: PlanetId) -> list[Source]:
    """Where guards for a planet could come from, the cheapest first."""
    prices, militia, found = dangers.prices, view.ruleset.units.power[0], []
    carriage = _FERRY_PRICE * prices.tap / militia
    # Beyond its harm, a levy uses up people who could have met a later and worse danger.
    scarcity = prices.weights.levy * prices.worker * prices.future
    tired = 2 * (prices.drain + scarcity) / militia
    for at in flyable(view.board, view.me, goal):
        if at not in view.galaxy.surfaces or (planet := view.planets[at]).holder != view.me:
            continue
        defence, price = view.power_at(at), carriage * (at != goal)
        if not planet.idle:
            most = min(levies_left(view.board, at), _room(view, at))
            fresh = min(most, planet.fresh)
            rested = (prices.tap + scarcity * _PLENTY / max(_PLENTY, planet.fresh)) / militia
            found.append(Source(price + rested, at, fresh * militia, levied=True))
            found.append(Source(price + tired, at, (most - fresh) * militia, levied=True))
        guards = [
            unit for unit in view.units_at(at) if not (unit.marine or unit.flown or at == goal)
        ]
        for part in range(3):
            if power := power_of(guards[part::3]):
                loss = dangers.of(at, max(0, defence - power)) - dangers.of(at, defence)
                defence, price = max(0, defence - power), max(price, carriage + loss / power)
                found.append(Source(price, at, power, levied=False))
    return sorted(found)


def _taken(sources: Sequence[Source], power: int) -> Iterator[Source]:
    """The first of the sources, cut to give this much power in all."""
    for source in sources:
        if amount := min(power, source.power):
            yield source._replace(power=amount)
            power -= amount


def _guards_to_ferry(view: View, at: PlanetId, goal: PlanetId, power: int) -> list[Unit]:
    """The strongest of a planet's guards that make up this power, within the goal's limit (U7)."""
    room, guards = safe_posts(view, goal), []
    for unit in sorted(view.units_at(at), key=lambda unit: -unit.power):
        needs_room = is_trained(view.ruleset, unit.rank)
        if power > 0 and not (unit.marine or unit.flown) and (room > 0 or not needs_room):
            guards.append(unit)
            power -= min(unit.power, view.ruleset.units.power[0] * (1 + unit.rank))
            room -= needs_room
    return guards


def build(turn: Turn, dangers: Dangers) -> Orders:
    """Begin the works that would earn or save most over the rest of the war, if any would."""
    for _ in range(_MOST_WORKS):
        view, prices, offers = turn.view, dangers.prices, []
        if free_builders(view.board, view.me) <= 0:
            return
        fleet, _ = strongest_fleet(view)
        for key, work in sorted(view.ruleset.works.items()):
            more = strongest_fleet(view, more=work.output)[0] - fleet if work.output else 0
            for at in view.held_by(view.me):
                planet = view.planets[at]
                is_free = not (planet.any_work or planet.idle or planet.blockaded)
                if is_free and work.steps <= planet.steps_left:
                    gain = _worth(dangers, at, work, more) - prices.harm(at, work.steps)
                    offers.append((gain, at, key))
        if not offers or (best := max(offers))[0] <= 0:
            return
        yield Build(*best[1:])


def _worth(dangers: Dangers, at: PlanetId, work: Work, marines: int) -> float:
    """What a work would earn and save, if its output would keep so much more marine power."""
    view, prices, weights = dangers.view, dangers.prices, dangers.prices.weights
    left = prices.rounds_left - max(0, turns_to_build(view.ruleset, work) - 1)
    rounds = min(max(0, left), 2 * weights.rounds)
    danger = dangers.of(at, view.power_at(at))
    safety = prices.planet(at) / (prices.planet(at) + danger)
    if work.wrecked_by and view.galaxy.orbit(at) in dangers.replies.raiders:
        safety /= 1 + weights.wrecking
    earned = marines * prices.power * weights.output * max(0, rounds - _TRAINING_ROUNDS)
    fleet = view.power_at(view.galaxy.orbit(at)) * (view.galaxy.orbit(at) in view.army.stacks)
    # Half of the marines there may be wounded, by half of their power.
    mended = min(work.heal / view.ruleset.units.power[-1], 1 / 2) * fleet / 2
    earned += mended * prices.wound * weights.healing * rounds
    earned += prices.pay_of(work, at, view.me) * rounds
    earned += _support(dangers, at, work) * weights.support * rounds
    saved = (danger + fleet * prices.power / 2) * (work.percent / 100 + work.fortified / 10)
    return earned * safety + saved * weights.defences * rounds


def _support(dangers: Dangers, at: PlanetId, work: Work) -> float:
    """The marines' earnings that a work would add to, above the planets that are fought for."""
    view, prices = dangers.view, dangers.prices
    if not work.support_percent:
        return 0.0
    race, fought_for = view.scoreboard, 0.0
    for planet in (at, *view.galaxy.adjoining(at)):
        if not supporting_work(view.board, view.me, planet):
            fought_for += planet in (race.coming or race.flashpoints)
            fought_for += (view.galaxy.orbit(planet) in dangers.replies.attackers) / 2
    return fought_for * marine_power(view, view.me) * prices.power * work.support_percent / 100
