"""A battle's public record, at whatever stage it has reached."""

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll

from nineTox.rules.model.battle import Battle
from nineTox.rules.model.terms import ATTACKER, DEFENDER
from nineTox.rules.model.view import View
from nineTox.ui.battle.dice_drawing import LEGEND
from nineTox.ui.battle.outcome import OutcomePane
from nineTox.ui.battle.revealed_side import RevealedSidePane


class BattleReport(Vertical):
    """Of the view it takes only names and the ruleset, so it is the same for everybody."""

    DEFAULT_CSS = """
    BattleReport { height: 1fr; }
    BattleReport > #rolls { height: 1fr; }
    BattleReport #showings { height: 100%; }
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
        self._revealed_sides = Horizontal(*self._panes, id="showings")
        self._outcome = OutcomePane(battle, view)
        self.show(battle, view)

    def compose(self) -> ComposeResult:
        yield VerticalScroll(self._revealed_sides, id="rolls")
        yield self._outcome

    def show(self, battle: Battle, view: View, progress: float = 1) -> None:
        """`progress`, from 0 to 1, is how far the reveal has been played."""
        for pane in self._panes:
            pane.show(battle, view, progress)
        self._revealed_sides.styles.min_height = self._panes[ATTACKER].least_height
        self._outcome.tell(battle, view, veiled=progress < 1)
