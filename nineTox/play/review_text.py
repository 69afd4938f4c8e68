"""A review's moments in words, for the screen and the command line alike."""

from collections.abc import Sequence
from typing import Final

from nineTox.odds.phrases import percent
from nineTox.play.review import Cause, Decision, Moment

CAUSES: Final[dict[Cause, str]] = {
    "orders": "a decision",
    "picks": "a pick",
    "dice": "the dice",
}


def swing(moment: Moment, names: Sequence[str]) -> str:
    """Such as "League 61% → 35%"."""
    return f"{names[moment.side]} {percent(moment.before)} → {percent(moment.after)}"


def shares(moment: Moment) -> str:
    """Such as "In points: orders −21, picks +2, dice −7."."""
    parts = [f"{cause} {round(100 * share):+d}" for cause, share in moment.shares.items()]
    return f"In points of chance: {', '.join(parts)}.".replace("-", "−")


def decided(decision: Decision, moment: Moment) -> str:
    """Whose decision it was and when, and what it did if that is not the moment itself."""
    seen = decision.view
    if seen.question:
        return decision.done
    if seen.me == moment.turn:
        return f"{seen.side_name(seen.me)} gave the orders."
    return (
        f"The turn of {seen.side_name(seen.me)} in round {seen.round} allowed it: {decision.done}"
    )
