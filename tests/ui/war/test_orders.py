"""Each order of the war room, given by its keys."""

from nineTox.rules.model.army import Goal
from tests.kit import commander, fleet, guard, marine
from tests.ui.war.room import solo

LINE = "Alba-Brae-Cull-Dun"  # Red holds the first two


async def test_a_levy_of_several_with_a_goal_shows_its_cost_first():
    async with solo(LINE, tapped={"Alba": 78}) as room:
        await room.press("l", "1", "2", "left", "down")
        assert "Raise ◂ 11 ▸ militia" in room.prose
        assert "It loses 9 workers for good." in room.prose
        await room.press("3", "enter")
        assert [unit.goal for unit in room.units("Alba")] == [Goal(4, marine=True)] * 3
        assert all(unit.marine for unit in room.units("Alba"))
        assert "Red levied 3 militia on Alba" in room.text

        await room.point("Cull")
        await room.press("l")
        assert "You do not hold Cull." in room.text


async def test_investing_takes_as_many_as_the_region_can_equip():
    jobs = {"Alba": {"metal": 5, "arms": 2}}
    async with solo(LINE, jobs=jobs, units={"Alba": [guard()] * 3}) as room:
        await room.press("i")
        assert "No starships to spare in its supply network." in room.prose
        assert "2 guards → paramilitary guard, power +2" in room.prose
        await room.press("enter")
        assert [unit.kit for unit in room.units("Alba")] == [("arms",), ("arms",), ()]
        await room.press("i")
        assert "No arms to spare in its supply network." in room.prose


async def test_goals_go_to_the_ticked_and_divest_and_disband_spare_the_rest():
    units = {"Alba": [guard(5), guard(5), guard(5)]}
    async with solo(LINE, units=units, commanders={0: [commander(unit=3)]}) as room:
        await room.press("tab", "right", "down", "down", "enter", "g", "down", "enter", "enter")
        assert [unit.goal for unit in room.units("Alba")] == [None, Goal(4, marine=True), None]

        await room.press("y", "y", "end", "d", "enter")
        assert [unit.power for unit in room.units("Alba")] == [5, 5, 3]
        await room.press("x")
        assert "Disband 3rd Alba (power 3)?" in room.prose
        await room.press("enter")
        assert [unit.id for unit in room.units("Alba")] == [1, 2]


async def test_a_move_shows_its_route_and_cost_and_goes_to_orbit_surface_or_lane():
    units = {"Alba orbit": [marine(13)], "Alba": [marine(5), guard()]}
    async with solo(LINE, units=units) as room:
        await room.press("m")
        assert "Move 2 marines (power 18)" in room.text
        await room.point("Cull")
        assert "Fly to Cull orbit, by way of Brae." in room.text
        assert "That opens Alba to raids." in room.text
        assert room.place("Brae-Cull") in room.war.panes.map.highlights.route

        await room.point("Brae")
        await room.press("2", "enter")
        assert len(room.units("Brae")) == 2
        await room.press("m", "right", "enter")
        assert len(room.units("Brae-Cull")) == 2


async def test_guards_go_by_ferry_and_only_to_planets_of_their_side():
    async with solo(LINE, units={"Alba": [guard(), guard()]}) as room:
        await room.press("m")
        assert room.war.panes.map.highlights.targets == {room.place("Alba"), room.place("Brae")}
        await room.point("Cull")
        await room.press("enter")
        assert "You do not hold Cull." in room.text
        await room.point("Brae")
        assert "Ferry to Brae." in room.text
        await room.press("enter")
        assert len(room.units("Brae")) == 2


async def test_recruits_stay_to_train_unless_they_are_ticked_while_aiming():
    units = {"Alba": [marine(13), marine(2, goal=Goal(4, marine=True))]}
    async with solo(LINE, units=units) as room:
        await room.press("m")
        assert "Move 1st Alba (power 13)" in room.text
        await room.point("Brae")
        await room.press("y", "enter")
        assert len(room.units("Brae orbit")) == 2


