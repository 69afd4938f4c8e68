"""Events in the course of the war: turns, questions, planets and its end."""

from typing import Any, Final, Literal

from msgspec.structs import replace

from nineTox.rules.events.base import Hidden, Private, Public
from nineTox.rules.model.questions import Question
from nineTox.rules.model.scoreboard import Ending
from nineTox.rules.model.state import State
from nineTox.rules.model.terms import (
    NEUTRAL,
    Count,
    Jobs,
    LostJobs,
    People,
    Place,
    PlanetId,
    Resource,
    Round,
    Side,
)

StepCause = Literal["levy", "battle", "raid", "strike", "sabotage", "work"]
WhyOut = Literal["conquest", "concession", "objective"]
_RESTED: Final[dict[str, Any]] = {
    **dict.fromkeys(("invested", "fought", "committed", "raided"), False),
    "passes": (),
    "may_take": 0,
}


class DiceUsed(Hidden, frozen=True):
    """Advances the war's count of rolls. It is the last event of every order that rolled."""

    rolls: Count

    def apply(self, state: State) -> State:
        return replace(state, rolls=state.rolls + self.rolls)


class Asked(Hidden, frozen=True):
    """A question joined the queue of open questions."""

    question: Question

    def apply(self, state: State) -> State:
        return replace(state, questions=(*state.questions, self.question))


class Answered(Hidden, frozen=True):
    """The first open question was answered, and left the queue."""

    def apply(self, state: State) -> State:
        return replace(state, questions=state.questions[1:])


class TurnOpened(Public, frozen=True):
    """A side's turn began, which resets all that lasts "until your next turn"."""

    side: Side
    round: Round
    sheltered: tuple[PlanetId, ...] = ()

    def apply(self, state: State) -> State:
        side, army, sheltered = self.side, state.armies[self.side], set(self.sheltered)

        planets = list(state.planets)
        for planet_id, planet in enumerate(planets):
            if planet.holder == side and (planet.idle or planet.retooled or planet.levied):
                planet = planets[planet_id] = replace(planet, idle=False, retooled=False, levied=0)
            if planet.sheltered != (planet_id in sheltered):
                planets[planet_id] = replace(planet, sheltered=planet_id in sheltered)
        rested = [
            replace(unit, **_RESTED)
            for unit in army.units.values()
            if unit.invested or unit.fought or unit.committed or unit.raided
        ]
        state = replace(state, turn=side, round=self.round, planets=tuple(planets))
        state = state.with_changed(side, rested)
        has_transferred = any(each.transferred for each in army.commanders)
        if not (army.raid_botches or has_transferred or army.briefings):
            return state
        return state.with_army(
            side,
            raid_botches=0,
            commanders=tuple(replace(each, transferred=False) for each in army.commanders),
            briefings=tuple(
                each if each.ready else replace(each, ready=True) for each in army.briefings
            ),
        )


class TurnEnded(Private, frozen=True):
    def apply(self, state: State) -> State:
        units = state.armies[self.side].units.values()
        moved = [unit.id for unit in units if unit.start is not None]
        state = state.with_units(self.side, moved, start=None, flown=0)
        if state.armies[self.side].sorties:
            state = state.with_army(self.side, sorties=())
        return state.with_agency(self.side, tried=(), alerted=())


class Stepped(Public, frozen=True):
    """A planet took steps, which left it with this population (G3).

    `by` is None for sabotage, so that it does not give the saboteur away.
    """

    planet: PlanetId
    cause: StepCause
    steps: Count
    fresh: People
    tapped: People
    jobs: Jobs | None = None  # given when any were drained
    by: Side | None = None
    lost_jobs: LostJobs | None = None  # given with `jobs`: all that its holder has lost there

    def apply(self, state: State) -> State:
        before = state.planets[self.planet]
        return state.with_planet(
            self.planet,
            fresh=self.fresh,
            tapped=self.tapped,
            drained=before.drained + before.population - self.fresh - self.tapped,
            jobs=before.jobs if self.jobs is None else self.jobs,
            lost_jobs=before.lost_jobs if self.lost_jobs is None else self.lost_jobs,
        )


class Retooled(Public, frozen=True):
    planet: PlanetId
    old: Resource
    new: Resource
    jobs: Jobs

    def apply(self, state: State) -> State:
        return state.with_planet(self.planet, jobs=self.jobs, retooled=True)


class Marched(Public, frozen=True):
    """What everybody sees of a move or a ferry."""

    side: Side
    origin: Place
    place: Place
    power: Count


class BlockadeDeclared(Public, frozen=True):
    side: Side
    planet: PlanetId

    def apply(self, state: State) -> State:
        return state.with_planet(self.planet, blockaded=True)


class BlockadeEnded(Public, frozen=True):
    planet: PlanetId

    def apply(self, state: State) -> State:
        return state.with_planet(self.planet, blockaded=False)


class ShelterLost(Public, frozen=True):
    """The last of the marines that sheltered a planet from raids is gone."""

    planet: PlanetId

    def apply(self, state: State) -> State:
        return state.with_planet(self.planet, sheltered=False)


class Captured(Public, frozen=True):
    side: Side
    planet: PlanetId
    former: Side

    def apply(self, state: State) -> State:
        return state.with_planet(
            self.planet,
            holder=self.side,
            idle=True,
            blockaded=False,
            taken_in=state.round,
            lost_jobs={},
            site=None,
        )


class SideOut(Public, frozen=True):
    """A side left the war. Its units are gone, and its planets are neutral (V1)."""

    side: Side
    how: WhyOut

    def apply(self, state: State) -> State:
        planets = tuple(
            replace(planet, holder=NEUTRAL, blockaded=False, idle=False, retooled=False)
            if planet.holder == self.side
            else planet
            for planet in state.planets
        )
        state = replace(state, planets=planets, out=(*state.out, self.side))
        commanders = tuple(replace(each, unit=None) for each in state.armies[self.side].commanders)
        return state.with_army(self.side, units={}, commanders=commanders)


class Led(Public, frozen=True):
    """A side has opened so many turns running with a winning lead. 0 ends the count (V3)."""

    side: Side
    turns: Count
    checked: bool = False  # by a last stand

    def apply(self, state: State) -> State:
        leads = state.scoreboard.leads | {self.side: self.turns}
        if self.checked:
            state = state.with_scoreboard(
                checked=tuple(sorted({*state.scoreboard.checked, self.side}))
            )
        return state.with_scoreboard(leads={side: turns for side, turns in leads.items() if turns})


class WarEnded(Public, frozen=True):
    ending: Ending

    def apply(self, state: State) -> State:
        return replace(state, ending=self.ending)


class PlayOnOffered(Public, frozen=True):
    """The war stays open, with its secrets, until its winner says whether to play on (V4)."""

    def apply(self, state: State) -> State:
        return replace(state, ending=state.ending and replace(state.ending, provisional=True))


class PlayOnDeclined(Public, frozen=True):
    def apply(self, state: State) -> State:
        return replace(state, ending=state.ending and replace(state.ending, provisional=False))


class PlayedOn(Public, frozen=True):
    """The winner of a war that ended early chose to go on with it (V4)."""

    side: Side

    def apply(self, state: State) -> State:
        return replace(state.with_scoreboard(played_on_from=state.ending, leads={}), ending=None)
