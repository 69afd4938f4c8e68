"""What a force would gain by going to a place and fighting whatever is there.

The same sums price the planner's own attacks, its enemies' replies, and its chances a turn later.
"""

from collections import Counter
from functools import cache, partial
from typing import Final, NamedTuple

from nineTox.ai.estimate import BattleMeans, Footing, forecaster, rounded
from nineTox.ai.prices import Prices
from nineTox.rules.knowledge.battles import neutral_doctrine
from nineTox.rules.knowledge.race import next_pay
from nineTox.rules.knowledge.threats import marine_power
from nineTox.rules.model.board import Bars
from nineTox.rules.model.terms import (
    ATTACKER,
    DEFENDER,
    INPUTS,
    NEUTRAL,
    Pair,
    Place,
    PlanetId,
    Role,
    Side,
    Strategy,
)
from nineTox.rules.sections.bars import is_force, keeps_raiders_off
from nineTox.rules.sections.battle_math import Modifier, engaged_power
from nineTox.rules.sections.battle_opening import edges_at
from nineTox.rules.sections.sieges import starvation


class Defence(NamedTuple):
    """What attackers would find in an orbit and on the planet below, or on a lane."""

    side: Side = NEUTRAL  # the fleet's
    fleet: int = 0
    forced: Strategy | None = None
    position: float = 0.0  # what the fleet's side loses if it is driven off
    holder: Side | None = None  # of the planet, if the attackers could invade it
    garrison: int = 0
    landed: int = 0  # the marines in that
    held: float = 1.0  # the chance that the holder still has the planet


class Gain(NamedTuple):
    """The likely result of an attack."""

    worth: float
    there: float = 1.0  # the chance that the attackers end up in the place
    free: float = 1.0  # the chance that they may go on
    taken: float = 0.0  # the chance that the planet falls
    lost: float = 0.0
    dealt: float = 0.0  # to the fleet
    is_futile: bool = False  # it seldom succeeds, and costs more power than it destroys


_NOTHING: Final = Gain(0.0)
_SELDOM: Final = 0.35
_ESTIMATE_ERROR: Final = 0.25  # power, within which an even trade may really be a loss
_WEARING_DOWN: Final = 0.5  # the loss of all of an escort's power, against its commander's death


def _is_futile(success: float, means: BattleMeans) -> bool:
    return success < _SELDOM and means.attacker_loss + _ESTIMATE_ERROR > means.defender_loss


