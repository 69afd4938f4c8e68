"""Gives a person's orders, and offers ways to recover if they cannot be saved."""

from collections.abc import Callable, Sequence
from functools import partial

from nineTox.chronicle.errors import SaveFailed
from nineTox.chronicle.file_names import expanded
from nineTox.chronicle.narration import NewsLine
from nineTox.play.keyboard import Keyboard
from nineTox.rules.model.orders import Order, TurnOrder
from nineTox.ui.opening import folder_dialog
from nineTox.ui.staff.page import OrderResult
from nineTox.ui.war.presenter import Presenter
from nineTox.ui.widgets.dialogs import Choice, Choose, ErrorDialog


class OrderWriter:
    """Gives and undoes orders through the seat, and handles a save that cannot be written."""

    def __init__(self, keyboard: Keyboard, presenter: Presenter) -> None:
        self._keyboard, self._presenter = keyboard, presenter
        self._failure: SaveFailed | None = None

    async def give(self, orders: Sequence[Order]) -> bool:
        """Give orders, which are undone together, and return whether they could be saved."""
        self._presenter.panes.map.trace(())
        return await self.write(partial(self._keyboard.give, *orders))

    def give_from_page(self, *orders: TurnOrder) -> OrderResult:
        """Give a staff page's orders. The page shows its own results and errors."""
        try:
            self._keyboard.give(*orders)
        except SaveFailed as failure:
            self._failure = failure
            raise
        self._failure = None
        news = self._keyboard.unread_news()
        events = tuple(line.event for scene in news for line in scene.news_lines)
        return OrderResult(self._keyboard.seat.view, events)

    async def page_closed(self) -> None:
        """Offer recovery if a staff page's last order could not be saved."""
        failure, self._failure = self._failure, None
        if failure:
            await self.offer_recovery(failure)

    async def undo(self) -> list[NewsLine]:
        """Take back the last order, and return its news. Raises `Refusal`."""
        undone: list[NewsLine] = []
        await self.write(lambda: undone.extend(self._keyboard.seat.undo()))
        return undone

    async def write(self, write: Callable[[], object]) -> bool:
        """Call `write` until it can save or the player gives up, and return whether it saved."""
        try:
            write()
        except SaveFailed as failure:
            return await self.offer_recovery(failure) and await self.write(write)
        return True

    async def offer_recovery(self, failure: SaveFailed) -> bool:
        """Offer a retry, another folder or the main menu, and return whether to write again."""
        if (owner := self._keyboard.owner) is None:
            await self._presenter.ask(ErrorDialog(failure))
            return False
        kept = "every earlier order is saved" if owner.is_saved else "the war will be lost"
        choices = [
            Choice("retry", "Try again", "once there is room"),
            Choice("elsewhere", "Save in another folder", "the whole war moves there"),
            Choice("leave", "Leave for the main menu", kept),
        ]
        chosen = await self._presenter.ask(Choose(failure.title, choices, message=failure.message))
        if chosen == "leave":
            self._presenter.app.to_menu()
        elif chosen == "elsewhere" and (typed := await self._presenter.ask(folder_dialog())):
            try:
                owner.save_elsewhere(expanded(typed))
            except SaveFailed as again:
                return await self.offer_recovery(again)
            self._presenter.app.notify(f"The war is now saved as {owner.path}")
        return chosen in ("retry", "elsewhere")
