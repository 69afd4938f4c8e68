"""The AI's use of commanders in its turn: transfers and councils."""

from collections.abc import Mapping, Sequence

from nineTox.ai.marine_groups import is_picket, marines
from nineTox.ai.planner import Plan, Turn
from nineTox.rules.model.army import Unit, ids_of, power_of
from nineTox.rules.model.orders import Council, Transfer
from nineTox.rules.model.terms import Place
from nineTox.rules.sections.losses import strongest


def post_commanders(turn: Turn) -> Plan:
    """Transfer commanders to the fleet, where each can direct one of its battles."""
    view = turn.view
    fleet = [unit for unit in marines(view) if not is_picket(unit)]
    for index, commander in enumerate(view.army.commanders):
        if fleet and commander.unit is not None and all(commander.unit != u.id for u in fleet):
            yield Transfer(index, strongest(fleet).id)


def join(turn: Turn, units: Sequence[Unit]) -> Plan:
    """Bring the best commander who has an action left to a force, unless it has one."""
    commanders, ids = turn.view.army.commanders, ids_of(units)
    fresh = {at: each for at, each in enumerate(commanders) if each.unit and not each.acted}
    for at in sorted(
        fresh, key=lambda at: -fresh[at].clout - fresh[at].brains - 2 * fresh[at].strategy
    ):
        if not any(turn.view.army.commanders[other].unit in ids for other in fresh):
            yield Transfer(at, strongest(units).id)


def join_the_threatened(turn: Turn, threats: Mapping[Place, int]) -> Plan:
    """Share the commanders who can still transfer among the largest fleets under threat."""
    view = turn.view
    fleets = [
        stack for place, stack in view.army.stacks.items() if place not in view.galaxy.surfaces
    ]
    fleets.sort(key=lambda stack: -min(stack.power, threats.get(stack[0].place, 0)))
    settled: set[int] = set()
    for fleet in fleets:
        ids, commanders = ids_of(fleet), turn.view.army.commanders
        for at in sorted(
            range(len(commanders)),
            key=lambda at: (commanders[at].unit not in ids, commanders[at].acted),
        ):
            if at not in settled and commanders[at].unit is not None:
                yield Transfer(at, strongest(fleet).id)
                if turn.view.army.commanders[at].unit in ids:
                    settled.add(at)
                    break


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
