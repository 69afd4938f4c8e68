"""The score of a plan: what it gains in each place, less what the enemies' best reply would."""

from collections.abc import Container
from functools import cache
from math import fsum
from typing import Any, Final, NamedTuple

from nineTox.ai.attacks import Attacks, Defence, Gain
from nineTox.ai.economy import can_train
from nineTox.ai.objectives import Escort
from nineTox.ai.plan import Plan, Task, raid_targets_of, squads_of
from nineTox.ai.prices import Prices
from nineTox.ai.replies import Option, Replies, attack_options, best_gain, next_movers
from nineTox.rules.knowledge.objectives import objectives
from nineTox.rules.knowledge.planets import guard_posts
from nineTox.rules.model.army import ids_of
from nineTox.rules.model.board import Bars
from nineTox.rules.model.caching import cached
from nineTox.rules.model.terms import EQUIPMENT, MAX_POPULATION, NEUTRAL, Place, PlanetId, Strategy
from nineTox.rules.sections import routes
from nineTox.rules.sections.bars import is_force, may_raid
from nineTox.rules.sections.garrison import is_trained
from nineTox.rules.sections.population import levies_left
from nineTox.rules.sections.spoils import rising_on
from nineTox.rules.sections.victory import is_conquered

_NEVER: Final = -1e9  # the worth of a futile attack
_MOST_PLANETS: Final = 48  # in reach, beyond which it looks only at the most promising
_FEW_PLANETS: Final = 8  # of each kind
# As shares of an objective's worth, for each lane away from it: all marines, and an escort.
_OBJECTIVE_PULL: Final = 0.25
_ESCORT_PULL: Final = 0.15


class Result(NamedTuple):
    """What a plan comes to in one orbit, with the planet below, or on one lane."""

    worth: float
    left: Defence  # for the enemies to find
    covered: bool  # from raids, with no fleet above
    is_force: bool
    dealt: float = 0.0  # to the fleet that was there
    fight: float = 0.0  # the part of `worth` that is from an attack or a raid
    holds: float = 0.0  # how surely the fleet keeps enemies from passing
    there: float = 1.0  # the chance that the fleet gets to the place
    free: float = 1.0  # the chance that it may then go on


class Exposed(NamedTuple):
    """A result, with what the enemies could do there. That takes far longer to work out."""

    result: Result
    options: list[Option]
    exposure: float  # the sum of their gains


class Score(NamedTuple):
    """What a plan gains, and what it leaves the enemies to gain."""

    gain: float
    danger: float
    attacks: float  # the part of `gain` that is from attacks
    free: float  # the chance that none of them leaves its force done


