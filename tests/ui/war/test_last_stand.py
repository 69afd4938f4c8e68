"""What each side is shown when a lead is about to win the war."""

import re

from msgspec.structs import replace

from nineTox.play.host import Host
from tests.kit import CAMPAIGN, fleet, guard, scenario_of
from tests.ui.war.room import SOLO, room_of, script

RULES = replace(
    CAMPAIGN, victory=replace(CAMPAIGN.victory, lead_percent=33, turns=2, first_round=0)
)


def last_stand(units, leader=1, **setup):
    """Round 2 of a war that `leader` will win as its next turn opens."""
    scenario = scenario_of(
        "Cull-Alba-Brae-Dun", holders="1001", capitals=("Alba", "Dun"), units=units, **setup
    )
    sides = list(scenario.sides)
    sides[leader] = replace(sides[leader], points=2000, opening_score=0, lead=1)
    scenario = replace(scenario, sides=tuple(sides), round=2)
    return room_of(script(Host.start(scenario, RULES, SOLO, seed=1)))


async def test_v3_the_loser_is_shown_what_it_can_take_with_its_chances_and_is_warned():
    units = {
        "Alba orbit": fleet(52),
        "Cull": [guard(13)] * 2,
        "Dun orbit": fleet(26),
        "Dun": [guard(5)],
    }
    async with last_stand(units) as room:
        assert "Blue wins as its next turn opens, unless you take any of its planets" in room.prose
        assert re.search(r"Cull: your 52 against 26 on the ground \(>?\d+%\)", room.prose)
        assert re.search(
            r"Dun: your 52 against 26 above \(\d+%\), then 5 on the ground", room.prose
        )
        assert "on the ground (>99% at best)" in room.prose and "100%" not in room.prose
        await room.press("2")
        assert room.war.panes.cursor == room.place("Cull")
        assert "◎ take one to stay in" in room.text and room.text.count("◎■") == 2
        await room.end_turn()
        assert room.on == "Confirm" and "◎ Cull" in room.prose


async def test_v3_taking_a_planet_ends_the_last_stand():
    async with last_stand({"Alba orbit": fleet(13)}) as room:
        assert "Cull: undefended, and in your reach." in room.prose
        await room.press("enter", "a", "c", "enter", "e")
        assert "◎" not in room.text and "Blue wins as" not in room.prose
        await room.press("enter")
        await room.to_orders()
        assert not room.host.ending


async def test_v3_a_loser_that_can_reach_nothing_is_told_so():
    async with last_stand({}) as room:
        assert "Your marines can reach none of them without first winning a battle." in room.prose


async def test_v3_the_loser_is_told_of_the_marines_that_it_could_raise_for_the_attack():
    async with last_stand({}) as room:
        raised = re.search(r"The realm page can add (\d+) power", room.prose)[1]
        await room.press("enter", "1", "enter", "n")
        units = room.host.view(0).army.units.values()
        assert sum(unit.power for unit in units if unit.marine) == int(raised)
        assert "Cull: undefended, and in your reach." in room.prose
        assert "The realm page" not in room.prose


async def test_v3_the_leader_is_shown_what_it_must_hold():
    units = {"Dun orbit": fleet(39), "Brae orbit": fleet(13), "Brae": [guard(13)]}
    async with last_stand(units, leader=0) as room:
        assert "You win as your next turn opens, unless you lose any of your planets" in room.prose
        assert "against your 13 above and 13 on the ground." in room.prose
        await room.press("enter")
        assert "◎ in the enemy's reach" in room.text


async def test_v3_the_points_to_spare_say_that_they_count_pay_to_come():
    async with last_stand({"Alba orbit": fleet(13)}, leader=0, flashpoints=["Alba"]) as room:
        mine, theirs = room.host.view(0).scores
        spare = mine + CAMPAIGN.campaign.flashpoints.points - -(-theirs * 133 // 100)
        assert f"or {spare + 1} points, counting pay to come." in room.prose
