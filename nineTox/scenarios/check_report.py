"""The report of `ninetox scenario check` on a scenario that loads: economies and warnings."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from typing import Final

from nineTox.rules.engine import decide
from nineTox.rules.events.triggers import Told, ToldInPrivate
from nineTox.rules.knowledge.supply import sharing_metal, shortages
from nineTox.rules.model.galaxy import Galaxy
from nineTox.rules.model.orders import Begin
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.scenario import Scenario
from nineTox.rules.model.scoreboard import VICTORIES
from nineTox.rules.model.state import State, opening_state
from nineTox.rules.model.terms import RESOURCES, Record, Resource
from nineTox.rules.model.view import View
from nineTox.rules.sections.dice import SeededDice
from nineTox.rules.sections.garrison import garrison
from nineTox.rules.sections.triggers import FAULTS
from nineTox.rules.sections.views import view

_FAIR_TRUCE: Final = 2
_MIN_PLANET_GAP: Final = 5


class Economy(Record, frozen=True):
    """A side's planets, power and resources at the start of the war."""

    side: str
    planets: int
    population: int
    guard_power: int
    marine_power: int
    made: dict[Resource, int]
    used: dict[Resource, int]
    spare: dict[Resource, int]  # what could still be delivered, raw input included
    shared: tuple[Resource, ...]  # products to spare that compete for the same spare metal


class CheckReport(Record, frozen=True):
    economies: tuple[Economy, ...]
    warnings: tuple[str, ...]


def check_report(scenario: Scenario, ruleset: Ruleset) -> CheckReport:
    """Each side's starting economy, and warnings about supply, the map and the truce."""
    state = opening_state(scenario, ruleset)
    views = [view(state, side) for side in state.sides]
    warnings = [warning for seen in views for warning in _supply_warnings(seen)]
    warnings += _map_warnings(scenario.galaxy)
    warnings += _trigger_warnings(state)
    if crowded := [planet for planet in state.galaxy.surfaces if garrison(state, planet).surplus]:
        names = ", ".join(map(state.galaxy.name, crowded))
        warnings.append(f"Guards over the limit will sit out every battle on: {names}.")
    fair = _FAIR_TRUCE - bool(ruleset.campaign.range)
    # A scenario with its own objectives is seldom meant to be even.
    if scenario.truce < fair and scenario.round == 1 and not scenario.turned_off:
        warnings.append(
            f"With truce = {scenario.truce}, the side that moves first strikes before the others "
            f"are ready. {fair} is fairer."
        )
    return CheckReport(tuple(map(_economy, views)), tuple(warnings))


def _economy(seen: View) -> Economy:
    regions, held = seen.supply.regions.values(), seen.held_by(seen.me)
    bars = [each for each in seen.bars.values() if each.side == seen.me]
    return Economy(
        side=seen.side_name(seen.me),
        planets=len(held),
        population=sum(seen.planets[planet].population for planet in held),
        guard_power=sum(each.guard for each in bars),
        marine_power=sum(each.marine for each in bars),
        made={job: sum(region.workers[job] for region in regions) for job in RESOURCES},
        used={job: sum(region.used(job) for region in regions) for job in RESOURCES},
        spare={job: sum(region.spare(job) for region in regions) for job in RESOURCES},
        shared=tuple(job for region in regions for job in sharing_metal(region)),
    )


def _trigger_warnings(state: State) -> Iterator[str]:
    """What goes wrong as the war opens, and a war that nobody can win (X4)."""
    if set(state.scenario.turned_off) == set(VICTORIES) and not any(
        each.result for each in state.triggers
    ):
        yield "Nobody can win: victory is empty, and no trigger has a result."
    events, after = decide(state, Begin(), SeededDice(0))
    if after.ending:
        yield "A trigger ends the war as it opens."
    for event in events:
        if isinstance(event, Told | ToldInPrivate) and event.text.startswith(FAULTS):
            yield event.text


def _map_warnings(galaxy: Galaxy) -> Iterator[str]:
    for one, other in combinations(galaxy.worlds, 2):
        if max(abs(one.x - other.x), abs(one.y - other.y)) < _MIN_PLANET_GAP:
            yield f"{one.name} and {other.name} are too close to draw. Keep planets about 10 apart."
            return


def _supply_warnings(seen: View) -> Iterator[str]:
    side, units = seen.side_name(seen.me), seen.army.units
    short = Counter(
        (units[each.unit].kind, units[each.unit].place, each.resource, each.reason)
        for each in shortages(seen)
    )
    for (kind, place, resource, reason), count in short.items():
        who, start = (f"1 {kind}", "starts") if count == 1 else (f"{count} {kind}s", "start")
        where = seen.galaxy.name(place)
        yield f"{side}: {who} at {where} {start} unsupplied with {resource}: {reason}."
    if not any(
        seen.galaxy.worlds[planet].most_jobs.get("starships") for planet in seen.held_by(seen.me)
    ):
        yield f"{side} can never make starships, so it cannot attack. Give a planet that job."
