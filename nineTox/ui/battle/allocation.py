"""The screens for sharing a number out: Direct Strategy points (C5), and steps (R1, K4)."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Final

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.content import Content

from nineTox.chronicle.phrases import counted
from nineTox.rules.knowledge.advice import good_answer, sparing_steps
from nineTox.rules.knowledge.battles import directed_dice
from nineTox.rules.knowledge.planets import after_steps
from nineTox.rules.model.battle import BattleSecrets
from nineTox.rules.model.orders import Answer, GivePoints, PlaceSteps
from nineTox.rules.model.questions import AskPoints, AskSteps
from nineTox.rules.model.terms import RESOURCES, Refusal, UnitId
from nineTox.rules.model.view import View
from nineTox.ui.battle.forces import Forces
from nineTox.ui.battle.odds_table import OddsTable
from nineTox.ui.keys import Action, actions
from nineTox.ui.map.inset import Inset
from nineTox.ui.phrases import battle_title, signed, signed_dice, unit_kind
from nineTox.ui.text import TextLike, dim, side_label, text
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


class PointsScreen(AllocationPage):
    """Shares Direct Strategy points among units. The odds are updated as points are moved."""

    HELP = f"""\
Each point is one more die for a unit, before percentages. Past a unit's free points, each one \
takes a die from a unit that was given none, and such points also earn free soak. Points that are \
not given out are lost.

{HOW}"""

    def __init__(self, view: View, question: AskPoints) -> None:
        good = good_answer(view, question)
        assert isinstance(good, GivePoints)
        self._view, self._secrets = view, view.battle_secrets or BattleSecrets(())
        super().__init__(
            battle_title(view, view.fighting),
            text(("Direct Strategy", "$accent")),
            ListTable(
                f"Hand out {counted(question.points, 'point')}",
                ("unit", "class", "power", "points", "dice"),
                right=(2, 3),
            ),
            caps=dict.fromkeys(self._secrets.units, question.points),
            budget=question.points,
            suggested=good.points,
        )
        self._odds_table = OddsTable(view)
        self._odds_table.show_matchups(True)
        self._dice: dict[UnitId, int] = {}
        self._soak = 0

    def body(self) -> ComposeResult:
        yield Forces(self._view).add_class("tall-only")
        yield self.table
        yield self._odds_table

    def redraw(self) -> None:
        self._dice, self._soak = {}, 0
        with suppress(Refusal):  # the remark will give the reason
            self._dice, self._soak = self._directed()
        secrets = replace(self._secrets, points=tuple(self._dice.items()), direct_soak=self._soak)
        self._odds_table.show(replace(self._view, battle_secrets=secrets))
        super().redraw()

    def _directed(self) -> tuple[dict[UnitId, int], int]:
        units = [self._view.army.units[unit] for unit in self._secrets.units]
        return directed_dice(self._view.ruleset, units, dict(self.handed))

    def cells(self, line: int) -> Sequence[TextLike]:
        unit, change = self._view.army.units[line], self._dice.get(line, 0)
        shift = (f" {signed(change)}", "$guard" if change > 0 else "$marine") if change else ""
        return (
            unit.title(self._view.galaxy),
            unit_kind(unit),
            str(unit.power),
            self.dial(line),
            text(f"{unit.power + change:>2}", shift),
        )

    def order(self) -> GivePoints:
        self._directed()
        return GivePoints(self.handed)

    def summary(self) -> TextLike:
        rules = self._view.ruleset.command
        return text(
            (f"{signed_dice(sum(self._dice.values()))}, {self._soak} free soak. ", "bold"),
            (f"{self.left} unspent. " if self.left else "", "$warning"),
            dim(f"Past {rules.free_points} on a unit, {rules.excess_per_soak} points buy 1 soak."),
        )


class StepsScreen(AllocationPage):
    DEFAULT_CSS = """
    StepsScreen ListTable { height: auto; max-height: 55%; }
    """
    HELP = f"""\
A step taps a fresh unit of population or, when none is fresh, drains a tapped one for good. Only \
a drain costs the enemy output, so steps do most where few are fresh. You need not place \
them all. The suggestion spares planets that your fleets are above.

{HOW}"""

    def __init__(self, view: View, question: AskSteps) -> None:
        good = sparing_steps(view, question)
        raid = question.cause == "raid"
        suggested = dict(good.steps)
        planets = sorted(question.planets, key=lambda planet: planet not in suggested)
        super().__init__(
            "The raid" if raid else "The strike groups range on",
            text(("place steps", "$accent")),
            ListTable(
                f"Place up to {counted(question.steps, 'step')}",
                ("planet", "steps", "fresh", "tapped", "drained", "output lost"),
                right=(1, 2, 3, 4),
            ),
            caps={planet: view.planets[planet].steps_left for planet in planets},
            budget=question.steps,
            suggested=good.steps,
        )
        self._view, self._question = view, question
        self._inset = Inset(view)

    def body(self) -> ComposeResult:
        yield self.table
        yield self._inset

    def on_mount(self) -> None:
        self.call_after_refresh(self.on_list_table_moved)

    def on_list_table_moved(self) -> None:
        self._inset.point_at(self.table.current, self._question.planets)

    def cells(self, line: int) -> Sequence[TextLike]:
        before = self._view.planets[line]
        after = after_steps(before, self.amounts[line])
        lost = {job: before.jobs.get(job, 0) - after.jobs.get(job, 0) for job in RESOURCES}
        return (
            side_label(before.holder, self._view.galaxy.name(line)),
            self.dial(line),
            _change(before.fresh, after.fresh),
            _change(before.tapped, after.tapped),
            _change(before.drained, after.drained),
            ", ".join(f"{workers} {job}" for job, workers in lost.items() if workers),
        )

    def order(self) -> PlaceSteps:
        return PlaceSteps(self.handed)

    def summary(self) -> TextLike:
        planets = self._view.planets
        drained = sum(
            after_steps(planets[planet], steps).drained - planets[planet].drained
            for planet, steps in self.handed
        )
        spared = f" {counted(self.left, 'step')} spared." if self.left else ""
        return text((f"{drained or 'No'} population drained.", "bold"), spared)


def _change(before: int, after: int) -> TextLike:
    return dim(str(before)) if before == after else text(dim(f"{before}→"), (str(after), "bold"))
