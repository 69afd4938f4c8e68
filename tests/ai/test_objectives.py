import pytest

from tests.ai.missions import MISSIONS, Blind, wins_for_red

SEEDS = range(8)


@pytest.mark.parametrize("name", MISSIONS)
def test_x4_a_captain_who_sees_the_objectives_beats_one_who_does_not_from_either_side(name):
    pursuing = wins_for_red(name, "captain", Blind, SEEDS)
    opposing = len(SEEDS) - wins_for_red(name, Blind, "captain", SEEDS)
    assert pursuing + opposing >= 12  # equal players would win 8 of these 16
