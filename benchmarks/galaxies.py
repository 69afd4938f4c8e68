"""Generated galaxies, packed with units to a chosen size."""

import json
from itertools import cycle, islice

from msgspec.structs import replace

from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.scenario import Scenario, SideSetup
from nineTox.rules.model.terms import MAX_LANES, MAX_PLANETS, MAX_SIDES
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


def at_the_limits(ruleset: Ruleset) -> Scenario:
    """500 planets on a grid, 2,000 lanes, and six sides of 1,000 units, with agents."""
    columns, planets = 25, MAX_PLANETS
    steps = (1, columns, columns + 1, columns - 1, 2)
    lanes = [(at, at + step) for step in steps for at in range(planets - step)][:MAX_LANES]
    lines = ["truce = 0", "operations = true"]
    for at in range(planets):
        side = at * MAX_SIDES // planets
        first = at == 0 or side != (at - 1) * MAX_SIDES // planets
        lines += [
            f'[[planet]]\nname = "World {at}"\nside = "Side {side}"',
            f"capital = {json.dumps(first)}",
            f"position = [{at % columns * 12}, {at // columns * 12}]",
            f"lanes = {json.dumps([f'World {other}' for one, other in lanes if one == at])}",
            'units = ["10 militia", "regular guard"]\nfleet = ["regular marine"]',
        ]
        if first:
            lines.append(f'[[commander]]\nname = "Chief {side}"\nplanet = "World {at}"')
    return parse_scenario("\n".join(lines), ruleset)
