"""What marines, people and planets are worth, in points of score, by the rules of the war."""

from collections import Counter
from collections.abc import Iterable
from typing import Final

from nineTox.ai.estimate import die_moments
from nineTox.ai.objectives import Objectives
from nineTox.ai.weights import Weights, worth_of_perk
from nineTox.rules.knowledge.race import outpost_pay
from nineTox.rules.knowledge.realm.economy import strongest_fleet
from nineTox.rules.knowledge.threats import suppliable_power
from nineTox.rules.model.caching import cached
from nineTox.rules.model.ruleset import UnitRules, Work
from nineTox.rules.model.terms import INVESTABLE, NEUTRAL, PlanetId, Side
from nineTox.rules.model.view import View
from nineTox.rules.sections.battle_math import engaged_power
from nineTox.rules.sections.flashpoints import is_outpost, pay_to
from nineTox.rules.sections.population import steps_to_wreck
from nineTox.rules.sections.spoils import rising_on, trade_of
from nineTox.rules.sections.victory import restarts_count

_WORKERS_A_MARINE: Final = 2 * len(INVESTABLE)  # an elite one
_LEADER_ALARM: Final = 1.5  # how much more it matters to hurt a side that is about to win


class Prices:
    """One side's prices. Each is for a side whose loss counts in full: see `shares`."""

    def __init__(self, view: View, weights: Weights) -> None:
        self.view, self.weights = view, weights
        rules, units, self._rules = view.ruleset, view.ruleset.units, view.board.rulesets
        self._hits = die_moments(rules)[0]
        self.rounds_left = view.last_round - view.round
        self.future = min(1.0, (self.rounds_left + 0.2) / weights.rounds)
        self.future /= 1 + weights.urgency * bool(view.scoreboard.leads)
        self.shares = self._shares()
        self.all_score = sum(view.scores) + 1
        self.objectives = Objectives(view, self.all_score)
        # What a point of marine power earns in a round. All else that is military follows from it.
        self.power = self._earnings() * self.future
        self._wounds = [self.power * weights.wound * _turns_to_heal(it.units) for it in self._rules]
        self.wound = self._wounds[NEUTRAL if view.side is None else view.side]
        self.death = self.power * weights.death * len(INVESTABLE) / units.invests
        self.output = self.power * units.power[-1] / _WORKERS_A_MARINE  # a worker's, in a round
        self.worker = rules.score.population + weights.worker * self.output
        self.tap = rules.score.fresh + weights.tap * self.worker * self.future
        self.drain = self.worker / (1 + rules.campaign.manpower.rebuilds / 2 * self.future)
        self.guard = weights.guard * self.tap * self.future / units.power[0]
        race = view.scoreboard
        self._later_flashpoints = race.coming or race.flashpoints if self.rounds_left else ()
        self._capitals = Counter(
            view.teams.firsts[view.planets[at].holder] for at in view.galaxy.capitals
        )

    def steps_per_power(self, side: Side) -> float:
        """The steps that a point of a side's raiders places."""
        return self._hits / self._rules[side].raid.hits_per_step

    def later_pay(self, side: Side, at: PlanetId) -> float:
        """What a side would gain by a fleet above a planet after its next turn."""
        wanted = self.objectives.of("orbit", at, side)
        if at not in self._later_flashpoints or is_outpost(self.view.board, side, at):
            return wanted
        pay = pay_to(self.view.board, side, self.view.scoreboard.worth)
        return pay * self.weights.pay * self.weights.later_pay * self.shares[side] + wanted

    def perk(self, key: str, more: float = 0.0) -> float:
        return (worth_of_perk(key) + more) * self.weights.perk * self.all_score * self.future

    def _earnings(self) -> float:
        view, weights = self.view, self.weights
        marines = sum([suppliable_power(view, side) for side in view.teams.sides])
        marines = max(marines, sum([bars.marine for bars in view.bars.values()]), 1)
        pay = view.scoreboard.worth * len(view.scoreboard.flashpoints)
        planets = self.all_score - sum(view.scoreboard.points.values())
        raided = self.steps_per_power(NEUTRAL) * (
            view.ruleset.score.population + view.ruleset.score.fresh
        )
        shared = weights.pay_share * pay + weights.score_share * planets
        return shared / marines + weights.raid_share * raided

    def _shares(self) -> list[float]:
        """What a point of each side's is worth. Among several enemies, the leader's count most."""
        view, scores = self.view, self.view.team_scores
        shares, enemies = [1.0] * len(scores) + [0.0], [] if view.side is None else view.enemies
        best = max([scores[side] for side in enemies], default=0)
        lesser = 2 / (1 + view.teams.count(enemies))
        for side in enemies if lesser < 1 else ():
            shares[side] = 1.0 if scores[side] == best else lesser * scores[side] / max(1, best)
            shares[side] *= _LEADER_ALARM if self.is_about_to_win(side) else 1.0
        return shares

    def marines(self, side: Side, lost: float, dead: float, fleet: int) -> float:
        """What a side's loss of marine power is worth. A small fleet is soon replaced."""
        care = self.weights.care if side == self.view.side else self.shares[side]
        size = min(1.0, fleet / self.view.ruleset.units.power[-1])
        return care * size * (lost * self._wounds[side] + dead * self.death)

    def losses(self, side: Side, lost: float, dead: float, fleet: int, dealt: float) -> float:
        """The same in a space battle, less any salvage and bounty for the loss that it `dealt`."""
        rules = self._rules[side]
        mended = min(lost - dead, dealt * rules.campaign.salvage_percent / 100)
        bounty = dealt * rules.bounties.kill * self.shares[side]
        return self.marines(side, lost - mended, dead, fleet) - bounty

    def is_about_to_win(self, side: Side) -> bool:
        leads = self.view.scoreboard.leads
        return bool(leads) and any(each in leads for each in self.view.teams.of(side))

    @cached
    def is_at_bay(self) -> bool:
        """Whether an enemy wins as its next turn opens, unless the viewer stops it now (V3)."""
        return self.view.side is not None and any(map(self.is_about_to_win, self.view.enemies))

    @property
    def has_next_turn(self) -> bool:
        return self.rounds_left > 0 and not self.is_at_bay

    def planet(self, at: PlanetId) -> float:
        """What a planet is worth to whoever holds it."""
        view, planet = self.view, self.view.planets[at]
        worth: float = planet.score(view.ruleset.score, capital=at in view.galaxy.capitals)
        worth += max(0.0, self.perk(prize)) if (prize := view.variety.prizes.get(at)) else 0
        return worth + self.weights.worker * self.output * planet.population + self.work(at)

    def capture(self, at: PlanetId, attacker: Side, holder: Side) -> float:
        """What taking a planet gains one side and costs the other, the race included."""
        view, weights, firsts = self.view, self.weights, self.view.teams.firsts
        # A planet that changes hands in the last round counts for nobody.
        gained = self.shares[attacker] * bool(self.rounds_left)
        worth = self.planet(at) * (gained + self.shares[holder])
        worth += self.objectives.of("planet", at, attacker, holder)
        for side in (attacker, holder):
            worth += outpost_pay(view, side).get(at, 0) * weights.pay * self.shares[side]
        risen = rising_on(view.board, attacker, at) * view.ruleset.units.power[0] * self.guard
        worth += risen * self.shares[attacker]
        bounty = self._rules[attacker].bounties.capture * self.shares[attacker]
        if at in view.galaxy.capitals and "conquest" not in view.scoreboard.turned_off:
            if not self._capitals[firsts[attacker]]:
                worth += self.all_score * self.shares[attacker]
            if holder != NEUTRAL and self._capitals[firsts[holder]] <= 1:
                worth += self.all_score * weights.capital * self.shares[holder]
        if any(
            restarts_count(view.ruleset.victory, view.scoreboard, each)
            for each in view.teams.of(holder)
        ):
            worth += self.all_score * weights.last_stand
        if attacker != view.side:
            return worth + bounty
        more = strongest_fleet(view, more=view.planets[at].jobs)[0] - self._fleet
        trade = more * self.power * weights.trade * weights.rounds
        kept = 1.0 if view.board.rules.range else weights.retaken
        return worth * weights.capture * kept + bounty + trade * kept

    @cached
    def _fleet(self) -> int:
        return strongest_fleet(self.view)[0]

    def work(self, at: PlanetId) -> float:
        if (work := self.view.planets[at].any_work) is None:
            return 0.0
        output = sum(work.output.values()) * self.weights.worker * self.output
        pay = self.pay_of(work, at, self.view.planets[at].holder)
        return work.steps * self.tap + output + pay * self.weights.rounds * self.future

    def pay_of(self, work: Work, at: PlanetId, side: Side) -> float:
        """What a work on a planet would score for a side in each turn."""
        pay = trade_of(self.view.board, at, work) + self._rules[side].bounties.work
        return pay * self.weights.work_pay

    def harm(self, at: PlanetId, steps: float) -> float:
        """The worth that so many steps would destroy on a planet."""
        planet = self.view.planets[at]
        taps = min(steps, planet.fresh)
        return taps * self.tap + min(steps - taps, planet.population) * self.drain

    def raid(self, power: int, targets: Iterable[PlanetId]) -> float:
        """What a raid would destroy, on the planets where a step does most."""
        view, worth, planets = self.view, 0.0, self.view.planets
        steps = engaged_power(view.ruleset, power) * self.steps_per_power(view.me) - 0.4  # spare
        offers = [(self.raid_on(at, steps), at) for at in targets]
        for _, at in sorted(offers, key=lambda each: -each[0][0] / max(each[0][1], 0.1)):
            if steps > 0:
                harm, taken = self.raid_on(at, steps)
                worth += harm * self.shares[planets[at].holder] + taken * view.ruleset.bounties.raid
                steps -= taken
        return worth

    def raid_on(self, at: PlanetId, steps: float) -> tuple[float, float]:
        """What up to so many steps of a raid would destroy on a planet, and how many it takes."""
        planet = self.view.planets[at]
        steps = min(steps, planet.steps_left)
        wrecks = planet.work is not None and 0 < steps_to_wreck(planet) <= steps
        wanted = self.objectives.of("raid", at) * min(1.0, steps)
        return self.harm(at, steps) + (self.work(at) if wrecks else 0.0) + wanted, steps


def _turns_to_heal(rules: UnitRules) -> float:
    """How long a usual wound keeps a marine from its best."""
    return (not rules.heals_after_battle) + rules.power[-1] / 4 / max(1, rules.heal_with_medicine)
