"""X1 to X3: what a referee can do to a war, and the table's own dice."""

import pytest
from msgspec.structs import replace

from nineTox.rules.events import witnessed
from nineTox.rules.events.referee import Ruled, RuledInPrivate
from nineTox.rules.model import referee as edits
from nineTox.rules.model.agency import AtPlace
from nineTox.rules.model.galaxy import Trait
from nineTox.rules.model.orders import Act, Appoint, Attack, EndTurn, Operate, Raid, Seal, TypeHits
from nineTox.rules.model.questions import AskStrategy
from nineTox.rules.model.referee import Award, Boon, Referee
from nineTox.rules.model.terms import INVESTABLE, NEUTRAL
from tests.kit import CAMPAIGN, War, commander, fleet, guard

RED, BLUE = range(2)
ALBA, BRAE, CULL = range(3)
INVADE = Attack((1, 2), BRAE)


def refereed(dice="game", **setup):
    units = {"Alba orbit": fleet(26), "Brae": [guard(13), guard(13)], "Cull": [guard(5)]}
    war = War("Alba-Brae-Cull", **{"holders": "011", "units": units} | setup)
    war.give(Appoint(Referee(dice=dice)))
    return war


def act(edit, told_to=None):
    return Act(edit, "the party did it", told_to)


def test_x1_only_a_war_with_a_referee_can_be_edited():
    war = War()
    war.refuses(act(edits.Harm(BRAE, 1)), "no referee")
    war.give(Appoint(Referee("Sam")))
    assert war.view(None).referee.name == "Sam"
    war.give(act(edits.Harm(BRAE, 1)))
    assert war.planet("Brae").tapped == 1


def test_x2_an_act_needs_a_note_and_opens_with_its_record():
    war = refereed()
    war.refuses(Act(edits.Harm(BRAE, 2), " "), "needs a note")
    assert war.give(act(edits.Harm(BRAE, 2)))[0] == Ruled(
        "Brae took 2 damage.", "the party did it", BRAE
    )
    record = war.give(act(edits.ShowPlace(RED, CULL), RED))[0]
    assert isinstance(record, RuledInPrivate) and record.side == RED


def test_x2_a_new_holder_finds_no_old_garrison():
    war = refereed()
    war.give(act(edits.SetHolder(CULL, RED)))
    assert war.planet("Cull").holder == RED and not war.units("Cull")
    war.give(act(edits.SetHolder(CULL, NEUTRAL)))
    assert war.planet("Cull").holder == NEUTRAL


def test_x2_people_and_jobs_can_be_set_or_one_job_drained():
    war = refereed()
    war.give(act(edits.SetPeople(CULL, {"metal": 9, "arms": 3}, 4)))
    planet = war.planet("Cull")
    assert (planet.fresh, planet.tapped, planet.drained) == (8, 4, 0)
    war.give(act(edits.DrainJob(CULL, "arms")))
    assert war.planet("Cull").jobs == {"metal": 9, "arms": 2} and war.planet("Cull").drained == 1


def test_x2_a_structure_stays_its_holders_secret_and_counts_in_battle():
    war = refereed()
    war.give(act(edits.ShowPlace(RED, BRAE)))
    war.give(act(edits.SetStructure(BRAE, Trait("Shields", 50)), BLUE))
    assert BRAE in war.view(BLUE).structures and BRAE not in war.view(RED).structures
    assert [side.dice for side in war.fight("Alba orbit", "Brae").revealed] == [26, 39]


def test_x2_a_work_can_be_given_and_taken():
    war = refereed(ruleset=CAMPAIGN)
    war.give(act(edits.SetWork(CULL, "fortress")))
    assert war.planet("Cull").fortified
    war.give(act(edits.SetWork(CULL, None)))
    assert war.planet("Cull").work is None


def test_x2_units_can_be_added_changed_and_removed():
    war = refereed()
    war.give(act(edits.AddUnits(RED, ALBA, 2, ("arms",))))
    assert war.powers("Alba") == [3, 3]
    war.give(act(edits.ChangeUnit(RED, 3, war.place("Cull orbit"), 9, INVESTABLE, "The Party")))
    assert [(unit.name, unit.power) for unit in war.units("Cull orbit")] == [("The Party", 9)]
    war.give(act(edits.RemoveUnits(RED, (4,))))
    assert not war.units("Alba")


def test_x2_units_added_above_an_enemys_planet_come_from_their_own_sides_sector():
    war = refereed()
    war.give(act(edits.AddUnits(RED, war.place("Cull orbit"), 1, ("starships",))))
    assert war.units("Cull orbit")[0].title(war.state.galaxy) == "3rd Alba"


