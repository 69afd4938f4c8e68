"""The page for standing orders, by which a side's defences are fought without asking it."""

from collections.abc import Iterator, Sequence
from typing import Any, Final

from msgspec.structs import replace
from textual.app import ComposeResult

from nineTox.odds.phrases import percent
from nineTox.rules.model.army import StandingOrders
from nineTox.rules.model.orders import SetStandingOrders
from nineTox.rules.model.terms import STRATEGIES, Strategy
from nineTox.rules.model.view import View
from nineTox.ui.keys import Action, actions
from nineTox.ui.phrases import gauge
from nineTox.ui.staff.page import Give, StaffPage
from nineTox.ui.text import TextLike, dim, text
from nineTox.ui.widgets.dial import LESS_AND_MORE, Dial, DialInput, with_arrows
from nineTox.ui.widgets.page import Panel
from nineTox.ui.widgets.table import ListTable

_MAX_WEIGHT: Final = 9
_LIMITS: Final = (5, 10, 15, 20, 30, 40, 50, 75, 100, 150, 200, 300, 500, 1000)


class StandingOrdersPage(StaffPage, DialInput):
    DEFAULT_CSS = """
    StandingOrdersPage #body { align: center middle; }
    StandingOrdersPage #body > * { height: auto; max-width: 84; }
    """
    BINDINGS = actions(
        "Standing orders",
        Action("save", "enter", "give", "Leave these standing orders"),
        *LESS_AND_MORE,
        Action("even", "e", "even mix", "Give each strategy an equal share"),
        Action("clear", "c", "none", "Have no standing orders, and be called for every defence"),
    )
    commits = ("save",)
    AUTO_FOCUS = "ListTable"
    HELP = """\
With standing orders you are not called to defend: your strategy is drawn by lot from a secret \
mix, and soak and losses get a good answer. You give up rallies and command actions in those \
battles, so you may keep the orders to small ones.

Unless you ask here, you are not called to defend in a walkover. At a shared keyboard, nor are you \
if your strategy is forced, or to place the damage of your strikes."""

    def __init__(self, view: View, give: Give) -> None:
        super().__init__("Standing orders", view, give)
        self._draft = view.army.standing
        self._form: ListTable[str] = ListTable("When you are attacked")
        self._meaning = Panel("That is")

    def body(self) -> ComposeResult:
        yield self._form
        yield self._meaning

    def redraw(self) -> None:
        draft = self._draft
        size = "all" if draft.under is None else f"<{draft.under}"
        called = with_arrows("yes" if draft.call_when_forced else "no")
        rows: dict[str, Sequence[TextLike]] = {each: self._share(each) for each in STRATEGIES}
        rows["under"] = ("battles", with_arrows(size), dim("by your defending power"), "")
        rows["forced"] = ("always call me", called, dim("in walkovers, and if forced"), "")
        self._form.fill(rows, rows.__getitem__)
        self._meaning.show(self._in_words())

    def _share(self, strategy: Strategy) -> Sequence[TextLike]:
        weight, total = self._draft.mix.get(strategy, 0), sum(self._draft.mix.values())
        share = percent(weight / total) if total else ""
        bar = text(gauge(weight, total, 6, "$accent"), f" {share:>4}")
        return strategy, with_arrows(str(weight)), "", bar

    def _in_words(self) -> Iterator[TextLike]:
        draft = self._draft
        if not draft.mix:
            yield "No standing orders: you are called for each defence that leaves you a choice."
        else:
            where = "Every defence"
            if draft.under is not None:
                where = f"A defence by less than {draft.under} of your power"
            yield f"{where} is fought without you, by a strategy drawn in secret from this mix."
        if draft != self.view.army.standing:
            yield text(("These orders are not given yet.", "$warning"))

    def marked_dial(self) -> Dial[Any]:
        draft, line = self._draft, self._form.current

        def weigh(weight: int) -> None:
            weights = {each: weight if each == line else draft.mix.get(each) for each in STRATEGIES}
            self._change(mix={each: share for each, share in weights.items() if share})

        if line in STRATEGIES:
            return Dial(draft.mix.get(line, 0), range(_MAX_WEIGHT + 1), weigh)
        if line == "under":
            limits = [*sorted({*_LIMITS, draft.under or _LIMITS[0]}), None]
            return Dial(draft.under, limits, lambda new: self._change(under=new))
        called = draft.call_when_forced
        return Dial(called, (False, True), lambda new: self._change(call_when_forced=new))

    def action_even(self) -> None:
        self._change(mix=dict.fromkeys(STRATEGIES, 1))

    def action_clear(self) -> None:
        self._draft = StandingOrders()
        self.redraw()

    def _change(self, **changes: Any) -> None:
        self._draft = replace(self._draft, **changes)
        self.redraw()

    def action_save(self) -> None:
        if self._draft == self.view.army.standing:
            self.answer(None)
        elif self.give(SetStandingOrders(self._draft)):
            self.app.notify("Your standing orders are given.")
            self.answer(None)
