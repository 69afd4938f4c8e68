"""Finding a good plan, by changing one a little at a time and keeping what scores better."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Final, NamedTuple

from nineTox.ai.plan import Plan, Task
from nineTox.ai.scoring import Scorer
from nineTox.odds.random_stream import RandomStream
from nineTox.rules.model.terms import Place, UnitId

_SHARES: Final = (1.0, 0.5)  # of the marines in reach, with which each opening is tried
_RESTARTS_EVERY: Final = 25  # plans for each squad, after which it starts again from a new attack


class Leaning(NamedTuple):
    """What a search is after, beyond the plain score."""

    caution: float = 1.0  # the weight of the enemies' reply
    barred: frozenset[Place] = frozenset()  # where it plans no attack and no raid
    shunned: frozenset[Task] = frozenset()  # what it plans nowhere
    whim: float = 0.0  # of what marines earn in a round: among plans as close, chance chooses
    afterwards: float | None = None  # the score of a plan that winners could go on to


class Found(NamedTuple):
    score: float
    plan: Plan


class Search:
    def __init__(self, scorer: Scorer, rng: RandomStream, leaning: Leaning) -> None:
        self._scorer, self._rng, self._squads = scorer, rng, scorer.squads
        self._caution, whim = leaning.caution, leaning.whim * scorer.prices.power
        self._afterwards = leaning.afterwards
        self._whims = [rng.between(-whim, whim) for _ in scorer.view.galaxy.places]
        places = sorted({place for squad in self._squads for place in squad.reach})
        self._tasks = {
            place: tuple(
                task
                for task in scorer.tasks_at(place)
                if task not in leaning.shunned
                and (place not in leaning.barred or task in ("hold", "blockade"))
            )
            for place in places
        }
        self._reach = [
            [place for place in sorted(squad.reach) if self._tasks[place]] for squad in self._squads
        ]
        self._able: dict[Place, list[int]] = {}
        for index, reach in enumerate(self._reach):
            for place in reach:
                self._able.setdefault(place, []).append(index)
        self._free = [index for index, reach in enumerate(self._reach) if reach[1:]]
        self._scores: dict[tuple[object, ...], float] = {}

    @property
    def scored(self) -> int:
        """How many different plans it has scored."""
        return len(self._scores)

    def standing(
        self, goals: Mapping[UnitId, Place] = {}, tasks: Mapping[Place, Task] = {}
    ) -> Plan:
        """The plan that keeps to some goals where it still can, and else moves nothing."""
        view = self._scorer.view
        places = tuple(
            goal if (goal := goals.get(squad.units[0].id, squad.place)) in reach else squad.place
            for squad, reach in zip(self._squads, self._reach, strict=True)
        )
        chosen: dict[Place, Task] = {}
        for place in places:
            kept = "blockade" if view.board.keeps_blockade(view.me, place) else "hold"
            open_to_it = self._tasks.get(place) or ("hold",)
            task = tasks.get(place, kept)
            chosen[place] = task if task in open_to_it else open_to_it[0]
        return Plan(places, chosen)

    def best(self, start: Plan, plans: int) -> list[Found]:
        """The best plan of each climb from `start`, the best first. It tries so many in all."""
        climbs = max(1, plans // (_RESTARTS_EVERY * max(4, len(self._free))))
        openings, found = self._openings(), list[Found]()
        for climb in range(climbs):
            plan = start
            if climb and openings:
                plan = self._concentrated(*openings[(climb - 1) % len(openings)], 1.0, start)
            found.append(self._climb(plan, () if climb else openings, plans // climbs))
        return sorted(found, key=lambda each: -each.score)

    def _openings(self) -> list[tuple[Place, Task]]:
        """Everything that could be done, by what all the marines in reach would gain by it."""
        offers = []
        for place, able in self._able.items():
            power = sum([self._squads[index].power for index in able])
            for task in () if place in self._scorer.view.galaxy.surfaces else self._tasks[place]:
                if task != "raid" or any(self._squads[index].place == place for index in able):
                    acting, idle = (0, power) if task == "hold" else (power, 0)
                    result = self._scorer.result(place, task, acting, idle, 0, False)
                    barring = result.holds * self._scorer.prices.power  # enough to be tried
                    offers.append((-result.worth - barring, place, task))
        return [(place, task) for worth, place, task in sorted(offers) if worth < 0]

    def _climb(self, plan: Plan, openings: Sequence[tuple[Place, Task]], plans: int) -> Found:
        best = Found(self._score(plan), plan)
        openings = openings[: plans // 8]
        changes: list[Callable[[Plan], Plan]] = [
            partial(self._concentrated, *each, share) for each in openings for share in _SHARES
        ]
        posts: list[tuple[Place, Task]] = [(at, "hold") for at in self._scorer.raidable()]
        posts += [(at, task) for at, task in openings if task in ("hold", "blockade")]
        changes += [partial(self._picketed, *each) for each in posts[: plans // 3]]
        changes += [self._changed] * (plans - 2 * len(openings))
        for change in changes if self._free else ():
            if (score := self._score(plan := change(best.plan))) > best.score:
                best = Found(score, plan)
        return best

    def _score(self, plan: Plan) -> float:
        key = (plan.places, *[plan.tasks.get(place) for place in plan.places])
        if (score := self._scores.get(key)) is None:
            score, danger, attacks, free = self._scorer.score(plan)
            for squad, place in zip(self._squads, plan.places, strict=True):
                score += squad.power * self._whims[place]
            score -= self._caution * danger
            if self._afterwards is not None and attacks:
                score += free * max(0.0, attacks + self._afterwards - score)
            self._scores[key] = score
        return score

    def _changed(self, plan: Plan) -> Plan:
        rng, roll = self._rng, self._rng.fraction()
        index = rng.pick(self._free)
        origin, reach = plan.places[index], self._reach[index]
        if roll < 0.1 and self._tasks.get(origin, ())[1:]:
            return Plan(plan.places, plan.tasks | {origin: rng.pick(self._tasks[origin])})
        if roll < 0.35:  # it joins others
            goal = rng.pick([place for place in plan.places if place in reach] or reach)
            if goal != origin:
                return self._sent(plan, [index], goal)
        goal = rng.pick(reach)
        if roll < 0.6:
            return self._sent(plan, [index], goal)
        if roll < 0.8:
            together = [each for each in self._able[goal] if plan.places[each] == origin]
            return self._sent(plan, together, goal)
        if roll < 0.87:  # two change places
            other = rng.pick(self._free)
            if plan.places[other] in reach and origin in self._reach[other]:
                swapped = self._sent(plan, [index], plan.places[other])
                return self._sent(swapped, [other], origin, plan.tasks[origin])
        return self._concentrated(goal, rng.pick(self._tasks[goal]), rng.fraction(), plan)

    def _sent(
        self, plan: Plan, squads: Sequence[int], goal: Place, task: Task | None = None
    ) -> Plan:
        places = list(plan.places)
        if task is None:
            task = plan.tasks[goal] if goal in places else self._rng.pick(self._tasks[goal])
        for index in squads:
            places[index] = goal
        return Plan(tuple(places), plan.tasks | {goal: task})

    def _picketed(self, goal: Place, task: Task, plan: Plan) -> Plan:
        """The plan with the weakest squad that can be spared sent to an empty place."""
        spare = [at for at in self._able.get(goal, ()) if plan.places.count(plan.places[at]) > 1]
        if goal in plan.places or not spare:
            return plan
        return self._sent(plan, [min(spare, key=lambda at: self._squads[at].power)], goal, task)

    def _concentrated(self, goal: Place, task: Task, share: float, plan: Plan) -> Plan:
        """The plan with a share of the marines in reach sent to a place, idle ones first."""
        squads, rng = self._squads, self._rng
        able = sorted(
            self._able[goal],
            key=lambda index: (
                plan.places[index] != goal,
                plan.tasks[plan.places[index]] == "attack",
                -squads[index].power * (1 + rng.fraction() / 2),
            ),
        )
        wanted, sent = share * sum([squads[index].power for index in able]), list[int]()
        for index in able:
            if wanted > 0 and (not sent or 4 * squads[index].power >= squads[sent[0]].power):
                sent.append(index)
                wanted -= squads[index].power
        return self._sent(plan, sent, goal, task)
