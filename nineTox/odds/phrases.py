"""Chances and pools as people read them."""

from nineTox.rules.model.ruleset import Ruleset


def percent(chance: float) -> str:
    """Only a certainty prints as 0% or 100%.

    >>> percent(0.998), percent(1), percent(0.25)
    ('>99%', '100%', '25%')
    """
    whole = round(100 * chance)
    if whole == 0 and chance > 0:
        return "<1%"
    return ">99%" if whole == 100 and chance < 1 else f"{whole}%"


def roll20(ruleset: Ruleset, dice: int) -> str:
    """D1, for Roll20's chat box."""
    return f"/roll {{{dice}d10!}}>{ruleset.battle.hit_from}f1"