async def test_gathering_leaves_pickets_unless_told_and_is_undone_as_one():
    units = {"Alba": [marine(13), marine(2)], "Brae": [marine(8), marine(3)]}
    async with solo(LINE, units=units) as room:
        before = room.host.state_hash
        await room.point("Cull")
        await room.press("f", "enter")
        assert [unit.power for unit in room.units("Cull orbit")] == [13, 8]
        await room.press("u")
        assert room.host.state_hash == before
        assert "Undone" in room.text
        await room.press("u")
        assert "There is nothing to undo in this turn." in room.text

        await room.point("Cull")
        await room.press("enter", "f", "2", "enter")
        assert len(room.units("Cull orbit")) == 4


async def test_an_attack_joins_surface_and_orbit_and_is_forecast_first():
    units = {"Alba orbit": [marine(13)], "Alba": [marine(13)], "Cull": [guard(2)] * 3}
    async with solo(LINE, units=units) as room:
        await room.press("a")
        assert "Invade Cull, by way of Brae: 26 against 6." in room.text
        await room.press("enter")
        assert (room.on, room.host.now) == ("ForecastScreen", 0)
        await room.press("enter")
        await room.to_orders()
        assert room.planet("Cull").holder == 0
        await room.press("u")
        assert "undo stops there" in room.text


async def test_pointing_at_an_enemy_sends_the_strongest_force_and_an_empty_planet_just_falls():
    async with solo(LINE, units={"Alba": [marine(5)], "Brae": [marine(13)]}) as room:
        await room.point("Dun")
        await room.press("a")
        assert "Attack with 2nd Alba (power 13)" in room.text
        assert "falls without a battle" in room.text
        await room.press("enter")
        assert room.planet("Dun").holder == 0


async def test_a_blockade_flies_there_first_and_the_same_key_lifts_it():
    async with solo(LINE, units={"Alba orbit": [marine(13)]}) as room:
        await room.press("b", "enter")
        assert room.planet("Cull").blockaded
        await room.press("b")
        assert "Lift the blockade of Cull." in room.text
        await room.press("enter")
        assert not room.planet("Cull").blockaded


async def test_a_raid_chooses_how_to_pass_a_lane_and_shows_each_roll():
    units = {"Alba orbit": fleet(39), (1, "Brae-Cull"): [marine(2)]}
    async with solo(LINE, units=units) as room:
        await room.press("r")
        assert "2 power closes the Brae–Cull lane. Past it: Cull and Dun." in room.prose
        await room.press("2")
        assert "On the way: fight 2 on the Brae–Cull lane." in room.text
        await room.press("3")
        assert "On the way" not in room.text
        await room.press("enter", "enter")
        assert "Breaking through the Brae–Cull lane" in room.text
        await room.press("enter")
        await room.until("The raiders of Red roll")
        assert await room.to_orders() == ["StepsScreen"]
        assert room.planet("Dun").tapped


async def test_m5_a_blockade_with_no_planet_in_reach_says_so():
    units = {"Alba orbit": fleet(13), (1, "Alba-Brae"): [marine(2)]}
    async with solo(LINE, units=units) as room:
        await room.press("b")
        assert "This fleet can reach no planet that is open to a blockade." in room.text


async def test_the_truce_and_a_want_of_units_are_given_as_reasons():
    async with solo(LINE, truce=2, units={"Alba orbit": [marine(13)]}) as room:
        for key, deed in (("a", "attack"), ("r", "raid")):
            await room.press(key)
            assert f"Nobody may {deed} in the truce" in room.text
        await room.press("b")
        assert "in the truce" in room.text
        await room.point("Brae")
        for key in "igdx":
            await room.press(key)
            assert "You have no units here." in room.text
        assert (room.war.aiming, room.host.now) == (None, 0)


