"""What a side's commanders could lead, and what its agents could try."""

from nineTox.rules.knowledge.imagine import imagine
from nineTox.rules.model.army import power_of
from nineTox.rules.model.battle import BattleSecrets
from nineTox.rules.model.terms import CommanderId, Place, Record
from nineTox.rules.model.view import View
from nineTox.rules.sections.commanders import choose_leader, lanes_between, leader_dice
from nineTox.rules.sections.operation_targets import (
    HOSTILE_ACTS,
    OperationTerms,
    agents_dice,
    lawful_targets,
    operation_terms,
)
from nineTox.rules.sections.operations import is_delayed

__all__ = [
    "HOSTILE_ACTS",
    "OperationTerms",
    "agents_dice",
    "lawful_targets",
    "operation_terms",
    "sabotage_is_delayed",
]


def sabotage_is_delayed(view: View) -> bool:
    return is_delayed(len(view.side_names) - len(view.out))


class Contact(Record, frozen=True):
    """How well one commander could lead the side's units in one place."""

    place: Place
    power: int
    distance: int | None  # in lanes, or None outside the commander's region
    dice: int  # for the Tactics roll
    leader: CommanderId | None  # who would lead there, which may be another


def contacts(view: View, index: CommanderId) -> list[Contact]:
    """A commander's `Contact` with each of the side's stacks, nearest first. Empty if dead."""
    commander, state = view.army.commanders[index], imagine(view)
    if commander.unit is None:
        return []
    origin, found = view.army.units[commander.unit].place, []
    for place, units in view.army.stacks.items():
        distance, dice = lanes_between(view.board, view.me, origin, place), 0
        if distance is not None:
            secrets = BattleSecrets((), index, distance=distance)
            dice = max(0, leader_dice(state, view.me, secrets, commander.brains))
        leader = choose_leader(state, view.me, units).leader
        found.append(Contact(place, power_of(units), distance, dice, leader))
    return sorted(found, key=lambda it: (it.distance is None, it.distance, it.place != origin))
