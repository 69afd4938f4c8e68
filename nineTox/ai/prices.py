"""What people, planets and power are worth, in points of the final score."""

from typing import Final, NamedTuple

from nineTox.ai.battle_estimate import BattleMeans, die_moments, forecaster
from nineTox.ai.style import Style
from nineTox.odds.tells import NO_LEADER
from nineTox.rules.model.board import Planet
from nineTox.rules.model.caching import cached
from nineTox.rules.model.ruleset import CampaignRules
from nineTox.rules.model.terms import NEUTRAL, Pair, Place, PlanetId, Side, Strategy
from nineTox.rules.model.view import View
from nineTox.rules.sections.battle_math import engaged_power

_HORIZON: Final = 5  # rounds: with fewer left, armies and output matter less and less
_WOUNDED_CAUTION: Final = 0.4  # how much more marines cost when all are near death
_CHEAPEST, _DEAREST = 0.3, 0.7  # the share of a marine's worth that a wound costs
_RIVAL_HARM, _BYSTANDER_HARM = 1.5, 0.2
_ALLYS_EDGE: Final = 0.5  # in the chance to take a planet, for which it is left to an ally
_NO_CAMPAIGN: Final = CampaignRules()


def has_fronts(view: View) -> bool:
    """Whether any campaign rule is on, which calls for the plans in `fronts`."""
    return view.ruleset.campaign != _NO_CAMPAIGN


class Stakes(NamedTuple):
    """What a battle is worth to its attacker, and costs its defender."""

    attacker_power: float  # each point lost
    defender_power: float
    prize: float  # for winning, whatever is left of the planet
    planet: Planet | None = None
    survivor: float = 0.0  # for winning, each unit of population left
    tap: float = 0.0
    drain: float = 0.0
    position: float = 0.0  # for destroying a fleet or driving it off
    attacker_death: float = 0.0  # more, for each point that will not heal
    defender_death: float = 0.0
    freedom: float = 0.0  # for not being committed

    def of(self, means: BattleMeans) -> float:
        """The worth to the attacker of a battle with these mean results."""
        trade = means.defender_loss * self.defender_power
        trade -= means.attacker_loss * self.attacker_power
        trade += means.defender_dead * self.defender_death + means.free * self.freedom
        trade -= means.attacker_dead * self.attacker_death
        if (planet := self.planet) is None:
            return trade + means.won * self.prize + means.beaten * self.position
        taps = min(means.steps, planet.fresh)
        drains = min(means.steps - taps, planet.population)
        taken = self.prize + (planet.population - drains) * self.survivor
        return trade + means.won * taken + taps * self.tap + drains * self.drain


