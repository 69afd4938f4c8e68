"""Generated galaxies, packed with units to a chosen size."""

from itertools import cycle, islice

from msgspec.structs import replace

from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.scenario import Scenario, SideSetup
from nineTox.scenarios import generate, parse_scenario


def crowded(ruleset: Ruleset, planets: int = 300, sides: int = 6, units: int = 2_000) -> Scenario:
    """No truce, and `units` in all: each side's own, cut short or repeated."""
    scenario = parse_scenario(generate(planets, sides, seed=1), ruleset)
    each = -(-(units - len(scenario.neutrals)) // sides)

    def filled(side: SideSetup) -> SideSetup:
        copies = enumerate(islice(cycle(side.units), each), 1)
        army = tuple(replace(unit, id=number) for number, unit in copies)
        staff = tuple(chief for chief in side.commanders if (chief.unit or 0) <= each)
        return replace(side, units=army, commanders=staff)

    return replace(scenario, truce=0, sides=tuple(map(filled, scenario.sides)))
