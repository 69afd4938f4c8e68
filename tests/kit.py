"""Small wars built by hand, with dice that fall as a test says.

>>> war = War("Alba-Brae", units={"Alba orbit": [marine(13)]})
>>> war.give(Attack(war.ids("Alba orbit"), war.place("Brae")))
"""

import tomllib
from collections import deque
from itertools import pairwise

import msgspec
import pytest
from msgspec.structs import replace

from nineTox.paths import assets_folder
from nineTox.rules.engine import decide
from nineTox.rules.events import fold
from nineTox.rules.invariants import broken_invariants
from nineTox.rules.knowledge.advice import good_answer
from nineTox.rules.model.army import Commander, Unit
from nineTox.rules.model.galaxy import Galaxy, Sector, World
from nineTox.rules.model.orders import Attack, EndTurn, Seal
from nineTox.rules.model.questions import AskStrategy
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.scenario import PlanetSetup, Scenario, SideSetup
from nineTox.rules.model.state import opening_state
from nineTox.rules.model.terms import EQUIPMENT, NEUTRAL, RESOURCES, Refusal, kit_of, rank_of
from nineTox.rules.sections.views import view
from nineTox.scenarios import load_ruleset

CLASSIC = msgspec.convert(
    tomllib.loads((assets_folder() / "rulesets" / "classic.toml").read_text("utf-8")), Ruleset
)
CAMPAIGN = load_ruleset("campaign")
# Enough of everything for eight elite marines, so that supply matters only where a test says.
PLENTY = dict.fromkeys(RESOURCES, 8) | {"metal": 24}


def guard(power=2, kit=None, **more):
    """A unit of the lowest class that has this power, unless `kit` says otherwise."""
    if kit is None:
        kit = EQUIPMENT[: next(r for r, most in enumerate(CLASSIC.units.power) if most >= power)]
    kit = kit_of(*kit)
    return Unit(
        **{"id": 0, "origin": 0, "place": 0, "best_rank": rank_of(kit)} | more, power=power, kit=kit
    )


def marine(power=2, kit=None, **more):
    unit = guard(power, kit, **more)
    return replace(unit, kit=kit_of("starships", *unit.kit))


def fleet(power, **more):
    """Marines with this much power in all."""
    return [marine(min(13, left), **more) for left in range(power, 0, -13)]


def commander(name="Voss", unit=1, doctrine="wheel", headstrong=False, **figures):
    figures = dict.fromkeys(("brains", "clout", "reaction", "strategy"), 2) | figures
    return Commander(name, doctrine=doctrine, unit=unit, headstrong=headstrong, **figures)


class LoadedDice:
    """Each pool takes the next of `pools`: net hits, or its very faces. Then all dice miss."""

    def __init__(self):
        self.pools = deque()
        self.draws = deque()  # for plain dice, which otherwise show their highest face

    def pool(self, roll, dice):
        wanted = self.pools.popleft() if self.pools else 0
        if not isinstance(wanted, int):
            return tuple(wanted)
        if wanted > dice:
            return (10,) * (wanted - dice) + (6,) * dice
        return (6 if wanted > 0 else 1,) * abs(wanted) + (2,) * (dice - abs(wanted))

    def die(self, roll, faces):
        return self.draws.popleft() if self.draws else faces


