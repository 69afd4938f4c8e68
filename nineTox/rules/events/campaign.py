"""Events of the campaign rules: flashpoints, retreats, sieges, rebuilding and works (W1 to W7)."""

from nineTox.rules.events.base import Public
from nineTox.rules.model.board import Site
from nineTox.rules.model.state import State
from nineTox.rules.model.terms import Count, Jobs, LostJobs, People, Place, PlanetId, Score, Side


class FlashpointsNamed(Public, frozen=True):
    """These planets will be the flashpoints from the next round on."""

    planets: tuple[PlanetId, ...]

    def apply(self, state: State) -> State:
        return state.with_scoreboard(coming=self.planets)


class FlashpointsMoved(Public, frozen=True):
    """These planets are now the flashpoints, and each pays `worth`."""

    planets: tuple[PlanetId, ...]
    worth: Count

    def apply(self, state: State) -> State:
        return state.with_scoreboard(flashpoints=self.planets, worth=self.worth, coming=())


class Scored(Public, frozen=True):
    """A side was paid `points` in all, for the flashpoints that its fleets hold."""

    side: Side
    planets: tuple[PlanetId, ...]
    points: Score

    def apply(self, state: State) -> State:
        paid = state.scoreboard.points
        return state.with_scoreboard(
            points=paid | {self.side: paid.get(self.side, 0) + self.points}
        )


class Retreated(Public, frozen=True):
    """What everybody sees of a beaten fleet that falls back."""

    side: Side
    origin: Place
    place: Place
    power: Count


class Starved(Public, frozen=True):
    """The blockade by `side` cost the garrison of a planet `loss` power."""

    side: Side
    planet: PlanetId
    loss: Count


class Drafted(Public, frozen=True):
    """A planet has now levied `count` militia in this turn."""

    planet: PlanetId
    count: Count

    def apply(self, state: State) -> State:
        return state.with_planet(self.planet, levied=self.count)


class Rebuilt(Public, frozen=True):
    """Drained workers came back to a planet, tapped."""

    planet: PlanetId
    workers: People
    jobs: Jobs
    lost_jobs: LostJobs

    def apply(self, state: State) -> State:
        before = state.planets[self.planet]
        return state.with_planet(
            self.planet,
            tapped=before.tapped + self.workers,
            drained=before.drained - self.workers,
            jobs=self.jobs,
            lost_jobs=self.lost_jobs,
        )


class Worked(Public, frozen=True):
    """A work was begun or came nearer its end. With no turns left, it is finished."""

    planet: PlanetId
    site: Site

    def apply(self, state: State) -> State:
        if self.site.turns:
            return state.with_planet(self.planet, site=self.site)
        return state.with_planet(self.planet, site=None, work=self.site.work)


class Wrecked(Public, frozen=True):
    """A planet lost its work, finished or not."""

    planet: PlanetId

    def apply(self, state: State) -> State:
        return state.with_planet(self.planet, site=None, work=None)
