"""A review's moments in words, for the screen and the command line alike."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Final

from nineTox.odds.phrases import percent
from nineTox.play.luck import Cause
from nineTox.play.review import Decision, Moment
from nineTox.rules.model.orders import Attack, Order, Seal

if TYPE_CHECKING:
    from nineTox.play.advice import Advice

_CAUSES: Final[dict[Cause, str]] = {
    "orders": "a decision",
    "picks": "the picks",
    "dice": "the dice",
    "referee": "the referee",
}


def swing(moment: Moment, names: Sequence[str]) -> str:
    """Such as "League 61% → 35%"."""
    return f"{names[moment.side]} {percent(moment.before)} → {percent(moment.after)}"


def cause(moment: Moment) -> str:
    return _CAUSES[moment.cause]


def shares(moment: Moment) -> str:
    """Such as "In points of chance: orders −21, picks +2, dice −7.", which add up to the swing."""
    points = {cause: round(100 * share) for cause, share in moment.shares.items()}
    points["orders"] += (
        round(100 * moment.after) - round(100 * moment.before) - sum(points.values())
    )
    parts = [f"{cause} {each:+d}" for cause, each in points.items() if each or cause != "referee"]
    return f"In points of chance: {', '.join(parts)}.".replace("-", "−")


def decided(decision: Decision, moment: Moment) -> str:
    """Whose decision it was and when, and what it did if that is not the moment itself."""
    seen = decision.view
    if seen.question:
        return decision.done
    if seen.me == moment.turn:
        return f"{seen.side_name(seen.me)} gave the orders."
    return f"Before that, {seen.side_name(seen.me)}'s turn in round {seen.round}: {decision.done}"


def admirals_choice(decision: Decision, advice: "Advice") -> tuple[str, str]:
    """What the admiral would have done, and why. It says so if that is what was done."""
    if not {*map(_aim, advice.orders)} & {*map(_aim, decision.orders)}:
        return f"The admiral's choice: {advice.action}", advice.reason
    if decision.view.question:
        return "The admiral would have picked the same.", "It was a sound pick."
    return f"The admiral's choice has the same aim: {advice.action}", advice.reason


def _aim(order: Order) -> object:
    """What two orders have in common if they are much the same."""
    match order:
        case Seal(strategy):
            return strategy
        case Attack(place=place):
            return place
    return order
