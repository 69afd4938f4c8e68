import icepool
import pytest
from msgspec.structs import replace

from nineTox.odds.equilibrium import solve_game
from nineTox.odds.phrases import percent, roll20
from nineTox.odds.pools import hit_chances, mean_hits, operation_odds
from nineTox.rules.sections.operation_targets import OperationTerms
from tests.kit import CLASSIC


def outside_pool(dice, hit_from=6):
    faces = [-1] + [0] * (hit_from - 2) + [1] * (10 - hit_from)
    die = icepool.Die([*faces, 1 + icepool.Again], again_depth=13, again_end=0)
    return (dice @ die).clip(0)


@pytest.mark.parametrize(("dice", "hit_from"), [(1, 6), (2, 6), (7, 6), (33, 6), (9, 8), (5, 2)])
def test_d1_d2_a_pool_agrees_with_icepool(dice, hit_from):
    ruleset = replace(CLASSIC, battle=replace(CLASSIC.battle, hit_from=hit_from))
    expected = outside_pool(dice, hit_from)
    for hits, chance in hit_chances(ruleset, dice).items():
        assert chance == pytest.approx(float(expected.probability(hits)), abs=1e-12)


def test_d1_a_die_averages_four_ninths_of_a_hit():
    assert mean_hits(CLASSIC, 900) == pytest.approx(400)
    assert sum(hit_chances(CLASSIC, 900).chances) == pytest.approx(1)


def test_o3_detection_spoils_only_espionage():
    terms = OperationTerms(dice=6, needed=3, exposure=4, victim=1)
    enough = float(outside_pool(6).probability(">=", 3))
    assert operation_odds(CLASSIC, "sabotage", terms).success == pytest.approx(enough)
    assert operation_odds(CLASSIC, "espionage", terms).success == pytest.approx(0.6 * enough)
    assert operation_odds(CLASSIC, "espionage", terms).exposure == 0.4


@pytest.mark.parametrize(
    "stakes",
    [
        [[0, -1, 1], [1, 0, -1], [-1, 1, 0]],
        [[3, 5, 4], [1, 9, 0], [2, 2, 2]],
        [[7, 7, 7], [7, 7, 7], [7, 7, 7]],
        [[2], [5], [-1]],
        [[4, -2, 0.5], [-3, 6, 0.5], [0.5, 0.5, 0.5]],
    ],
)
def test_neither_side_can_do_better_than_the_equilibrium(stakes):
    rows, columns, value = solve_game(stakes)
    by_row = [sum(s * q for s, q in zip(row, columns, strict=True)) for row in stakes]
    by_column = [
        sum(s * p for s, p in zip(column, rows, strict=True))
        for column in zip(*stakes, strict=True)
    ]
    assert max(by_row) == pytest.approx(value)
    assert min(by_column) == pytest.approx(value)


def test_only_a_certainty_prints_as_none_or_all():
    printed = [percent(chance) for chance in (0, 1e-300, 0.004, 0.5, 0.996, 1)]
    assert printed == ["0%", "<1%", "<1%", "50%", ">99%", "100%"]


def test_d1_the_roll20_line():
    assert roll20(CLASSIC, 75) == "/roll {75d10!}>6f1"
