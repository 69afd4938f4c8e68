import pytest

from tests.ai.missions import MISSIONS, Blind, wins_for_red

SEEDS = range(16)


@pytest.mark.parametrize("name", MISSIONS)
def test_x4_a_captain_who_sees_the_objectives_beats_one_who_does_not_from_either_side(name):
    pursuing = wins_for_red(name, "captain", Blind, SEEDS)
    opposing = len(SEEDS) - wins_for_red(name, Blind, "captain", SEEDS)
    assert pursuing + opposing >= 24  # equal players would win 16 of these 32
