"""The dialog that shows what the admiral would do, for the player to take or leave."""

from textual import work
from textual.widgets import Static

from nineTox.errors import GameError
from nineTox.play.advice_client import advice_for
from nineTox.rules.model.orders import Order
from nineTox.rules.model.view import View
from nineTox.ui.base_app import app_of
from nineTox.ui.keys import Action, actions
from nineTox.ui.phrases import warning
from nineTox.ui.text import TextLike, dim, lines, text
from nineTox.ui.widgets.dialogs import Prose


class AdviceDialog(Prose[tuple[Order, ...]]):
    """Dismisses with the advised orders, if the player takes them."""

    DEFAULT_CSS = "AdviceDialog #frame { width: 76; }"
    BINDINGS = actions("Advice", Action("take", "enter", "take it", "Give these orders"))
    commits = ("take",)
    HELP = """The admiral sees only what you see. Its advice goes as far as the next roll of the
    dice, so ask again after that, or else to the end of the turn, which you confirm. Its chances
    are those of the battle screen. Orders that roll no dice can be undone together.

    A war in which you have seen its advice is set apart in your service record."""

    def __init__(self, view: View) -> None:
        super().__init__("The admiral advises", dim("The admiral is thinking…"))
        self._view = view
        self._orders: tuple[Order, ...] | None = None

    @work
    async def on_mount(self) -> None:
        words = self.query_one("#words", Static)
        try:
            advice = await advice_for(self._view)
            app_of(self).note_advice()
        except GameError as error:
            words.update(warning(error.message))
            return
        rows: list[TextLike] = [text((advice.action, "bold")), advice.reason]
        if advice.rest:
            rows += ["", dim("In all:" if advice.ends_turn else "First:")]
            rows += [text(dim("· "), line) for line in advice.rest]
        if advice.ends_turn and advice.orders[:-1]:
            rows += ["", dim("It would then end the turn.")]
        self._orders = advice.orders
        words.update(lines(rows))
        self.set_titles(self._heading, dim("your record sets this war apart as advised"))
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "take" or self._orders is not None

    def action_take(self) -> None:
        self.answer(self._orders)
