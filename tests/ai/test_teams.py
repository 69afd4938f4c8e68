"""AI sides in a war of two against two."""

import pytest

from nineTox.ai.evaluation import win_chances
from nineTox.play.review import Review
from nineTox.play.series import fixtures, play_war
from nineTox.rules.model.terms import NEUTRAL
from nineTox.rules.sections.views import view
from tests.kit import CAMPAIGN, CLASSIC
from tests.rules.chaos import melee


@pytest.mark.parametrize("ruleset", [CLASSIC, CAMPAIGN], ids=lambda each: each.name)
def test_g5_allied_captains_beat_a_team_of_random_sides_and_share_the_chances(ruleset):
    scenario = melee(ruleset is CAMPAIGN, "ABAB")
    players = ["captain", "random", "admiral:2", "random"]
    history = play_war(fixtures(scenario, ruleset, players, 1, 1)[0], lambda it: it).observed
    assert history.state.ending.winners == [0, 2]
    fought = {each.sides[0] for each in history.state.history if each.sides[1] != NEUTRAL}
    assert fought >= {0, 2}
    chances = win_chances(view(history.state_at(len(history) // 2), None))
    assert chances[0] == chances[2] > chances[1] == chances[3]
    assert chances[0] + chances[1] == pytest.approx(1)
    assert Review(history).moments
