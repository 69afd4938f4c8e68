"""What the enemy threatens next turn, and what planets and flashpoints are worth, in points."""

from collections.abc import Callable, Iterable
from typing import Final, NamedTuple

from nineTox.ai.battle_estimate import BattleMeans
from nineTox.ai.prices import Prices, Stakes, has_fronts
from nineTox.ai.style import PLAIN, Style
from nineTox.rules.knowledge.race import next_pay
from nineTox.rules.knowledge.threats import marine_power
from nineTox.rules.model.board import Board
from nineTox.rules.model.caching import cached
from nineTox.rules.model.galaxy import Range
from nineTox.rules.model.terms import NEUTRAL, Place, PlanetId, Side, Strategy
from nineTox.rules.model.view import View
from nineTox.rules.sections.flashpoints import frontier_of
from nineTox.rules.sections.population import steps_to_wreck
from nineTox.rules.sections.routes import in_range, raid_range
from nineTox.rules.sections.works import work_modifier

_LAST_CAPITAL: Final = 80.0
_LAST_STAND: Final = 400.0  # for a planet of a side that is about to win
_LEADER_ALARM: Final = 1.5  # how much more it matters to hurt a side that is about to win
_INVADERS: Final = ((1.0, 0.55), (0.5, 0.25), (0.22, 0.2))  # a share of the threat, and its chance
_CAPITAL_WANTED: Final = 500.0  # to a side that will be out without one


class Stand(NamedTuple):
    """How a fleet is likely to come through the enemies' turns."""

    holds: float  # the chance that it is still there
    shields: float  # the chance that no invader gets past it
    cost: float


_UNTHREATENED: Final = Stand(1.0, 1.0, 0.0)


