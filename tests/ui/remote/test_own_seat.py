"""A guest reaches its own seat and nothing else, and can always come back to it."""

from random import Random
from typing import get_args

import pytest

from nineTox.play.host import Host
from nineTox.play.hosted import WATCHER
from nineTox.rules.model.army import StandingOrders
from nineTox.rules.model.orders import (
    Act,
    Adopt,
    Appoint,
    Council,
    Direct,
    Prioritise,
    Seal,
    SetStandingOrders,
)
from nineTox.rules.model.questions import AskLosses, Question
from nineTox.rules.model.referee import Award, Boon, Referee
from tests.kit import commander, guard, marine
from tests.play.wars import INVADE, host_of
from tests.ui.remote.guests import hosting, settle
from tests.ui.remote.mashing import mash_guests, war_that_asks

RED, BLUE = 0, 1


async def test_twin_wars_that_differ_in_the_enemys_secrets_draw_the_same_frames():
    """In the second, Red has other names and figures, gives secret orders, and has a gift."""
    twins = []
    for name, clout, has_secrets in (("Larks", 1, False), ("Wrens", 4, True)):
        units = {
            "Alba orbit": [marine(13, name=name) for _ in range(3)],
            "Brae": [guard(13), guard(13), guard(13), guard(8)],
        }
        staff = [commander(each, clout=clout, strategy=clout) for each in ("Voss", "Hale")]
        host = host_of(units=units, commanders={RED: staff})
        host.give(Appoint(Referee()))
        async with hosting(host, BLUE, WATCHER, size=(140, 45)) as (_, *guests):
            blue, frames = guests[0], []

            async def look(*keys, guests=guests, frames=frames):
                await guests[0].press(*keys)
                await settle(*guests)
                frames.extend((each.strips, each.sent().count("\a")) for each in guests)

            async def in_secret(*deeds, guests=guests, has_secrets=has_secrets):
                for deed in deeds if has_secrets else ():
                    deed()
                    await settle(*guests)
                    assert [each.sent() for each in guests] == ["", ""], deed

            await look()
            await in_secret(
                lambda host=host: host.give(Prioritise((3,))),
                host.undo,
                lambda host=host: host.give(SetStandingOrders(StandingOrders({"cautious": 1}))),
                lambda host=host: host.give(Council(0, (1, 2, 3))),
                lambda host=host: host.give(Adopt(None)),
                lambda host=host: host.give(Act(Award(RED, Boon(soak=1)), "a gift", RED)),
            )
            for key in "stn":
                await look(key)
                await blue.press("escape")
            await look("left")
            host.give(INVADE)
            await look()
            await look("enter")
            assert blue.on == "SealingScreen"
            await in_secret(lambda host=host: host.give(Direct(1)))
            host.give(Seal("cautious" if has_secrets else "aggressive"))
            await look()
        twins.append(frames)
    assert twins[0] == twins[1]


async def test_a_line_to_allies_sends_nothing_to_anybody_else():
    host = host_of("A-B-C", holders="012", units={}, teams="ABA", players=["human"] * 3)
    async with hosting(host, RED, BLUE, WATCHER) as (_, red, *others):
        await others[0].press("slash")
        await red.press("slash", "tab", "g", "o")
        await settle(*others)
        for each in others:
            each.sent()
        await red.press("enter")
        await settle(*others)
        assert "to allies: go" in red.text and [each.sent() for each in others] == ["", ""]


@pytest.mark.parametrize("kind", get_args(Question), ids=lambda kind: kind.__name__)
async def test_a_guest_who_drops_at_a_question_comes_back_to_it_and_can_answer(kind):
    host = war_that_asks(kind)
    async with hosting(host, RED) as (_, red):
        before = red.lines
    async with hosting(Host.resume(host.path), RED) as (war, red):
        assert red.lines == before and red.on != "HostedRoom"
        for _ in range(3):
            if len(war.log) == len(host.log):
                await red.press("enter")
        assert len(war.log) > len(host.log)


@pytest.mark.parametrize("seed", range(2))
async def test_mashing_guests_reach_their_own_seats_and_nothing_else(seed, home):
    screens = await mash_guests(Random(seed), 120, home)
    assert len(screens) > 3


async def test_the_masher_can_begin_at_a_question(home):
    assert "LossesScreen" in await mash_guests(Random(1), 12, home, war_that_asks(AskLosses))
