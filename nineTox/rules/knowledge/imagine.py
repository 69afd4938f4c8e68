"""Making up a whole `State` from a view, so that orders can be tried without using any secret."""

from bisect import bisect_left
from functools import lru_cache
from typing import Final

from msgspec.structs import replace

from nineTox.rules.model.agency import Agency
from nineTox.rules.model.army import Army, Commander, Unit
from nineTox.rules.model.board import Bars, Planet
from nineTox.rules.model.caching import cache_last
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.scenario import PlanetSetup, Scenario, SideSetup
from nineTox.rules.model.state import State
from nineTox.rules.model.teams import Teams
from nineTox.rules.model.terms import EQUIPMENT, INVESTABLE, NEUTRAL, Place, Side
from nineTox.rules.model.view import Officer, View
from nineTox.rules.sections.garrison import best_untrained_rank, limit_on


def imagine(view: View) -> State:
    """A state, between battles, that would look like `view`.

    The viewer's side is real. The others have the fewest units that would fill their bars, need no
    supply, and have plain commanders and unspent resolve. Its only triggers are the objectives.
    """
    ruleset = view.base_ruleset
    doctrine = _most_varied_doctrines(None, ruleset)[None]
    scenario = Scenario(
        name=view.title,
        description="",
        rounds=view.last_round,
        truce=view.truce_rounds,
        operations=view.operations,
        galaxy=view.galaxy,
        planets=_setups(view, doctrine),
        sides=_sides(view.side_names, view.teams, tuple(view.doctrines.items())),
        earlier=view.earlier,
    )
    sides = (*range(len(view.side_names)), NEUTRAL)
    unspent = Agency(ruleset.agents.resolve if view.operations else 0, (), {}, {}, {})
    return State(
        scenario=scenario,
        ruleset=ruleset,
        planets=view.planets,
        armies=tuple([view.army if side == view.side else _army(view, side) for side in sides]),
        agencies=tuple(view.agency if side == view.side else unspent for side in sides),
        battle_secrets={},
        round=view.round,
        turn=view.turn,
        out=view.out,
        history=view.history,
        ending=view.ending,
        scoreboard=view.scoreboard,
        variety=view.variety,
        triggers=view.goals,
    )


@cache_last
def _most_varied_doctrines(_: None, ruleset: Ruleset) -> dict[str | None, str]:
    """The doctrine to imagine for each school, and under None for a commander of no school."""
    doctrines = ruleset.doctrines
    keys = sorted(sorted(doctrines, reverse=True), key=lambda key: len(set(doctrines[key].pattern)))
    return {None: keys[-1]} | {doctrines[key].school: key for key in keys}


@lru_cache(maxsize=1)
def _sides(
    names: tuple[str, ...], teams: Teams, doctrines: tuple[tuple[Side, str], ...]
) -> tuple[SideSetup, ...]:
    return tuple(
        SideSetup(name, (), team=str(teams.firsts[index]), doctrine=dict(doctrines).get(index))
        for index, name in enumerate(names)
    )


def _setups(view: View, doctrine: str) -> tuple[PlanetSetup, ...]:
    setups = _plain_setups(doctrine, view.planets).copy()
    for planet, structure in view.structures.items():
        setups[planet] = replace(setups[planet], structure=structure)
    return tuple(setups)


@cache_last
def _plain_setups(doctrine: str, planets: tuple[Planet, ...]) -> list[PlanetSetup]:
    return [PlanetSetup(planet.holder, planet.jobs, doctrine) for planet in planets]


# Each side's last imagined army, and what it was made from. Few orders change another side's.
_ARMY_CACHE: Final[dict[Side, tuple[object, Army]]] = {}


def _army(view: View, side: Side) -> Army:
    bars = [each for each in view.bars.items() if each[1].side == side]
    officers = {each.commander: each for each in view.officers if each.side == side}
    key = (bars, officers, view.board.holdings(side), view.galaxy, view.board.rules_of(side))
    last = _ARMY_CACHE.get(side)
    army = last[1] if last and last[0] == key else _new_army(view, bars, officers)
    _ARMY_CACHE[side] = key, army
    return army


def _new_army(view: View, bars: list[tuple[Place, Bars]], officers: dict[int, Officer]) -> Army:
    doctrines = _most_varied_doctrines(None, view.base_ruleset)
    units: dict[int, Unit] = {}
    riding: dict[Place, int] = {}
    for place, each in bars:
        for unit in _units(view, place, each, first_id=len(units) + 1):
            units[unit.id] = unit
            riding[place] = unit.id
    commanders = tuple(
        _commander(officer, doctrines[officer.school], riding.get(officer.place))
        if (officer := officers.get(index))
        else Commander("nobody", 1, 1, 1, 1, doctrines[None], None)
        for index in range(max(officers, default=-1) + 1)
    )
    # Where militia count against the limit too, bars can show more only by a turn of grace (U2).
    graced = () if view.ruleset.units.limited_from else tuple(units)
    return Army(units, len(units), commanders, graced=graced, self_sufficient=True)


def _commander(officer: Officer, doctrine: str, unit: int | None) -> Commander:
    if officer.known:
        return replace(officer.known, unit=unit)
    return Commander(
        officer.name, 2, 2, 2, 2, doctrine, unit, character=officer.character, gift=officer.gift
    )


def _units(view: View, place: Place, bars: Bars, first_id: int) -> list[Unit]:
    """The fewest units that would show as these bars, without breaking the guard limit."""
    galaxy, full = view.galaxy, view.ruleset.units.power
    planet = galaxy.planet_at(place)
    world = galaxy.worlds[galaxy.ends(place)[0] if planet is None else planet]
    limit = limit_on(view.board, place) if bars.guard else 0
    raided, untrained = bars.forced == "opportunistic", full[best_untrained_rank(view.ruleset)]
    units: list[Unit] = []
    for power, marine in ((bars.guard, False), (bars.marine, True)):
        while power:
            share = min(power, full[-1] if marine or len(units) < limit else untrained)
            rank = bisect_left(full, share)
            kit = INVESTABLE[: rank + 1] if marine else EQUIPMENT[:rank]
            number = first_id + len(units)
            units.append(Unit(number, world.sector, place, share, kit, rank, raided=raided))
            power -= share
    return units