class Outlook(Prices):
    """One side's prices and dangers under the campaign rules."""

    def __init__(self, view: View, style: Style) -> None:
        super().__init__(view, style)
        self.weights = weights = style.weights
        self.worker = view.ruleset.score.population + weights.worker * self.future
        self.tap = view.ruleset.score.fresh + weights.tap * self.future
        self.guard = weights.guard * self.future
        self.marine = weights.death * self.future
        self.wound = weights.wound * self.future
        self.care = weights.care * style.care / PLAIN.care
        self.commitment = weights.commitment * style.commitment_cost / PLAIN.commitment_cost
        self._pays: dict[Side, dict[PlanetId, int]] = {}
        self._bonuses: dict[tuple[Side, Place], int] = {}
        self._worths: dict[PlanetId, float] = {}

    def harm_to(self, side: Side) -> float:
        """What a point that another side loses is worth. Among rivals, the leader's count most."""
        if side == NEUTRAL:
            return 0.0
        if self.style.rival is not None:
            return super().harm_to(side)
        scores, leads = self.scores, self.view.scoreboard.leads
        best = max(scores[enemy] for enemy in self.enemies)
        share = 1.0 if scores[side] == best else self.harm_weight * scores[side] / max(1, best)
        return share * (_LEADER_ALARM if leads and leads.keys() & self.view.teams.of(side) else 1.0)

    @cached
    def threats(self) -> dict[Place, int]:
        """The most marine power that one enemy has in range of each place."""
        return power_in_reach(self.view, in_range, filter(self.moves_next, self.enemies))

    @cached
    def left_to_allies(self) -> set[Place]:
        """The orbits to keep out of, so that an ally in range can invade from them."""
        if not self.view.board.rules.range:
            return self.capitals_for_allies
        if not (allied := power_in_reach(self.view, in_range, self.view.allies)):
            return set()
        own = power_in_reach(self.view, in_range, [self.view.me])
        return {
            at for at, power in allied.items() if self.is_for_an_ally(at, own.get(at, 0), power)
        }

    @cached
    def raid_threats(self) -> dict[Place, int]:
        return power_in_reach(self.view, raid_range, filter(self.moves_next, self.enemies))

    @cached
    def far_threats(self) -> dict[Place, int]:
        """The same as `threats`, were the planets on the way to fall."""

        def beyond_range(board: Board, _: Side, origin: Place) -> Range | None:
            lanes, free = board.rules.range, frozenset[Place]()
            return board.galaxy.nearby(origin, 2 * lanes + 2, free, free) if lanes else None

        return power_in_reach(self.view, beyond_range, self.enemies)

    def bonus(self, side: Side, place: Place) -> int:
        """The percentage that a work, or a structure on average, adds to a side's dice there."""
        if (found := self._bonuses.get((side, place))) is None:
            found = self._bonuses[side, place] = self._bonus(side, place)
        return found

    def _bonus(self, side: Side, place: Place) -> int:
        work = work_modifier(self.view.board, side, place)
        structure = self.view.structures.get(place)
        defends = structure is not None and self.view.planets[place].holder == side
        return (work.percent if work else 0) + (
            structure.percent // 2 if structure and defends else 0
        )

    def battle(
        self, side: Side, power: int, place: Place, defence: int, forced: Strategy | None = None
    ) -> BattleMeans:
        """The likely result of an attack by the viewer on a force of `side`."""
        if not defence:
            return BattleMeans(0.0, 0.0, 1.0, 0.0, 1.0)
        bonuses = self.bonus(self.view.me, place), self.bonus(side, place)
        power = round(power * self.weights.attacking)
        return self.attack_means(power, defence, place, forced, bonuses)

    def stand(
        self, place: Place, power: int, forced: Strategy | None = None, dealt: float = 0.0
    ) -> Stand:
        """How a fleet will fare in a place, if the enemy near it has just lost `dealt` power."""
        threat = int((self.threats.get(place, 0) - dealt) * self.weights.mass)
        if 2 * threat < power:
            return _UNTHREATENED
        bonuses = 0, self.bonus(self.view.me, place)
        means = self.forecast("space", threat, power, forced, bonuses).means
        attacked = min(1.0, self.weights.focus) * means.beaten
        lost = means.defender_loss * self.wound + means.defender_dead * self.marine
        dealt = means.attacker_loss * self.wound + means.attacker_dead * self.marine
        cost = attacked * (lost * self.care - dealt * self.harm_weight)
        return Stand(1 - attacked * means.beaten, 1 - (means.won + means.beaten) / 2, cost)

    def danger(self, at: PlanetId, defence: int, threat: float | None = None) -> float:
        """What the viewer stands to lose by an invasion of its planet, with this garrison."""
        most = (self.threats.get(at, 0) if threat is None else threat) * self.weights.mass
        if most <= defence:
            return 0.0
        bonuses, falls = (0, self.bonus(self.view.me, at)), 0.0
        for share, likelihood in _INVADERS:
            if (power := int(most * share)) > defence:
                won = self.forecast("ground", power, defence or 1, None, bonuses).means.won
                falls += likelihood * won
        chance = 1.0 if self.is_vital(at) else self.weights.invasion
        return chance * falls * self._losses[at]

    @cached
    def frontier(self) -> set[PlanetId]:
        """The viewer's planets that border on another holder's, or that an enemy could attack."""
        view = self.view
        reached = [at for at in view.held_by(view.me) if at in self.threats]
        return {*frontier_of(view.board, view.me), *reached}

    @cached
    def _losses(self) -> dict[PlanetId, float]:
        """What losing each of its team's planets would cost, and some of what that shields."""
        held = [at for side in self.view.teams.of(self.view.me) for at in self.view.held_by(side)]
        at_stake = (
            _LAST_STAND
            * self.view.ruleset.victory.last_stand
            * (self.view.me in self.view.scoreboard.leads)
        )
        losses = {at: self.planet(at) + at_stake / 2 for at in held}
        for ends in self.view.galaxy.lanes:
            for gate, behind in (ends, ends[::-1]):
                if gate in self.frontier and behind in losses and behind not in self.frontier:
                    losses[gate] += self.weights.gate * self.planet(behind)
        return {
            at: loss * self.weights.loss * (1 + self.harm_weight) for at, loss in losses.items()
        }

    def pay(self, at: PlanetId, side: Side) -> float:
        """The worth of what an orbit pays if `side` holds it as its next turn opens."""
        if side not in self._pays:
            self._pays[side] = next_pay(self.view, side)
        return self._pays[side].get(at, 0) * self.weights.flashpoint

    def ground(self, at: PlanetId) -> float:
        """The worth of a planet without its people: its score and its work."""
        view, score = self.view, self.view.ruleset.score
        worth = float(score.planet)
        if at in view.galaxy.capitals:
            worth += score.capital + _LAST_CAPITAL * self.is_vital(at)
        return worth + self.work(at)

    def work(self, at: PlanetId) -> float:
        """The worth of a planet's work, if it has one."""
        if (work := self.view.planets[at].any_work) is None:
            return 0.0
        output = sum(work.output.values()) * self.weights.worker * self.future
        return work.steps * self.tap + output

    def harm(self, at: PlanetId, steps: float) -> float:
        wrecks = 0 < steps_to_wreck(self.view.planets[at]) <= steps
        return super().harm(at, steps) + wrecks * self.work(at)

    def planet(self, at: PlanetId) -> float:
        if at not in self._worths:
            self._worths[at] = super().planet(at) + self.view.planets[at].fresh * self.tap
        return self._worths[at]

    def stakes(self, attacker: Side, defender: Side, place: Place) -> Stakes:
        view, mine = self.view, attacker == self.view.me
        rival = self.harm_to(defender if mine else attacker)
        cost, price = (self.care, rival) if mine else (rival, self.care)
        bars, at = view.bars.get(place), view.galaxy.planet_at(place)
        if place not in view.galaxy.surfaces:
            position = 1.0
            if at is not None:
                position += self.pay(at, defender) * price + self.pay(at, attacker) * cost / 2
                position += view.planets[at].blockaded * self.planet(at) * self.weights.prospect
            return Stakes(
                cost * self.wound,
                price * self.wound,
                0.0,
                position=position,
                attacker_death=cost * self.marine,
                defender_death=price * self.marine,
                freedom=self.commitment,
            )
        greed = self.style.greed / PLAIN.greed * self.weights.capture if mine else self.weights.loss
        swing = greed * (rival + (view.round < view.last_round))
        planet, prize = view.planets[place], swing * self.ground(place)
        prize += swing * planet.fresh * self.tap + price * self.marine * (
            bars.marine if bars else 0
        )
        if place in view.galaxy.capitals and not self.capitals[attacker]:
            prize += _CAPITAL_WANTED
        if view.ruleset.victory.last_stand and defender in view.scoreboard.leads:
            prize += _LAST_STAND
        ruin = (rival if mine else 1.0) / 2
        return Stakes(
            cost * self.wound,
            self.guard * max(price, 0.3),
            prize,
            planet,
            swing * self.worker,
            ruin * self.tap,
            ruin * self.worker,
            attacker_death=cost * self.marine,
        )

    @cached
    def lanes_to_the_fighting(self) -> list[float]:
        """How far each place is from the nearest flashpoint and enemy planet, on average."""
        view, scoreboard = self.view, self.view.scoreboard
        hostile = [at for at, planet in enumerate(view.planets) if planet.holder in self.enemies]
        near = view.galaxy.distances(hostile)
        prizes = (scoreboard.coming or scoreboard.flashpoints) if self.weights.flashpoint else ()
        flashpoints = view.galaxy.distances(prizes or hostile)
        lure = self.weights.lure
        return [
            (near.get(at, 0) + lure * flashpoints.get(at, 0)) / (1 + lure) / 2
            for at in view.galaxy.places
        ]


def power_in_reach(
    view: View, reach: Callable[[Board, Side, Place], Range | None], sides: Iterable[Side]
) -> dict[Place, int]:
    """The most marine power that one of the sides has within reach of each place."""
    if not view.board.rules.range:
        most = max([marine_power(view, side) for side in sides], default=0)
        return dict.fromkeys(view.galaxy.places if most else (), most)
    found: dict[Place, int] = {}
    for side in sides:
        own: dict[Place, int] = {}
        for origin, bars in view.bars.items():
            if bars.side == side and bars.marine:
                within = reach(view.board, side, origin)
                for place in within.places if within else view.galaxy.places:
                    own[place] = own.get(place, 0) + bars.marine
        found = found | {at: max(own[at], found.get(at, 0)) for at in own} if found else own
    return found


def prices_for(view: View, style: Style) -> Prices:
    """The prices that suit the war's rules."""
    return Outlook(view, style) if has_fronts(view) else Prices(view, style)
