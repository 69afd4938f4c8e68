"""Small wars brought to the moment that a screen is for."""

from msgspec.structs import replace

from nineTox.rules.model.galaxy import Trait
from nineTox.rules.model.orders import Attack, Raid
from nineTox.rules.model.ruleset import Effect, Manoeuvre
from tests.kit import CAMPAIGN, CLASSIC, War, commander, fleet, guard, marine

CORELLIAN = Trait("Corellian pilots", 10, "opportunistic", "aggressive", "space")
BUNKERS = Trait("bunkers", 20, "cautious")

# The campaign's rules of battle, with the numbers that these tests count on.
GUESSING = replace(
    CLASSIC,
    battle=replace(
        CLASSIC.battle,
        most_engaged=60,
        matchups={
            "aggressive": {"aggressive": 50, "cautious": 75, "opportunistic": -25},
            "cautious": {"aggressive": -25, "cautious": -50, "opportunistic": 75},
            "opportunistic": {"aggressive": 75, "cautious": -25, "opportunistic": 0},
        },
    ),
    campaign=replace(
        CLASSIC.campaign,
        retreat_percent=50,
        retreat_by_pick={"aggressive": 100, "cautious": 25},
        attackers_retreat=True,
        presses_on=("aggressive",),
        ships_lost=True,
        overrun=True,
    ),
    command=replace(CLASSIC.command, points_per_hit=5, free_points=5, hunch_percent=12),
    doctrines=CAMPAIGN.doctrines,
    manoeuvres={
        "sun": Manoeuvre(
            "Out of the sun",
            "space",
            "",
            best=Effect(percent=60, strategy="aggressive"),
            worst=Effect(percent=-25, strategy="aggressive"),
        ),
        "mines": Manoeuvre(
            "Mines", "space", "", Effect(enemy_percent=-70, against="aggressive"), Effect(dice=-3)
        ),
        "dams": Manoeuvre("Dams", "ground", "", Effect(soak=4, harm=3), Effect(dice=-3, harm=3)),
    },
)


def fleets(attackers=52, defenders=52, *, doctrine="hammer", ruleset=GUESSING, **setup):
    """Voss's fleet is above Alba. Okar's is above Brae, and could fall back to Cull."""
    commanders = {0: [commander("Voss")], 1: [commander("Okar", doctrine=doctrine)]}
    units = {"Alba orbit": fleet(attackers), "Brae orbit": fleet(defenders)}
    defaults = {"holders": "011", "units": units, "commanders": commanders}
    return War("Alba-Brae-Cull", ruleset=ruleset, **defaults | setup)


def attack(war):
    return Attack(war.ids("Alba orbit"), war.place("Brae orbit"))


def engaged(war):
    war.give(attack(war))
    return war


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
