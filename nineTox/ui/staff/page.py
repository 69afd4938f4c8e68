"""The base of the staff pages, which stay open while orders are given from them."""

from typing import NamedTuple, Protocol, TypeVar

from textual.content import Content

from nineTox.chronicle.narration import narrate
from nineTox.errors import GameError
from nineTox.rules.events import Event
from nineTox.rules.model.orders import TurnOrder
from nineTox.rules.model.terms import Refusal
from nineTox.rules.model.view import View
from nineTox.ui.base_app import app_of
from nineTox.ui.battle.roll_dialog import Roll, RollScreen
from nineTox.ui.phrases import resolve_pips, side_named
from nineTox.ui.text import dim, text
from nineTox.ui.widgets.dialogs import Dialog
from nineTox.ui.widgets.page import Page


class OrderResult(NamedTuple):
    """The view after an order, and the events of it that its side could see."""

    view: View
    events: tuple[Event, ...]


class Give(Protocol):
    """Gives orders, which are undone together. Raises `Refusal` or `GameError`."""

    def __call__(self, *orders: TurnOrder) -> OrderResult: ...


Given = TypeVar("Given", bound=TurnOrder)


class StaffPage(Page[None]):
    """A page that gives orders through `give`. It closes when an order leads to a question."""

    def __init__(self, subject: str, view: View, give: Give) -> None:
        super().__init__(subject, side_heading(view))
        self.view = view
        self._give = give

    def ask_and_give(self, dialog: Dialog[Given]) -> None:
        """Open a dialog, and give the order that it closes with, if any."""

        def give(order: Given | None) -> None:
            if order is not None:
                self.give(order)

        self.remark()
        self.app.push_screen(dialog, give)

    def give(self, *orders: TurnOrder) -> bool:
        """Give orders, show their result or refusal, and return whether they were carried out."""
        before = self.view
        try:
            self.view, events = self._give(*orders)
        except Refusal as refusal:
            self.refuse(str(refusal))
            return False
        except GameError as error:
            app_of(self).show_error(error)
            return False
        news = (narrate(event, before, self.view) for event in events)
        self.remark(" ".join(line.text for line in news if line))
        if roll := next((event for event in events if isinstance(event, Roll)), None):
            self.show_roll(roll)
        else:
            self.redraw_or_close()
        return True

    def show_roll(self, roll: Roll) -> None:
        self.app.push_screen(RollScreen(self.view, roll), lambda _: self.redraw_or_close())

    def redraw_or_close(self) -> None:
        if self.view.gives_orders:
            self.aside.update(side_heading(self.view))
            self.redraw()
        else:
            self.answer(None)


def side_heading(view: View) -> Content:
    """The right-hand end of a staff page's heading: the side, the round and its resolve."""
    return text(
        side_named(view, view.me).truncate(14, ellipsis=True),
        dim(f"  round {view.round}"),
        text("  ", resolve_pips(view)) if view.operations else "",
    )
