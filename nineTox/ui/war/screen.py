"""The war room's screen: its keys, and which of them are live when."""

from functools import partial
from typing import Final

from textual.app import ComposeResult
from textual.screen import Screen

from nineTox.play.table import Table
from nineTox.ui.app import game
from nineTox.ui.keys import Action, actions
from nineTox.ui.staff.commanders import RosterPage
from nineTox.ui.staff.intelligence import IntelligencePage
from nineTox.ui.staff.operations import OperationsPage
from nineTox.ui.staff.standing_orders import StandingOrdersPage
from nineTox.ui.staff.supply import SupplyPage
from nineTox.ui.war.game_loop import Flow
from nineTox.ui.war.order_menu import ORDERS, OrderMenu
from nineTox.ui.war.presenter import Mode, Shown, Stage
from nineTox.ui.widgets.key_bar import KeyBar

_LIVE: Final[dict[Mode, frozenset[str]]] = {
    "waiting": frozenset(),
    "orders": frozenset(action.name for action in ORDERS),
    "aiming": frozenset({"confirm", "option", "cancel"}),
    "aside": frozenset({"back_to_question", "undo"}),
    "playback": frozenset({"skip", "pause", "speed"}),
}
_MODAL: Final = frozenset().union(*_LIVE.values())


class WarScreen(Screen[None]):
    """It owns the table, and closes it."""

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
            Action("cancel", "escape", "cancel", "Give no order"),
        ),
        *actions(
            "Playback",
            Action("skip", "escape,space", "skip", "Go straight to the next decision"),
            Action("pause", "p", "pause", "Stop on this move, or go on"),
            Action("speed(-1)", "1", "slower", "Show each move for longer"),
            Action("speed(1)", "2", "faster", "Show each move more briefly"),
        ),
        *actions("War room", Action("leave", "q", "leave", "Go to the menu; the war is saved")),
    ]
    HELP = """Put the cursor on your units, press an order's key, choose a target and press Enter.
    The note under the map shows the route and the cost first, or why it cannot be done.
    Enter on a planet or a lane lists the orders that suit it.

    An order takes the ticked units. With none ticked, it takes all the marines at the cursor; on
    an enemy's planet, attack and blockade send your strongest force that can get there.

    Every order is saved as it is given, so you can leave at any moment."""

    def __init__(self, table: Table) -> None:
        super().__init__()
        self.table = table
        self._stage = Stage(self)
        self._flow = Flow(table, self._stage)
        self._desk = self._flow.desk
        self._sights = self._desk.sights
        self.situation = self._stage.situation
        opening = table.view(None)
        self._has_agents, self._has_commanders = opening.operations, bool(opening.officers)

    @property
    def aiming(self) -> str | None:
        """The order whose target is being chosen."""
        return self._sights.aim.name if self._sights.aim else None

    def compose(self) -> ComposeResult:
        yield self.situation
        yield KeyBar()

    def on_mount(self) -> None:
        self.run_worker(self._play())

    async def _play(self) -> None:
        await self._flow.run()
        from nineTox.ui.replay.end_screen import EndScreen  # so that a war opens without its charts

        self.table.close()
        await self._stage.ask(EndScreen(self.table.path))
        game(self).to_menu()

    def on_unmount(self) -> None:
        self.table.close()

    def on_screen_resume(self) -> None:
        self._stage.uncovered.set()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in _MODAL and action not in _LIVE[self._stage.mode]:
            return False
        match action:
            case "confirm":  # in the unit table, Enter ticks
                return self.focused is self.situation.map
            case "operations" | "intelligence":
                return self._has_agents
            case "commanders":
                return self._has_commanders
        return True

    # Aiming

    def on_galaxy_map_cursor_moved(self) -> None:
        if self._stage.mode == "orders":
            self._stage.drop_stale_note()
        self._sights.redraw()

    def on_unit_table_ticks_changed(self) -> None:
        self._sights.reconsider()

    def on_galaxy_map_chosen(self) -> None:
        if self.aiming:
            self._sights.confirm()
        elif self._stage.mode == "orders" and self.app.screen is self:
            menu = OrderMenu(self.app, self._desk.view, self.situation.cursor)
            self.app.push_screen(menu, self._take_from_menu)

    async def _take_from_menu(self, action: str | None) -> None:
        if action:
            await self.run_action(action)

    def action_confirm(self) -> None:
        self._sights.confirm()

    def action_option(self, option: int) -> None:
        self._sights.pick(option)

    def action_cancel(self) -> None:
        self._sights.cancel()

    # Playback

    def action_skip(self) -> None:
        self._flow.playback.skip()

    def action_pause(self) -> None:
        self._flow.playback.pause()

    def action_speed(self, by: int) -> None:
        self._flow.playback.change_speed(by)

    # Orders

    def _aim(self, name: str) -> None:
        self._desk.hand_in(partial(self._desk.aim, name))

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

    def action_levy(self) -> None:
        self._desk.hand_in(self._desk.levy)

    def action_invest(self) -> None:
        self._desk.hand_in(self._desk.invest)

    def action_goal(self) -> None:
        self._desk.hand_in(self._desk.goal)

    def action_divest(self) -> None:
        self._desk.hand_in(self._desk.divest)

    def action_disband(self) -> None:
        self._desk.hand_in(self._desk.disband)

    def action_undo(self) -> None:
        self._desk.hand_in(self._desk.undo)

    def action_end_turn(self) -> None:
        self._desk.hand_in(self._desk.end_turn)

    def action_concede(self) -> None:
        self._desk.hand_in(self._desk.concede)

    def action_briefing(self) -> None:
        self._desk.hand_in(self._desk.briefing)

    def action_back_to_question(self) -> None:
        self._desk.hand_in(self._desk.back_to_question)

    def action_leave(self) -> None:
        game(self).to_menu()

    # Staff pages

    def action_supply(self) -> None:
        self._desk.consult(partial(SupplyPage, place=self.situation.cursor))

    def action_operations(self) -> None:
        self._desk.consult(partial(OperationsPage, place=self.situation.cursor))

    def action_commanders(self) -> None:
        self._desk.consult(RosterPage)

    def action_standing(self) -> None:
        self._desk.consult(StandingOrdersPage)

    def action_intelligence(self) -> None:
        self._desk.consult(lambda view, _: IntelligencePage(view))
