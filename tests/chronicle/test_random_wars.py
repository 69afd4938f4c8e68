"""No order, on any unit and under any rules, leads to a record that will not load."""

from collections import Counter
from typing import get_args

from nineTox.chronicle.verification import verify
from nineTox.rules.model import orders
from nineTox.rules.model import referee as edits
from nineTox.rules.model.terms import CLASSES
from tests.chronicle.random_wars import RandomWar

SEEDS = range(18)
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


def test_every_order_is_given_on_every_kind_of_unit_and_the_save_loads_after_each(tmp_path):
    tried, taken = (Counter(), Counter()), Counter()  # under classic, and under campaign
    for seed in SEEDS:
        war = RandomWar(seed, tmp_path)
        war.play()
        assert verify(war.host.path).problem is None
        tried[seed % 2].update(war.tried)
        taken += war.taken
    for order, kinds in CARRIED_OUT.items():
        for under_one_ruleset in tried:
            assert {
                kind for kind in MARINES | GUARDS if not under_one_ruleset[order, kind]
            } == set()
        assert {kind for kind in STANDING if not any(each[order, kind] for each in tried)} == set()
        assert {kind for kind in kinds if not taken[order, kind]} == set()
    every_kind = get_args(orders.TurnOrder | orders.Answer | edits.Edit | orders.TypeHits)
    assert [order for order in every_kind if not taken[order, None]] == []
