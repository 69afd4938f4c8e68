"""Sides that know one trick each. They keep the captain's economy, guards and battle sense."""

from collections.abc import Iterable
from functools import partial

from nineTox.ai.garrisons import Dangers, garrison
from nineTox.ai.plan import Plan, Task
from nineTox.ai.planner import Orders, Turn
from nineTox.ai.prices import Prices
from nineTox.ai.scoring import Scorer
from nineTox.ai.search import Search
from nineTox.ai.skills import SKILLS
from nineTox.ai.strategist import Intent, Strategist
from nineTox.ai.weights import TRAINED
from nineTox.play.series import Entrant
from nineTox.rules.model.army import ids_of
from nineTox.rules.model.orders import Invest, Levy, Retool
from nineTox.rules.model.questions import AskStrategy
from nineTox.rules.model.terms import STRATEGIES, Place, Strategy
from nineTox.rules.model.view import View
from nineTox.rules.sections.population import levies_left
from nineTox.rules.sections.units import may_invest
from nineTox.rules.sections.victory import holds_a_capital

_RUSH = 1_000  # points for each step nearer a capital, which is more than any other prize


class Captain(Strategist):
    """A captain whose weights are multiplied by `factors`, and who plans no `shunned` task."""

    def __init__(self, seed: int, shunned: Iterable[Task] = (), **factors: float) -> None:
        super().__init__(seed, SKILLS["captain"], TRAINED.scaled(factors))
        self.leaning = self.leaning._replace(shunned=frozenset(shunned))


class SamePick(Captain):
    """Always makes the same pick, if it is free to."""

    def __init__(self, strategy: Strategy, seed: int) -> None:
        super().__init__(seed)
        self._strategy = strategy

    def pick(self, view: View, question: AskStrategy) -> Strategy:
        return self._strategy if self._strategy in question.strategies else question.strategies[0]


class GreatFleet(Captain):
    """Keeps every marine in one fleet, which goes for the best prize in range."""

    def improved(self, turn: Turn, scorer: Scorer, intent: Intent, fought: int) -> Intent:
        def merit(offer: tuple[Place, Plan]) -> float:
            gain, danger, *_ = scorer.score(offer[1])
            return gain - danger + self.liking(turn.view, offer[0])

        search = Search(scorer, turn.chance, intent.leaning)
        offers = [
            (place, _all_towards(scorer, search.standing(), place, task))
            for place in turn.view.galaxy.orbits
            if 2 * sum(each.power for each in scorer.squads if place in each.reach)
            > sum(each.power for each in scorer.squads if each.reach != {each.place})
            for task in scorer.tasks_at(place)
            if place not in intent.leaning.barred or task == "hold"
        ]
        return intent.by(scorer, max(offers, key=merit)[1] if offers else search.standing())

    def liking(self, view: View, place: Place) -> float:
        return 0.0


def _all_towards(scorer: Scorer, standing: Plan, goal: Place, task: Task) -> Plan:
    """The plan in which every squad goes to a place, or as near as it can without a battle."""
    view = scorer.view
    away, taken = view.galaxy.distances_from(goal), view.board.enemy_fleets(view.me) - {goal}
    places = tuple(min(sorted(each.reach - taken), key=away.__getitem__) for each in scorer.squads)
    return Plan(places, dict.fromkeys(places, "hold") | standing.tasks | {goal: task})


class CapitalRush(GreatFleet):
    """Drives one fleet at the nearest enemy capital."""

    def liking(self, view: View, place: Place) -> float:
        goals = [at for at in view.galaxy.capitals if view.planets[at].holder in view.enemies]
        return -_RUSH * view.galaxy.distances(sorted(goals)).get(place, 0)


class Turtle(Captain):
    """Keeps to its own planets behind many guards, and comes out only for the last two rounds."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed, garrison=4, reply=2)

    def manoeuvre(self, turn: Turn, intent: Intent) -> Orders:
        view = turn.view
        if holds_a_capital(view.board, view.me) and view.round < view.last_round - 1:
            home = map(view.galaxy.orbit, view.held_by(view.me))
            intent = Intent(self.leaning._replace(barred=frozenset(view.galaxy.places) - {*home}))
        return super().manoeuvre(turn, intent)


class MilitiaWall(Captain):
    """Levies all that it can for the front and fortifies it. It attacks only fleets."""

    def __init__(self, seed: int) -> None:
        super().__init__(
            seed, garrison=20, far_threat=3, levy=0.05, defences=10, capture=0, trade=0
        )


class MilitiaFlood(Captain):
    """Levies every fresh hand, makes nothing but ships, and fights with all that can fly."""

    def plan(self, turn: Turn) -> Orders:
        for at in turn.view.held_by(turn.view.me):
            planet = turn.view.planets[at]
            yield Levy(at, min(planet.fresh, levies_left(turn.view.board, at)))
            for old in [job for job in planet.jobs if job not in ("starships", "metal")]:
                yield Retool(at, old, "starships")
                if not turn.view.supply.region_at(at).left["metal"]:
                    yield Retool(at, old, "metal")
        for at in turn.view.held_by(turn.view.me):
            view = turn.view
            guards = [
                u for u in view.units_at(at) if not u.marine and may_invest(view.board, view.me, u)
            ]
            ships = view.supply.region_at(at).spare("starships")
            yield Invest(ids_of(guards[:ships]), "starships")
        yield from self.manoeuvre(turn, Intent(self.leaning))
        yield from garrison(turn, Dangers(Prices(turn.view, self.weights)))


BOTS: dict[str, Entrant] = {
    "all raids": partial(Captain, shunned=["attack", "blockade"], raid=10),
    "one great fleet": GreatFleet,
    "capital rush": CapitalRush,
    "turtle": Turtle,
    "militia flood": MilitiaFlood,
    "militia wall": MilitiaWall,
    "token blockades": partial(Captain, shunned=["attack"], blockade=10, interdiction=10),
    "flashpoint pickets": partial(Captain, shunned=["attack", "raid"], pay=10, reply=0.2),
    **{f"always {strategy}": partial(SamePick, strategy) for strategy in STRATEGIES},
}
