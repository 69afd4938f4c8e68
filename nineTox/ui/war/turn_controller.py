"""A person's turn: each action goes from a key, through a target or a dialog, to its orders."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any, Final

from textual.content import Content
from textual.screen import Screen

from nineTox.play.seat import Seat
from nineTox.rules.events.war import Marched
from nineTox.rules.knowledge import order_building
from nineTox.rules.knowledge.planets import has_capital
from nineTox.rules.knowledge.preview import preview
from nineTox.rules.model.army import Unit, ids_of
from nineTox.rules.model.orders import Attack, Concede, Disband, EndTurn, TurnOrder
from nineTox.rules.model.terms import Place, Refusal
from nineTox.rules.model.view import View
from nineTox.ui.battle.forecast import ForecastScreen
from nineTox.ui.map.symbols import FLASHPOINT
from nineTox.ui.phrases import warning
from nineTox.ui.staff.page import OrderResult
from nineTox.ui.text import dim, lines, text
from nineTox.ui.war import order_forms
from nineTox.ui.war.aimed_orders import Aim, AttackAim, BlockadeAim, GatherAim, MoveAim
from nineTox.ui.war.briefing import BriefingDialog
from nineTox.ui.war.order_warnings import end_of_turn
from nineTox.ui.war.order_writer import OrderWriter
from nineTox.ui.war.presenter import Mode, Presenter
from nineTox.ui.war.raid_aim import RaidAim
from nineTox.ui.war.targeting import Targeting
from nineTox.ui.widgets.dialogs import Confirm

PlayerAction = Callable[[], Awaitable[None]]
AIMS: Final = {aim.name: aim for aim in (MoveAim, GatherAim, AttackAim, RaidAim, BlockadeAim)}


class TurnController:
    """Carries out a person's actions in the war room.

    Key handlers only queue actions. The game loop runs them one at a time through `run_next`, so no
    two can interleave.
    """

    def __init__(self, seat: Seat, presenter: Presenter, writer: OrderWriter) -> None:
        self._seat, self._presenter, self._writer = seat, presenter, writer
        self._next_action: asyncio.Future[PlayerAction] | None = None
        self.targeting = Targeting(presenter)

    @property
    def view(self) -> View:
        return self._seat.view

    async def run_next(self, mode: Mode) -> None:
        """Wait in `mode` for an action to be queued, run it, and show its refusal if it has one."""
        self._next_action = asyncio.get_running_loop().create_future()
        self._presenter.enter(mode)
        action = await self._next_action
        try:
            await action()
        except Refusal as refusal:
            self._presenter.say([warning(str(refusal))])

    def queue(self, action: PlayerAction) -> None:
        """Hand an action to `run_next`. It is dropped unless `run_next` is waiting for one."""
        if self._next_action and not self._next_action.done():
            self._next_action.set_result(action)

    # Orders with a target

    async def aim(self, name: str) -> None:
        """Let the player choose a target for the order `name`, and give it."""
        panes = self._presenter.panes
        make_aim = partial(self._aim_for, name, self.view, panes.cursor)
        await self._writer.give(await self.targeting.take_aim(make_aim, self._confirm_battle))

    def _aim_for(self, name: str, view: View, origin: Place) -> Aim:
        units = self._presenter.panes.units
        return AIMS[name](view, units.ticked, units.listed, origin)

    async def _confirm_battle(self, orders: Sequence[TurnOrder]) -> bool:
        """Show the forecast if the orders open a battle, and return whether to go ahead."""
        tried = order_building.preview_orders(self.view, orders)
        if isinstance(attack := orders[-1], Attack) and tried.after and tried.after.battle:
            return await self._presenter.ask(ForecastScreen(tried.before_last, attack)) is not None
        return True

    # Orders with a form

    async def levy(self) -> None:
        await self._fill_in(order_forms.LevyForm(self.view, self._presenter.panes.cursor))

    async def build(self) -> None:
        await self._fill_in(order_forms.build_form(self.view, self._presenter.panes.cursor))

    async def invest(self) -> None:
        await self._fill_in(order_forms.invest_form(self.view, self._chosen()))

    async def goal(self) -> None:
        await self._fill_in(order_forms.GoalForm(self.view, self._chosen()))

    async def divest(self) -> None:
        await self._fill_in(order_forms.divest_form(self.view, self._chosen(only_marked=True)))

    async def disband(self) -> None:
        view, units = self.view, self._chosen(only_marked=True)
        order = Disband(ids_of(units))
        message = order_forms.disbanding(view, units, preview(view, order).after or view)
        await self._confirm(order, "Disband", message)

    async def end_turn(self) -> None:
        view = self.view
        warnings = end_of_turn(view) or [
            dim("No unit will starve, and no planet is open to raids.")
        ]
        if view.round == view.last_round:
            warnings.append(text("This is your last turn: the highest score wins."))
        fatal = not has_capital(view, view.me)
        await self._confirm(EndTurn(), "End the turn?", lines(warnings), danger=fatal)

    async def concede(self) -> None:
        message = text("Your units go, your planets turn neutral, and you are out for good.")
        if not self.view.enemies[1:]:
            message = text("The war ends, and you lose it.")
        await self._confirm(Concede(), "Concede the war?", message, danger=True)

    def _chosen(self, *, only_marked: bool = False) -> Sequence[Unit]:
        """The ticked units, or else all that are here. With `only_marked`, else the marked one."""
        table = self._presenter.panes.units
        units = table.ticked or (
            [table.marked_unit] if only_marked and table.marked_unit else table.listed
        )
        if not units:
            raise Refusal("You have no units here. Put the cursor where you have some.")
        return units

    async def _fill_in(self, form: Screen[TurnOrder | None]) -> TurnOrder | None:
        if (order := await self._presenter.ask(form)) is not None:
            await self._writer.give([order])
        return order

    async def _confirm(
        self, order: TurnOrder, title: str, message: Content, *, danger: bool = False
    ) -> None:
        if await self._presenter.ask(Confirm(title, message, danger=danger)):
            await self._writer.give([order])

    # The rest

    async def undo(self) -> None:
        if undone := await self._writer.undo():
            first = undone[0]
            place = first.event.origin if isinstance(first.event, Marched) else first.place
            if place is not None:
                self._presenter.panes.move_cursor(place)
            self._presenter.say([dim(line.text) for line in undone[:3]], "Undone")

    async def open_turn(self) -> None:
        """Show the truce's hint, and the briefing if there is any news."""
        self._presenter.say(_truce_hint(self.view))
        if self._seat.briefing():
            await self.briefing()

    async def briefing(self) -> None:
        view = self.view
        if news := self._seat.briefing():
            if (place := await self._presenter.ask(BriefingDialog(view, news))) is not None:
                self._presenter.panes.move_cursor(place)
        else:
            self._presenter.say([dim("Nothing has happened since your last turn.")])

    def open_page(
        self, page: Callable[[View, Callable[[TurnOrder], OrderResult]], Screen[Any]]
    ) -> None:
        """Queue an action that opens a staff page."""

        async def action() -> None:
            await self._presenter.ask(page(self.view, self._writer.give_from_page))
            self._presenter.say()
            await self._writer.page_closed()

        self.queue(action)

    async def back_to_question(self) -> None:
        """Do nothing: the game loop asks the open question again after any action."""


def _truce_hint(view: View) -> list[Content]:
    """The hint shown as each turn of the truce opens."""
    if not view.board.truce:
        return []
    if view.scoreboard.flashpoints:
        return [
            text(f"Get ready in the truce. Fleets above the flashpoints ({FLASHPOINT}) will score.")
        ]
    return [text("Levy and garrison in the truce. To win, take every enemy capital.")]
