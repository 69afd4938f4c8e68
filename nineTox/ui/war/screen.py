"""The war room's screen: its keys, which of them are live when, and the menu of orders."""

from dataclasses import replace
from functools import partial
from typing import Any, Final

from textual import events
from textual.app import App, ComposeResult

from nineTox.play.keyboard import Keyboard
from nineTox.rules.model.galaxy import places_at
from nineTox.rules.model.terms import Place
from nineTox.rules.model.view import View
from nineTox.ui.base_app import app_of, key_for
from nineTox.ui.keys import PERKS, Action, actions, key_name
from nineTox.ui.text import dim, text
from nineTox.ui.war.game_loop import GameLoop
from nineTox.ui.war.presenter import Mode, Presenter
from nineTox.ui.war.race import RacePage
from nineTox.ui.widgets.dial import LESS_AND_MORE, Dial, DialInput
from nineTox.ui.widgets.dialogs import Choice, Choose
from nineTox.ui.widgets.key_bar import KeyBar
from nineTox.ui.widgets.screen import BaseScreen

ORDERS: Final = (
    Action("move", "m", "move", "Move the chosen units; guards go by ferry"),
    Action("attack", "a", "attack", "Attack a fleet or invade a planet, after a forecast"),
    Action("next_fleet", "w", "next fleet", "Go to a fleet that can act", priority=True),
    Action("end_turn", "e", "end turn", "End the turn, asking first if a warning is new"),
    Action("upgrade", "8", "upgrade", "Take one of the upgrades on offer"),
    Action("undo", "u", "undo", "Take back the last order, as far as the last roll"),
    Action("realm", "1", "realm", "Say what fleet and garrisons you want"),
    Action("advice", "5", "advice", "What the admiral would do now, to take or leave"),
    Action("levy", "l", "levy", "Raise militia on this planet, with a goal"),
    Action("build", "2", "build", "Begin a work, such as a fortress, here or elsewhere"),
    Action("raid", "r", "raid", "Raid enemy planets that have no marines"),
    Action("blockade", "b", "blockade", "Cut off an enemy planet, or lift your blockade"),
    Action("gather", "f", "gather", "Form a fleet out of marines from everywhere"),
    Action("sweep", "3", "sweep", "Fight every walkover that a force can reach"),
    Action("invest", "i", "equip", "Give the chosen units equipment or starships"),
    Action("goal", "g", "goal", "Have the chosen units equip themselves each turn"),
    Action("supply", "s", "supply", "What is made and lacking; priorities and retooling"),
    Action("operations", "o", "operations", "Send agents to spy, sabotage or prepare"),
    Action("commanders", "c", "commanders", "The roster, transfers and councils"),
    Action("briefing", "n", "briefing", "Open this turn's briefing again"),
    Action("battles", "4", "battles", "Open the dice of the latest battles"),
    Action("intelligence", "t", "dossiers", "Enemy commanders' habits, reports and preparations"),
    Action("standing", "p", "standing orders", "Have your defences answered for you"),
    Action("divest", "d", "unequip", "Take a resource back from the chosen units"),
    Action("disband", "x", "disband", "Dismiss the chosen units"),
    Action("concede", "0", "concede", "Give up the war", show=False),
)
STUDIES: Final = frozenset(
    {"supply", "operations", "commanders", "briefing", "battles", "intelligence"}
)
_LIVE: Final[dict[Mode, frozenset[str]]] = {
    "waiting": frozenset(),
    "orders": frozenset(action.name for action in ORDERS) | {"interrupt"},
    "aiming": frozenset({"confirm", "option", "next_option", "split", "send_share", "cancel"}),
    "splitting": frozenset({"confirm", "next_option", "split", "turn", "cancel"}),
    "aside": frozenset({"back_to_question", "undo", "interrupt"}),
    "playback": frozenset({"skip", "pause", "speed", "interrupt"}),
    "studying": STUDIES | {"interrupt"},
    "called": STUDIES | {"interrupt", "go_on"},
}
_MODAL: Final = frozenset().union(*_LIVE.values())
_NEEDS: Final = {"operations": "agents", "build": "works", "commanders": "commanders"}


class OrderMenu(Choose[str]):
    """Lists the orders that suit a spot. Dismisses with the name of the action chosen.

    An order can be chosen from the list or by its own key.
    """

    def __init__(self, app: App[Any], view: View, spot: Place) -> None:
        suited = _suited_to(view, spot)
        self._by_key = {key_for(app, f"war_room.{action.name}"): action for action in suited}
        choices = [
            Choice(action.name, text((key, "bold"), f"  {action.label}"), action.help)
            for key, action in self._by_key.items()
        ]
        super().__init__(f"Orders for {view.galaxy.name(spot)}", choices, harmless=True)

    def on_key(self, event: events.Key) -> None:
        if action := self._by_key.get(key_name(event.key)):
            event.stop()
            self.answer(action.name)


