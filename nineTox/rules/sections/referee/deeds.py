"""What the referee's edits share: their result, and looking up what they name."""

from typing import NamedTuple

from nineTox.rules.model.army import Unit
from nineTox.rules.model.terms import NEUTRAL, Place, Refusal, Side, UnitId
from nineTox.rules.sections.transaction import Transaction


class Deed(NamedTuple):
    """What an edit did, as a sentence, and where."""

    words: str
    place: Place | None = None


def side_name(tx: Transaction, side: Side, *, or_neutral: bool = False) -> str:
    """The name of a side, which must still be in the war."""
    if side == NEUTRAL and or_neutral:
        return "the neutrals"
    if side not in tx.state.sides or side in tx.state.out:
        raise Refusal("That side is not in the war.")
    return tx.state.scenario.sides[side].name


def unit_of(tx: Transaction, side: Side, unit: UnitId) -> Unit:
    name = side_name(tx, side, or_neutral=True)
    if unit not in tx.state.armies[side].units:
        raise Refusal(f"There is no such unit of {name}.")
    return tx.state.armies[side].units[unit]
