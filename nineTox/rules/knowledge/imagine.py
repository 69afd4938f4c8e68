"""A whole state made up from a view, on which orders can be tried without touching a secret."""

from nineTox.rules.model.agency import Agency
from nineTox.rules.model.army import Army, Commander, Unit
from nineTox.rules.model.board import Bars
from nineTox.rules.model.scenario import PlanetSetup, Scenario, SideSetup
from nineTox.rules.model.state import State
from nineTox.rules.model.terms import EQUIPMENT, NEUTRAL, Place, Side, kit_of
from nineTox.rules.model.view import View


def imagine(view: View) -> State:
    """A state, between battles, that would look like `view`.

    The viewer's side is real. The others have the fewest units that would fill their bars, need no
    supply, and have plain commanders and unspent resolve.
    """
    ruleset = view.ruleset
    varied = max(
        sorted(ruleset.doctrines), key=lambda key: len(set(ruleset.doctrines[key].pattern))
    )
    scenario = Scenario(
        name=view.title,
        description="",
        rounds=view.last_round,
        truce=view.truce_rounds,
        operations=view.operations,
        galaxy=view.galaxy,
        planets=tuple(
            PlanetSetup(planet.holder, planet.jobs, varied, structure=view.structures.get(at))
            for at, planet in enumerate(view.planets)
        ),
        sides=tuple(SideSetup(name, ()) for name in view.side_names),
    )
    sides = (*range(len(view.side_names)), NEUTRAL)
    unspent = Agency(ruleset.agents.resolve if view.operations else 0, (), {}, {}, {})
    return State(
        scenario=scenario,
        ruleset=ruleset,
        planets=view.planets,
        armies=tuple(
            view.army if side == view.side else _army(view, side, varied) for side in sides
        ),
        agencies=tuple(view.agency if side == view.side else unspent for side in sides),
        camps={},
        round=view.round,
        turn=view.turn,
        out=view.out,
        history=view.history,
        ending=view.ending,
    )


def _army(view: View, side: Side, doctrine: str) -> Army:
    units: dict[int, Unit] = {}
    riding: dict[Place, int] = {}
    for place, bars in view.bars.items():
        if bars.side == side:
            for unit in _units(view, place, bars, first_id=len(units) + 1):
                units[unit.id] = unit
                riding[place] = unit.id
    officers = {each.commander: each for each in view.officers if each.side == side}
    commanders = tuple(
        Commander(each.name, 1, 1, 1, 1, doctrine, riding.get(each.place))
        if (each := officers.get(index))
        else Commander("nobody", 1, 1, 1, 1, doctrine, None)
        for index in range(max(officers, default=-1) + 1)
    )
    return Army(units, len(units), commanders, self_sufficient=True)


def _units(view: View, place: Place, bars: Bars, first_id: int) -> list[Unit]:
    galaxy, rules = view.galaxy, view.ruleset.units
    at = galaxy.planet_at(place)
    world = galaxy.worlds[galaxy.ends(place)[0] if at is None else at]
    posts = view.planets[place].population if bars.guard and world.guard_limit else bars.guard
    units: list[Unit] = []
    for power, marine in ((bars.guard, False), (bars.marine, True)):
        while power:
            untrained = not marine and len(units) >= posts
            most = rules.power[max(0, rules.limited_from - 1) if untrained else -1]
            share = min(power, most)
            rank = next(rank for rank, full in enumerate(rules.power) if full >= share)
            kit = kit_of(*EQUIPMENT[:rank], "starships") if marine else EQUIPMENT[:rank]
            number, raided = first_id + len(units), bars.forced == "opportunistic"
            units.append(Unit(number, world.sector, place, share, kit, rank, raided=raided))
            power -= share
    return units
