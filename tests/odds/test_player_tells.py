from random import Random

import pytest

from nineTox.odds.player_tells import MOST_PICKS, Exchange, commonest_tell, readability
from nineTox.rules.model.terms import STRATEGIES
from nineTox.rules.sections.doctrines import COUNTER_TO


def wars_of(habit, wars=4, battles=12, seed=0, keeps=0.9):
    """Wars of a player who mostly picks `habit(last, attacking)`, or by chance if that is None."""
    chance, found = Random(seed), []
    for _ in range(wars):
        war = []
        for _ in range(battles):
            attacking = chance.random() < 0.5
            pick = habit(war[-1], attacking) if war and chance.random() < keeps else None
            mine, theirs = pick or chance.choice(STRATEGIES), chance.choice(STRATEGIES)
            war.append(Exchange(mine, theirs, attacking, chance.random() < 0.5))
        found.append(war)
    return found


def by_chance(last, attacking):
    return None


@pytest.mark.parametrize(
    ("words", "habit"),
    [
        ("You pick cautious", lambda last, attacking: "cautious"),
        (
            "When you attack, you pick aggressive",
            lambda last, attacking: attacking and "aggressive",
        ),
        ("You copy the enemy's last pick", lambda last, attacking: last.theirs),
        (
            "After a battle that went badly, you pick what would have beaten the enemy's last",
            lambda last, attacking: not last.came_off_better and COUNTER_TO[last.theirs],
        ),
        (
            "You go round: aggressive, cautious, opportunistic",
            lambda last, attacking: STRATEGIES[(STRATEGIES.index(last.mine) + 1) % 3],
        ),
    ],
)
def test_a_habit_is_named_and_makes_its_owner_readable(words, habit):
    players = [wars_of(habit, wars=8, seed=seed) for seed in range(5)]
    assert {commonest_tell(each).words for each in players} == {words}
    called, picks = map(sum, zip(*map(readability, players), strict=True))
    assert picks == 5 * 96 and called / picks > 0.5


@pytest.mark.parametrize("wars", [1, 4, 12])
def test_few_who_pick_by_chance_are_said_to_have_a_tell_or_can_be_read(wars):
    players = [wars_of(by_chance, wars, seed=seed) for seed in range(100)]
    assert sum(commonest_tell(each) is not None for each in players) <= 5
    called, picks = map(sum, zip(*map(readability, players), strict=True))
    assert 0.3 < called / picks < 0.37


def test_five_picks_are_too_few_for_a_tell_and_six_can_be_enough():
    same = Exchange("aggressive", "cautious", True, True)
    assert commonest_tell([]) is commonest_tell([[same] * 5]) is None
    assert str(commonest_tell([[same] * 6])) == "You pick aggressive: 6 times in 6."


def test_a_habit_that_was_given_up_is_forgotten():
    once = wars_of(lambda last, attacking: "cautious", wars=20)
    assert commonest_tell(once + wars_of(by_chance, wars=1, battles=MOST_PICKS)) is None
