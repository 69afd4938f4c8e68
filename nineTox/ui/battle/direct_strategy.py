"""The screen for handing out the points of Direct Strategy (C5)."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace
from textual.app import ComposeResult

from nineTox.chronicle.phrases import counted
from nineTox.rules.knowledge.advice import good_answer
from nineTox.rules.knowledge.battles import directed_dice
from nineTox.rules.model.battle import BattleSecrets
from nineTox.rules.model.orders import GivePoints
from nineTox.rules.model.questions import AskPoints
from nineTox.rules.model.terms import Refusal, UnitId
from nineTox.rules.model.view import View
from nineTox.ui.battle.allocation import HOW, AllocationPage
from nineTox.ui.battle.forces import Forces
from nineTox.ui.battle.odds_table import OddsTable
from nineTox.ui.phrases import battle_title, signed, signed_dice, unit_kind
from nineTox.ui.text import TextLike, dim, text
from nineTox.ui.widgets.table import ListTable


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
