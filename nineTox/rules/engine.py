"""The entry point of the rules: `decide` turns an order into events, or refuses it."""

from collections.abc import Callable
from typing import Any, Final

from nineTox.rules.events import Event
from nineTox.rules.events.referee import RollAwaited
from nineTox.rules.events.war import Answered, DiceUsed
from nineTox.rules.model import orders, questions
from nineTox.rules.model.orders import Order
from nineTox.rules.model.perks import NO_VARIETY
from nineTox.rules.model.state import State
from nineTox.rules.model.terms import Refusal
from nineTox.rules.sections import (
    battle,
    command_actions,
    commanders,
    losses,
    movement,
    operations,
    perks,
    population,
    raids,
    referee,
    sealing_and_reveal,
    sieges,
    strike_groups,
    triggers,
    turn,
    units,
    victory,
    works,
)
from nineTox.rules.sections.dice import Dice
from nineTox.rules.sections.garrison import refuse_crowding
from nineTox.rules.sections.transaction import NeedsRoll, Transaction

_TURN_ORDER_HANDLERS: Final[dict[type, Callable[[Transaction, Any], None]]] = {
    orders.Levy: units.levy,
    orders.Invest: units.invest,
    orders.Divest: units.divest,
    orders.Disband: units.disband,
    orders.SetGoal: units.set_goal,
    orders.Prioritise: units.prioritise,
    orders.SetStandingOrders: units.set_standing_orders,
    orders.SetWishes: units.set_wishes,
    orders.Retool: population.retool,
    orders.Ferry: movement.ferry,
    orders.Move: movement.move,
    orders.Build: works.build,
    orders.Blockade: sieges.blockade,
    orders.Attack: battle.attack,
    orders.Raid: raids.raid,
    orders.Transfer: commanders.transfer,
    orders.Council: command_actions.council,
    orders.Operate: operations.operate,
    orders.Upgrade: perks.upgrade,
    orders.EndTurn: turn.end_turn,
    orders.Concede: turn.concede,
    orders.PlayOn: victory.play_on,
}

_ANSWER_HANDLERS: Final[dict[tuple[type, type], Callable[[Transaction, Any, Any], None]]] = {
    (questions.AskStrategy, orders.Seal): sealing_and_reveal.seal,
    (questions.AskStrategy, orders.Direct): command_actions.direct,
    (questions.AskStrategy, orders.Improvise): command_actions.improvise,
    (questions.AskStrategy, orders.DropBriefing): command_actions.drop_briefing,
    (questions.AskStrategy, orders.Rally): operations.rally,
    (questions.AskPoints, orders.GivePoints): command_actions.give_points,
    (questions.AskManoeuvre, orders.Adopt): command_actions.adopt,
    (questions.AskSoak, orders.Soak): battle.soak,
    (questions.AskStrike, orders.Strike): strike_groups.strike,
    (questions.AskLosses, orders.TakeLosses): losses.take_losses,
    (questions.AskSteps, orders.PlaceSteps): raids.place_steps,
}

_TABLE_ORDER_HANDLERS: Final[dict[type, Callable[[Transaction, Any], None]]] = {
    orders.Begin: lambda _tx, _order: None,  # triggers are looked at after any order
    orders.Reseat: referee.reseat,
    orders.Appoint: referee.appoint,
    orders.Act: referee.act,
    orders.RetractRoll: referee.retract_roll,
    orders.OfferPlayOn: victory.offer_play_on,
    orders.DeclinePlayOn: victory.decline_play_on,
}
_SPARE_HITS: Final = 10  # beyond twice its dice, that a typed pool may have by exploding

Decided = tuple[tuple[Event, ...], State]

# Any other order is refused if it puts guards over a planet's limit (U7).
_MAY_CROWD: Final = (orders.EndTurn, orders.Concede, orders.Upgrade)


def decide(state: State, order: Order, dice: Dice) -> Decided:
    """Return the events of the deciding side's or the table's order, and the state after.

    Raises `Refusal`, with a reason for the player, if the rules do not allow the order.
    """
    if state.ending and not isinstance(order, orders.AfterEnding):
        raise Refusal("The war is over.")
    if isinstance(order, orders.TypeHits):
        return _take_hits(state, order, dice)
    if state.awaited and not isinstance(order, orders.RetractRoll):
        raise Refusal("The table has dice to roll first.")
    return _carry_out(state, order, dice, ())


def _carry_out(state: State, order: Order, dice: Dice, typed: tuple[int, ...]) -> Decided:
    """Carry an order out, or hold it at the first pool that the table has yet to roll (X3)."""
    tx = Transaction(state, dice, typed)
    if typed:
        tx.emit(RollAwaited(None))
    try:
        if handler := _TABLE_ORDER_HANDLERS.get(type(order)):
            handler(tx, order)
        elif state.questions:
            _handle_answer(tx, state.questions[0], order)
        else:
            _handle_turn_order(tx, order)
        if state.ruleset.campaign.least_force > 1 or tx.state.variety is not NO_VARIETY:
            losses.end_abandoned_blockades(tx)
        _advance(tx)
        if state.triggers:
            _run_triggers(tx)
    except NeedsRoll as needed:
        assert not isinstance(order, orders.TableOrder), "no order of the table's rolls dice"
        waiting = RollAwaited(orders.AwaitedRoll(order, typed, needed.roll))
        return (waiting,), waiting.apply(state)
    if tx.rolls:
        tx.emit(DiceUsed(tx.rolls))
    return tuple(tx.events), tx.state


def _take_hits(state: State, order: orders.TypeHits, dice: Dice) -> Decided:
    if (awaited := state.awaited) is None:
        raise Refusal("No roll is wanted.")
    pool = awaited.roll.dice
    most = 2 * pool + _SPARE_HITS
    if not -pool <= order.hits <= most:
        raise Refusal(f"This roll can give from {-pool} to {most} hits.")
    try:
        return _carry_out(state, awaited.order, dice, (*awaited.hits, order.hits))
    except Refusal:
        # Other rules may have let it wait. Nothing else can happen until it is dropped.
        return (RollAwaited(None),), RollAwaited(None).apply(state)


def _handle_answer(tx: Transaction, question: questions.Question, order: Order) -> None:
    handler = _ANSWER_HANDLERS.get((type(question), type(order)))
    if handler is None:
        raise Refusal("That does not answer the question that is open.")
    tx.emit(Answered())
    handler(tx, question, order)


def _handle_turn_order(tx: Transaction, order: Order) -> None:
    handler = _TURN_ORDER_HANDLERS.get(type(order))
    if handler is None:
        raise Refusal("Nothing has been asked that this would answer.")
    before = tx.state
    handler(tx, order)
    if not isinstance(order, _MAY_CROWD):
        refuse_crowding(before, tx.state, tx.side)


def _advance(tx: Transaction) -> None:
    """Advance any battle or raid until a side has to decide something."""
    while not (state := tx.state).questions:
        if state.battle:
            battle.carry_on_battle(tx, state.battle)
        elif state.raid:
            raids.carry_on_raid(tx, state.raid)
        else:
            return


def _run_triggers(tx: Transaction, since: int = 0) -> None:
    """Count what has happened since one of the order's events, and fire any triggers (X4)."""
    triggers.tally(tx, tx.events[since:])
    triggers.fire_triggers(tx, tx.state.round)
    if tx.state.turn in tx.state.out and not tx.state.ending:  # by an objective, in its own turn
        since = len(tx.events)
        turn.pass_the_turn(tx)
        _run_triggers(tx, since)
