"""`ninetox odds` and `ninetox battle`."""

import json
from itertools import product

import pytest
from msgspec import to_builtins

from nineTox.cli import main
from nineTox.odds.matchups import solve
from nineTox.rules.knowledge.battles import engagement
from nineTox.rules.model.terms import STRATEGIES
from tests.kit import CAMPAIGN, War, fleet
from tests.rules.worked_battles import COLUMNS, WORKED
from tests.ui.battle.scenes import engaged, fleets


@pytest.fixture
def run(capsys):
    def run(line):
        try:
            code = main(line.split())
        except SystemExit as stop:
            code = stop.code
        return code, *capsys.readouterr()

    return run


def two(pair):
    return f"{pair[0]},{pair[1]}"


@pytest.mark.parametrize(COLUMNS, WORKED)
def test_b2_to_b8_worked_battles(
    run, rule, arena, power, strategies, hits, soak, dice, losses, steps
):
    _, out, _ = run(
        f"battle {power[0]} {power[1]} --arena {arena} --strategies {two(strategies)} "
        f"--hits {two(hits)} --soak {two(soak)} --json"
    )
    report = json.loads(out)
    assert (report["attacker_dice"], report["defender_dice"]) == dice
    assert (report["attacker_loss"], report["defender_loss"], report["steps"]) == (*losses, steps)


def test_a_battle_takes_extras_and_prints_an_account_that_its_seed_repeats(run):
    line = "battle 50 40 --arena Ground --strategies Aggressive,fortification --seed 4"
    line += " --percent 10%,-5 --dice 2,0"
    code, out, _ = run(line)
    assert (code, out) == run(line)[:2] == (0, out)
    for words in (
        "deep strike",
        "fortification",
        "{82d10!}>6f1",
        "{38d10!}>6f1",
        "rolled",
        "Damage to",
    ):
        assert words in out


def test_odds_give_nine_matchups_and_an_equilibrium(run):
    report = json.loads(run("odds 50 40 --arena space --soak half --json")[1])
    assert len(report["matchups"]) == 9
    first = report["matchups"][0]
    assert (first["attacker"], first["attacker_dice"], first["defender_dice"]) == (
        "aggressive",
        75,
        60,
    )
    # Even general advances: no bonus, no soak, and hardly ever a leftover.
    assert report["matchups"][-1]["attacker_loss"] == pytest.approx(40 * 4 / 9, abs=0.01)
    assert sum(report["equilibrium"]["defender"].values()) == pytest.approx(1)


def test_odds_print_a_table_and_each_pools_roll20_line(run):
    out = run("odds 50 40 --arena ground")[1]
    assert "opportunistic  opportunistic  50 : 40" in out
    assert all(f"{{{dice}d10!}}>6f1" in out for dice in (75, 60, 50, 40, 25, 20, 65, 52, 55, 44))


BATTLE = "battle 9 9 --arena space --strategies"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f"{BATTLE} cautious,cautious --hits 5,4 --soak 3,0", "5 hits allow at most 2"),
        (f"{BATTLE} cautious,aggressive --hits 5,4 --soak 0,1", "only a cautious side"),
        (f"{BATTLE} cautious", "give two"),
        (f"{BATTLE} bold,cautious", "'bold' is not one of"),
        (f"{BATTLE} cautious,cautious --soak=-1,2", "not between 0"),
        ("odds 0 5 --arena space", "not between 1 and 10,000"),
        ("odds 5 99999999999 --arena space", "not between 1 and 10,000"),
        ("odds 5 many --arena space", "not a whole number"),
        ("odds 9000 5 --arena space --percent 400,0", "the limit is 20,000"),
        ("odds 5 5 --arena space --rules nonesuch", "nonesuch"),
    ],
)
def test_bad_arguments_name_their_cause(run, line, cause):
    code, out, err = run(line)
    assert (bool(code), out) == (True, "")
    assert cause in err


def test_the_odds_name_the_share_of_soak_that_the_ruleset_allows(run, tmp_path):
    line, rules = "odds 9 9 --arena space --soak half", tmp_path / "wary.toml"
    rules.write_text('name = "wary"\n[battle]\nsoak_percent = 30\n')
    assert "soak half their hits" in run(line)[1]
    assert "soak 30% of their hits" in run(f"{line} --rules {rules}")[1]


@pytest.mark.parametrize("arena", ["space", "ground"])
@pytest.mark.parametrize("picks", list(product(STRATEGIES, repeat=2)))
def test_w3_under_the_campaign_a_battle_ends_as_it_would_in_a_war(run, arena, picks):
    place = "Brae orbit" if arena == "space" else "Brae"
    units = {"Alba orbit": fleet(78), place: fleet(39)}
    war = War("Alba-Brae-Cull", holders="011", units=units, ruleset=CAMPAIGN)
    battle = war.fight("Alba orbit", place, *picks, hits=(28, 24))
    soak = [each or 0 for each in battle.soak]
    line = f"battle 78 39 --arena {arena} --rules campaign --strategies {two(picks)} --hits 28,24"
    report = json.loads(run(f"{line} --soak {two(soak)} --json")[1])
    assert (report["attacker_loss"], report["defender_loss"]) == battle.losses
    assert [report["attacker_dice"], report["defender_dice"]] == [
        each.dice for each in battle.revealed
    ]
    assert (report["outcome"], report["steps"]) == (battle.outcome, battle.steps)


def test_w3_under_the_campaign_the_odds_are_those_of_the_battle_screen(run):
    war = engaged(fleets(78, 39, commanders={}, ruleset=CAMPAIGN))
    shown = solve(CAMPAIGN, engagement(war.view())).matchups.values()
    line = "odds 78 39 --arena space --rules campaign --soak best"
    assert json.loads(run(f"{line} --json")[1])["matchups"] == to_builtins(list(shown))
    assert "The defender loses at most" in run(line)[1]
    assert "The defender loses at most" not in run(f"{line} --cornered")[1]


def test_w3_an_overrun_defender_has_one_strategy(run):
    code, _, error = run(
        "battle 50 5 --arena space --rules campaign --strategies cautious,cautious"
    )
    assert code and "must be aggressive" in error
    report = json.loads(run("odds 50 5 --arena space --rules campaign --json")[1])
    assert report["equilibrium"]["defender"]["aggressive"] == 1