class Scorer:
    """Scores the plans of one position. Each place's result is worked out once for each force.

    It takes no notice of what enemies in `unseen` places could do.
    """

    def __init__(self, prices: Prices, unseen: Container[Place] = ()) -> None:
        self.prices, self.weights = prices, prices.weights
        self.view = view = prices.view
        self.attacks = Attacks(prices)
        self.replies = Replies(self.attacks, next_movers(view, view.enemies), unseen)
        self._allies = Replies(self.attacks, next_movers(view, view.allies))
        theatre = _theatre(prices)
        self.squads = squads_of(view, theatre)
        self._planets = len(view.planets)
        raiders = {squad.place: squad for squad in self.squads if "raid" in squad.tasks}
        self._raid_targets = sorted(
            {at for squad in raiders.values() for at in raid_targets_of(view, squad.units)}
        )
        raid = self.weights.raid * (self.weights.raid_anywhere if self.attacks.winners_go_on else 1)
        self._raid = cache(lambda power: prices.raid(power, self._raid_targets) * raid)
        self.result = cache(self._result)
        self._exposed = cache(self._find_exposed)
        self.defence = cache(lambda place: self.attacks.position_at(place, view.me))
        self._behind = cache(self.replies.behind)
        self._stay = cache(self._find_stay)
        self._targets = cache(self._find_targets)
        self._next_options = cache(self._find_next_options)
        self._peril = cache(self._find_peril)
        self._escorts = [
            (index, escort)
            for escort in prices.objectives.escorts
            if escort.officer.side == view.me
            for index, squad in enumerate(self.squads)
            if view.army.commanders[escort.officer.commander].unit in ids_of(squad.units)
        ]
        self._untouched = {
            place: self._exposed(place, "hold", 0, 0, 0, False)
            for place in sorted({*self.replies.attackers, *self.replies.raiders})
            if place in view.galaxy.orbits and place in theatre
        }

    def score(self, plan: Plan) -> Score:
        results, powers = self._untouched.copy(), self.replies.powers.copy()
        gain, forces, passing = 0.0, self.forces(plan), dict[Place, float]()
        attacks, free = 0.0, 1.0
        for place, force in forces.items():
            results[place] = self._exposed(place, *force)
            result = results[place].result
            gain += result.worth
            if force[0] == "attack":
                attacks, free = attacks + result.fight, free * result.free
            if result.dealt and (index := self.replies.index.get(place)) is not None:
                powers[index] = max(0.0, powers[index] - result.dealt)
            if result.holds:
                passing |= dict.fromkeys(self._behind(place), 1 - result.holds)
        for index, place in enumerate(plan.places):
            gain += self._stay(index, place, plan.tasks.get(place) == "attack")
        for index, escort in self._escorts:
            gain += self._escorting(escort, plan.places[index], forces, results)
        options, exposure = list[Option](), 0.0
        for place, exposed in results.items():
            if (share := passing.get(place)) is None:
                options += exposed.options
                exposure += exposed.exposure
            else:
                options += (shielded := _less_likely(exposed.options, share))
                exposure += self._exposure(shielded)
        options.sort()
        danger = self.weights.reply * best_gain(options, powers) + self.weights.exposure * exposure
        gain += self.weights.follow_up * self._follow_up(forces)
        return Score(gain, danger, attacks, free)

    def _escorting(
        self,
        escort: Escort,
        place: Place,
        forces: dict[Place, list[Any]],
        results: dict[Place, Exposed],
    ) -> float:
        """What a plan gains by where it leaves a commander: being near its goal, and being safe."""
        galaxy, lanes = self.view.galaxy, 0.0
        above = galaxy.orbit(place) if place in galaxy.surfaces else place
        there = results[above].result.there
        if escort.planet is not None:
            away = galaxy.distances_from(galaxy.orbit(escort.planet))
            if not away[above]:
                return escort.worth * there
            lanes = (away[above] * there + away[escort.officer.place] * (1 - there)) / 2
        _, acting, idle, landed, _ = forces[above]
        own = acting + idle if place == above else landed
        return -escort.worth * (_ESCORT_PULL * lanes + self._peril(place, above, own))

    def _find_peril(self, place: Place, above: Place, own: int) -> float:
        if not (power := self.replies.power_against(above)):
            return 0.0
        return self.attacks.peril(self.replies.side_at(above), place, power, own)

    def forces(self, plan: Plan) -> dict[Place, list[Any]]:
        """For each orbit and lane that a plan uses, the arguments of `result`."""
        found: dict[Place, list[Any]] = {}
        planets, tasks = self._planets, plan.tasks
        for squad, goal in zip(self.squads, plan.places, strict=True):
            place = goal + planets if goal < planets else goal
            if (force := found.get(place)) is None:
                force = found[place] = [tasks.get(place, "hold"), 0, 0, 0, False]
            if goal < planets:
                force[3] += squad.power
            elif force[0] in squad.tasks:
                force[1] += squad.power
            else:
                force[2] += squad.power
                force[4] |= squad.units[0].raided
        return found

    def raidable(self) -> list[PlanetId]:
        """The planets that would be raided if they had no marines, the worst harm first."""
        harms = [
            (-option.gain, self.view.galaxy.below(place))
            for place, exposed in self._untouched.items()
            for option in exposed.options
            if option.kind == "raid"
        ]
        return [at for _, at in sorted(harms)]

    def tasks_at(self, place: Place) -> tuple[Task, ...]:
        """What a fleet could do in a place. It has nothing to do on most lanes."""
        view = self.view
        if place in view.galaxy.surfaces:
            return ("hold",)
        if (defence := self.defence(place)).fleet:
            return ("attack",)
        if place in view.galaxy.lane_places:
            cuts = any(self.attacks.interdiction(place, side) for side in view.enemies)
            return ("hold",) if cuts else ()
        if view.board.truce:
            return ("hold",)
        tasks: list[Task] = ["hold"]
        tasks += ["raid"] * bool(self._raid_targets)
        if defence.holder is not None:
            blockades = defence.holder != NEUTRAL and view.ruleset.campaign.blockades
            tasks += ["attack", "blockade"] if blockades else ["attack"]
        return tuple(tasks)

    # One place

    def _result(
        self, place: Place, task: Task, acting: int, idle: int, landed: int, raided: bool
    ) -> Result:
        """`idle` power is in the fleet too, but cannot take part in the task."""
        view, weights, attacks = self.view, self.weights, self.attacks
        at, met = view.galaxy.planet_at(place), self.defence(place)
        fleet, gain, worth, position = acting + idle, Gain(0.0), 0.0, 0.0
        task = task if acting else "hold"
        if task == "attack":
            gain = (attacks.attack if met.fleet else attacks.invade)(view.me, place, acting, met)
            worth = gain.worth - (1 - gain.free) * acting * self.prices.power * weights.commitment
            if gain.is_futile and not self._is_desperate:
                worth = _NEVER
            fleet = max(1, fleet - round(gain.lost))
        elif task == "raid":
            worth, raided = (
                (self._raid(acting) if may_raid(view.board, view.me, acting) else 0) or _NEVER,
                True,
            )
        fought = worth
        forced: Strategy | None = "opportunistic" if raided else None
        rules = view.ruleset.campaign
        counts = is_force(view.board, view.me, fleet) and not (raided and rules.raiders_spent)
        if at is None:
            forced = "cautious"
            cuts = [attacks.interdiction(place, side) for side in view.enemies if counts]
            worth += fsum(cuts) * gain.there
        elif counts:
            position = attacks.pay(view.me, at) * gain.there
            if task == "blockade" and met.holder is not None and not raided:
                forced = "aggressive"
                worth += attacks.blockade(view.me, at, met.holder, met.landed)
                position += attacks.siege(view.me, place, fleet, met)
        if fleet and place in self._allies.attackers:
            worth -= self._in_an_allys_way(place, fleet) * (1 - gain.taken)
        left = self._left_at(place, landed, gain.taken)
        covered = at is None or gain.taken > 0 or attacks.is_covered(at, left)
        if fleet:
            forced = forced if rules.forced_picks else None
            left = left._replace(side=view.me, fleet=fleet, forced=forced, position=position)
        holds = self._holds(place, left) * gain.there if counts else 0.0
        worth += position
        return Result(
            worth, left, covered, counts, gain.dealt, fought, holds, gain.there, gain.free
        )

    def _find_exposed(self, place: Place, *force: Any) -> Exposed:
        result = self.result(place, *force)
        left, at, options = result.left, self.view.galaxy.planet_at(place), list[Option]()
        if at is not None and left.holder == self.view.me and self.defence(place).fleet:
            # The enemy's fleet above is free to invade, unless an attack drives it off.
            alone = self.attacks.as_besieged(at, self._if_it_fails(at, left))
            if left.fleet:
                options = _less_likely(self.replies.options(place, alone, True), 1 - result.there)
            else:
                left = alone
        options += self.replies.options(place, left, result.covered)
        if result.left.fleet and not (result.is_force or result.covered):
            options += self.replies.options(place, Defence(), covered=False)[:1]
        return Exposed(result, options, self._exposure(options))

    def _if_it_fails(self, at: PlanetId, left: Defence) -> Defence:
        """A planet's defence after a failed attack above it. Those who struck from it stay (M2)."""
        bars = self.view.bars.get(at)
        back = min(left.fleet, max(0, bars.marine - left.landed)) if bars else 0
        return Defence(holder=left.holder, garrison=left.garrison + back, landed=left.landed + back)

    def _exposure(self, options: list[Option]) -> float:
        raids = self.weights.open_to_raids
        return fsum([each.gain * (raids if each.kind == "raid" else 1) for each in options])

    @cached
    def _is_desperate(self) -> bool:
        """Whether the war may be lost unless something is won in this turn."""
        view = self.view
        is_due = any(it.result and it.deadline == view.round for it in objectives(view))
        return self.prices.is_at_bay or is_due or is_conquered(view.board, view.scoreboard, view.me)

    def _holds(self, place: Place, defence: Defence) -> float:
        """How surely a fleet would stop the enemies in reach, if anything lies behind it."""
        power = self.replies.power_against(place)
        if not (power and 5 * defence.fleet > power and self._behind(place)):
            return 0.0
        side, fleet = self.replies.side_at(place), defence._replace(holder=None)
        passes = self.attacks.attack(side, place, power, fleet).free
        return min(1.0, self.weights.shield) * (1 - passes)

    def _in_an_allys_way(self, orbit: Place, fleet: int) -> float:
        """How much more an ally could gain by invading from an orbit, which only one can be in."""
        ally, below = self._allies.side_at(orbit), self.defence(orbit)
        theirs = self.attacks.invade(ally, orbit, self._allies.power_against(orbit), below)
        own = self.attacks.invade(ally, orbit, fleet, below)
        # An ally's conquest counts as the viewer's own would.
        return max(0.0, theirs.worth - max(0.0, own.worth)) * self.weights.capture

    def _left_at(self, place: Place, landed: int, taken: float) -> Defence:
        """What enemies would find on the planet below a place, once the viewer's turn is over."""
        view, at = self.view, self.view.galaxy.planet_at(place)
        if at is None:
            return Defence()
        holder, bars = view.planets[at].holder, view.bars.get(at) or Bars(NEUTRAL, 0, 0)
        if taken > 0.1:
            risen = rising_on(view.board, view.me, at) * view.ruleset.units.power[0]
            return Defence(holder=view.me, garrison=risen + self._refill(at, risen), held=taken)
        if holder == view.me:
            guards = bars.guard + self._refill(at, bars.guard)
            return Defence(holder=holder, garrison=guards + landed, landed=landed)
        if holder != NEUTRAL and view.is_enemy(holder):
            return Defence()
        return Defence(holder=holder, garrison=bars.power, landed=bars.marine)

    def _refill(self, at: PlanetId, guards: int) -> int:
        """The guard power that could probably be added to a planet's in this turn."""
        view, militia = self.view, self.view.ruleset.units.power[0]
        most = self._usual_garrison
        if is_trained(view.ruleset, 0):
            most = (guard_posts(view, at) or MAX_POPULATION) * militia
        if view.planets[at].blockaded:  # no ferry can reach it
            most = min(most, guards + levies_left(view.board, at) * militia)
        return round(max(0, most - guards) * min(1.0, self.weights.refill))

    @cached
    def _usual_garrison(self) -> int:
        view = self.view
        guards = sum([bars.guard for bars in view.bars.values() if bars.side == view.me])
        return 2 * guards // max(1, len(view.held_by(view.me)))

    # One squad

    def _find_stay(self, index: int, place: Place, attacks: bool) -> float:
        """What a squad gains by ending the turn in a place: training, healing and being near."""
        view, prices, weights, squad = self.view, self.prices, self.weights, self.squads[index]
        at, rules = view.galaxy.planet_at(place), view.ruleset.units
        lanes = self._to_the_fighting.get(place if at is None else view.galaxy.orbit(at), 0) / 2
        worth = -squad.power * prices.power * weights.pull * lanes
        if self._to_the_objectives:
            away = self._to_the_objectives[place if at is None else view.galaxy.orbit(at)] / 2
            share = squad.power / sum([each.power for each in self.squads])
            worth -= share * prices.objectives.most * _OBJECTIVE_PULL * away
        if place == at:
            worth -= squad.power * prices.power * weights.landing * (squad.power > rules.power[0])
        at_home = at is not None and view.planets[at].holder == view.me
        work = view.planets[at].work if at is not None and at_home else None
        for unit in squad.units:
            full = rules.power[unit.rank]
            if rules.heals_after_battle or not (attacks or unit.bloodied):
                heals = rules.heal_with_medicine + (work.heal if work else 0)
                worth += min(full - unit.power, heals) * prices.wound * weights.healing
            if at_home and unit.rank < len(EQUIPMENT) and can_train(view, unit):
                better = rules.power[min(len(EQUIPMENT), unit.rank + rules.invests)]
                pace = (better - full + (rules.power[-1] - full) / len(EQUIPMENT)) / 2
                worth += pace * (prices.wound + prices.death) * weights.training
        return worth

    @cached
    def _to_the_fighting(self) -> dict[Place, int]:
        """How far each place is from the enemy's planets, where distance matters."""
        view = self.view
        hostile = [at for side in view.enemies for at in view.held_by(side)]
        return {} if self.attacks.winners_go_on else view.galaxy.distances(hostile)

    @cached
    def _to_the_objectives(self) -> dict[Place, int]:
        places = self.prices.objectives.places
        return self.view.galaxy.distances(places) if places else {}

    # The next turn

    def _follow_up(self, forces: dict[Place, list[Any]]) -> float:
        """What the fleets could gain in the next turn, from where a plan leaves them."""
        near: dict[Place, list[int]] = {}
        for index, place in enumerate(forces):
            for target in self._targets(place):
                near.setdefault(target, []).append(index)
        options = [
            (rate, gain, needs, uses, stacks, kind)
            for target, stacks in near.items()
            for rate, gain, needs, uses, _, kind in self._next_options(target)
        ]
        options.sort()
        return best_gain(options, [force[1] + force[2] + force[3] for force in forces.values()])

    def _find_targets(self, place: Place) -> list[Place]:
        """The orbits worth going to from a place. Without a range, all places are alike."""
        view = self.view
        within = routes.in_range(view.board, view.me, place) if self.prices.has_next_turn else None
        places = within.places if within else ()
        return [at for at in places if at in view.galaxy.orbits and self._next_options(at)]

    def _find_next_options(self, orbit: Place) -> list[Option]:
        most = sum([squad.power for squad in self.squads])
        return attack_options(self.attacks, self.view.me, orbit, self.defence(orbit), most)


