"""The screen for choosing the lanes that strike groups run, and where their hits go (K1)."""

from collections.abc import Sequence

from textual.app import ComposeResult

from nineTox.chronicle.phrases import counted, dice
from nineTox.odds.pools import mean_hits
from nineTox.rules.knowledge.advice import good_answer
from nineTox.rules.knowledge.battles import hits_sent, return_dice, strike_reach
from nineTox.rules.model.orders import Strike
from nineTox.rules.model.questions import AskStrike
from nineTox.rules.model.view import View
from nineTox.ui.base_app import key_for
from nineTox.ui.battle.allocation import HOW, AllocationPage
from nineTox.ui.keys import Action, actions
from nineTox.ui.map.inset import Inset
from nineTox.ui.phrases import battle_title, place_label
from nineTox.ui.text import TextLike, dim, text
from nineTox.ui.widgets.table import ListTable


class StrikeScreen(AllocationPage):
    DEFAULT_CSS = """
    StrikeScreen ListTable { height: auto; max-height: 55%; }
    """
    BINDINGS = actions(
        "Handing out",
        Action("run", "r", "run lane", "Run the marked lane, or leave it be", priority=True),
    )
    HELP = f"""\
Strike groups that meet an armada may send hits at its side's other marines, and keep the rest. \
Every place that is hit fires back, and its hits join the armada's. A lane that the enemy \
interdicts must be run to reach what lies beyond, and fires too, cancelling some hits sent at it.

Afterwards, the power that you removed anywhere earns steps on planets in reach that have no \
marines left.

{HOW}"""

    def __init__(self, view: View, question: AskStrike) -> None:
        good = good_answer(view, question)
        assert isinstance(good, Strike)
        super().__init__(
            battle_title(view, view.fighting),
            text(("strike groups", "$accent")),
            ListTable(
                f"Send any of your {counted(question.hits, 'hit')} at distant marines",
                ("target", "power", "hits", "fires back", ""),
                right=(1, 2),
            ),
            # Only an interdictor cancels hits, so only there can more than its power be of use.
            caps={
                place: question.hits if place in question.lanes else power
                for place, power in question.targets
            },
            budget=question.hits,
            suggested=good.targets,
        )
        self._view, self._question = view, question
        self._powers = dict(question.targets)
        self._role = view.fighting.role_of(view.me)
        self._run = self._suggested_run = good.run
        self._reach: set[int] = set()
        self._inset = Inset(view)

    def body(self) -> ComposeResult:
        yield self.table
        yield self._inset

    def redraw(self) -> None:
        view, lanes = self._view, self._question.lanes
        self._reach = set(strike_reach(view.board, view.fighting, self._role, lanes, self._run))
        super().redraw()
        self.on_list_table_moved()

    def on_list_table_moved(self) -> None:
        self._inset.point_at(self.table.current, self._reach & self._powers.keys())
        self.refresh_bindings()

    def _return_dice(self, place: int) -> int:
        return return_dice(self._view.ruleset, self._view.galaxy, place, self._powers[place])

    def cells(self, line: int) -> Sequence[TextLike]:
        power, sent, fire = self._powers[line], self.amounts[line], dice(self._return_dice(line))
        if line not in self._reach:
            note = text(("behind a lane that is not run", "$warning" if sent else "$dim"))
        elif line in self._question.lanes:
            note = (
                text(("[✓] run", "$accent"))
                if line in self._run
                else dim(f"[ ] run: {key_for(self.app, 'handing_out.run')}")
            )
        elif sent == power:
            note = text(("destroyed", "$marine"))
        else:
            note = text()
        return (
            place_label(self._view, line),
            str(power),
            self.dial(line),
            fire if sent or line in self._run else dim(fire),
            note,
        )

    def order(self) -> Strike:
        order = Strike(self._run, self.handed)
        hits_sent(self._view.board, self._view.fighting, self._question, order)
        return order

    def summary(self) -> TextLike:
        battle, firing = self._view.fighting, {*self._run, *dict(self.handed)}
        fire = sum(mean_hits(self._view.ruleset, self._return_dice(place)) for place in firing)
        return text(
            (f"{self.left} kept", "bold"),
            f" for the armada of {battle.powers[1 - self._role]}. Its ",
            counted(battle.revealed[1 - self._role].hits, "hit"),
            f" and about {fire:.0f} more" if firing else "",
            f" fall on your {battle.powers[self._role]}.",
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "run" or self.table.current in self._question.lanes

    def action_run(self) -> None:
        toggled = {*self._run} ^ {self.table.current}
        self._run = tuple(lane for lane in self._question.lanes if lane in toggled)
        self.redraw()

    def action_suggest(self) -> None:
        self._run = self._suggested_run
        super().action_suggest()
