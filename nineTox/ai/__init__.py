"""AI sides: a View in, an Order out. They see what a person would, and roll the same dice."""

from nineTox.ai.levels import LEVELS, TEMPERAMENTS, make_player
from nineTox.ai.player import Player

__all__ = ["LEVELS", "TEMPERAMENTS", "Player", "make_player"]
