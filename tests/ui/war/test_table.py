"""Evenings at a table of friends: two against two, changes of seats, and a referee."""

import pytest

from nineTox.chronicle.loading import load
from nineTox.cli import main
from nineTox.play.host import Host
from nineTox.play.seats import RefereeSeat
from nineTox.rules.model.orders import Act, Appoint, Attack, Seal
from nineTox.rules.model.referee import NextStrategy, Referee
from nineTox.rules.model.terms import Refusal
from tests.kit import CLASSIC, fleet, guard, scenario_of
from tests.ui.harness import running
from tests.ui.war.room import HOT_SEAT, Room, host_of, hot_seat, room_of, script, solo

SIEGE = {"Alba orbit": fleet(39), "Brae": [guard(13), guard(13, name="The Wall")]}


def exported(capsys, path, *options):
    assert main(["export", str(path), *options]) == 0
    return capsys.readouterr().out


async def end_turn(room):
    await room.press("e")
    if room.on == "Confirm":
        await room.press("y")


async def act(room, label, *keys, note):
    """From the referee's seat: choose an act, fill its form in with `keys`, and give a note."""
    await room.press("enter")
    await room.click_on(label)
    await room.until(lambda: room.on == "Form")
    await room.press(*keys)
    room.screen.query("Words").last().focus()
    await room.settle()
    await room.press(*note, "enter")


async def invade_until_the_table_rolls(room):
    await room.to_orders()
    await room.point("Brae")
    await room.press("a", "enter", "enter")
    await room.until(lambda: room.on == "SealingScreen")
    await room.press("3")
    await room.play_on(lambda: room.on == "Form")


async def test_two_against_two_with_a_quit_a_resume_a_replay_and_an_export(capsys):
    players = ("human:Anna", "captain", "human:Ben", "captain")
    units = {"Alba orbit": fleet(13), "Cull": [guard(8, name="Ben's Own")], "Cull orbit": fleet(13)}
    host = host_of("Alba-Brae-Cull-Dun", holders="0123", teams="ABAB", units=units, players=players)
    async with room_of(script(host)) as room:
        passed = await room.to_orders()
        await room.point("Cull")
        assert "Ben's Own" in room.text
        await room.point("Brae")
        await room.press("a", "enter")
        passed += await room.to_orders()
        assert room.planet("Brae").holder == 0
        await end_turn(room)
        passed += await room.to_orders()
        assert "Gold to move" in room.text and "Curtain" not in passed
        await room.press("q")
        await room.until(lambda: room.on == "MainMenu")
    async with room_of(script(Host.resume(host.path))) as room:
        assert "Curtain" not in await room.to_orders()
        await room.point("Dun")
        await room.press("a", "enter")
        await room.to_orders()
        await end_turn(room)
        await room.to_orders()
        await end_turn(room)  # Blue is out only once it ends a turn with no capital in its team
        await room.play_on(lambda: room.on == "EndScreen")
        assert "Red and Gold" in room.prose
    async with running(lambda app: app.open_replay(host.path)) as ui:
        await ui.until("Red")
        await ui.press("9", "r", "r")
        assert "Red and Gold won" in ui.text
    story = exported(capsys, host.path)
    assert "Red (Anna) took Brae" in story and "Gold (Ben) took Dun" in story
    assert "**Red and Gold won by conquest**" in story


async def test_a_refereed_evening_with_a_quit_a_resume_a_replay_and_an_export(capsys):
    scenario, referee = scenario_of(units=SIEGE), Referee("Sam", "battles")
    host = script(Host.start(scenario, CLASSIC, ("human:Anna", "captain"), 1, referee=referee))
    async with room_of(host) as room:
        await room.to_orders()
        await room.point("Brae")
        assert "The Wall" not in room.text
        await room.press("7")
        assert "Sam, the referee" in room.text
        await room.lift_curtain()
        assert "elite" in room.text
        await act(room, "Damage the planet", "backspace", "9", note="a slip")
        await room.press("u")
        assert "Undone" in room.text and room.planet("Brae").tapped == 0
        await act(room, "Award", "left", "down", "backspace", *"50", note="[b]stole the codes")
        await room.press("escape", "g")
        assert "[b]stole the codes" in room.prose
        await invade_until_the_table_rolls(room)
        assert "/roll {63d10!}>6f1" in room.prose  # 39 power, with the award and the matchup
        assert "the referee's award +50%" in room.prose
        await room.press(*"30", "enter")
        await room.press("escape", "down", "enter")
        await room.until(lambda: room.on == "MainMenu")
    async with room_of(script(Host.resume(host.path))) as room:
        await room.until("Blue rolls")
        await room.press(*"-2", "enter")
        await room.to_orders()
        assert room.planet("Brae").holder == 0
        await end_turn(room)
        await room.play_on(lambda: room.on == "EndScreen")
    async with running(lambda app: app.open_replay(host.path)) as ui:
        await ui.until("Red")
        await ui.press("o", "o", "n")
        assert "stole the codes" in ui.prose
    story = exported(capsys, host.path)
    assert "Refereed by Sam." in story and "stole the codes" in story and "a slip" not in story
    assert "| Red | 0 | 0 | 0.0 |" in story  # typed dice are no luck of the game's
    assert main(["verify", str(host.path)]) == 0


