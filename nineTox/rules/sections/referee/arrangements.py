"""What a referee arranges for a battle to come: a side's pick, or the table's dice (X2, X3)."""

from typing import Final

from nineTox.rules.events.combat import Sealed
from nineTox.rules.events.referee import Arranged
from nineTox.rules.events.war import Answered
from nineTox.rules.model.galaxy import spot_of
from nineTox.rules.model.questions import AskStrategy
from nineTox.rules.model.referee import Arrangement, CallOff, NextStrategy, TableDice
from nineTox.rules.model.state import State
from nineTox.rules.model.terms import NEUTRAL, Refusal, Side
from nineTox.rules.sections.referee.deeds import Deed, side_name
from nineTox.rules.sections.sealing_and_reveal import arranged_pick
from nineTox.rules.sections.transaction import Transaction

_MAX_ARRANGED: Final = 50


def arrangement_words(state: State, it: Arrangement) -> str:
    """Such as "Blue will be cautious in its next battle at Khil"."""
    where = "" if it.spot is None else f" at {state.galaxy.name(it.spot)}"
    if isinstance(it, TableDice):
        return f"The table will roll the next battle{where}"
    if it.side == NEUTRAL:
        return f"The neutrals will be {it.strategy} in their next battle{where}"
    return f"{state.scenario.sides[it.side].name} will be {it.strategy} in its next battle{where}"


def table_dice(tx: Transaction, edit: TableDice) -> Deed:
    if tx.ruleset.battle.average_dice:
        raise Refusal("This war has average dice, so nothing is rolled.")
    return _arrange(tx, edit, [each for each in tx.state.arranged if each != edit])


def next_strategy(tx: Transaction, edit: NextStrategy) -> Deed:
    """Set a pick, in place of any that was set for the same side and spot."""
    side_name(tx, edit.side, or_neutral=True)
    others = [
        each
        for each in tx.state.arranged
        if not (isinstance(each, NextStrategy) and (each.side, each.spot) == (edit.side, edit.spot))
    ]
    deed = _arrange(tx, edit, others)
    if _is_sealing(tx.state) and arranged_pick(tx.state, edit.side) == edit:
        _pick_again(tx, edit)
    return deed


def call_off(tx: Transaction, edit: CallOff) -> Deed:
    it, state = edit.arrangement, tx.state
    if it not in state.arranged:
        raise Refusal("That is not arranged.")
    tx.emit(Arranged(tuple(each for each in state.arranged if each != it)))
    if isinstance(it, NextStrategy) and _is_sealing(state) and arranged_pick(state, it.side) == it:
        if state.battle_secrets[it.side].sealed:
            raise Refusal("That pick is made already. You can set another in its place.")
        _ask_again(tx, it.side)
    return Deed(f"Called off: {arrangement_words(state, it)}.", it.spot)


def _arrange(tx: Transaction, edit: Arrangement, others: list[Arrangement]) -> Deed:
    if edit.spot is not None and spot_of(tx.galaxy, tx.place(edit.spot)) != edit.spot:
        raise Refusal("Name a planet or a lane.")
    if edit in tx.state.arranged:
        raise Refusal("That is arranged already.")
    if len(others) >= _MAX_ARRANGED:
        raise Refusal(f"{_MAX_ARRANGED} things are arranged already.")
    tx.emit(Arranged((*others, edit)))
    return Deed(f"{arrangement_words(tx.state, edit)}.", edit.spot)


def _is_sealing(state: State) -> bool:
    return state.battle is not None and state.battle.revealed_sides is None


def _pick_again(tx: Transaction, edit: NextStrategy) -> None:
    """Have a side take the referee's pick in the battle being fought, though it has made one."""
    secrets = tx.state.battle_secrets
    if (own := secrets[edit.side]).sealed is None:
        _ask_again(tx, edit.side)
    elif any(each.spying for side, each in secrets.items() if side != edit.side):
        raise Refusal("The enemy has seen its pick in this battle, so it is too late to change it.")
    else:
        tx.emit(Sealed(edit.side, edit.strategy, own.own_losses))


def _ask_again(tx: Transaction, side: Side) -> None:
    """Drop a side's open question for a strategy, which the engine then asks afresh."""
    if isinstance(question := tx.state.question, AskStrategy) and question.side == side:
        tx.emit(Answered())
