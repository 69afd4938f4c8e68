"""The referee's acts (X1, X2): each makes one edit, and leaves a record of it with a note.

`planets` and `forces` correct the position, `awards` gives what a side's party has earned,
and `arrangements` prepares a battle.
An edit's function makes the change, and returns what was done in words and where.
"""

from collections.abc import Callable
from typing import Any, Final

from nineTox.rules.events.referee import Appointed, Reseated, RollRetracted, Ruled, RuledInPrivate
from nineTox.rules.invariants import broken_invariants
from nineTox.rules.model import referee as edits
from nineTox.rules.model.orders import Act, Appoint, Reseat, RetractRoll
from nineTox.rules.model.terms import Refusal
from nineTox.rules.sections.garrison import refuse_crowding
from nineTox.rules.sections.referee import arrangements, awards, forces, planets
from nineTox.rules.sections.referee.deeds import Deed, side_name
from nineTox.rules.sections.transaction import Transaction

_EDITS: Final[dict[type, Callable[[Transaction, Any], Deed]]] = {
    edits.SetHolder: planets.set_holder,
    edits.SetPeople: planets.set_people,
    edits.SetStructure: planets.set_structure,
    edits.SetWork: planets.set_work,
    edits.Harm: planets.harm,
    edits.DrainJob: planets.drain_job,
    edits.AddUnits: forces.add_units,
    edits.ChangeUnit: forces.change_unit,
    edits.RemoveUnits: forces.remove_units,
    edits.SetCommander: forces.set_commander,
    edits.SetPoints: awards.set_points,
    edits.Award: awards.award,
    edits.SetPerk: awards.set_perk,
    edits.CutSupply: awards.cut_supply,
    edits.ShowPlace: awards.show_place,
    edits.TableDice: arrangements.table_dice,
    edits.NextStrategy: arrangements.next_strategy,
    edits.CallOff: arrangements.call_off,
}
# These touch nothing that a battle or a raid under way relies on.
_AT_ANY_TIME: Final = (
    edits.Award | edits.ShowPlace | edits.SetPoints | edits.Arrangement | edits.CallOff
)


def reseat(tx: Transaction, order: Reseat) -> None:
    if len(order.players) != len(tx.state.sides):
        raise Refusal("Each side needs one player.")
    tx.emit(Reseated(order.players))


def appoint(tx: Transaction, order: Appoint) -> None:
    if order.referee == tx.state.referee:
        raise Refusal("That would change nothing.")
    tx.emit(Appointed(order.referee))


def retract_roll(tx: Transaction, order: RetractRoll) -> None:
    if (awaited := tx.state.awaited) is None:
        raise Refusal("No roll is wanted.")
    tx.emit(RollRetracted(None if awaited.roll.kind == "secret" else order.hits))


def make_edit(tx: Transaction, edit: edits.Edit) -> Deed:
    """Make an edit, and refuse it if it leaves a position that no war can have."""
    deed = _EDITS[type(edit)](tx, edit)
    if not isinstance(edit, _AT_ANY_TIME) and (faults := broken_invariants(tx.state)):
        raise Refusal(f"That cannot be: {faults[0]}.")
    return deed


def act(tx: Transaction, order: Act) -> None:
    """Make the referee's edit, and record it."""
    before = tx.state
    if before.referee is None:
        raise Refusal("This war has no referee.")
    if not order.note.strip():
        raise Refusal("Each act needs a note, to say why.")
    if before.questions and not isinstance(order.edit, _AT_ANY_TIME):
        raise Refusal("A battle or a question is open, and the position must wait for its end.")
    if order.told_to is not None:
        side_name(tx, order.told_to, or_neutral=True)  # told to them, it is known to no player
    words, place = make_edit(tx, order.edit)
    if tx.state == before:
        raise Refusal("That would change nothing.")
    for side in () if isinstance(order.edit, edits.SetPerk) else before.sides:
        refuse_crowding(before, tx.state, side)
    if order.told_to is None:
        record: Ruled | RuledInPrivate = Ruled(words, order.note, place)
    else:
        record = RuledInPrivate(order.told_to, words, order.note, place)
    tx.events.insert(0, record)  # it changes nothing, and its news should come before its effects'
