"""Every write to the table goes through here, so that a failed one always has a way on."""

from collections.abc import Callable, Sequence
from functools import partial

from nineTox.chronicle.errors import SaveFailed
from nineTox.chronicle.file_names import expanded
from nineTox.chronicle.narration import Dispatch
from nineTox.play.table import Table
from nineTox.rules.model.orders import Order, TurnOrder
from nineTox.ui.opening import folder_dialog
from nineTox.ui.staff.page import Receipt
from nineTox.ui.war.presenter import Stage
from nineTox.ui.widgets.dialogs import Choice, Choose


class Clerk:
    def __init__(self, table: Table, stage: Stage) -> None:
        self._table, self._stage = table, stage
        self.told = table.now  # the point up to which the news has been shown
        self._begun: dict[int, int] = {}  # by the point at which each wish was carried out
        self._failure: SaveFailed | None = None

    async def give(self, orders: Sequence[Order]) -> None:
        """The orders of one wish, which are undone together. It stops if one cannot be saved."""
        start = self._table.now
        for order in orders:
            if not await self._write(partial(self._table.give, order)):
                return
            self._begun[self._table.now] = start

    def give_from_page(self, order: TurnOrder) -> Receipt:
        """A staff page shows its own results and errors."""
        table, start, side = self._table, self._table.now, self._table.decider
        try:
            table.give(order)
        except SaveFailed as failure:
            self._failure = failure
            raise
        self._failure, self._begun[table.now], self.told = None, start, table.now
        events = tuple(line.event for line in table.dispatches(side, start))
        return Receipt(table.view(side), events)

    async def page_closed(self) -> None:
        failure, self._failure = self._failure, None
        if failure:
            await self._rescue(failure)

    async def undo(self) -> list[Dispatch]:
        """The news that is taken back, or a `Refusal`."""
        table = self._table
        start = self._begun.get(table.now, max(0, table.now - 1))
        undone = table.dispatches(table.decider, start)
        while await self._write(table.undo) and table.now > start:
            pass
        self.told = table.now
        return undone if table.now <= start else []

    async def _write(self, write: Callable[[], object]) -> bool:
        while True:
            try:
                write()
            except SaveFailed as failure:
                if not await self._rescue(failure):
                    return False
            else:
                return True

    async def _rescue(self, failure: SaveFailed) -> bool:
        """Whether to try again."""
        ways = [
            Choice("retry", "Try again", "once there is room"),
            Choice("elsewhere", "Save in another folder", "the whole war moves there"),
            Choice("leave", "Leave for the main menu", "every earlier order is saved"),
        ]
        way = await self._stage.ask(Choose(failure.title, ways, message=failure.message))
        if way == "leave":
            self._stage.app.to_menu()
        elif way == "elsewhere" and (typed := await self._stage.ask(folder_dialog())):
            try:
                self._table.save_elsewhere(expanded(typed))
            except SaveFailed as again:
                return await self._rescue(again)
            self._stage.app.notify(f"The war is now saved as {self._table.path}")
        return way in ("retry", "elsewhere")
