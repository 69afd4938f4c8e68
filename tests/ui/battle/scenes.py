"""Small wars brought to the moment that a screen is for."""

from nineTox.rules.model.galaxy import Trait
from nineTox.rules.model.orders import Attack, Raid
from tests.kit import War, commander, fleet, guard, marine

CORELLIAN = Trait("Corellian pilots", 10, "opportunistic", "aggressive", "space")
BUNKERS = Trait("bunkers", 20, "cautious")


def invasion(attackers=39, defenders=26, **setup):
    """Red's fleet is above Brae, and has not attacked yet."""
    units = {(0, "Brae orbit"): fleet(attackers), "Brae": fleet(defenders)}
    if defenders > 7:
        units["Brae"] = [*fleet(defenders - 7), guard(5), guard(2)]
    return War("Alba-Brae", units=units, **setup)


def staffed(**setup):
    """An invasion with a commander on each side, operations and a structure."""
    commanders = {0: [commander("Voss")], 1: [commander("Okar", doctrine="riposte")]}
    defaults = {"commanders": commanders, "operations": True, "structures": {"Brae": BUNKERS}}
    return invasion(**defaults | setup)


def invade(war):
    return Attack(war.ids("Brae orbit"), war.place("Brae"))


def opened(war):
    """With the attacker to seal first."""
    war.give(invade(war), draws=[1] * war.state.scenario.operations)
    return war


def revealed(war, attacking, defending, *pools):
    opened(war).seal(attacking, defending, *pools)
    return war


def strike_groups(**setup):
    """Section K's second example: 16 hits to share, with a picket behind an interdictor."""
    war = War(
        "Alba-Brae-Cull-Khil",
        holders="0111",
        units={
            "Alba orbit": fleet(30),
            "Brae orbit": fleet(40),
            "Cull-Khil": fleet(10),
            "Khil orbit": [marine(2)],
        },
        traits={0: [CORELLIAN]},
        **setup,
    )
    war.give(Attack(war.ids("Alba orbit"), war.place("Brae orbit")))
    war.seal("opportunistic", "aggressive", 16, 15)
    return war


def raid(hits=12):
    war = War(
        "Alba-Brae-Cull-Khil",
        holders="0111",
        units={"Alba orbit": fleet(26)},
        tapped={"Cull": 7},
    )
    war.give(Raid(war.ids("Alba orbit")), hits)
    return war


def asked(war):
    return war.view(war.state.decider)
