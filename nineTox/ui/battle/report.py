"""The widget that shows a battle's public record, however far the battle has got."""

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll

from nineTox.rules.model.battle import Battle
from nineTox.rules.model.terms import ATTACKER, DEFENDER
from nineTox.rules.model.view import View
from nineTox.ui.battle.dice_drawing import LEGEND
from nineTox.ui.battle.outcome import OutcomePane
from nineTox.ui.battle.revealed_side import RevealedSidePane


class BattleReport(Vertical):
    """Both sides' pools and dice, above the outcome.

    It takes only names and the ruleset from the view, so it is the same for everybody.
    """

    DEFAULT_CSS = """
    BattleReport { height: 1fr; }
    BattleReport > #rolls { height: 1fr; }
    BattleReport #revealed-sides { height: 100%; }
    """
    HELP = f"""\
Each side's pool starts from its power. Every modifier has a line, in dice, and the lines add up \
to the dice rolled.

{LEGEND}

Each hit removes one point of power, less the enemy's soak. Hits beyond the enemy's whole power \
are leftover, and soak too."""

    def __init__(self, battle: Battle, view: View) -> None:
        super().__init__()
        self._panes = [RevealedSidePane(battle, view, role) for role in (ATTACKER, DEFENDER)]
        self._revealed_sides = Horizontal(*self._panes, id="revealed-sides")
        self._outcome = OutcomePane(battle, view)
        self.show(battle, view)

    def compose(self) -> ComposeResult:
        yield VerticalScroll(self._revealed_sides, id="rolls")
        yield self._outcome

    def show(self, battle: Battle, view: View, progress: float = 1) -> None:
        """Show `battle`. `progress`, from 0 to 1, is how far the reveal's animation has got."""
        for pane in self._panes:
            pane.show(battle, view, progress)
        self._revealed_sides.styles.min_height = self._panes[ATTACKER].least_height
        self._outcome.tell(battle, view, hidden=progress < 1)
