"""Where and when a unit may be given a resource (U4)."""

from nineTox.rules.model.army import Unit
from nineTox.rules.model.board import Board
from nineTox.rules.model.terms import Place, Side


def can_invest_at(board: Board, side: Side, place: Place) -> bool:
    """Whether a place is on or above a working planet of the side."""
    at = board.galaxy.planet_at(place)
    return at is not None and board.planets[at].holder == side and not board.planets[at].idle


def is_free_to_invest(unit: Unit) -> bool:
    """Whether nothing that a unit did this turn keeps it from investing, wherever it is."""
    return not (unit.invested or unit.committed or unit.raided)


def may_invest(board: Board, side: Side, unit: Unit) -> bool:
    """Whether a unit may take a resource now and where it is, if one is spare."""
    return is_free_to_invest(unit) and can_invest_at(board, side, unit.place)
