"""What the admiral has learned for each kind of rules. `python -m training.admiral` remakes it."""

from typing import Final, Literal

import msgspec
from msgspec import Struct

from nineTox.ai.prices import has_fronts
from nineTox.ai.style import Variation
from nineTox.paths import assets_folder
from nineTox.rules.model.view import View

PLAYBOOKS_FILE: Final = assets_folder() / "ai" / "admiral.json"

Kind = Literal["fronts", "one_fleet"]


class Neuron(Struct, frozen=True):
    """A rectified linear unit, on the features of a side and of the enemy with the best score."""

    own: dict[str, float]
    rival: dict[str, float]
    biases: tuple[float, float, float]  # in each phase of a war
    output: float


class Fit(Struct, frozen=True):
    """The evaluation's weight for each feature in each phase of a war, and its network."""

    early: dict[str, float]
    middle: dict[str, float]
    late: dict[str, float]
    neurons: tuple[Neuron, ...] = ()
    among_many: float = 1.0  # a factor on them all, where more than two sides are left


class Playbook(Struct, frozen=True):
    """An evaluation, and variations on the captain's style."""

    fit: Fit
    usual: Variation = Variation()
    attacks: tuple[Variation, ...] = ()  # to try on top of `usual`, the most useful first
    defences: tuple[Variation, ...] = ()
    exploiters: tuple[Variation, ...] = ()  # the captains that did best against it


PLAYBOOKS: Final = msgspec.json.decode(PLAYBOOKS_FILE.read_bytes(), type=dict[Kind, Playbook])


def kind_of(view: View) -> Kind:
    return "fronts" if has_fronts(view) else "one_fleet"


def playbook_for(view: View) -> Playbook:
    return PLAYBOOKS[kind_of(view)]
