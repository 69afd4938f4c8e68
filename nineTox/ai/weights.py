"""The weights of plans under the campaign rules. `python -m training.captain` remakes them."""

import json
from typing import Final, NamedTuple

from nineTox.paths import assets_folder

WEIGHTS_FILE: Final = assets_folder() / "ai" / "captain.json"


class Weights(NamedTuple):
    """Prices, in points of score, and factors on what the plans estimate."""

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


TUNED: Final = Weights(**json.loads(WEIGHTS_FILE.read_text("utf-8")))
