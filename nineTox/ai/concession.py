"""When an AI gives up a war."""

from typing import Final

from nineTox.rules.knowledge.threats import marine_power
from nineTox.rules.model.view import View

# An enemy's score and its marine power, each as a multiple of the viewer's, that leave no hope.
_HOPELESS_RATIOS: Final = ((1.25, 6.0), (1.5, 3.0), (2.5, 1.5))
_AMONG_RIVALS: Final = 2.0  # how much worse it must be while enemies may wear each other out


def is_hopeless(view: View) -> bool:
    """Whether the viewer is so far behind in both score and marines that it should concede.

    It never is in a truce, before any battle, beside an ally, or in a war that is played on.
    """
    played_out = view.scoreboard.played_on_from or not view.ruleset.victory.turns
    if view.ruleset.victory.last_stand and any(unit.marine for unit in view.army.units.values()):
        return False  # it fights a last battle
    if view.board.truce or view.allies or played_out or not view.history:
        return False

    scores = view.team_scores
    leader = max(view.enemies, key=scores.__getitem__)
    margin = _AMONG_RIVALS if view.teams.count(view.enemies) > 1 else 1.0
    own = sum([unit.power for unit in view.army.units.values() if unit.marine])
    return any(
        scores[leader] > score * margin * scores[view.me]
        and marine_power(view, leader) > power * own
        for score, power in _HOPELESS_RATIOS
    )
