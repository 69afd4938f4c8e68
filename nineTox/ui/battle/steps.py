"""The screen for placing the steps of a raid or of strike groups on planets (R1, K4)."""

from collections.abc import Sequence

from textual.app import ComposeResult

from nineTox.chronicle.phrases import counted
from nineTox.rules.knowledge.advice import good_steps
from nineTox.rules.knowledge.planets import after_steps
from nineTox.rules.model.orders import PlaceSteps
from nineTox.rules.model.questions import AskSteps
from nineTox.rules.model.terms import RESOURCES
from nineTox.rules.model.view import View
from nineTox.ui.battle.allocation import HOW, AllocationPage
from nineTox.ui.map.inset import Inset
from nineTox.ui.text import TextLike, dim, side_label, text
from nineTox.ui.widgets.table import ListTable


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
        # A planet under one's own fleet is likely to be one's own soon.
        besieged = [at for at in question.planets if view.units_at(view.galaxy.orbit(at))]
        good = good_steps(view, question, besieged if len(besieged) < len(question.planets) else ())
        raid = question.cause == "raid"
        suggested = dict(good.steps)
        planets = sorted(question.planets, key=lambda at: at not in suggested)
        super().__init__(
            "The raid" if raid else "The strike groups range on",
            text(("place steps", "$accent")),
            ListTable(
                f"Place up to {counted(question.steps, 'step')}",
                ("planet", "steps", "fresh", "tapped", "drained", "output lost"),
                right=(1, 2, 3, 4),
            ),
            caps={at: view.planets[at].steps_left for at in planets},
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
            after_steps(planets[at], steps).drained - planets[at].drained
            for at, steps in self.handed
        )
        spared = f" {counted(self.left, 'step')} spared." if self.left else ""
        return text((f"{drained or 'No'} population drained.", "bold"), spared)


def _change(before: int, after: int) -> TextLike:
    return dim(str(before)) if before == after else text(dim(f"{before}→"), (str(after), "bold"))
