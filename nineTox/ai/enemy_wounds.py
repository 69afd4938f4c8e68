"""Guessing which of a side's fleets are wounded, from the public record of its battles.

A bar shows only power. But a fleet that is weak from wounds soon heals, and a small one does not.
"""

from typing import Final, NamedTuple

from nineTox.rules.knowledge.threats import marine_power, suppliable_power
from nineTox.rules.model.terms import ATTACKER, Place, Side
from nineTox.rules.model.view import View

_UNHEALED: Final = (1.0, 1.0, 0.4)  # the share of a loss that is left after so many upkeeps (E5)
_MOVES_A_TURN: Final = 4  # how far from a battle its survivors are looked for


class Wounds(NamedTuple):
    """The power that a stack will get back by healing, and whether it must wait a turn for that."""

    power: float = 0.0
    bloodied: bool = False


def wounds_of(view: View, side: Side) -> dict[Place, Wounds]:
    """Put each recent loss of a side's marines down to the stack most like its survivors."""
    stacks = {
        at: bars.marine for at, bars in view.bars.items() if bars.side == side and bars.marine
    }
    room: float = max(0, suppliable_power(view, side) - marine_power(view, side))
    found: dict[Place, Wounds] = {}
    last_upkeep = view.round - (side > view.turn)
    for battle in reversed(view.history) if stacks else ():
        upkeeps = last_upkeep - battle.round + (battle.sides[ATTACKER] < side)
        if upkeeps >= len(_UNHEALED):
            break
        if side not in battle.sides or battle.losses is None:
            continue
        role = battle.role_of(side)
        left = battle.powers[role] - battle.losses[role]
        if left and (role == ATTACKER or battle.arena == "space"):
            away, near = view.galaxy.distances_from(battle.place), _MOVES_A_TURN * (1 + upkeeps)
            place = min(stacks, key=lambda at: (away[at] > near, abs(stacks[at] - left)))
            lost = min(
                room, battle.losses[role] * _UNHEALED[upkeeps] * min(1, stacks[place] / left)
            )
            so_far, room = found.get(place, Wounds()), room - lost
            found[place] = Wounds(so_far.power + lost, so_far.bloodied or not upkeeps)
    return found
