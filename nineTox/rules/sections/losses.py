"""Spreading losses among units (B7), and what lost units do to commanders and blockades."""

import heapq
from collections.abc import Sequence
from typing import Literal

from nineTox.rules.events.command import CommanderFell, Transferred
from nineTox.rules.events.units import Damaged, LossCause
from nineTox.rules.events.war import BlockadeEnded, ShelterLost
from nineTox.rules.model.army import Army, Unit, ids_of, power_of
from nineTox.rules.model.board import blockaded
from nineTox.rules.model.orders import TakeLosses
from nineTox.rules.model.questions import AskLosses
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.terms import NEUTRAL, Kit, Place, Refusal, Side, Strategy, UnitId
from nineTox.rules.sections.bars import is_force
from nineTox.rules.sections.doctrines import COUNTER_TO
from nineTox.rules.sections.transaction import Transaction, checked_amounts


def inflict_losses(
    tx: Transaction,
    side: Side,
    units: Sequence[Unit],
    loss: int,
    cause: Literal["battle", "strike", "breakthrough"],
) -> None:
    """Inflict a loss on some units, asking their side how to spread it.

    Neutrals are not asked, and nor is a side that anyone could see has no choice.
    """
    if loss >= power_of(units):
        destroy(tx, side, units, cause)
    elif loss and side == NEUTRAL:
        army = tx.state.armies[side]
        damage(tx, side, spread_losses(tx.ruleset, army, units, loss), cause)
    elif loss:
        tx.ask(AskLosses(side, cause, units[0].place, ids_of(units), loss))


def take_losses(tx: Transaction, question: AskLosses, order: TakeLosses) -> None:
    """Check and apply a side's choice of losses (B7)."""
    losses = checked_amounts(order.losses, question.units, "That unit was not in the fight.")
    if sum(losses.values()) != question.loss:
        raise Refusal(f"The losses must add up to {question.loss}.")
    for unit in tx.state.survivors(tx.side, losses):
        if losses[unit.id] > unit.power:
            raise Refusal(f"{tx.title(unit)} has only {unit.power} power to lose.")
    damage(tx, tx.side, losses, question.cause)


def destroy(tx: Transaction, side: Side, units: Sequence[Unit], cause: LossCause) -> None:
    damage(tx, side, {unit.id: unit.power for unit in units}, cause)


def damage(
    tx: Transaction,
    side: Side,
    losses: dict[UnitId, int],
    cause: LossCause,
    lacked: tuple[Kit, ...] = (),
) -> None:
    """Take power from units, and update commanders, blockades and shelter to match."""
    if not losses:
        return
    before = tx.state.armies[side].units
    tx.emit(Damaged(side, cause, tuple(losses.items()), lacked))
    army = tx.state.armies[side]
    if len(army.units) == len(before) and tx.rules_of(side).campaign.least_force == 1:
        return
    for index, commander in enumerate(army.commanders):
        if commander.unit is not None and commander.unit not in army.units:
            # The commander of a lost unit joins another in that place, or dies (C1).
            if others := army.stacks.get(before[commander.unit].place):
                tx.emit(Transferred(side, index, strongest(others).id, escaped=True))
            else:
                tx.emit(CommanderFell(side, index, commander.name))
    for place in sorted({before[unit].place for unit in losses}):
        end_abandoned_duties(tx, side, place)


def end_abandoned_duties(tx: Transaction, side: Side, place: Place) -> None:
    """End a blockade, or a shelter from raids (U2), that a side's units there no longer keep."""
    end_abandoned_blockade(tx, place)
    army = tx.state.armies[side]
    was_sheltered = place in tx.galaxy.surfaces and tx.state.planets[place].sheltered
    graced = [unit for unit in army.stacks.get(place, ()) if unit.id in army.graced and unit.marine]
    if was_sheltered and not is_force(tx.state.board, side, power_of(graced)):
        tx.emit(ShelterLost(place))


def strongest(units: Sequence[Unit]) -> Unit:
    return max(units, key=lambda unit: unit.power)


def end_abandoned_blockade(tx: Transaction, place: Place) -> None:
    """End the blockade from `place` if no fleet that can keep it is left there (M5, W4, P2)."""
    orbits = tx.galaxy.orbits
    if place in orbits and tx.state.planets[place - orbits.start].blockaded:
        side = tx.state.board.force_at(place)
        if side is None or not tx.rules_of(side).campaign.blockades:
            tx.emit(BlockadeEnded(place - orbits.start))


def end_abandoned_blockades(tx: Transaction) -> None:
    """The same for every blockade, so that no order can leave one to a token."""
    for planet in blockaded(tx.state.planets):
        end_abandoned_blockade(tx, tx.galaxy.orbit(planet))


def loses_ships(ruleset: Ruleset, mine: Strategy, theirs: Strategy) -> bool:
    """Whether a side has been out-guessed, under rules in which that costs whole units (W3)."""
    return ruleset.campaign.ships_lost and COUNTER_TO[mine] == theirs


def whole_units_lost(units: Sequence[Unit], loss: int) -> dict[UnitId, int]:
    """A loss that falls on one unit after another: the strongest first, and of those the oldest."""
    losses = {}
    for unit in sorted(units, key=lambda unit: (-unit.power, unit.id)):
        if share := min(loss, unit.power):
            losses[unit.id], loss = share, loss - share
    return losses


def spread_losses(
    ruleset: Ruleset, army: Army, units: Sequence[Unit], loss: int
) -> dict[UnitId, int]:
    """The suggested way to spread a loss (B7).

    As few units die as can be, the cheapest first. The rest of the loss goes where it heals
    soonest.
    """
    with_commander = {commander.unit for commander in army.commanders}
    cheapest_first = sorted(
        units, key=lambda unit: (unit.id in with_commander, len(unit.kit), -unit.id)
    )
    deaths = max(0, loss - (power_of(units) - len(units)))
    losses = {unit.id: unit.power for unit in cheapest_first[:deaths]}

    def healing_time(unit: Unit) -> tuple[int, UnitId, Unit]:
        """A sort key: the half turns to heal the unit if it took one more wound, then its id."""
        wounds = ruleset.units.power[unit.rank] - unit.power + losses.get(unit.id, 0) + 1
        return wounds * (1 if "medicine" in unit.kit else 2), unit.id, unit

    queue = sorted(healing_time(unit) for unit in cheapest_first[deaths:] if unit.power > 1)
    for _ in range(loss - sum(losses.values())):
        unit = heapq.heappop(queue)[-1]
        losses[unit.id] = losses.get(unit.id, 0) + 1
        if unit.power - losses[unit.id] > 1:
            heapq.heappush(queue, healing_time(unit))
    return losses
