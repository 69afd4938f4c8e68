"""The war room's screen: its keys, and which of them are live when."""

from functools import partial
from typing import Final

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen

from nineTox.play.keyboard import Keyboard
from nineTox.ui.base_app import app_of
from nineTox.ui.keys import Action, actions
from nineTox.ui.staff.commanders import CommandersPage
from nineTox.ui.staff.intelligence import IntelligencePage
from nineTox.ui.staff.operations import OperationsPage
from nineTox.ui.staff.standing_orders import StandingOrdersPage
from nineTox.ui.staff.supply import SupplyPage
from nineTox.ui.war.curtain import OwnerAction
from nineTox.ui.war.game_loop import GameLoop
from nineTox.ui.war.order_menu import ORDERS, OrderMenu
from nineTox.ui.war.presenter import Mode, Presenter, Shown
from nineTox.ui.widgets.dial import LESS_AND_MORE, Dial, DialInput
from nineTox.ui.widgets.key_bar import KeyBar

_LIVE: Final[dict[Mode, frozenset[str]]] = {
    "waiting": frozenset(),
    "orders": frozenset(action.name for action in ORDERS) | {"interrupt"},
    "aiming": frozenset({"confirm", "option", "next_option", "split", "cancel"}),
    "splitting": frozenset({"confirm", "next_option", "split", "turn", "cancel"}),
    "aside": frozenset({"back_to_question", "undo", "interrupt"}),
    "playback": frozenset({"skip", "pause", "speed", "interrupt"}),
}
_MODAL: Final = frozenset().union(*_LIVE.values())


