"""The screen for spreading a side's losses over its units (B7)."""

from collections.abc import Sequence

from textual.app import ComposeResult

from nineTox.chronicle.phrases import counted
from nineTox.rules.knowledge.advice import good_answer
from nineTox.rules.model.orders import TakeLosses
from nineTox.rules.model.questions import AskLosses
from nineTox.rules.model.terms import Refusal
from nineTox.rules.model.view import View
from nineTox.ui.battle.allocation import HOW, AllocationPage
from nineTox.ui.battle.outcome import OutcomePane
from nineTox.ui.battle.reveal import BattleReport
from nineTox.ui.phrases import battle_title, gauge, sentence, unit_kind, unit_style
from nineTox.ui.text import TextLike, dim, text
from nineTox.ui.widgets.table import ListTable


class LossesScreen(AllocationPage):
    """Shares out the power lost in a battle, to strike groups or in a breakthrough."""

    DEFAULT_CSS = """
    LossesScreen.-tall ListTable.under-report { height: auto; max-height: 40%; }
    """
    HELP = f"""\
Spread the power that you lost over the units that fought. A unit at 0 is destroyed, and its \
commander may die with it. Wounds heal, and faster with medicine.

{HOW}"""

    def __init__(self, view: View, question: AskLosses) -> None:
        good = good_answer(view, question)
        assert isinstance(good, TakeLosses)
        place = view.galaxy.name(question.place)
        battle = view.battle if question.cause != "breakthrough" else None
        cause = {
            "battle": "",
            "strike": f" to strike groups at {place}",
            "breakthrough": " breaking through",
        }
        super().__init__(
            battle_title(view, battle) if battle else sentence(f"the raid from {place}"),
            text(("spread your losses", "$accent")),
            ListTable(
                f"You lost {question.loss} power{cause[question.cause]}",
                ("unit", "class", "power", "loss", "left", ""),
                right=(2, 3),
            ),
            caps={unit: view.army.units[unit].power for unit in question.units},
            budget=question.loss,
            suggested=good.losses,
        )
        self._view, self._battle = view, battle
        self._commander_names = {each.unit: each.name for each in view.army.commanders}

    def body(self) -> ComposeResult:
        if self._battle:
            yield OutcomePane(self._battle, self._view).add_class("short-only")
            yield BattleReport(self._battle, self._view).add_class("tall-only")
            self.table.add_class("under-report")
        yield self.table

    def cells(self, line: int) -> Sequence[TextLike]:
        unit, loss = self._view.army.units[line], self.amounts[line]
        most = max(self._view.ruleset.units.power)
        bar = gauge(unit.power, most, 13, unit_style(unit), loss)
        left = text(f"{unit.power - loss:>2} ", bar)
        return (
            unit.title(self._view.galaxy),
            unit_kind(unit),
            str(unit.power),
            self.dial(line),
            text(("destroyed", "bold $marine")) if loss == unit.power else left,
            dim(self._commander_names.get(line, "")),
        )

    def order(self) -> TakeLosses:
        if self.left:
            raise Refusal(f"{self.left} of the {self.budget} lost must still go on some unit.")
        return TakeLosses(self.handed)

    def summary(self) -> TextLike:
        units = self._view.army.units
        lost = sum(loss == units[unit].power for unit, loss in self.handed)
        return text((f"{counted(lost, 'unit')} destroyed.", "bold")) if lost else "No unit is lost."