def scenario_of(
    lanes="Alba-Brae",
    *,
    holders=None,
    units=None,
    jobs=None,
    commanders=None,
    traits=None,
    structures=None,
    tapped=None,
    doctrines=None,
    flashpoints=(),
    works=None,
    unlimited=(),
    capitals=None,
    names=("Red", "Blue", "Gold", "Jade", "Iron", "Rose"),
    rounds=20,
    truce=0,
    operations=False,
    teams=None,
):
    """`lanes` is chains of names: "Alba-Brae-Cull Brae-Dun".

    `holders` has a digit or "n" for each planet in order of mention; by default the first half is
    side 0's and the rest side 1's. A side's first planet is its capital, with `PLENTY`; any other
    has 10 in metal. `units` maps a place's name, or (side, name), to units, which are numbered
    from 1 for each side. An orbit's default side is its planet's, and a lane's its first end's.
    `teams` has a letter for each side.
    """
    chains = [chain.split("-") for chain in lanes.split()]
    planets = list(dict.fromkeys(name for chain in chains for name in chain))
    holders = holders or "".join("01"[2 * at >= len(planets)] for at in range(len(planets)))
    held = [NEUTRAL if mark == "n" else int(mark) for mark in holders]
    sides = range(max(held) + 1)
    seats = (
        [planets.index(name) for name in capitals] if capitals else [held.index(s) for s in sides]
    )
    jobs = {planets[at]: PLENTY for at in seats} | (jobs or {})
    galaxy = Galaxy(
        worlds=tuple(
            World(
                name,
                max(0, min(held[at], len(seats) - 1)),
                10 * (at % 4),
                10 * (at // 4),
                dict.fromkeys(RESOURCES, 6),
                name not in unlimited,
            )
            for at, name in enumerate(planets)
        ),
        sectors=tuple(
            Sector(planets[at], at, tuple((traits or {}).get(index, ())))
            for index, at in enumerate(seats)
        ),
        lanes=tuple(
            (planets.index(one), planets.index(other))
            for chain in chains
            for one, other in pairwise(chain)
        ),
    )
    armies = {side: [] for side in (*sides, NEUTRAL)}
    for key, stack in (units or {}).items():
        side, name = key if isinstance(key, tuple) else (None, key)
        if side is None:
            side = held[planets.index(name.removesuffix(" orbit").split("-")[0])]
        for unit in stack:
            number = len(armies[side]) + 1
            armies[side].append(replace(unit, id=number, place=place_in(galaxy, name)))
    return Scenario(
        name="Test",
        description="",
        rounds=rounds,
        truce=truce,
        operations=operations,
        galaxy=galaxy,
        planets=tuple(
            PlanetSetup(
                held[at],
                jobs.get(name, {"metal": 10}),
                (doctrines or {}).get(name, "jackal"),
                (tapped or {}).get(name, 0),
                (structures or {}).get(name),
                flashpoint=name in flashpoints,
                work=(works or {}).get(name),
            )
            for at, name in enumerate(planets)
        ),
        sides=tuple(
            SideSetup(
                names[side],
                tuple(armies[side]),
                tuple((commanders or {}).get(side, ())),
                teams and teams[side],
            )
            for side in sides
        ),
        neutrals=tuple(armies[NEUTRAL]),
    )


def place_in(galaxy, name):
    """ "Alba" is a surface, "Alba orbit" an orbit, and "Alba-Brae" a lane."""
    planets = [world.name for world in galaxy.worlds]
    if "-" in name:
        ends = {planets.index(end) for end in name.split("-")}
        return next(lane for lane in galaxy.lane_places if set(galaxy.ends(lane)) == ends)
    at = planets.index(name.removesuffix(" orbit"))
    return galaxy.orbit(at) if name.endswith(" orbit") else at


class War:
    """A war of `scenario_of`. After every order it checks the invariants and the fold."""

    def __init__(self, *lanes, ruleset=CLASSIC, **setup):
        self.state = opening_state(scenario_of(*lanes, **setup), ruleset)
        self.dice = LoadedDice()
        self.events = []
        assert broken_invariants(self.state) == []

    def give(self, order, *pools, draws=()):
        self.dice.pools.extend(pools)
        self.dice.draws.extend(draws)
        events, state = decide(self.state, order, self.dice)
        assert fold(self.state, events) == state
        assert broken_invariants(state) == []
        self.state = state
        self.events += events
        return events

    def seal(self, attacking, defending, *pools, draws=()):
        """Seal for whichever sides are asked. `pools` are rolled in order, the attacker's first."""
        self.dice.pools.extend(pools)
        self.dice.draws.extend(draws)
        while isinstance(self.state.question, AskStrategy):
            role = self.state.battle.role_of(self.state.decider)
            self.give(Seal((attacking, defending)[role]))

    def finish(self):
        """Take the good answer to every question that is left."""
        while question := self.state.question:
            self.give(good_answer(self.view(question.side), question))

    def fight(self, origin, target, attacking="opportunistic", defending="opportunistic", hits=()):
        self.give(Attack(self.ids(origin), self.place(target)))
        self.seal(attacking, defending, *hits)
        self.finish()
        return self.state.history[-1]

    def end_turns(self, count=1):
        for _ in range(count):
            self.give(EndTurn())

    def view(self, side=0):
        return view(self.state, side)

    def place(self, name):
        return place_in(self.state.galaxy, name)

    def planet(self, name):
        return self.state.planets[self.place(name)]

    def units(self, name):
        place = self.place(name)
        return [unit for army in self.state.armies for unit in army.stacks.get(place, [])]

    def ids(self, name):
        return tuple(unit.id for unit in self.units(name))

    def powers(self, name):
        return [unit.power for unit in self.units(name)]

    def unit(self, number, side=0):
        return self.state.armies[side].units[number]

    def bars(self, name):
        return self.view(None).bars.get(self.place(name))

    def last(self, kind):
        return next(event for event in reversed(self.events) if isinstance(event, kind))

    def refuses(self, order, reason):
        with pytest.raises(Refusal, match=reason):
            self.give(order)
