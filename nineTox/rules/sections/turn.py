"""Ending a turn or conceding, and opening the next turn with its upkeep (T1, E5 to E7)."""

from nineTox.rules.events.covert import Reported
from nineTox.rules.events.units import Graced, Upkept, WentShort
from nineTox.rules.events.war import TurnEnded, TurnOpened
from nineTox.rules.model.army import by_place, ids_of, power_of
from nineTox.rules.model.orders import Concede, EndTurn
from nineTox.rules.model.terms import Side
from nineTox.rules.sections.bars import is_force
from nineTox.rules.sections.commanders import promote_juniors
from nineTox.rules.sections.flashpoints import first_pay, move_flashpoints, pay_for_flashpoints
from nineTox.rules.sections.garrison import landed_marines
from nineTox.rules.sections.losses import damage
from nineTox.rules.sections.operations import spring_sabotage
from nineTox.rules.sections.perks import fire_gun, move_storms, offer_upgrades
from nineTox.rules.sections.population import rebuild, rebuilding
from nineTox.rules.sections.sieges import starve_garrisons
from nineTox.rules.sections.spoils import earn, income
from nineTox.rules.sections.supply import still_short, supply, upkeep_change
from nineTox.rules.sections.transaction import Transaction
from nineTox.rules.sections.triggers import fire_triggers
from nineTox.rules.sections.units import pursue_goals
from nineTox.rules.sections.victory import (
    end_on_score,
    give_up,
    is_conquered,
    judge_lead,
    knock_out,
    still_in,
)
from nineTox.rules.sections.views import report_for
from nineTox.rules.sections.works import advance_works


def end_turn(tx: Transaction, order: EndTurn) -> None:
    tx.emit(TurnEnded(tx.side))
    if is_conquered(tx.state.board, tx.state.scoreboard, tx.side):
        _file_reports(tx, tx.side)
        knock_out(tx, tx.side, "conquest")
    pass_the_turn(tx)


def concede(tx: Transaction, order: Concede) -> None:
    _file_reports(tx, tx.side)
    give_up(tx, tx.side)
    pass_the_turn(tx)


def pass_the_turn(tx: Transaction) -> None:
    state = tx.state
    if state.ending:
        return
    left = still_in(state)
    if later := [side for side in left if side > state.turn]:
        _open_turn(tx, later[0], state.round)
    elif state.round < state.scenario.rounds:
        _open_turn(tx, left[0], state.round + 1)
    else:
        for side in left:
            spring_sabotage(tx, side)
        fire_triggers(tx, state.round + 1)
        if not tx.state.ending:
            end_on_score(tx)


def _open_turn(tx: Transaction, side: Side, round_: int) -> None:
    # The turn of grace (U2). If stranded marines became guards at once, one picket could blockade
    # a planet and open it to a raid, or put a landed fleet over the guard limit, with no reply.
    state = tx.state
    graced = {each: [] if each == side else landed_marines(state, each) for each in state.sides}
    sheltered = sorted(
        place
        for each, marines in graced.items()
        for place, stack in by_place(marines).items()
        if is_force(state.board, each, power_of(stack))
    )
    tx.emit(TurnOpened(side, round_, tuple(sheltered)))
    for each, marines in graced.items():
        if ids_of(marines) != state.armies[each].graced:
            tx.emit(Graced(each, ids_of(marines)))
    if round_ > state.round:
        move_flashpoints(tx)
        move_storms(tx)
    spring_sabotage(tx, side)
    if round_ > 1:
        starve_garrisons(tx, side)
        fire_gun(tx, side)
        rebuild(tx, rebuilding(state.board, side))
        advance_works(tx, side)
        _upkeep(tx, side)
    pursue_goals(tx, side, list(tx.state.armies[side].units.values()))
    # Opening the turn has rested its raiders, who must not be paid (W4).
    spent = tx.rules_of(side).campaign.raiders_spent
    pay_for_flashpoints(tx, side, (state if spent else tx.state).board)
    if round_ >= first_pay(state.scenario.truce):
        for deed, points in income(tx.state.board, side).items():
            earn(tx, side, deed, points)
    judge_lead(tx, side)
    offer_upgrades(tx, side)


def _file_reports(tx: Transaction, side: Side) -> None:
    """Record the last that a side's agents see of the places that they watch (O2)."""
    for place in tx.state.agencies[side].watching:
        tx.emit(Reported(side, report_for(tx.state, side, place)))


def _upkeep(tx: Transaction, side: Side) -> None:
    state, ruleset = tx.state, tx.rules_of(side)
    _file_reports(tx, side)
    army, current, most = state.armies[side], supply(state, side), ruleset.units.power
    lacks = current.lacks
    changes = {
        unit.id: upkeep_change(ruleset, state.board, army, current, unit)
        for unit in army.units.values()
        if (unit.id in lacks or unit.power < most[unit.rank] if unit.kit else unit.power < most[0])
    }
    healed = tuple((unit, change) for unit, change in changes.items() if change > 0)
    wasted = {unit: -change for unit, change in changes.items() if change < 0}
    tx.emit(Upkept(side, healed, ruleset.agents.resolve if state.scenario.operations else 0))
    marked = [unit for unit in army.units.values() if unit.went_short]
    if relieved := [unit for unit in marked if not still_short(tx.galaxy, army, current, unit)]:
        tx.emit(WentShort(side, ids_of(relieved), ended=True))
    if newly := tuple([unit for unit in wasted if not army.units[unit].went_short]):
        tx.emit(WentShort(side, newly))
    damage(tx, side, wasted, "attrition", tuple(lacks[unit] for unit in wasted))
    promote_juniors(tx, side)