class Prices:
    """One side's prices, as the war stands in a view."""

    def __init__(self, view: View, style: Style) -> None:
        self.view, self.style = view, style
        self.forecast = forecaster(view.ruleset)
        self.hits_per_die = die_moments(view.ruleset)[0]
        self.marines = [0] * len(view.side_names)
        for bars in view.bars.values():
            if bars.marine:
                self.marines[bars.side] += bars.marine
        self.enemies = view.enemies
        self.capitals = [0] * (len(view.side_names) + 1)
        for at in view.galaxy.capitals:
            for side in view.teams.of(view.planets[at].holder):
                self.capitals[side] += 1
        self.scores = view.team_scores
        self.future = min(1.0, (view.last_round - view.round + 0.2) / _HORIZON)
        weights = style.fleet
        self.worker = view.ruleset.score.population + weights.worker * self.future
        self.tap = weights.tap * self.future
        self.guard = weights.guard * self.future
        self.marine = weights.marine * self.future
        # With several enemies, harm to one helps the others as much as oneself.
        self.harm_weight = 2 / (1 + view.teams.count(self.enemies))
        self._marine_prices: dict[Side, float] = {}

    @cached
    def _caution(self) -> float:
        """A factor on the price of its own marines. A wounded fleet that fights loses units."""
        view, full = self.view, self.view.ruleset.units.power
        most = sum(
            [full[unit.rank] for stack in view.army.stacks.values() for unit in stack.marines]
        )
        caution = 1 + _WOUNDED_CAUTION * (1 - self.marines[view.me] / max(1, most))
        if self.scores[view.me] <= max(self.scores[enemy] for enemy in self.enemies):
            return caution * self.style.fleet.losing
        return caution

    def harm_to(self, side: Side) -> float:
        """What a point that another side loses is worth. A rival's, if it has one, count most."""
        if self.style.rival is None:
            return self.harm_weight
        return _BYSTANDER_HARM if self.view.board.hostile(side, self.style.rival) else _RIVAL_HARM

    @cached
    def _leaders(self) -> dict[Place, str]:
        return {each.place: each.name for each in self.view.officers}

    def attack_means(
        self,
        power: int,
        defence: int,
        place: Place,
        forced: Strategy | None,
        percents: Pair[int] = (0, 0),
    ) -> BattleMeans:
        """The likely result of the viewer's attack, given what it expects of a commander there."""
        arena = self.view.galaxy.arena(place)
        means = self.forecast(arena, power, defence, forced, percents).means
        if forced or not self.style.tells or place not in self.view.bars:
            return means
        leader = self.view.bars[place].side, self._leaders.get(place, NO_LEADER)
        if (tell := self.style.tells.get(leader)) is None:
            return means
        read = self.forecast(arena, power, defence, tell.pick, percents).means
        return BattleMeans(*[a + tell.trust * (b - a) for a, b in zip(means, read, strict=True)])

    def moves_next(self, enemy: Side) -> bool:
        """Whether an enemy's next turn will come, and be free of the truce."""
        view = self.view
        return view.truce_rounds < view.round + (enemy <= view.turn) <= view.last_round

    def is_vital(self, at: PlanetId) -> bool:
        """Whether a side could go out of the war by who holds this planet."""
        if at not in self.view.galaxy.capitals:
            return False
        holder = self.view.planets[at].holder
        any_without_capital = any(not self.capitals[side] for side in (self.view.me, *self.enemies))
        return any_without_capital or (holder != NEUTRAL and self.capitals[holder] == 1)

    def is_for_an_ally(self, place: Place, own: int, allied: int) -> bool:
        """Whether a place is above a planet that `allied` power would take, and `own` would not.

        Two sides never share an orbit (G5), so a fleet there would keep the ally out.
        """
        view, at = self.view, place - self.view.galaxy.orbits.start
        if allied <= own or place not in view.galaxy.orbits or at not in view.bars:
            return False
        race = view.scoreboard
        if at in (*race.flashpoints, *race.coming) and at not in view.galaxy.capitals:
            return False  # the pay for staying is surer than the ally's coming
        mine, theirs = (
            self.forecast("ground", max(1, power), view.power_at(at)).means.won
            for power in (own, allied)
        )
        return view.is_enemy(view.planets[at].holder) and theirs - mine > _ALLYS_EDGE

    @cached
    def capitals_for_allies(self) -> set[Place]:
        """The orbits to keep out of for an ally's sake, if fleets can strike anywhere."""
        view, own = self.view, self.marines[self.view.me]
        allied = max([self.marines[each] for each in view.allies], default=0)
        orbits = map(view.galaxy.orbit, view.galaxy.capitals)
        return {place for place in orbits if self.is_for_an_ally(place, own, allied)}

    def ground(self, at: PlanetId) -> float:
        """The worth of a planet without its people."""
        score = self.view.ruleset.score
        if at not in self.view.galaxy.capitals:
            return score.planet
        return score.planet + score.capital + self.style.fleet.last_capital * self.is_vital(at)

    def planet(self, at: PlanetId) -> float:
        """The worth of a planet with its people."""
        return self.ground(at) + self.view.planets[at].population * self.worker

    def harm(self, at: PlanetId, steps: float) -> float:
        """The worth that so many steps would destroy on a planet."""
        planet = self.view.planets[at]
        taps = min(steps, planet.fresh)
        return taps * self.tap + min(steps - taps, planet.population) * self.worker

    def marine_price(self, side: Side) -> float:
        """The worth of one point of a side's marine power.

        Wounds heal, so they cost a side little when no fleet could take advantage of them.
        """
        if side not in self._marine_prices:
            self._marine_prices[side] = self._marine_price(side)
        return self._marine_prices[side]

    def _marine_price(self, side: Side) -> float:
        hostile = self.view.board.hostile
        rival = max(power for other, power in enumerate(self.marines) if hostile(side, other))
        price = self.marine * min(_DEAREST, _CHEAPEST + rival / max(1, self.marines[side]))
        return price * (
            self.style.care * self._caution if side == self.view.me else self.harm_to(side)
        )

    def stakes(self, attacker: Side, defender: Side, place: Place) -> Stakes:
        """What is at stake in a battle between two sides at a place."""
        view, style = self.view, self.style
        cost, at = self.marine_price(attacker), view.galaxy.planet_at(place)
        bars = view.bars.get(place)
        if place not in view.galaxy.surfaces:
            price = self.marine_price(defender)
            prize = 1 + price * (bars.power if bars else 0) / 3  # a dead unit does not heal
            if at is not None and view.planets[at].holder == attacker:
                prize += style.fleet.relief * view.planets[at].blockaded
            if at is not None and self.is_vital(at):
                prize += self.ground(at) / (4 if self.capitals[attacker] else 0.2)
            return Stakes(cost, price, prize)
        if defender == NEUTRAL:
            prize = self.ground(place) * (1 if self.capitals[attacker] else 20)
            return Stakes(cost, self.guard / 2, prize, view.planets[place], self.worker)
        harm = self.harm_to(defender if attacker == view.me else attacker)
        price = self.guard * harm
        if bars and bars.marine:
            price += (self.marine_price(defender) - price) * bars.marine / bars.power
        if self.is_vital(place):
            price += self.guard
        # In the last round a planet that falls counts for nobody, and is not won back.
        swing = 1.0 if view.round == view.last_round else style.greed * (1 + harm)
        prize = swing * self.ground(place) * (1 if self.capitals[attacker] else 20)
        ruin = harm * (style.ruin if attacker == view.me else 1)
        planet = view.planets[place]
        return Stakes(
            cost, price, prize, planet, swing * self.worker, ruin * self.tap, ruin * self.worker
        )

    @cached
    def threat(self) -> int:
        """The most marine power that any enemy will have a turn to use."""
        return max(
            [self.marines[each] for each in self.enemies if self.moves_next(each)], default=0
        )

    def raid_steps(self, power: float | None = None) -> float:
        """The mean steps of a raid by so much power, or by default by the strongest enemy."""
        hits = (
            engaged_power(self.view.ruleset, round(self.threat if power is None else power))
            * self.hits_per_die
        )
        return hits / self.view.ruleset.raid.hits_per_step

    def exposure(self, power: int, forced: Strategy | None = None) -> float:
        """What a fleet stands to lose by being in space when the strongest enemy moves."""
        threat = self.threat
        if 2 * threat < power:
            return 0.0
        means = self.forecast("space", threat, power, forced).means
        lost = means.defender_loss + means.won * power / 3 - means.attacker_loss
        return max(0.0, lost) * self.marine * self.harm_weight * self.style.fleet.exposure