def _suited_to(view: View, spot: Place) -> list[Action]:
    is_planet = spot in view.galaxy.surfaces
    places = places_at(view.galaxy, spot)
    units = [unit for place in places for unit in view.units_at(place)]
    held = is_planet and view.planets[spot].holder == view.me
    marines = any(unit.marine for unit in units)
    contested = any(view.is_enemy(view.bars[place].side) for place in places if place in view.bars)
    abroad = is_planet and view.is_enemy(view.planets[spot].holder)
    suits = {
        "upgrade": view.me in view.variety.offers,
        "move": bool(units),
        "attack": marines or abroad or contested,
        "levy": held,
        "build": held and bool(view.base_ruleset.campaign.works_at_once),
        "invest": held and bool(units),
        "raid": (marines or abroad) and view.ruleset.campaign.raids,
        "blockade": (marines or abroad) and view.ruleset.campaign.blockades,
        "gather": True,
        "goal": bool(units),
        "supply": held,
        "operations": view.operations,
        "divest": bool(units),
        "disband": bool(units),
    }
    return [action for action in ORDERS if suits.get(action.name)]


class WarScreen(BaseScreen[None], DialInput):
    """The war room. It closes its keyboard when the war ends or the screen does."""

    AUTO_FOCUS = "GalaxyMap"
    BINDINGS = [  # noqa: RUF012
        *actions(
            "War room",
            Action("back_to_question", "enter", "answer", "Back to the question", priority=True),
            Action("go_on", "enter", "go on", "Go on to what waits for you", priority=True),
            *(replace(each, runs=f"order({each.name!r})") for each in ORDERS),
        ),
        *actions(
            "Aiming",
            Action("confirm", "enter", "give the order", "Take this target", priority=True),
            Action("option(0)", "1", "first way", "The first way in the note", show=False),
            Action("option(1)", "2", "second way", "The second way in the note", show=False),
            Action("option(2)", "3", "third way", "The third way in the note", show=False),
            Action("next_option", "n", "next way", "The next way in the note", show=False),
            Action(
                "split", "s", "send part", "Say how much of the force goes; again, swap the parts"
            ),
            Action("send_share(0)", "4", "send a few", "Send the least that is a force", False),
            Action("send_share(1)", "5", "send half", "Send half of the force", False),
            Action("send_share(2)", "6", "send full dice", "Send as much as can roll dice", False),
            Action("send_share(3)", "7", "send most", "Leave the least that is a force", False),
            *LESS_AND_MORE,
            Action("cancel", "escape", "cancel", "Give no order"),
        ),
        *actions(
            "Playback",
            Action("skip", "escape,space", "skip", "Go straight to the next decision"),
            Action("pause", "p", "pause", "Stop on this move, or go on"),
            Action("speed(-1)", "1", "slower", "Show each move for longer"),
            Action("speed(1)", "2", "faster", "Show each move more briefly"),
        ),
        *actions(
            "War room",
            Action("interrupt('seats')", "6", "seats", "Change who plays each side"),
            Action("interrupt('referee')", "7", "referee", "Call the referee, or give the war one"),
            replace(PERKS, keys="8", show=False),  # every letter has its use here
            Action("to_map", "escape", "to the map", "Leave the unit table"),
            Action("race", "9", "the race", "What each score is made of, and what wins", False),
            Action("leave", "q", "leave", "Go to the menu; the war is saved", runs="app.main_menu"),
        ),
    ]
    commits: tuple[str, ...] = ("confirm", "send_share", "end_turn", "go_on")
    HELP = """Put the cursor on your units, press an order's key, the letter of a target, and Enter.
    The note under the map shows the route and the cost first, or why it cannot be done.
    To send only part of a force, press one of the note's digits in place of Enter. The cursor then
    goes back to the rest. For another amount, press the key for a part and type its power.
    Enter on a planet or a lane lists the orders that suit it.

    An order takes the ticked units. With none ticked, it takes all the marines at the cursor; on
    an enemy's planet, attack and blockade send your strongest force that can get there.

    Every order is saved as it is given, so you can leave at any moment."""

    def __init__(self, keyboard: Keyboard, *, offers_to_play_on: bool = True) -> None:
        super().__init__()
        self.keyboard = keyboard
        self._presenter = Presenter(self, keyboard)
        self._loop = self.make_loop(offers_to_play_on)
        self._controller = self._loop.controller
        self._targeting = self._controller.targeting
        self.panes = self._presenter.panes
        # These keys go straight to the part of the war room that they are for.
        targeting, playback = self._targeting, self._loop.playback
        self.action_confirm, self.action_cancel = targeting.confirm, targeting.cancel
        self.action_option, self.action_next_option = targeting.pick, targeting.pick_next
        self.action_split, self.action_interrupt = targeting.split, self._loop.interrupt
        self.action_send_share = targeting.send_share
        self.action_skip, self.action_pause = playback.skip, playback.pause
        self.action_speed = playback.change_speed
        opening = keyboard.public
        self._has_works = bool(opening.base_ruleset.campaign.works_at_once)
        self._has_agents = opening.operations and bool(opening.ruleset.operations)
        self._has_commanders = bool(opening.officers)

    def make_loop(self, offers_to_play_on: bool) -> GameLoop:
        return GameLoop(self.keyboard, self._presenter, offers_to_play_on)

    @property
    def aiming(self) -> str | None:
        """The order whose target is being chosen."""
        return self._targeting.aim.name if self._targeting.aim else None

    @property
    def war_shown(self) -> View:
        return self.keyboard.public

    def compose(self) -> ComposeResult:
        yield self.panes
        yield KeyBar()

    def on_mount(self) -> None:
        self.run_worker(self._play())

    async def _play(self) -> None:
        await self.introduce()
        await self._loop.run()
        self.keyboard.close()
        await self.conclude()

    async def introduce(self) -> None:
        """Show anything that must come before the war does."""

    async def conclude(self) -> None:
        """Show how the war ended, and leave the war room."""
        from nineTox.ui.replay.end_screen import EndScreen  # so that a war opens without its charts

        leads_on = self.keyboard.part_of is not None
        await self._presenter.ask(EndScreen(self.keyboard.seat.replay(), leads_on=leads_on))
        app_of(self).to_menu()

    def on_unmount(self) -> None:
        self.keyboard.close()

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        self._presenter.uncovered.set()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        action = str(parameters[0]) if action == "order" else action
        if action in _MODAL and action not in _LIVE[self._presenter.mode]:
            return False
        match action:
            case "confirm" | "turn" | "go_on":  # in the unit table, Enter ticks and the arrows open
                return self.focused is self.panes.map
            case "to_map":
                return self.focused is self.panes.units and self._presenter.mode != "playback"
            case "upgrade":
                return self.keyboard.seat.side in self.war_shown.variety.offers
            case "split":
                return self._targeting.can_split
            case "advice":
                return self.keyboard.seat.people_are_allies
            case "interrupt":
                return self.keyboard.owner is not None
            case "operations":
                return self._has_agents
            case "build":
                return self._has_works
            case "commanders":
                return self._has_commanders or bool(self.keyboard.public.officers)
        return True

    def on_galaxy_map_cursor_moved(self) -> None:
        if self._presenter.mode == "orders":
            self._presenter.drop_stale_note()
        self._targeting.redraw()

    def on_unit_table_ticks_changed(self) -> None:
        self._targeting.rebuild_aim()

    def on_galaxy_map_chosen(self) -> None:
        if self.aiming:
            self._targeting.confirm()
        elif self._presenter.mode == "orders" and self.app.screen is self:
            menu = OrderMenu(self.app, self._controller.view, self.panes.cursor)
            self.app.push_screen(menu, self._take_from_menu)

    async def _take_from_menu(self, name: str | None) -> None:
        if name:
            await self.run_action(f"order({name!r})")

    def on_key(self, event: events.Key) -> None:
        self._targeting.jump(event.key)
        if self._presenter.mode == "orders":
            for name, lack in _NEEDS.items():
                is_pressed = key_name(event.key) == self._presenter.key(f"war_room.{name}")
                if is_pressed and not self.check_action(name, ()):
                    self._presenter.say([dim(f"This war has no {lack}.")])

    def marked_dial(self) -> Dial[int] | None:
        return self._targeting.dial()

    def action_to_map(self) -> None:
        self.panes.map.focus()

    def action_race(self) -> None:
        if self.panes.view:
            self.app.push_screen(RacePage(self.panes.view))

    def action_order(self, name: str) -> None:
        self._controller.queue(partial(self._controller.take, name))

    def action_back_to_question(self) -> None:
        self._controller.queue(self._controller.do_nothing)
