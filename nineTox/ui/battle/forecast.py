"""The screen that shows an attack's odds before the order is given."""

from collections.abc import Iterator, Sequence

from textual.content import Content

from nineTox.play.auto_answers import foregone_pick
from nineTox.rules.knowledge.battles import (
    forecast,
    possible_leaders,
)
from nineTox.rules.knowledge.preview import preview
from nineTox.rules.model.orders import (
    Answer,
    Attack,
)
from nineTox.rules.model.view import View
from nineTox.ui.battle.pick_page import Directed, PickPage, Prepared
from nineTox.ui.keys import Action, actions
from nineTox.ui.text import text


class ForecastScreen(PickPage[Attack]):
    """Shows an attack's odds, and dismisses with the attack if the player commits to it.

    It is only for an attack that opens a battle.
    """

    BINDINGS = actions(
        "Forecast", Action("commit", "enter", "attack", "Open the battle, and go on to pick")
    )
    commits = ("commit", *PickPage.commits)
    HELP = f"""\
No order is given yet. A strategy's number attacks and picks it, and a command action's key \
attacks and rolls for it. If the battle opens with news, such as a spy's report or a leader whose \
habit your pick does not beat, you are asked for your strategy again.

{PickPage.HELP}"""

    def __init__(self, view: View, attack: Attack, players: Sequence[str] = ()) -> None:
        opened = preview(view, attack).after
        assert opened is not None  # an attack is always previewed
        super().__init__(
            forecast(opened), "Forecast", "no order is given yet", players, possible_leaders(opened)
        )
        self._attack = attack
        self._foregone = foregone_pick(self.view, self.question)

    def warnings(self) -> Iterator[Content]:
        if self._attack.place in self.view.moles:
            yield text(("Your espionage is waiting here: you may see what they pick.", "$accent"))
        if self._foregone:
            yield text(
                (f"No pick can better {self._foregone} here, so you will not be asked.", "bold")
            )
        yield from super().warnings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("seal_marked", "advice"):
            return False
        needless = self._foregone and action in ("seal", "by_lot")
        return not needless and super().check_action(action, parameters)

    def action_commit(self) -> None:
        self.answer(self._attack)

    def give(self, order: Answer | Directed) -> None:
        self.answer(Prepared(self._attack, order, self.view, self.likely))
