"""Plans for wars under the campaign rules, in which the fleet has to be shared among fronts.

`outlook` says what the enemy threatens and what planets are worth, `posts` what a force would gain
in each place, and `assignment` shares the marines out. The other modules give the orders.
"""

from nineTox.ai.fronts import fleets, guards, works
from nineTox.ai.planner import Plan, Turn
from nineTox.ai.style import Style


def fight(turn: Turn, style: Style) -> Plan:
    yield from fleets.attack(turn, style)


def deploy(turn: Turn, style: Style) -> Plan:
    yield from fleets.station(turn, style)
    if not style.hasty:
        yield from works.build(turn, style)
    yield from guards.garrison(turn, style)


def fight_and_deploy(turn: Turn, style: Style) -> Plan:
    """Both steps from one plan, which is quicker."""
    yield from fleets.attack(turn, style, then_station=True)
    yield from guards.garrison(turn, style)
