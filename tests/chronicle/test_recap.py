"""The recap: what changed, and why."""

import pytest

from nineTox.chronicle.battle_causes import why_won
from nineTox.chronicle.loading import load
from nineTox.chronicle.recap import MAX_CHARACTERS, chat_length, recap
from nineTox.play import library
from nineTox.rules.model import referee as edits
from nineTox.rules.model.orders import Act, Appoint, Attack, EndTurn
from tests.kit import CAMPAIGN, War, fleet, guard
from tests.play.wars import host_of


@pytest.mark.parametrize(
    ("power", "picks", "hits", "award", "why"),
    [
        (
            26,
            ("aggressive", "cautious"),
            (30, 7),
            0,
            "Red guessed right, aggressive against cautious",
        ),
        (52, ("aggressive", "aggressive"), (26, 12), 0, "Red had the numbers, 52 to 26."),
        (26, ("aggressive", "aggressive"), (26, 12), 0, "Red rolled well, 26 hits on"),
        (26, ("aggressive", "aggressive"), (26, 12), 40, "Red gained 40 dice from the referee's"),
        (
            52,
            ("aggressive", "aggressive"),
            (2, 12),
            0,
            "With only 26 against 52, Blue saw the enemy",
        ),
    ],
)
def test_a_battle_is_put_down_to_what_did_most_for_its_winner(power, picks, hits, award, why):
    war = War(ruleset=CAMPAIGN, units={"Alba orbit": fleet(power), "Brae": [guard(13)] * 2})
    war.end_turns(2)
    if award:
        war.give(Appoint(edits.Referee()))
        war.give(Act(edits.Award(0, edits.Boon(dice=award)), "why not"))
    battle = war.fight("Alba orbit", "Brae", *picks, hits=hits)
    assert why_won(CAMPAIGN, battle, ("Red", "Blue")).startswith(why)


def test_a_recap_tells_a_planets_last_capture_and_what_moved_the_lead():
    units = {"Alba orbit": fleet(13), "Cull orbit": fleet(13)}
    host = host_of("Alba-Brae-Cull Alba-Dun Cull-Dun", holders="0011", units=units)
    for order in (Attack((1,), 3), EndTurn(), EndTurn()):
        host.give(order)
    first, second = (recap(host.log, "War", None, range(n, n + 1))[3:] for n in (1, 2))
    assert first[0].endswith("Red took Dun from Blue. It had no garrison.")
    assert "Red went" in first[2] and "mostly on the planets that changed hands" in first[2]
    assert second[0] == "No planet changed hands, and no battle mattered."


def test_each_round_of_a_great_war_is_a_few_moments_and_no_ledger():
    log = load(library.find("warlords-sample")).log
    for number in range(1, log.state.round + 1):
        lines = recap(log, "War", None, range(number, number + 1))
        assert chat_length(lines) <= MAX_CHARACTERS and len(lines) <= 13
        assert not any(word in "".join(lines) for word in ("levied", "wrecked", "Besides"))
