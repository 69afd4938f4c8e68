"""Perks that tests make for themselves, so that none depends on the shipped ones."""

from typing import get_args

from msgspec.structs import replace

from nineTox.rules.model.perks import FOR_EVERYBODY, Edge, Kind, Number, Perk, Switch
from nineTox.rules.model.ruleset import DealingRules, Work
from nineTox.rules.model.state import opening_state
from nineTox.rules.model.terms import STRATEGIES
from tests.kit import CAMPAIGN, War

WORKS = {
    "fortress": Work("Fortress", 2, 1, percent=50, fortified=True),
    "shipyard": Work("Shipyard", 3, 1, output={"starships": 1}, wrecked_by=3),
    "guns": Work("Guns", 1, 1, support_percent=20),
    "emporium": Work("Emporium", 1, 1, pay=3),
}
DEALING = DealingRules((2, 4), offer=3, more_if_behind=1, most_prizes=3, openings=True)
VICTORY = replace(CAMPAIGN.victory, first_round=0)  # so that a lead counts in a short war
PLAIN = replace(CAMPAIGN, perks={}, works=WORKS, dealing=DEALING, victory=VICTORY)


def perk(kind="upgrade", name="Odd", edges=(), dealt=True, **changes):
    switches = {key: value for key, value in changes.items() if isinstance(value, bool)}
    numbers = {key: value for key, value in changes.items() if key not in switches}
    return Perk(kind, name, f"What {name} does.", numbers, switches, tuple(edges), dealt)


def rules_with(*perks, base=PLAIN):
    """Each perk's key is its name in lower case."""
    return replace(base, perks={each.name.lower(): each for each in perks})


def holding(scenario, held=None, *, offers=None, prizes=None, **changes):
    """A scenario with perks' keys by side, and a prize's key by planet's name."""
    sides = [
        replace(it, perks=(held or {}).get(at, ()), offer=(offers or {}).get(at, ()))
        for at, it in enumerate(scenario.sides)
    ]
    planets = [
        replace(it, prize=(prizes or {}).get(world.name))
        for it, world in zip(scenario.planets, scenario.galaxy.worlds, strict=True)
    ]
    return replace(scenario, sides=tuple(sides), planets=tuple(planets), **changes)


def war_with(perks, *lanes, held=None, offers=None, prizes=None, deal=(), **setup):
    """A `War` with these perks. A twist among them is the war's."""
    war = War(*lanes, ruleset=rules_with(*perks), **setup)
    twist = next((each.name.lower() for each in perks if each.kind == "twist"), None)
    scenario = holding(
        war.state.scenario, held, offers=offers, prizes=prizes, twist=twist, deal=deal
    )
    war.state = opening_state(scenario, war.state.ruleset)
    return war


def with_random_perks(chance, scenario, ruleset):
    """A war with two dozen made-up perks, of which each side holds some and is offered others."""
    pick = chance.choice

    def edge():
        return Edge(
            pick([-100, -30, 40, 500]),
            pick([0, 5]),
            chance.random() < 0.3,
            strategy=pick([None, *STRATEGIES]),
            posture=pick([None, "space"]),
            attacking=pick([None, True, False]),
            where=pick([None, None, "home", "capital", "abroad"]),
            outnumbered=pick([None, None, True, False]),
        )

    def made_up(kind, number):
        numbers = [it for it in get_args(Number) if kind == "twist" or it not in FOR_EVERYBODY]
        amounts = [-100, -2, -1, 1, 1, 2, 3, 8, 30, 100]
        changes = {each: pick(amounts) for each in chance.sample(numbers, pick([1, 1, 2, 4]))}
        changes |= {
            each: pick([True, False]) for each in chance.sample(get_args(Switch), pick([0, 1]))
        }
        changes |= {"storms": 2} if kind == "twist" and number % 2 else {}
        return perk(kind, f"{kind.title()}{number}", [edge()] * pick([0, 1]), **changes)

    counts = zip(get_args(Kind), (4, 14, 4, 2), strict=True)
    kinds = {kind: [made_up(kind, at) for at in range(count)] for kind, count in counts}
    ruleset = rules_with(*(it for each in kinds.values() for it in each), base=ruleset)

    def keys(kind, count):
        return tuple(each.name.lower() for each in chance.sample(kinds[kind], count))

    sides, names = range(len(scenario.sides)), [world.name for world in scenario.galaxy.worlds]
    scenario = holding(
        scenario,
        {side: keys("faction", 1) + keys("upgrade", 2) for side in sides},
        offers={side: keys("upgrade", 3) for side in sides},
        prizes={name: keys("prize", 1)[0] for name in chance.sample(names, 3)},
        twist=keys("twist", 1)[0],
        deal=("upgrades",),
    )
    works = WORKS if ruleset.works else {}
    return scenario, replace(ruleset, dealing=DEALING, works=works | ruleset.works)
