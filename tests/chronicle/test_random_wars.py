"""No order, on any unit and under any rules, leads to a record that will not load.

The same wars show that such positions survive an export.
"""

from collections import Counter
from typing import get_args

from nineTox.chronicle.verification import verify
from nineTox.rules.model import orders
from nineTox.rules.model import referee as edits
from nineTox.rules.model.terms import CLASSES
from tests.chronicle.random_wars import RandomWar
from tests.scenarios.positions import assert_every_turn_survives_export

LEAST_WARS, MOST_WARS = 12, 60
EXPORTED = (2, 3, 5, 7)  # which have edits, teams, perks and house rules among them
MARINES = {f"{name} marine" for name in CLASSES}
GUARDS = {f"{name} guard" for name in CLASSES}
STANDING = {"on a lane", "blockading", "blockaded", "committed", "raider", "wasted"}
# Each order that names units, and kinds of unit on which the rules must have carried it out.
CARRIED_OUT = {
    orders.Invest: (MARINES | GUARDS) - {"elite marine"},
    orders.Divest: (MARINES | GUARDS | STANDING) - {"militia guard"},
    orders.Disband: MARINES | GUARDS | {"blockading"},
    orders.SetGoal: MARINES | GUARDS | STANDING,
    orders.Prioritise: MARINES | GUARDS | STANDING,
    orders.Ferry: GUARDS,
    orders.Move: MARINES | {"blockading", "on a lane", "raider"},
    orders.Attack: MARINES | {"blockading", "on a lane"},
    orders.Raid: MARINES,
    orders.Transfer: MARINES | GUARDS,
    orders.Council: MARINES | GUARDS,
    edits.ChangeUnit: MARINES | GUARDS | {"blockading"},
    edits.RemoveUnits: MARINES | GUARDS | {"blockading"},
    edits.CutSupply: (MARINES | GUARDS) - {"militia guard"},
}


def gaps(tried, taken):
    """What the wars have yet to cover. `tried` has a count for each ruleset."""
    every_order = get_args(orders.TurnOrder | orders.Answer | edits.Edit | orders.TypeHits)
    found = [(order, None) for order in every_order if not taken[order, None]]
    for order, kinds in CARRIED_OUT.items():
        found += [(order, kind) for kind in kinds if not taken[order, kind]]
        for needed, kinds_to_try in ((all, MARINES | GUARDS), (any, STANDING)):
            found += [
                (order, kind)
                for kind in kinds_to_try
                if not needed(it[order, kind] for it in tried)
            ]
    return found


def test_every_order_is_given_on_every_kind_of_unit_and_the_save_loads_after_each(tmp_path):
    tried, taken = (Counter(), Counter()), Counter()
    for seed in range(MOST_WARS):
        war = RandomWar(seed, tmp_path)
        log = war.play()
        if seed in EXPORTED:
            assert_every_turn_survives_export(log, tmp_path)
        assert verify(war.host.path).problem is None
        tried[seed % 2].update(war.tried)
        taken += war.taken
        if seed >= LEAST_WARS and not gaps(tried, taken):
            break
    assert gaps(tried, taken) == []
