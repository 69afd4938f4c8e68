"""B7: spreading losses, and what follows when units are gone."""

import heapq
from collections.abc import Sequence
from typing import Literal

from nineTox.rules.events.command import CommanderFell, Transferred
from nineTox.rules.events.units import Damaged, LossCause
from nineTox.rules.events.war import BlockadeEnded, ShelterLost
from nineTox.rules.model.army import Army, Unit, ids_of, power_of
from nineTox.rules.model.orders import TakeLosses
from nineTox.rules.model.questions import AskLosses
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.terms import NEUTRAL, Kit, Place, Refusal, Side, UnitId
from nineTox.rules.sections.transaction import Draft, shares


def suffer(
    draft: Draft,
    side: Side,
    units: Sequence[Unit],
    loss: int,
    cause: Literal["battle", "strike", "breakthrough"],
) -> None:
    """Ask a side to spread a loss, unless anyone could see that it has no choice."""
    if loss >= power_of(units):
        destroy(draft, side, units, cause)
    elif loss and side == NEUTRAL:
        army = draft.state.armies[side]
        damage(draft, side, spread_losses(draft.ruleset, army, units, loss), cause)
    elif loss:
        draft.ask(AskLosses(side, cause, units[0].place, ids_of(units), loss))


def take_losses(draft: Draft, question: AskLosses, order: TakeLosses) -> None:
    losses = shares(order.losses, question.units, "That unit was not in the fight.")
    if sum(losses.values()) != question.loss:
        raise Refusal(f"The losses must add up to {question.loss}.")
    for unit in draft.state.survivors(draft.side, losses):
        if losses[unit.id] > unit.power:
            raise Refusal(f"{draft.title(unit)} has only {unit.power} power to lose.")
    damage(draft, draft.side, losses, question.cause)


def destroy(draft: Draft, side: Side, units: Sequence[Unit], cause: LossCause) -> None:
    damage(draft, side, {unit.id: unit.power for unit in units}, cause)


def damage(
    draft: Draft,
    side: Side,
    losses: dict[UnitId, int],
    cause: LossCause,
    lacked: tuple[Kit, ...] = (),
) -> None:
    if not losses:
        return
    before = draft.state.armies[side].units
    draft.emit(Damaged(side, cause, tuple(losses.items()), lacked))
    army = draft.state.armies[side]
    if len(army.units) == len(before):
        return
    for index, commander in enumerate(army.commanders):
        if commander.unit is not None and commander.unit not in army.units:
            # C1: the commander of a lost unit joins another in that place, or dies.
            if others := army.stacks.get(before[commander.unit].place):
                draft.emit(Transferred(side, index, strongest(others).id, escaped=True))
            else:
                draft.emit(CommanderFell(side, index, commander.name))
    for place in sorted({before[unit].place for unit in losses}):
        end_abandoned_blockade(draft, side, place)
        was_sheltered = place in draft.galaxy.surfaces and draft.state.planets[place].sheltered
        if was_sheltered and not any(unit.id in army.graced for unit in army.stacks.get(place, ())):
            draft.emit(ShelterLost(place))


def strongest(units: Sequence[Unit]) -> Unit:
    return max(units, key=lambda unit: unit.power)


def end_abandoned_blockade(draft: Draft, side: Side, place: Place) -> None:
    """M5: a blockade ends with the last of its fleet."""
    orbits = draft.galaxy.orbits
    if (
        place in orbits
        and draft.state.planets[place - orbits.start].blockaded
        and place not in draft.state.armies[side].stacks
    ):
        draft.emit(BlockadeEnded(place - orbits.start))


def spread_losses(
    ruleset: Ruleset, army: Army, units: Sequence[Unit], loss: int
) -> dict[UnitId, int]:
    """A good spread: as few units lost as can be, the cheapest, and the rest healed soonest."""
    ridden = {commander.unit for commander in army.commanders}
    cheapest_first = sorted(units, key=lambda unit: (unit.id in ridden, len(unit.kit), -unit.id))
    doomed = max(0, loss - (power_of(units) - len(units)))
    losses = {unit.id: unit.power for unit in cheapest_first[:doomed]}

    def healing_time(unit: Unit) -> tuple[int, UnitId, Unit]:
        """Of the unit's wounds with one more, in half turns. Its id settles every tie."""
        wounds = ruleset.units.power[unit.rank] - unit.power + losses.get(unit.id, 0) + 1
        return wounds * (1 if "medicine" in unit.kit else 2), unit.id, unit

    queue = sorted(healing_time(unit) for unit in cheapest_first[doomed:] if unit.power > 1)
    for _ in range(loss - sum(losses.values())):
        unit = heapq.heappop(queue)[-1]
        losses[unit.id] = losses.get(unit.id, 0) + 1
        if unit.power - losses[unit.id] > 1:
            heapq.heappush(queue, healing_time(unit))
    return losses
