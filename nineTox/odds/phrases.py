"""Formatting a chance as a percentage, and a pool as a command for Roll20 or a dice bot."""

from nineTox.odds.pools import uncertain
from nineTox.rules.model.ruleset import Ruleset


def percent(chance: float) -> str:
    """Format a chance as a percentage. Only a certainty prints as 0% or 100%.

    >>> percent(0.998), percent(1), percent(0.25)
    ('>99%', '100%', '25%')
    """
    whole = round(100 * chance)
    if whole == 0 and chance > 0:
        return "<1%"
    return ">99%" if whole == 100 and chance < 1 else f"{whole}%"


def chance_by_dice(ruleset: Ruleset, chance: float) -> str:
    """Format a chance that rests on a pool of dice, which is never a certainty."""
    return percent(uncertain(ruleset, chance))


def roll20(ruleset: Ruleset, dice: int) -> str:
    """The command that rolls a pool in Roll20's chat box (D1)."""
    return f"/roll {{{dice}d10!}}>{ruleset.battle.hit_from}f1"


def dice_maiden(ruleset: Ruleset, dice: int) -> str:
    """The same command for Dice Maiden, a dice bot for Discord."""
    return f"/roll {dice}d10 ie10 t{ruleset.battle.hit_from} f1"
