"""The forecast of an attack, on which its first decision may be taken too."""

from collections.abc import Iterator, Sequence

from textual.content import Content

from nineTox.play.auto_answers import is_foregone
from nineTox.rules.knowledge.battles import forecast, possible_leaders
from nineTox.rules.knowledge.preview import preview
from nineTox.rules.model.orders import Answer, Attack
from nineTox.rules.model.terms import Side
from nineTox.rules.model.view import View
from nineTox.ui.battle.sealing import PickPage, Prepared
from nineTox.ui.keys import Action, actions
from nineTox.ui.text import text


class ForecastScreen(PickPage[Attack]):
    """Shows an attack's odds, and dismisses with the attack if the player commits to it.

    It is only for an attack that opens a battle.
    """

    BINDINGS = actions(
        "Forecast", Action("commit", "enter", "attack", "Commit to the battle, and go on to seal")
    )
    commits = ("commit", *PickPage.commits)
    HELP = f"""\
Nothing is committed yet. A strategy's number attacks and seals it, and a command action's key \
attacks and rolls for it. If the battle opens with news, such as a spy's report or a leader whose \
habit you know, you are asked for your strategy again.

{PickPage.HELP}"""

    def __init__(self, view: View, attack: Attack, people: Sequence[Side] = ()) -> None:
        opened = preview(view, attack).after
        if opened is None:
            raise ValueError("an attack is always previewed")
        super().__init__(
            forecast(opened), "forecast: pick to attack", people, possible_leaders(opened)
        )
        self._attack = attack
        self._foregone = is_foregone(self.view, self.question)

    def warnings(self) -> Iterator[Content]:
        if self._attack.place in self.view.moles:
            yield text(("Your espionage is waiting here: you may see what they seal.", "$accent"))
        if self._foregone:
            yield text(("No pick can matter here, so you will not be asked for one.", "bold"))
        yield from super().warnings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("seal_marked", "advice"):
            return False
        needless = self._foregone and action in ("seal", "by_lot")
        return not needless and super().check_action(action, parameters)

    def action_commit(self) -> None:
        self.answer(self._attack)

    def give(self, order: Answer) -> None:
        self.answer(Prepared(self._attack, order, self.view, self.likely))
