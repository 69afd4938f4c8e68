"""What everybody can tell of the planets: their cover, their capitals, and what steps would do."""

from nineTox.rules.model.terms import PlanetId, Side
from nineTox.rules.model.view import View
from nineTox.rules.sections.bars import is_covered
from nineTox.rules.sections.population import after_steps, levies_left
from nineTox.rules.sections.sieges import starvation
from nineTox.rules.sections.victory import holds_a_capital
from nineTox.rules.sections.works import free_builders

__all__ = ["after_steps", "free_builders", "has_capital", "has_cover", "levies_left", "starvation"]


def has_cover(view: View, at: PlanetId) -> bool:
    """Whether marines keep raids and strike groups off a planet (R1, K4)."""
    return is_covered(view.board, view.bars, at)


def has_capital(view: View, side: Side) -> bool:
    """Whether a side could end its turn and stay in the war (V1)."""
    return holds_a_capital(view.board, side)
