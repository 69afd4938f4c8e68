"""T1, E5 to E7: ending a turn, and the next side's upkeep."""

from nineTox.rules.events.covert import Reported
from nineTox.rules.events.units import Graced, Upkept
from nineTox.rules.events.war import TurnEnded, TurnOpened
from nineTox.rules.model.army import ids_of
from nineTox.rules.model.orders import Concede, EndTurn
from nineTox.rules.model.terms import Side
from nineTox.rules.sections.commanders import promote_juniors
from nineTox.rules.sections.garrison import landed_marines
from nineTox.rules.sections.losses import damage
from nineTox.rules.sections.supply import supply, upkeep_change
from nineTox.rules.sections.transaction import Draft
from nineTox.rules.sections.units import pursue_goals
from nineTox.rules.sections.victory import end_on_score, holds_a_capital, knock_out, still_in
from nineTox.rules.sections.views import report_on


def end_turn(draft: Draft, order: EndTurn) -> None:
    draft.emit(TurnEnded(draft.side))
    if not holds_a_capital(draft.state.board, draft.side):
        knock_out(draft, draft.side, "conquest")
    _pass_the_turn(draft)


def concede(draft: Draft, order: Concede) -> None:
    knock_out(draft, draft.side, "concession")
    _pass_the_turn(draft)


def _pass_the_turn(draft: Draft) -> None:
    state = draft.state
    if state.ending:
        return
    left = still_in(state)
    if later := [side for side in left if side > state.turn]:
        _open_turn(draft, later[0], state.round)
    elif state.round < state.scenario.rounds:
        _open_turn(draft, left[0], state.round + 1)
    else:
        end_on_score(draft)


def _open_turn(draft: Draft, side: Side, round_: int) -> None:
    # Were marines stranded in this very turn mere guards, one picket could blockade a planet and
    # open it to a raid, or put a whole landed fleet over the guard limit, with no reply.
    state = draft.state
    graced = {each: [] if each == side else landed_marines(state, each) for each in state.sides}
    sheltered = sorted({unit.place for marines in graced.values() for unit in marines})
    draft.emit(TurnOpened(side, round_, tuple(sheltered)))
    for each, marines in graced.items():
        if ids_of(marines) != state.armies[each].graced:
            draft.emit(Graced(each, ids_of(marines)))
    if round_ > 1:
        _upkeep(draft, side)
    pursue_goals(draft, side, list(draft.state.armies[side].units.values()))


def _upkeep(draft: Draft, side: Side) -> None:
    state, ruleset = draft.state, draft.ruleset
    for place in state.agencies[side].watching:
        draft.emit(Reported(side, report_on(state, place)))
    lacks, most = supply(state, side).lacks, ruleset.units.power
    changes = {
        unit.id: upkeep_change(ruleset, draft.galaxy, unit, lacks.get(unit.id, ()))
        for unit in state.armies[side].units.values()
        if unit.id in lacks or unit.power < most[unit.rank]
    }
    healed = tuple((unit, change) for unit, change in changes.items() if change > 0)
    wasted = {unit: -change for unit, change in changes.items() if change < 0}
    draft.emit(Upkept(side, healed, ruleset.agents.resolve if state.scenario.operations else 0))
    damage(draft, side, wasted, "attrition", tuple(lacks[unit] for unit in wasted))
    promote_juniors(draft, side)
