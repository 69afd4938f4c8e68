"""Each command action and operation is clearly the best order somewhere, under `campaign`.

The files beside this one were exported from wars between two captains on `republic`, just before
an attack, and cut down to what bears on that battle. If a change of rules fails one of them, find
that order another position, or make it worth giving again.
"""

from pathlib import Path
from statistics import fmean

import pytest
from msgspec.structs import replace

from nineTox.odds.equilibrium import solve_game
from nineTox.rules.model.army import ids_of
from nineTox.rules.model.orders import Adopt, Attack, Improvise
from nineTox.rules.model.state import opening_state
from nineTox.rules.model.terms import ATTACKER, DEFENDER
from nineTox.scenarios import load_scenario
from tests.kit import CAMPAIGN, place_in
from tests.positions.weighing import Eve, give, kind_of

CLEARLY = 5  # points of percent chance
BATTLES = {
    # C5: small, even fleets, in which a few more dice count for much.
    "direct": ("Corellia orbit", "Khil orbit", ATTACKER),
    # C6: a leader with much Reaction and little Brains, in a fleet too large for a few dice.
    "improvise": ("Duro orbit", "Ambria orbit", ATTACKER),
    # C7: a garrison whose leader is too far away to do much in the field.
    "council": ("Onderon orbit", "Onderon", DEFENDER),
    # O2: strong neutrals, whose doctrine gives their pick away.
    "reconnaissance": ("Kessel orbit", "Kessel", ATTACKER),
    # O3: an invasion that turns on the guess.
    "espionage": ("Brentaal orbit", "Brentaal", ATTACKER),
    # O4: a stronger fleet next door, with much of its power in its commander's ship.
    "assassination": ("Khil orbit", "Ambria orbit", DEFENDER),
    # O5: a worn-out planet, which keeps a guard fewer for each person who is drained.
    "sabotage": ("Corellia orbit", "Corellia", ATTACKER),
    # O6: a small fleet, to which dice add more than a percentage would.
    "demolition": ("Khil orbit", "Ambria orbit", ATTACKER),
    # O7: a large one, for which it is the other way round.
    "critical_location": ("Anaxes orbit", "Onderon orbit", ATTACKER),
    # O8: defenders whom a little soak keeps from falling back.
    "rally": ("Cadinth orbit", "Roche orbit", DEFENDER),
    # O9: a headstrong leader, whose pick the enemy knows.
    "take_charge": ("Arcan orbit", "Arcan", ATTACKER),
}


def eve(name):
    origin, target, role = BATTLES[name]
    scenario = load_scenario(Path(__file__).with_name(f"{name}.toml"), CAMPAIGN)
    state, galaxy = opening_state(scenario, CAMPAIGN), scenario.galaxy
    units = state.armies[state.turn].stacks[place_in(galaxy, origin)]
    return Eve(state, Attack(ids_of(units), place_in(galaxy, target)), role)


@pytest.mark.parametrize("action", ["direct", "improvise", "council"])
def test_c5_to_c7_each_command_action_is_somewhere_the_best_use_of_a_leader(action):
    chances = eve(action).command_actions()
    assert chances.pop(action) >= max(chances.values()) + CLEARLY


@pytest.mark.parametrize("operation", CAMPAIGN.operations)
def test_o2_to_o9_each_operation_is_somewhere_the_best_use_of_resolve(operation):
    """It is the best one to spend everything on, and no plan without it comes near the best."""
    chances = eve(operation).plans()
    without = [chances[plan] for plan in chances if operation not in map(kind_of, plan)]
    (alone,) = max((plan for plan in chances if len(plan) == 1), key=chances.get)
    assert kind_of(alone) == operation
    assert max(chances.values()) >= max(without) + CLEARLY


def worn(position):
    """The same position, but with each of the defenders a point weaker."""
    state, place = position.state, position.attack.place
    side = state.board.fleets[place]
    weaker = [replace(unit, power=unit.power - 1) for unit in state.armies[side].stacks[place]]
    return position._replace(state=state.with_changed(side, weaker))


def table_with(position, manoeuvre):
    """The chances in a position after adopting a manoeuvre, of which the leader has no hunch."""
    state = position.called(give(position.state, position.attack))
    if manoeuvre:
        keys = sorted(key for key, each in CAMPAIGN.manoeuvres.items() if each.arena == "space")
        offered = give(state, Improvise(), 1, draws=(keys.index(manoeuvre) + 1, 2))
        state = give(offered, Adopt(manoeuvre))
    return position.table(state)


@pytest.mark.parametrize(
    ("name", "is_worn", "manoeuvre", "before", "after"),
    [
        ("direct", False, "long_orbit", "aggressive", "cautious"),
        ("direct", False, "debris_screen", "aggressive", "cautious"),
        ("critical_location", True, "out_of_the_sun", "cautious", "aggressive"),
    ],
)
def test_c6_a_manoeuvre_changes_the_best_pick_against_an_enemy_who_may_pick_anything(
    name, is_worn, manoeuvre, before, after
):
    position = worn(eve(name)) if is_worn else eve(name)
    plain, changed = (
        {pick: fmean(row.values()) for pick, row in table_with(position, each).items()}
        for each in (None, manoeuvre)
    )
    assert max(plain, key=plain.get) == before
    assert changed.pop(after) >= max(changed.values()) + CLEARLY


def test_c6_and_against_one_who_picks_as_well_as_can_be():
    def mainly(manoeuvre):
        table = table_with(eve("critical_location"), manoeuvre)
        shares = solve_game([list(row.values()) for row in table.values()]).rows
        return [pick for pick, share in zip(table, shares, strict=True) if share > 0.75]

    assert (mainly(None), mainly("out_of_the_sun")) == (["opportunistic"], ["aggressive"])
