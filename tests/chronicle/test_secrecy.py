"""With three sides, nothing that a side is shown or told depends on another's secrets."""

from functools import partial
from random import Random

import pytest

from nineTox.chronicle.jsonl_export import event_lines
from nineTox.chronicle.log_writer import LogWriter
from nineTox.chronicle.news import briefing, scenes
from nineTox.chronicle.recap import recap
from nineTox.chronicle.records import Entry, giver, header_for
from nineTox.chronicle.story import story
from nineTox.chronicle.war_log import WarLog
from nineTox.paths import saves_folder
from nineTox.play.host import Host
from nineTox.play.replay import Replay
from nineTox.rules.engine import decide
from nineTox.rules.model import referee as edits
from nineTox.rules.model.agency import AtCommander, AtPlace, AtUnit
from nineTox.rules.model.army import Goal, StandingOrders
from nineTox.rules.model.galaxy import Trait
from nineTox.rules.model.orders import (
    Act,
    Adopt,
    Appoint,
    Blockade,
    Council,
    EndTurn,
    Levy,
    Move,
    Operate,
    Prioritise,
    SetGoal,
    SetStandingOrders,
    Upgrade,
)
from nineTox.rules.model.terms import Refusal
from tests.kit import CAMPAIGN, CLASSIC, LoadedDice, commander, guard, marine, scenario_of
from tests.play.wars import host_of
from tests.rules.perk_kit import with_random_perks

RED, BLUE, GOLD = range(3)
PERKS_SEED = 1  # one that leaves the agents enough resolve for these orders
SPY = Operate("reconnaissance", AtPlace(2))
WRECK, WRECK_FARM = Operate("sabotage", AtPlace(2)), Operate("sabotage", AtPlace(3))
CONVOY = Operate("sabotage", AtUnit(GOLD, 1, "starships"))


@pytest.fixture(params=[False, True], ids=["plain", "perks"])
def everything_shown(request):
    return partial(shown_in_a_war, request.param)


def shown_in_a_war(perks, viewer, red=(), blue=(), rounds=20, last=(), teams=None, plans=0):
    """After a round in which all agents succeed unseen, and each side levies in public.

    With `plans`, it is under `campaign`, and a council turns up so many manoeuvres.
    """
    units = {name: [marine(8), guard(5)] for name in ("Alba", "Brae", "Cull")}
    scenario = scenario_of(
        "Alba-Brae-Cull-Dun",
        holders="0122",
        units=units,
        operations=True,
        rounds=rounds,
        teams=teams,
        commanders={RED: [commander(headstrong=True)]},
    )
    war = scenario, CAMPAIGN if plans else CLASSIC
    war = with_random_perks(Random(PERKS_SEED), *war) if perks else war
    log = WarLog(header_for(*war, ("human",) * 3, 1))
    for side, orders in enumerate((red, blue, last)):
        offer = [key for key in war[0].sides[side].offer if key not in log.state.board.perks[side]]
        public = [Upgrade(key) for key in offer[:1]]
        if perks and side == RED:
            public += [
                Appoint(edits.Referee("Uma")),
                Act(edits.SetPerk(GOLD, war[0].sides[GOLD].perks[0], held=False), "a forfeit"),
            ]
        for order in (*public, Levy(side), *orders, EndTurn()):
            dice = LoadedDice()
            dice.pools.append(plans if isinstance(order, Council) else 3)
            events, state = decide(log.state, order, dice)
            log.add(Entry(giver(log.state, order), order, events), state)
    writer = LogWriter.create(saves_folder(), "War", log.records())
    with Host(log, writer) as host:
        replay = Replay(host.path)
        replay.unlock()
        replay.watch_as(viewer)
        return {
            "view": host.view(viewer),
            "playback": [
                (scene.view, scene.news_lines) for scene in list(scenes(host.log, viewer, 0))
            ],
            "briefing": viewer is not None and briefing(host.log, viewer),
            "story": list(story(log, "War", viewer)),
            "recap": recap(log, "War", viewer, range(1, 3)),
            "events": list(event_lines(log, viewer)),
            "timeline": [(step.round, step.turn) for step in replay.steps],
        }