async def test_a_referee_arranges_one_battle_and_a_private_award_goes_to_its_side():
    host = Host.start(scenario_of(units=SIEGE), CLASSIC, ("human", "captain"), 1, referee=Referee())
    async with room_of(host) as room:
        await room.to_orders()
        await room.point("Brae")
        await room.press("7")
        await room.lift_curtain()
        await act(room, "Award", "down", "5", note="a")
        await act(room, "Next strategy", "down", "right", note="b")
        assert "Arranged: Blue will be cautious in its next battle." in room.prose
        await act(room, "The table's dice", note="c")
        assert [entry.order.told_to for entry in host.log.entries[-3:]] == [1, 1, None]
        await room.press("escape", "g")
        assert "The table will roll" in room.prose and "cautious" not in room.prose
        await invade_until_the_table_rolls(room)
        assert "against cautious" in room.prose and "d10 ie10 t6 f1" in room.prose
    with pytest.raises(Refusal, match="A person plays"):
        RefereeSeat(host).give(Act(NextStrategy(0, "cautious"), "no"))


async def test_x3_an_unlikely_roll_is_queried_and_the_referee_can_take_it_back():
    host = host_of(players=HOT_SEAT, units={"Alba orbit": fleet(39), "Brae": [guard(13)] * 3})
    host.give(Appoint(Referee(dice="battles")))
    for order in (Attack((1, 2, 3), 1), Seal("opportunistic"), Seal("opportunistic")):
        host.give(order)
    async with room_of(host) as room:
        await room.press("8", "8", "enter")
        assert "88 is most unlikely: 17 is usual" in room.prose and host.wanted_roll.side == 0
        await room.press("enter")
        assert host.wanted_roll.side == 1
        await room.press("escape", "down", "down", "enter", "g", "u")
        assert "Undone: the roll of 88 hits" in room.text
        await room.press("escape", "1", "8", "enter")
        assert host.log.state.awaited.hits == (18,)


async def test_an_impossible_act_stays_in_its_form_with_the_reason():
    host = script(Host.start(scenario_of(), CLASSIC, ("human", "captain"), 1, referee=Referee()))
    async with room_of(host) as room:
        await room.to_orders()
        await room.point("Brae")
        await room.press("7", "g")
        await act(room, "Add units", "left", note="a landing")
        assert room.on == "Form" and "Only the holder of Brae" in room.prose


async def test_a_referee_is_added_only_if_the_table_agrees():
    async with solo() as room:
        await room.to_orders()
        await room.press("7", "enter")
        assert "Does everybody agree?" in room.prose
        await room.press("n")
        await room.to_orders()
        assert room.host.view(None).referee is None
        await room.press("7", "enter", "y", "g")
        assert room.on == "RefereeScreen" and room.host.view(None).referee == Referee()


async def test_a_friend_who_leaves_is_replaced_without_a_question():
    async with hot_seat() as room:
        await room.press("6", "down", "down", "right", "enter")
        assert room.on == "Curtain" and room.host.players == ("human", "recruit")
        await room.lift_curtain()
        assert "The seats changed" in room.prose


async def test_a_person_takes_an_ais_seat_only_if_the_table_agrees():
    host = host_of(units=SIEGE)
    host.close()
    for key, players in (("n", ("human", "captain")), ("y", ("human", "human:Cy"))):
        async with running(lambda app: app.open_save(host.path, ("human", "human:Cy"))) as ui:
            await ui.until("Cy will see every secret of Blue.")
            await ui.press(key)
            await ui.until(lambda: type(ui.screen).__name__ != "MainMenu")
            await Room(ui).to_orders()
        assert load(host.path).log.players == players


async def test_the_table_is_asked_before_a_person_moves_to_an_enemys_seat():
    host = host_of(players=("human:Anna", "human"))
    host.close()
    async with running(lambda app: app.open_save(host.path, ("captain", "human:anna"))) as ui:
        await ui.until("will see every secret of Blue.")
