"""The AI's use of commanders in its turn: transfers and councils."""

from nineTox.ai.marine_groups import is_picket, marines
from nineTox.ai.planner import Plan, Turn
from nineTox.rules.model.army import ids_of, power_of
from nineTox.rules.model.orders import Council, Transfer
from nineTox.rules.sections.losses import strongest


def post_commanders(turn: Turn) -> Plan:
    """Transfer commanders to the fleet, where each can direct one of its battles."""
    view = turn.view
    fleet = [unit for unit in marines(view) if not is_picket(unit)]
    for index, commander in enumerate(view.army.commanders):
        if fleet and commander.unit is not None and all(commander.unit != u.id for u in fleet):
            yield Transfer(index, strongest(fleet).id)


def hold_council(turn: Turn) -> Plan:
    """Have a commander with an action left brief the fleet, if most of it is unbriefed (C7)."""
    view = turn.view
    fleet = [unit for unit in marines(view) if not is_picket(unit)]
    unbriefed = [unit for unit in fleet if unit.briefing is None]
    idle = [
        (commander.brains + commander.strategy, index)
        for index, commander in enumerate(view.army.commanders)
        if commander.unit is not None and not commander.acted
    ]
    for _, index in sorted(idle, reverse=True):
        if 2 * power_of(unbriefed) > power_of(fleet) and all(
            turn.view.army.units[unit.id].briefing is None for unit in unbriefed
        ):
            yield Council(index, ids_of(unbriefed))