@pytest.mark.parametrize("viewer", [GOLD, None])
@pytest.mark.parametrize("orders", [[WRECK], [WRECK_FARM, WRECK], [SPY, CONVOY]])
def test_o5_nothing_that_others_see_depends_on_who_the_saboteur_was(
    everything_shown, viewer, orders
):
    by_red = everything_shown(viewer, red=orders)
    assert by_red == everything_shown(viewer, blue=orders)
    assert by_red != everything_shown(viewer) or (viewer is None and CONVOY in orders)


def test_o5_nor_on_how_many_there_were_or_who_came_first(everything_shown):
    assert everything_shown(GOLD, [WRECK_FARM], [WRECK]) == everything_shown(
        GOLD, [WRECK, WRECK_FARM]
    )


def test_o5_sabotage_that_still_waits_when_time_runs_out_counts(everything_shown):
    shown = everything_shown(None, rounds=1, last=[Operate("sabotage", AtPlace(0))])
    assert shown["view"].ending and shown["view"].planets[0].tapped == 2


@pytest.mark.parametrize("viewer", [BLUE, GOLD, None])
def test_i2_secret_orders_leave_no_trace_for_anybody_else(everything_shown, viewer):
    secret = [
        SetGoal((2,), Goal(0, marine=False)),
        Prioritise((2,)),
        SetStandingOrders(StandingOrders({"cautious": 1})),
        Council(0, (1,)),
        Operate("espionage", AtPlace(2)),
        Operate("demolition", AtPlace(1)),
        Operate("take_charge", AtCommander(RED, 0)),
    ]
    assert everything_shown(viewer, red=secret) == everything_shown(viewer)


@pytest.mark.parametrize("viewer", [RED, BLUE, None])
def test_i2_nor_does_a_briefing_or_its_hunch(everything_shown, viewer):
    council = [Council(0, (1,)), Adopt(max(CAMPAIGN.manoeuvres))]
    shown = everything_shown(viewer, red=council, plans=1)
    assert (shown == everything_shown(viewer, plans=1)) == (viewer != RED)
    assert ('"hunch"' in str(shown["events"])) == (viewer == RED)


@pytest.mark.parametrize(("viewer", "is_told"), [(BLUE, True), (GOLD, False), (None, False)])
def test_g5_a_sides_secrets_reach_its_ally_and_nobody_else(everything_shown, viewer, is_told):
    spied, plain = (everything_shown(viewer, red, teams="AAB") for red in ([SPY], []))
    assert [spied[part] != plain[part] for part in ("view", "playback", "events")] == [is_told] * 3
    assert is_told or spied == plain


@pytest.mark.parametrize(
    "edit",
    [
        edits.Award(RED, edits.Boon(20, sight=True)),
        edits.ShowPlace(RED, 2),
        edits.NextStrategy(RED, "cautious", 2),
        edits.SetStructure(0, Trait("Shields", 30)),
        edits.SetCommander(RED, 0, commander(doctrine="hammer", brains=4)),
    ],
)
@pytest.mark.parametrize("viewer", [RED, BLUE, GOLD, None])
def test_x2_a_private_act_leaves_no_trace_for_anybody_else(everything_shown, viewer, edit):
    referee, private = Appoint(edits.Referee()), Act(edit, "a bribe", RED)
    shown = everything_shown(viewer, blue=[referee, private])
    assert (shown == everything_shown(viewer, blue=[referee])) == (viewer != RED)
    for part in ("story", "briefing", "events"):
        assert ("a bribe" in str(shown[part])) == (viewer == RED)


def test_undo_stops_at_what_a_blockade_has_shown():
    units = {"Alba orbit": [marine(13)], "Cull": [marine(13)]}
    host = host_of("Alba-Cull-Brae", holders="011", capitals=("Alba", "Brae"), units=units)
    host.give(Move((1,), 4))
    host.give(Blockade(1))
    assert host.view(RED).bars[1].marine == 0
    with pytest.raises(Refusal, match="changed what you can see"):
        host.undo()