class WarScreen(Screen[None], DialInput):
    """The war room. It closes its keyboard when the war ends or the screen does."""

    Shown = Shown
    AUTO_FOCUS = "GalaxyMap"
    BINDINGS = [  # noqa: RUF012
        *actions(
            "War room",
            Action("back_to_question", "enter", "answer", "Back to the question", priority=True),
            *ORDERS,
        ),
        *actions(
            "Aiming",
            Action("confirm", "enter", "give the order", "Take this target", priority=True),
            Action("option(0)", "1", "first way", "The first way in the note", show=False),
            Action("option(1)", "2", "second way", "The second way in the note", show=False),
            Action("option(2)", "3", "third way", "The third way in the note", show=False),
            Action("next_option", "space", "next way", "The next way in the note", show=False),
            Action(
                "split", "s", "send part", "Say how much of the force goes; again, swap the parts"
            ),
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
            Action("leave", "q", "leave", "Go to the menu; the war is saved"),
        ),
    ]
    commits = ("confirm", "end_turn")
    HELP = """Put the cursor on your units, press an order's key, the letter of a target, and Enter.
    The note under the map shows the route and the cost first, or why it cannot be done.
    To send only part of a force, press the key for that before Enter, and type its power.
    Enter on a planet or a lane lists the orders that suit it.

    An order takes the ticked units. With none ticked, it takes all the marines at the cursor; on
    an enemy's planet, attack and blockade send your strongest force that can get there.

    Every order is saved as it is given, so you can leave at any moment."""

    def __init__(self, keyboard: Keyboard, *, offers_to_play_on: bool = True) -> None:
        super().__init__()
        self.keyboard = keyboard
        self._presenter = Presenter(self, keyboard)
        self._loop = GameLoop(keyboard, self._presenter, offers_to_play_on)
        self._controller = self._loop.controller
        self._targeting = self._controller.targeting
        self.panes = self._presenter.panes
        opening = keyboard.public
        self._has_works = bool(opening.board.rules.works_at_once)
        self._has_agents = opening.operations and bool(opening.ruleset.operations)
        self._has_commanders = bool(opening.officers)

    @property
    def aiming(self) -> str | None:
        """The order whose target is being chosen."""
        return self._targeting.aim.name if self._targeting.aim else None

    def compose(self) -> ComposeResult:
        yield self.panes
        yield KeyBar()

    def on_mount(self) -> None:
        self.run_worker(self._play())

    async def _play(self) -> None:
        await self._loop.run()
        self.keyboard.close()
        await self.conclude()

    async def conclude(self) -> None:
        """Show how the war ended, and leave the war room."""
        from nineTox.ui.replay.end_screen import EndScreen  # so that a war opens without its charts

        await self._presenter.ask(EndScreen(self.keyboard.seat.replay()))
        app_of(self).to_menu()

    def on_unmount(self) -> None:
        self.keyboard.close()

    def on_screen_resume(self) -> None:
        self._presenter.uncovered.set()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in _MODAL and action not in _LIVE[self._presenter.mode]:
            return False
        match action:
            case "confirm":  # in the unit table, Enter ticks
                return self.focused is self.panes.map
            case "split":
                return self._targeting.can_split
            case "turn":
                return self.focused is self.panes.map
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

    # Aiming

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

    async def _take_from_menu(self, action: str | None) -> None:
        if action:
            await self.run_action(action)

    def action_confirm(self) -> None:
        self._targeting.confirm()

    def on_key(self, event: events.Key) -> None:
        self._targeting.jump(event.key)

    def marked_dial(self) -> Dial[int] | None:
        return self._targeting.dial()

    def action_split(self) -> None:
        self._targeting.split()

    def action_option(self, option: int) -> None:
        self._targeting.pick(option)

    def action_next_option(self) -> None:
        self._targeting.pick_next()

    def action_cancel(self) -> None:
        self._targeting.cancel()

    # Playback

    def action_skip(self) -> None:
        self._loop.playback.skip()

    def action_pause(self) -> None:
        self._loop.playback.pause()

    def action_speed(self, by: int) -> None:
        self._loop.playback.change_speed(by)

    # Orders

    def _aim(self, name: str) -> None:
        self._controller.queue(partial(self._controller.aim, name))

    def action_move(self) -> None:
        self._aim("move")

    def action_gather(self) -> None:
        self._aim("gather")

    def action_attack(self) -> None:
        self._aim("attack")

    def action_raid(self) -> None:
        self._aim("raid")

    def action_blockade(self) -> None:
        self._aim("blockade")

    def action_sweep(self) -> None:
        self._controller.queue(self._controller.sweep)

    def action_advice(self) -> None:
        self._controller.queue(self._controller.advice)

    def action_realm(self) -> None:
        self._controller.queue(self._controller.realm)

    def action_battles(self) -> None:
        self._controller.queue(self._controller.battles)

    def action_levy(self) -> None:
        self._controller.queue(self._controller.levy)

    def action_build(self) -> None:
        self._controller.queue(self._controller.build)

    def action_invest(self) -> None:
        self._controller.queue(self._controller.invest)

    def action_goal(self) -> None:
        self._controller.queue(self._controller.goal)

    def action_divest(self) -> None:
        self._controller.queue(self._controller.divest)

    def action_disband(self) -> None:
        self._controller.queue(self._controller.disband)

    def action_undo(self) -> None:
        self._controller.queue(self._controller.undo)

    def action_end_turn(self) -> None:
        self._controller.queue(self._controller.end_turn)

    def action_concede(self) -> None:
        self._controller.queue(self._controller.concede)

    def action_briefing(self) -> None:
        self._controller.queue(self._controller.briefing)

    def action_back_to_question(self) -> None:
        self._controller.queue(self._controller.do_nothing)

    def action_interrupt(self, action: OwnerAction) -> None:
        self._loop.interrupt(action)

    def action_leave(self) -> None:
        app_of(self).to_menu()

    # Staff pages

    def action_supply(self) -> None:
        self._controller.open_page(partial(SupplyPage, place=self.panes.cursor))

    def action_operations(self) -> None:
        self._controller.open_page(partial(OperationsPage, place=self.panes.cursor))

    def action_commanders(self) -> None:
        self._controller.open_page(CommandersPage)

    def action_standing(self) -> None:
        self._controller.open_page(StandingOrdersPage)

    def action_intelligence(self) -> None:
        self._controller.open_page(lambda view, _: IntelligencePage(view, self._controller.people))
