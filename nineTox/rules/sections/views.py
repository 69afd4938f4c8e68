"""Building a side's `View` from the state, with only what it may know (I1 to I3, O2)."""

from msgspec.structs import replace

from nineTox.rules.model.agency import Agency, Report
from nineTox.rules.model.army import Army, Unit
from nineTox.rules.model.caching import cache_last, cached_by_side
from nineTox.rules.model.scenario import PlanetSetup
from nineTox.rules.model.state import State
from nineTox.rules.model.supply import Supply
from nineTox.rules.model.terms import NEUTRAL, Pair, Place, PlanetId, Side, Strategy
from nineTox.rules.model.triggers import goals
from nineTox.rules.model.view import Officer, View
from nineTox.rules.sections.bars import all_bars
from nineTox.rules.sections.supply import supply
from nineTox.rules.sections.victory import scores

_NO_ARMY = Army({})
_NO_AGENCY = Agency(0, (), {}, {}, {})


@cached_by_side
def view(state: State, side: Side | None) -> View:
    """What `side` knows, or with `None`, what everybody does."""
    scenario = state.scenario
    agency = _NO_AGENCY if side is None else _agency(state, side)
    shared = [] if side is None else [_agency(state, each) for each in state.board.teams.of(side)]
    structures = [
        (planet, scenario.planets[planet].structure) for each in shared for planet in each.surveyed
    ]
    officers = _officers(state)
    return View(
        title=scenario.name,
        ruleset=state.board.rules_of(NEUTRAL if side is None else side),
        base_ruleset=state.ruleset,
        variety=state.variety,
        side_names=tuple([each.name for each in scenario.sides]),
        last_round=scenario.rounds,
        truce_rounds=scenario.truce,
        operations=scenario.operations,
        round=state.round,
        turn=state.turn,
        decider=state.decider,
        out=state.out,
        scores=scores(state),
        scoreboard=state.scoreboard,
        goals=state.triggers and goals(state.triggers, state.round, state.out),
        board=state.board,
        bars=all_bars(state),
        officers=officers,
        juniors=_juniors(state),
        battle=state.battle,
        leaders=_leaders(state, officers),
        history=state.history,
        earlier=scenario.earlier,
        ending=state.ending,
        referee=state.referee,
        awaits_roll=state.awaited is not None,
        scouted=_scouted(None, scenario.planets),
        doctrines={at: it.doctrine for at, it in enumerate(scenario.sides) if it.doctrine},
        side=side,
        army=_NO_ARMY if side is None else state.armies[side],
        supply=Supply(tuple(state.galaxy.places), {}, {}) if side is None else supply(state, side),
        agency=agency,
        reports=_reports(state, shared),
        moles=tuple([mole.place for mole in state.moles if mole.spy == side]),
        structures={planet: structure for planet, structure in structures if structure},
        battle_secrets=None if side is None else state.battle_secrets.get(side),
        spied=_spied(state, side),
        question=state.question if side == state.decider else None,
    )


def _agency(state: State, side: Side) -> Agency:
    """A side's agency. One that is out has no upkeep to end its watches, so they end here."""
    agency = state.agencies[side]
    return replace(agency, watching=()) if side in state.out else agency


@cache_last
def _scouted(_: None, planets: tuple[PlanetSetup, ...]) -> dict[PlanetId, str]:
    return {
        planet_id: planet.doctrine for planet_id, planet in enumerate(planets) if planet.scouted
    }


def _reports(state: State, agencies: list[Agency]) -> dict[Place, Report]:
    """The latest report on each place by a team's agents, and a live one where they watch."""
    filed = [report for agency in agencies for report in agency.reports.values()]
    if len(agencies) > 1:
        filed.sort(key=lambda report: report.round)
    live = [report_on(state, place) for agency in agencies for place in agency.watching]
    latest: dict[Place, Report] = {}
    for report in filed + live:
        earlier = latest.get(report.place)
        latest[report.place] = report.after(earlier) if earlier else report
    return latest


def _juniors(state: State) -> dict[str, str]:
    return {
        now.name: first.name
        for setup, army in zip(state.scenario.sides, state.armies, strict=False)
        for first, now in zip(setup.commanders, army.commanders, strict=False)
        if now.name != first.name
    }


def _officers(state: State) -> tuple[Officer, ...]:
    doctrines = state.ruleset.doctrines
    return tuple(
        [
            Officer(
                side,
                index,
                each.name,
                army.units[each.unit].place,
                each.character,
                each.gift,
                doctrines[each.doctrine].school,
                replace(each, unit=None) if state.scenario.sides[side].doctrine else None,
            )
            for side, army in enumerate(state.armies)
            for index, each in enumerate(army.commanders)
            if each.unit is not None
        ]
    )


def _leaders(state: State, officers: tuple[Officer, ...]) -> Pair[Officer | None]:
    if state.battle is None:
        return None, None
    by_post: dict[tuple[Side, int | None], Officer] = {
        (each.side, each.commander): each for each in officers
    }
    attacker, defender = (
        by_post.get((side, state.battle_secrets[side].leader)) for side in state.battle.sides
    )
    return attacker, defender


def _spied(state: State, side: Side | None) -> Strategy | None:
    if side is None or side not in state.battle_secrets or not state.battle_secrets[side].spying:
        return None
    battle = state.fighting
    return state.battle_secrets[battle.sides[1 - battle.role_of(side)]].sealed


def report_for(state: State, side: Side, place: Place) -> Report:
    """The report that a side files on a place, in place of its last (O2)."""
    return report_on(state, place).after(state.agencies[side].reports.get(place))


def report_on(state: State, place: Place) -> Report:
    """What agents see in a place now (O2). An empty orbit or lane is reported as neutral."""
    setup = state.scenario.planets[place] if place in state.galaxy.surfaces else None
    side = state.planets[place].holder if setup else state.board.fleets.get(place, NEUTRAL)
    army = state.armies[side]
    stack = sorted(army.stacks.get(place, []), key=lambda unit: unit.id)
    here = {unit.id for unit in stack}
    staff = [each for each in army.commanders if each.unit in here]
    doctrines = [(each.name, each.doctrine) for each in staff]
    if setup and side == NEUTRAL:
        doctrines.append((state.galaxy.name(place), setup.doctrine))
    seen = tuple(
        Unit(unit.id, unit.origin, place, unit.power, unit.kit, name=unit.name) for unit in stack
    )
    structure = setup.structure if setup else None
    headstrong = tuple(each.name for each in staff if each.headstrong)
    return Report(place, state.round, side, seen, tuple(doctrines), structure, headstrong)
