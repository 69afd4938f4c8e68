"""The weights of the captain's plans. An admiral's playbook has factors on them."""

import json
from typing import Final, NamedTuple

from nineTox.paths import assets_folder

WEIGHTS_FILE: Final = assets_folder() / "ai" / "captain.json"


class Weights(NamedTuple):
    """Prices, in points of score, and factors on what the plans under the campaign rules estimate.

    `python -m training.captain` remakes them.
    """

    # Prices.
    wound: float  # a point of marine power that will heal
    death: float  # more, for a point that is destroyed with its unit
    guard: float  # a point of guard power
    worker: float  # one population's output
    tap: float  # a fresh population, on top of its score
    commitment: float  # being committed after an attack
    landing: float  # a point of power on the ground, where a blockade would strand it
    pull: float  # a point of power that is a lane nearer the fighting
    lure: float  # how much a flashpoint counts as the fighting, against an enemy planet's 1
    training: float  # a point of power that a unit gains by ending its turn at home
    # Factors on its own gains and losses.
    care: float  # its own losses, against the enemy's
    flashpoint: float  # what a flashpoint would pay
    capture: float  # a planet that it takes
    loss: float  # a planet that it loses
    gate: float  # the planets that its loss would lay open
    prospect: float  # a planet that it could take next turn
    shelter: float  # the danger of an invasion, where marines and not guards are to meet it
    relief: float  # the danger that it ends by clearing its own orbit
    levy: float  # the price of a militia
    starving: float  # a blockade's toll and the output that it cuts
    raiding: float  # what a fleet gives up to raid
    drain: float  # a worker that its raid drains, or a work that it wrecks
    yard: float  # a work's output
    fort: float  # a work's defences
    assassination: float  # a commander's worth, as a share of the marine power that it leads
    scouting: float  # learning a commander's doctrine
    preparing: float  # what agents add to an attack
    attacking: float  # its own power in an attack
    # Factors on what an enemy could do.
    mass: float  # the marines in range of a place
    far_threat: float  # those that are two turns away
    rear: float  # the same again, for a planet that is behind others
    focus: float  # an attack on a fleet
    invasion: float  # an invasion
    contested: float  # a flashpoint that it could come for
    wrecking: float  # a raid on a work that it could wreck
    cover: float  # a raid on a planet that lies open


class FleetWeights(NamedTuple):
    """The same for the plans with one fleet. They were tuned by wars between captains."""

    # Prices.
    worker: float = 4.3  # one population's output, on top of its score
    tap: float = 1.9  # a step that drains nobody yet
    guard: float = 0.24  # a point of power
    marine: float = 1.0
    last_capital: float = 60.0
    relief: float = 8.0  # a blockade lifted
    recall: float = 0.5  # a picket taken from its post
    # Shares and chances.
    losing: float = 0.65  # of its caution, when it would not win a stand-off
    counterattack: float = 0.2  # that a committed fleet is attacked where it stands
    healing: float = 0.27  # a point of healing put off, as a share of a point lost
    exposure: float = 1.0  # of what a fleet in space would lose to an attack
    shield: float = 0.38  # of a planet's worth, saved by keeping the enemy from it
    shelter: float = 0.09  # of a planet's worth, saved by landing on it
    landing: float = 0.03  # of a fleet's worth, risked by landing
    cover: float = 0.5  # that the enemy will spend its turn on a planet left open
    detachment: float = 0.4  # of a marine's worth, lost by leaving the fleet
    interdiction: float = 0.7  # of a blockade's worth: cut-off planets supply one another
    pickets: float = 0.65  # of its starships, the most that go to pickets
    spare_ships: float = 3.0  # kept in hand, since a shipyard is what an enemy goes for


class AgentWeights(NamedTuple):
    """The same for operations, under any rules."""

    resolve: float = 2.2  # the price of a point that is kept: a plain act of sabotage, or a rally
    sabotage: float = 1.0  # a factor on its harm
    espionage: float = 0.25  # seeing the enemy's pick, as a share of the smaller side's dice
    mining: float = 1.0  # a factor on what is banked for the defence of its main fleet
    junior: float = 0.2  # of a commander's worth


TUNED: Final = Weights(**json.loads(WEIGHTS_FILE.read_text("utf-8")))
