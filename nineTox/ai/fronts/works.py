"""Choosing what to build, and where (W7)."""

from typing import Final

from nineTox.ai.outlook import Outlook
from nineTox.ai.planner import Plan, Turn
from nineTox.ai.style import Style
from nineTox.rules.model.orders import Build
from nineTox.rules.model.ruleset import Work
from nineTox.rules.model.terms import PlanetId
from nineTox.rules.sections.works import free_builders

_TRAINING_ROUNDS: Final = 2  # that pass before new output is of use
_OUTPUT_SHARE: Final = 0.2  # of a worker's worth, earned in each round
_DEFENCE_SHARE: Final = 0.002  # of a threatened planet's worth, saved a round by each percent


def build(turn: Turn, style: Style) -> Plan:
    for _ in range(free_builders(turn.view.board, turn.view.me)):
        view = turn.view
        outlook = Outlook(view, style)
        offers = [
            (_worth(outlook, at, work), Build(at, key))
            for at in view.held_by(view.me)
            if not ((planet := view.planets[at]).any_work)
            if not (planet.idle or planet.blockaded)
            for key, work in sorted(view.ruleset.works.items())
            if work.steps <= planet.steps_left
        ]
        worth, order = max(offers, key=lambda offer: offer[0], default=(0.0, None))
        if order is None or worth <= 0:
            return
        yield order


def _worth(outlook: Outlook, at: PlanetId, work: Work) -> float:
    """What a work would earn and save over the rest of the war, less its price."""
    view, weights = outlook.view, outlook.weights
    rounds = max(0, view.last_round - view.round - work.turns + 1)
    defence = view.power_at(at)
    near, far = outlook.threats.get(at, 0), outlook.far_threats.get(at, 0)
    exposed = (near + far / 4) / (near + far / 4 + defence + 1)
    if work.wrecked_by:
        steps = outlook.raid_steps(outlook.raid_threats.get(at, 0))
        exposed = max(exposed, min(0.9, weights.wrecking * steps / work.wrecked_by))
    lanes = outlook.lanes_to_the_fighting[at]
    earned = sum(work.output.values()) * weights.worker * _OUTPUT_SHARE
    earned *= max(0, rounds - _TRAINING_ROUNDS) * (1 - exposed)
    earned += work.heal * outlook.wound * rounds / (1 + lanes) / 2
    saved = outlook.planet(at) * (work.percent + 20 * work.fortified) * _DEFENCE_SHARE
    saved *= rounds * exposed / (1 + lanes)
    saved += outlook.pay(at, view.me) * work.percent / 100 * (work.turns == 1 and near > 0)
    return earned * weights.yard + saved * weights.fort - outlook.harm(at, work.steps)