def _theatre(prices: Prices) -> Container[Place]:
    """The places to plan for. Where a great galaxy is all in range, there are too many to weigh.

    It then keeps the viewer's, the enemies' and the neutral planets that are worth most for what
    defends them.
    """
    view, galaxy = prices.view, prices.view.galaxy
    if view.board.rules.range or len(view.planets) <= _MOST_PLANETS:
        return galaxy.places

    def promise(at: PlanetId) -> float:
        defence = view.power_at(at) + view.power_at(galaxy.orbit(at))
        return prices.planet(at) / (defence + view.ruleset.units.power[-1])

    kinds: dict[tuple[bool, bool], list[PlanetId]] = {}
    for at in sorted(galaxy.surfaces, key=promise, reverse=True):
        holder = view.planets[at].holder
        kinds.setdefault((view.is_enemy(holder), holder == NEUTRAL), []).append(at)
    chosen = [at for kind in kinds.values() for at in kind[:_FEW_PLANETS]]
    chosen += [each.planet for each in prices.objectives.wants]
    return {*chosen, *map(galaxy.orbit, chosen)}


def _less_likely(options: list[Option], share: float) -> list[Option]:
    """Options that need a fleet to be beaten first. Raiders can slip past one."""
    return [
        each if each.kind == "raid" else Option(each.rate * share, each.gain * share, *each[2:])
        for each in options
    ]