def test_x2_a_commander_can_be_added_and_killed():
    war = refereed()
    war.give(act(edits.SetCommander(RED, 0, commander())))
    assert [each.name for each in war.view(None).officers] == ["Voss"]
    war.refuses(act(edits.SetCommander(BLUE, 0, commander("vöss"))), "already a commander")
    war.give(act(edits.SetCommander(RED, 0, replace(commander(), unit=None))))
    assert not war.view(None).officers


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (edits.AddUnits(RED, BRAE, 1, ()), "Only the holder"),
        (edits.AddUnits(BLUE, 3, 1, ("starships",)), "Another side's fleet"),
        (edits.AddUnits(RED, 4, 1, ()), "needs starships"),
        (edits.AddUnits(BLUE, CULL, 10, ("arms", "medicine")), "guard"),
        (edits.ChangeUnit(RED, 1, 3, 14, INVESTABLE), "from 1 to 13 power"),
        (edits.ChangeUnit(RED, 1, 3, 0, INVESTABLE), "from 1 to 13 power"),
        (edits.AddUnits(RED, 3, 900, INVESTABLE), "more than 10,000 power"),
        (edits.RemoveUnits(RED, (9,)), "no such unit"),
        (edits.SetPeople(CULL, {"metal": 2}, 3), "no more can be tired"),
        (edits.DrainJob(CULL, "arms"), "Nobody on Cull makes arms"),
        (edits.SetCommander(RED, 0, commander(doctrine="whim")), "doctrine"),
        (edits.SetHolder(CULL, BLUE), "change nothing"),
        (edits.SetHolder(9, BLUE), "planet"),
        (Award(RED, Boon()), "Give a percentage"),
    ],
)
def test_x2_an_impossible_edit_is_refused_with_the_reason(edit, reason):
    refereed().refuses(act(edit), reason)


def test_x2_awards_add_up_and_last_one_battle():
    war = refereed()
    war.give(act(Award(RED, Boon(percent=50))))
    war.give(act(Award(RED, Boon(dice=3, soak=2))))
    attacker, _ = war.fight("Alba orbit", "Brae", hits=(0, 5)).revealed
    assert attacker.dice == 26 * 3 // 2 + 3
    assert war.state.history[-1].losses[0] == 3 and not war.state.agencies[RED].boons


def test_x2_an_award_for_one_planet_waits_for_a_battle_there():
    war = refereed()
    war.give(act(Award(RED, Boon(dice=3, planet=CULL))))
    assert war.fight("Alba orbit", "Brae", hits=(40, 0)).revealed[0].dice == 26
    assert war.fight("Brae orbit", "Cull").revealed[0].dice == 29


@pytest.mark.parametrize("in_the_battle", [False, True])
def test_x2_a_side_with_sight_seals_last_and_sees_the_enemys_pick(in_the_battle):
    war, sight = refereed(), act(Award(RED, Boon(sight=True)), RED)
    for order in (INVADE, sight) if in_the_battle else (sight, INVADE):
        war.give(order)
    assert war.state.decider == BLUE
    war.give(Seal("cautious"))
    assert war.state.decider == RED and war.view(RED).spied == "cautious"


def test_x2_the_position_waits_while_a_battle_is_open():
    war = refereed()
    war.give(INVADE)
    war.refuses(act(edits.RemoveUnits(BLUE, (1,))), "must wait")


def test_x2_a_cut_supply_wastes_a_unit_at_its_next_upkeep():
    war = refereed()
    war.end_turns(2)
    war.give(act(edits.CutSupply(BLUE, 1, "arms")))
    war.end_turns()
    assert war.powers("Brae") == [12, 13]


def test_x3_a_battle_waits_for_each_pool_and_takes_the_hits_as_typed():
    war = refereed("battles")
    war.give(INVADE)
    war.give(Seal("aggressive"))
    war.give(Seal("opportunistic"))
    assert (war.state.awaited.roll.side, war.state.awaited.roll.dice) == (RED, 26)
    war.refuses(EndTurn(), "dice to roll first")
    war.refuses(TypeHits(-27), "from -26 to")
    war.give(TypeHits(11))
    assert (war.state.awaited.roll.side, war.state.awaited.roll.dice) == (BLUE, 29)
    war.give(TypeHits(-2))
    war.finish()
    assert war.state.history[-1].losses == (0, 11)
    war.refuses(TypeHits(1), "No roll is wanted")


def test_x3_a_raids_typed_botches_count_against_the_next():
    war = refereed("battles")
    war.give(Raid((1,)))
    war.give(TypeHits(-2))
    war.give(Raid((2,)))
    war.give(TypeHits(5))
    war.finish()
    assert war.planet("Brae").tapped + war.planet("Cull").tapped == 3


@pytest.mark.parametrize(("dice", "waits"), [("battles", False), ("all", True)])
def test_x3_an_operation_is_typed_only_when_the_table_rolls_all(dice, waits):
    war = refereed(dice, operations=True)
    war.give(Operate("reconnaissance", AtPlace(BRAE)))
    assert (war.state.awaited is not None) == waits


