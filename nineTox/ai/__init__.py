"""AI players, which take a `View` and return an `Order`.

They see what a person would, and roll the same dice. `make_player` builds one of the levels,
which are all one planner, `strategist`, with the skill that `skills` gives it.
"""

from nineTox.ai.levels import LEVELS, TEMPERAMENTS, chance_of_habits, make_player
from nineTox.ai.player import Player

__all__ = ["LEVELS", "TEMPERAMENTS", "Player", "chance_of_habits", "make_player"]