async def test_ending_the_turn_warns_of_hunger_raids_and_a_lost_capital():
    units = {"Brae": [guard(5)], "Dun orbit": [marine(13)]}
    async with solo(LINE, holders="1011", capitals=["Alba", "Dun"], units=units) as room:
        await room.press("e")
        assert "You hold no capital." in room.prose
        assert "1st Alba will starve: no planet of yours in its network makes arms." in room.prose
        assert "Retool on the realm page, or unequip what is short." in room.prose
        assert "Open to raids, with no marines on or above: Brae." in room.prose
        assert "Weak against the 21 that could invade: Brae." in room.prose
        await room.press("enter")
        assert room.host.now == 0


async def test_orders_can_be_given_by_mouse_alone():
    async with solo(LINE, units={"Alba orbit": [marine(13)]}) as room:
        await room.click_on("★Alba")
        assert "Orders for Alba" in room.text
        await room.click_on("m  move")
        await room.click_on("Brae")
        await room.click_on("to the surface")
        await room.click_on("give the order")
        assert len(room.units("Brae")) == 1


async def test_names_stay_text_in_notes_and_forms():
    units = {"[b]Vega": [marine(13, name="[/x]"), guard(name="星")]}
    async with solo("[b]Vega-Ærø", units=units, names=("[/x]", "星")) as room:
        for key, words in (
            ("a", "Attack with [/x] (power 13)"),
            ("l", "Levy on [b]Vega"),
            ("d", "Unequip [/x]"),
            ("x", "Disband [/x]"),
        ):
            await room.press(key)
            assert words in room.text
            await room.press("escape")


async def test_a_cancelled_dialog_leaves_the_log_the_state_and_the_dice_as_they_were():
    """Keeps out a cancelled action that is logged, and puts a recording out of step."""
    units = {"Alba": [marine(13), guard(5)], "Cull": [guard(5)]}
    commanders = {0: [commander(headstrong=True), commander("Ilse", unit=2)]}
    async with solo(LINE, units=units, commanders=commanders, operations=True) as room:
        before = room.host.path.read_bytes(), room.host.state_hash
        openings = [*"mafrbligdxeXsoctp", "a enter", "o enter enter", "c w", "c c", "c down t"]
        for keys in openings:
            await room.press(*keys.split())
            assert room.on != "WarScreen" or room.war.aiming, keys
            while room.on != "WarScreen" or room.war.aiming:
                await room.press("escape")
            assert (room.host.path.read_bytes(), room.host.state_hash) == before, keys


async def test_recruits_in_the_fleet_go_with_it_and_those_left_to_train_are_named():
    recruit = marine(2, goal=Goal(4, marine=True))
    async with solo(LINE, units={"Alba orbit": [marine(13), recruit], "Alba": [recruit]}) as room:
        await room.press("a")
        assert "Attack with 2 marines (power 15)" in room.text
        assert "Left to train: 3rd Alba (power 2)." in room.text
        await room.press("y")
        assert "Attack with 3 marines (power 17)" in room.text
        assert "Left to train" not in room.text


async def test_the_race_and_ending_the_turn_say_what_hangs_on_a_capital():
    async with solo(LINE, units={"Alba orbit": [marine(2)], "Dun orbit": fleet(26)}) as room:
        await room.point("Cull")
        await room.press("a", "enter", "9")
        assert "Blue is out unless it takes a capital in its next turn." in room.prose
        await room.press("escape", "e")
        assert "Blue is out unless it takes a capital in its next turn." in room.prose
        assert "A capital is weak against the 26 that could invade: Cull." not in room.prose
        await room.press("escape", "m")
        await room.point("Brae")
        await room.press("enter", "e")
        assert "A capital is weak against the 26 that could invade: Cull." in room.prose


async def test_a_turn_of_truce_opens_with_the_aim_of_the_war():
    async with solo(LINE, truce=1) as room:
        assert "Levy and garrison in the truce. To win, take every enemy capital." in room.text


async def test_the_suggested_raid_spares_the_planet_below_the_fleet():
    units = {"Alba orbit": [marine(13)], (0, "Cull orbit"): [marine()]}
    async with solo(LINE, units=units, tapped={"Cull": 80}) as room:
        await room.press("r", "enter")
        await room.to_orders()
        assert (room.planet("Cull").drained, room.planet("Dun").tapped > 0) == (0, True)