def test_x3_an_order_that_waits_for_dice_and_proves_unlawful_is_dropped():
    war = refereed("battles")
    war.give(Raid((1,)))
    war.state = replace(war.state, awaited=replace(war.state.awaited, order=Raid((9,))))
    war.give(TypeHits(3))
    assert war.state.awaited is None and war.planet("Brae").tapped == 0


@pytest.mark.parametrize(("place", "kit"), [(CULL, INVESTABLE), (BRAE, INVESTABLE[1:])])
def test_x2_marines_that_are_edited_away_no_longer_shelter_their_planet(place, kit):
    war = refereed(units={"Brae": fleet(13)})
    war.end_turns(2)
    assert war.planet("Brae").sheltered
    war.give(act(edits.ChangeUnit(BLUE, 1, place, 13, kit)))
    assert not war.planet("Brae").sheltered


def test_x3_the_table_rolls_the_chosen_battle_and_no_other():
    war = refereed(
        units={"Alba orbit": fleet(39), "Brae": [guard(9)], "Cull": [guard(13)] * 3},
        capitals=("Alba", "Cull"),
    )
    war.give(act(edits.TableDice(CULL)))
    war.fight("Alba orbit", "Brae", hits=(40, 0))
    war.give(Attack(war.ids("Brae orbit"), CULL))
    for order in (Seal("aggressive"), Seal("aggressive"), TypeHits(3), TypeHits(2)):
        war.give(order)
    war.finish()
    assert war.state.history[-1].losses == (2, 3) and not war.state.arranged
    war.end_turns(2)
    assert war.fight("Cull orbit", "Cull", hits=(1, 1)).losses == (1, 1)


def test_x3_dice_that_are_arranged_for_a_battle_leave_a_raid_to_the_game():
    war = refereed()
    war.give(act(edits.TableDice()))
    war.give(Raid((1,)))
    assert war.state.awaited is None and war.state.arranged


def picks_of(war):
    """Let each side seal the last strategy that is open to it, and return what is revealed."""
    while isinstance(question := war.state.question, AskStrategy):
        war.give(Seal(question.strategies[-1]))
    war.finish()
    return [each.strategy for each in war.state.history[-1].revealed]


@pytest.mark.parametrize(("holders", "side"), [("011", BLUE), ("0n1", NEUTRAL)])
def test_x2_a_set_strategy_is_a_secret_and_holds_for_one_battle(holders, side):
    war = refereed(holders=holders)
    seen = war.view(RED)
    events = war.give(act(edits.NextStrategy(side, "cautious"), side))
    assert war.view(RED) == seen and not witnessed(events, RED, None)
    war.give(INVADE)
    assert picks_of(war)[1] == "cautious" and not war.state.arranged


def test_x2_a_strategy_for_one_planet_comes_before_one_for_anywhere():
    war = refereed()
    anywhere, elsewhere = (edits.NextStrategy(BLUE, "aggressive", at) for at in (None, CULL))
    for edit in (anywhere, elsewhere, edits.NextStrategy(BLUE, "cautious", BRAE)):
        war.give(act(edit))
    war.give(INVADE)
    assert picks_of(war)[1] == "cautious" and war.state.arranged == (anywhere, elsewhere)


@pytest.mark.parametrize("has_sealed", [False, True])
def test_x2_a_strategy_can_be_set_until_the_reveal(has_sealed):
    war = refereed()
    war.give(INVADE)
    side = war.state.decider
    if has_sealed:
        war.give(Seal("aggressive"))
    war.give(act(edits.NextStrategy(side, "cautious")))
    if not has_sealed:
        war.refuses(Seal("aggressive"), "The referee has you be cautious")
    assert picks_of(war)[side] == "cautious"


def test_x2_a_pick_that_the_enemy_has_seen_cannot_be_changed():
    war = refereed()
    for order in (act(Award(RED, Boon(sight=True))), INVADE, Seal("cautious")):
        war.give(order)
    war.refuses(act(edits.NextStrategy(BLUE, "aggressive")), "has seen its pick")


def test_x2_a_set_strategy_waits_while_the_pick_is_forced():
    war = refereed(ruleset=CAMPAIGN, units={"Alba orbit": fleet(26), "Brae": [guard(5)]})
    war.give(act(edit := edits.NextStrategy(BLUE, "cautious")))
    war.give(INVADE)
    assert picks_of(war)[1] == "aggressive" and war.state.arranged == (edit,)


def test_x2_what_is_called_off_frees_the_side_that_is_being_asked():
    war = refereed()
    war.give(INVADE)
    edit = edits.NextStrategy(war.state.decider, "cautious")
    war.refuses(act(edits.CallOff(edit)), "not arranged")
    war.give(act(edit))
    war.give(act(edits.CallOff(edit)))
    assert len(war.state.question.strategies) == 3
