"""The base of the screens that share out points, losses, hits or steps among a table's rows."""

from collections.abc import Iterable, Sequence
from typing import Final

from textual.content import Content

from nineTox.rules.model.orders import Answer
from nineTox.rules.model.terms import Refusal
from nineTox.ui.keys import Action, actions
from nineTox.ui.text import TextLike
from nineTox.ui.widgets.dial import LESS_AND_MORE, Dial, DialInput, with_arrows
from nineTox.ui.widgets.page import Page
from nineTox.ui.widgets.table import ListTable

HOW: Final = """\
A good answer is filled in. Left and right change the marked line, or type a number; when all are \
handed out, one more there is taken from the line that has most."""


class AllocationPage(Page[Answer], DialInput):
    """A page on which the player shares out an amount among the rows of a table.

    `caps` is the most that each row can take, and `budget` the most in all.
    """

    BINDINGS = actions(
        "Handing out",
        Action("accept", "enter", "take this", "Answer with what is shown"),
        *LESS_AND_MORE,
        Action("fill", "a", "all", "As many as the marked line can take"),
        Action("empty", "0", "none", "None on the marked line"),
        Action("suggest", "g", "good answer", "Go back to the suggested answer"),
        Action("clear", "c", "clear", "None on any line"),
    )
    commits = ("accept",)
    AUTO_FOCUS = "ListTable"

    def __init__(
        self,
        subject: TextLike,
        aside: TextLike,
        table: ListTable[int],
        *,
        caps: dict[int, int],
        budget: int,
        suggested: Iterable[tuple[int, int]],
    ) -> None:
        super().__init__(subject, aside)
        self.table = table
        self.budget = budget
        self._caps = caps
        self._suggested = dict.fromkeys(caps, 0) | dict(suggested)
        self.amounts = self._suggested.copy()

    def cells(self, line: int) -> Sequence[TextLike]:
        """The table's cells for one row."""
        raise NotImplementedError

    def order(self) -> Answer:
        """The amounts shown, as an order. Raises `Refusal` if it is not lawful."""
        raise NotImplementedError

    def summary(self) -> TextLike:
        """A line that says what the amounts shown would do. Called only if they are lawful."""
        raise NotImplementedError

    @property
    def handed(self) -> tuple[tuple[int, int], ...]:
        """The (row, amount) pairs whose amount is not 0."""
        return tuple((line, amount) for line, amount in self.amounts.items() if amount)

    @property
    def left(self) -> int:
        """How much of the budget is not handed out yet."""
        return self.budget - sum(self.amounts.values())

    def dial(self, line: int) -> Content:
        """The cell that shows a row's amount between arrows."""
        amount, width = self.amounts[line], len(str(self.budget))
        return with_arrows(f"{amount or '·':>{width}}", "bold $accent" if amount else "$dim")

    def on_mount(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        self.table.fill(self._caps, self.cells)
        try:
            self.order()
        except Refusal as refusal:
            self.refuse(str(refusal))
        else:
            self.remark(self.summary())

    def action_accept(self) -> None:
        try:
            self.answer(self.order())
        except Refusal as refusal:
            self.refuse(f"Not yet. {refusal}")

    def marked_dial(self) -> Dial[int] | None:
        if (line := self.table.current) is None:
            return None
        most = min(self._caps[line], self.budget)
        return Dial(self.amounts[line], range(most + 1), self._hand_out)

    def _hand_out(self, amount: int) -> None:
        if (line := self.table.current) is None:
            return
        self.amounts[line] = min(amount, self._caps[line])
        while self.left < 0:
            others = (other for other in self.amounts if other != line)
            self.amounts[max(others, key=self.amounts.__getitem__)] -= 1
        self.redraw()

    def action_fill(self) -> None:
        self._hand_out(self.budget)

    def action_empty(self) -> None:
        self._hand_out(0)

    def action_clear(self) -> None:
        self.amounts = dict.fromkeys(self._caps, 0)
        self.redraw()

    def action_suggest(self) -> None:
        self.amounts = self._suggested.copy()
        self.redraw()
