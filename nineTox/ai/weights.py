"""The numbers that the planner judges by. `python -m training` remakes them."""

import json
from collections.abc import Mapping
from typing import Final, NamedTuple

from nineTox.paths import assets_folder

WEIGHTS_FILE: Final = assets_folder() / "ai" / "weights.json"
PERKS_FILE: Final = assets_folder() / "ai" / "perks.json"
_USUAL_PERK: Final = 0.3


class Weights(NamedTuple):
    """Factors on what the planner works out from the rules. None is for one ruleset alone."""

    # What a point of marine power earns in a round, as shares of these over all marine power.
    pay_share: float  # of what all flashpoints pay
    score_share: float  # of the score of all planets
    raid_share: float  # of the score that it could destroy by a raid
    # Prices, in what a point of marine power earns in a round.
    wound: float  # a point that will heal, for each turn that takes
    death: float  # more for a point that will not, for each turn of training
    worker: float  # the marine power that a worker keeps
    guard: float  # a point of guard power, in levies
    tap: float  # a fresh population, as a share of a worker
    rounds: float  # with fewer than so many left, armies and workers matter less and less
    urgency: float  # how much less, while a side has a winning lead

    # Its own gains.
    care: float  # its own marines, against the enemy's
    attack: float  # its own power in an attack
    staff: float  # more, for each command action and point of resolve that it has left
    reading: float  # more, against leaders whose picks it can foretell
    leader: float  # an enemy commander on site, as a share of the dice
    capture: float
    trade: float  # the marines that a captured planet's own jobs would add
    retaken: float  # what is left of those two where there is no range to shelter a planet
    capital: float  # a side's last one, as a share of all score
    last_stand: float  # a planet of a side that is about to win, likewise
    pay: float
    raid: float
    raid_anywhere: float  # how much more that is where there is no range
    blockade: float  # the output that one cuts off
    stranded: float  # the rounds that landed marines lose to one, if it leaves them no starships
    stranding: float  # the raid that one may lay a planet open to
    siege: float
    commitment: float  # the price of being committed
    going_on: float  # what a force can still do after a win
    follow_up: float  # what its fleets could do in the next turn
    standing: float  # keeping a place in a battle, beyond what that pays
    interdiction: float  # the output that a fleet on a lane cuts off
    pull: float  # being a lane nearer the fighting
    training: float
    healing: float
    landing: float  # the price of being on the ground
    # The enemy's reply.
    reply: float  # its best reply, against what it will really do
    exposure: float  # each thing that it could do, even if it has better
    open_to_raids: float  # such a raid, against such an attack
    shield: float  # how far a fleet in the way keeps it from what lies behind
    growth: float  # its marines, once they have healed and trained
    later_pay: float  # a flashpoint that it moves to
    raided: float  # a raid by it
    raided_freely: float  # likewise, where raiders may also fight and hold
    swept: float  # a raid that it could make once it has beaten the fleet above
    blockaded: float
    refill: float  # the guards that could still be brought to a planet
    # Guards, works, agents and the economy.
    garrison: float  # the danger to a planet, against the price of its guards
    weakest: float  # how surely invaders would choose the planet in most danger
    far_threat: float  # the same from marines that are two turns away
    levy: float
    output: float  # a work's
    defences: float
    support: float  # a work's, for the fleets round it
    work_pay: float
    wrecking: float  # how much shorter a work's life is in reach of raiders
    perk: float  # what training found one to be worth, as a share of all score
    perk_now: float  # what an upgrade would gain in this turn
    resolve: float  # the least that a point of it must gain while there may be better uses
    commander: float  # an enemy's life, as a share of the marines that it may lead
    study: float  # knowing its doctrine, likewise
    pickets: float  # how many to keep for each planet, where a militia marine keeps raiders off

    def scaled(self, factors: Mapping[str, float]) -> "Weights":
        return self._replace(**{name: getattr(self, name) * by for name, by in factors.items()})


TRAINED: Final = Weights(**json.loads(WEIGHTS_FILE.read_text("utf-8")))
_PERKS: Final[dict[str, float]] = json.loads(PERKS_FILE.read_text("utf-8"))


def worth_of_perk(key: str) -> float:
    """What a perk adds to the log of a side's odds. A player's own is taken for a usual one."""
    return _PERKS.get(key, _USUAL_PERK)