class Attacks:
    def __init__(self, prices: Prices) -> None:
        self.prices, self.view = prices, prices.view
        self.rules_of = prices.view.board.rules_of
        self._forecaster = cache(lambda *sides: forecaster(*map(self.rules_of, sides)))
        self._footings = cache(self._find_footings)
        self._capture = cache(prices.capture)
        self._marines = cache(partial(marine_power, prices.view))
        self.interdiction = cache(self._interdiction)
        view, weights = prices.view, prices.weights
        actions = sum([bool(each.unit and not each.acted) for each in view.army.commanders])
        self._edge = weights.attack + weights.staff * min(2, actions)
        self._agents = weights.staff * view.agency.resolve
        self.winners_go_on = not view.board.rules.range  # anywhere, and then to raid
        self._pay = {side: next_pay(view, side) for side in view.teams.sides}
        self._led = {(each.side, each.place) for each in view.officers if each.side != view.side}

    def defence_at(self, place: Place, attacker: Side) -> Defence:
        """What a side would find in an orbit or on a lane now."""
        view = self.view
        above, at = view.bars.get(place), view.galaxy.planet_at(place)
        found = Defence()
        if above and view.board.hostile(attacker, above.side):
            found = Defence(above.side, above.power, above.forced)
        if at is None or not view.board.hostile(attacker, view.planets[at].holder):
            return found
        below = view.bars.get(at) or Bars(NEUTRAL, 0, 0)
        return found._replace(
            holder=view.planets[at].holder, garrison=below.power, landed=below.marine
        )

    def position_at(self, place: Place, attacker: Side) -> Defence:
        """The same, with what it is worth to a fleet's side to stay there."""
        view, prices, defence = self.view, self.prices, self.defence_at(place, attacker)
        if not defence.fleet or place in view.board.tokens:
            return defence
        if (at := view.galaxy.planet_at(place)) is None:
            return defence._replace(position=self.interdiction(place, attacker))
        side, planet = defence.side, view.planets[at]
        position = self.pay(side, at) * prices.shares[side]
        if planet.blockaded and not view.board.hostile(attacker, planet.holder):
            below = self.defence_at(place, side)
            position += self.blockade(side, at, planet.holder, below.landed)
            position += self.siege(side, place, defence.fleet, below)
        elif planet.holder == side and self.winners_go_on:
            position += 0.0 if self.is_covered(at, defence) else self._laid_open(attacker, at)
        return defence._replace(position=position)

    def pay(self, side: Side, at: PlanetId) -> float:
        """What a side gains by a fleet above a planet: its next pay, and any objective there."""
        wanted = self.prices.objectives.of("orbit", at)
        return self._pay[side].get(at, 0) * self.prices.weights.pay + wanted

    def is_covered(self, at: PlanetId, defence: Defence) -> bool:
        """Whether a planet is safe from raids with no fleet above it."""
        holder, landed = defence.holder, defence.landed
        return (
            holder in (None, NEUTRAL)
            or self.view.planets[at].fortified
            or keeps_raiders_off(self.view.board, holder or 0, landed, defence.garrison - landed)
        )

    def _find_footings(self, side: Side, enemy: Side, place: Place, lead: int) -> Pair[Footing]:
        """`lead` is 1 if the attackers have more power, -1 if they have less, and else 0."""
        return (
            self._footing(side, place, ATTACKER, lead < 0),
            self._footing(enemy, place, DEFENDER, lead > 0),
        )

    def _footing(self, side: Side, place: Place, role: Role, outnumbered: bool) -> Footing:
        """What a side gets by its edges, a structure or an enemy's commander."""
        view, structure = self.view, self.view.structures.get(place)
        edges = edges_at(view.board, side, place, role, outnumbered)
        percents: Counter[Pair[Strategy | None]] = Counter()
        for edge in edges:
            percents[edge.strategy, edge.against] += edge.percent
        if structure and view.planets[place].holder == side:
            percents[None, None] += structure.percent // 2
        if (side, place) in self._led:
            percents[None, None] += 10 * round(10 * self.prices.weights.leader)
        modifiers = [Modifier("", more, 0, None, *when) for when, more in percents.items() if more]
        soak = sum([edge.soak for edge in edges])
        sight = any(edge.sight for edge in edges)
        if side == view.side and place in view.galaxy.surfaces:
            sight |= view.planets[place].holder == NEUTRAL and bool(neutral_doctrine(view, place))
        return Footing(tuple(modifiers), soak, sight)

    def _means(
        self,
        side: Side,
        place: Place,
        power: int,
        enemy: Side,
        against: int,
        forced: Strategy | None,
    ) -> BattleMeans:
        footings = self._footings(side, enemy, place, (power > against) - (power < against))
        if side == self.view.side:
            # On a lane there is no planet to prepare, and no pick to spy on.
            edge = self._edge + self._agents * (place not in self.view.galaxy.lane_places)
            power = max(1, round(power * edge))
        else:  # what others will attack with is a guess, which a rougher forecast serves as well
            power, against = rounded(power, 3), rounded(against, 3)
        arena = self.view.galaxy.arena(place)
        return self._forecaster(side, enemy)(arena, power, against, forced, footings).means

    def attack(self, side: Side, place: Place, power: int, defence: Defence) -> Gain:
        """Attack any fleet in a place, and then invade if there is the chance and that pays."""
        if not defence.fleet:
            gain = self.invade(side, place, power, defence)
            return gain if gain.worth > 0 else _NOTHING
        means = self._means(side, place, power, defence.side, defence.fleet, defence.forced)
        return self.in_space(side, place, power, defence, means)

    def in_space(
        self, side: Side, place: Place, power: int, defence: Defence, means: BattleMeans
    ) -> Gain:
        """What a space battle with these mean results gains its attacker."""
        prices = self.prices
        worth = means.beaten * defence.position
        lost, dealt = means.attacker_loss, means.defender_loss
        worth += prices.losses(defence.side, dealt, means.defender_dead, defence.fleet, lost)
        worth -= prices.losses(side, lost, means.attacker_dead, power, dealt)
        if prices.objectives.escorts:  # a commander dies with the last unit of its fleet (C1)
            share = dealt / defence.fleet * _WEARING_DOWN
            worth += self._hunted(place, defence.side) * (means.won + share)
        taken = 0.0
        if defence.holder is not None and means.beaten > 0.05:
            # The winners may go on, or else those that there was no room for may follow them.
            chance, invaders = means.free, power - round(means.attacker_loss / 2)
            spare = power - engaged_power(self.rules_of(side), power)
            if spare > defence.garrison:
                chance, invaders = means.beaten, max(spare, round(invaders * chance))
            landing = self.invade(side, place, int(invaders), defence)
            if landing.worth > 0:
                worth, taken = worth + chance * landing.worth, chance * landing.taken
        futile = _is_futile(means.beaten, means)
        return Gain(worth, means.beaten, means.free, taken, lost, dealt, futile)

    def invade(self, side: Side, orbit: Place, power: int, defence: Defence) -> Gain:
        holder, garrison, at = defence.holder, defence.garrison, self.view.galaxy.below(orbit)
        if holder is None or power < 1:
            return _NOTHING
        if not garrison:
            return Gain(self._capture(at, side, holder) * defence.held, taken=1.0)
        means = self._means(side, at, power, holder, garrison, None)
        return self.on_the_ground(side, at, power, defence, means)

    def on_the_ground(
        self, side: Side, at: PlanetId, power: int, defence: Defence, means: BattleMeans
    ) -> Gain:
        """What an invasion with these mean results gains the invader."""
        prices, holder, garrison = self.prices, defence.holder or 0, defence.garrison
        prize = self._capture(at, side, holder) * defence.held
        share, won = prices.shares[holder], means.won
        harm = prices.harm(at, means.steps) * defence.held
        worth = won * prize + harm * ((1 - won) * share - won * prices.shares[side])
        landed = defence.landed / garrison
        worth += means.defender_loss * (1 - landed) * prices.guard * share
        if landed:
            worth += prices.marines(
                holder, means.defender_loss * landed, won * defence.landed, defence.landed
            )
        worth -= prices.marines(side, means.attacker_loss, means.attacker_dead, power)
        worth += won * self._hunted(at, holder)
        futile = _is_futile(won, means)
        return Gain(worth, 1.0, won, won, means.attacker_loss, 0.0, futile)

    def _hunted(self, place: Place, side: Side) -> float:
        """What hangs on a side's commanders in a place. The viewer's may yet move: see `peril`."""
        is_there = side != self.view.side or self.view.battle
        return self.prices.objectives.lives_at(place) if is_there else 0.0

    def peril(self, enemy: Side, place: Place, power: int, own: int) -> float:
        """The chance that an enemy's attack destroys all of the viewer's power in a place."""
        return self._means(enemy, place, power, self.view.me, own, None).won

    def blockade(self, side: Side, at: PlanetId, holder: Side, landed: int) -> float:
        """What a planet's holder loses at once by a blockade: output, and cover from raids."""
        prices, planet = self.prices, self.view.planets[at]
        if not self.rules_of(side).campaign.blockades:
            return 0.0
        worth = prices.weights.blockade * prices.output * sum(planet.output.values())
        ships = min(planet.output.get(each, 0) for each in ("starships", INPUTS["starships"]))
        stranded = max(0, landed - ships * self.view.ruleset.units.power[-1])
        worth += prices.weights.stranded * prices.power * stranded
        if is_force(self.view.board, holder, landed) and not planet.fortified:
            worth += self._laid_open(side, at) * prices.future
        return worth * prices.shares[holder] + prices.objectives.of("blockade", at, side)

    def _laid_open(self, side: Side, at: PlanetId) -> float:
        """What a side gains by taking away a planet's cover from its raids."""
        steps = self._marines(side) * self.prices.steps_per_power(side)
        return self.prices.weights.stranding * self.prices.harm(at, steps)

    def _interdiction(self, lane: Place, victim: Side) -> float:
        """What a side loses by a fleet on a lane: the output of the lesser part cut off."""
        view, prices = self.view, self.prices
        zones = view.galaxy.zones(view.board.supply_cuts(victim) | {lane})
        outputs = {zones[end]: 0 for end in view.galaxy.ends(lane)}
        for at in view.held_by(victim) if len(outputs) > 1 else ():
            if zones[at] in outputs:
                outputs[zones[at]] += sum(view.planets[at].output.values())
        worth = min(outputs.values()) * prices.output * prices.weights.interdiction
        return worth * prices.shares[victim]

    def siege(self, side: Side, orbit: Place, power: int, defence: Defence) -> float:
        """What a blockade gains if it lasts: any bounty, and a weaker garrison to invade."""
        prices = self.prices
        bounty = self.rules_of(side).bounties.blockade * prices.weights.pay * prices.shares[side]
        weakened = self.starved(side, power, defence)
        wanted = prices.objectives.of("blockade", self.view.galaxy.below(orbit), side)
        if weakened == defence or not prices.has_next_turn:
            return bounty * prices.has_next_turn + wanted
        before, after = (
            self.invade(side, orbit, power, each).worth for each in (defence, weakened)
        )
        return bounty + prices.weights.siege * (max(0.0, after) - max(0.0, before)) + wanted

    def starved(self, side: Side, power: int, defence: Defence) -> Defence:
        """A defence after a turn under a side's blockade (W5)."""
        board, garrison = self.view.board, defence.garrison
        left = garrison - starvation(board, side, power, defence.holder or 0, garrison)
        return defence._replace(garrison=left, landed=min(left, defence.landed))

    def as_besieged(self, at: PlanetId, defence: Defence) -> Defence:
        """The defence of a planet as its blockaders would find it in their next turn."""
        if not self.view.planets[at].blockaded:
            return defence
        above = self.view.bars[self.view.galaxy.orbit(at)]
        return self.starved(above.side, above.power, defence)
