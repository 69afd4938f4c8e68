import pytest

from nineTox.rules.knowledge.battles import engagement
from nineTox.rules.model.orders import Attack
from nineTox.scenarios.parsing import parse_ruleset
from tests.kit import War, fleet

RULES = parse_ruleset("campaign.first_blow_percent = 60")


def first_blows(turns, truce=1):
    """The percentages on both sides of the attack that a side makes after so many turns."""
    side, names = turns % 3, ("Alba orbit", "Brae orbit", "Cull orbit")
    units = {name: fleet(20) for name in names}
    war = War("Alba-Brae-Cull-Alba", holders="012", units=units, truce=truce, ruleset=RULES)
    war.end_turns(turns)
    war.give(Attack(war.ids(names[side]), war.place(names[side - 1])))
    shown = [[it.percent for it in each.modifiers] for each in engagement(war.view(side)).lineups]
    war.seal("opportunistic", "opportunistic")
    war.finish()
    rolled = [
        [it.percent for it in each.lines if it.percent] for each in war.state.history[-1].revealed
    ]
    assert shown == rolled
    return rolled


@pytest.mark.parametrize(("turns", "attacker"), [(3, [-60]), (4, [-30]), (5, []), (6, [])])
def test_t4_attacks_are_weaker_the_sooner_they_follow_the_truce(turns, attacker):
    assert first_blows(turns) == [attacker, []]


def test_t4_a_war_with_no_truce_has_no_first_blow():
    assert first_blows(0, truce=0) == [[], []]
