"""The banner that marks a rout, a fallen capital or the end of a war."""

from collections.abc import Collection, Sequence
from time import monotonic
from typing import Final, NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static

from nineTox.chronicle.narration import NewsLine
from nineTox.rules.events.combat import Settled
from nineTox.rules.events.war import Captured, WarEnded
from nineTox.rules.model.battle import is_walkover
from nineTox.rules.model.terms import Side
from nineTox.rules.model.view import View
from nineTox.ui.keys import ANY_KEY
from nineTox.ui.phrases import without_capital
from nineTox.ui.text import lines, text
from nineTox.ui.theme import side_style
from nineTox.ui.widgets.dialogs import Passable

SECONDS: Final = 2.5
_OPENING_SECONDS: Final = 0.5
_ROUT_RATIO: Final = 3  # of the loser's losses to the winner's
_LEAST_ROUT: Final = 10  # power lost
# The outcomes in which the attacker, and the defender, leaves the field to the other.
_BEATEN: Final = (("lost", "held"), ("won", "retreated"))
_LETTERS: Final = "ACDEFIKLNORTUVWY"
_FONT: Final = (
    "┏━┓┏━╸┳━┓┏━╸┏━╸╺┳╸╻┏╸╻  ┏┓╻┏━┓┏━┓╺┳╸╻ ╻╻ ╻╻ ╻╻ ╻",
    "┣━┫┃  ┃ ┃┣╸ ┣╸  ┃ ┣┻┓┃  ┃┗┫┃ ┃┣┳┛ ┃ ┃ ┃┃┏┛┃╻┃┗┳┛",
    "╹ ╹┗━╸┻━┛┗━╸╹  ╺┻╸╹ ╹┗━╸╹ ╹┗━┛╹┗╸ ╹ ┗━┛┗┛ ┗┻┛ ╹ ",
)


class Moment(NamedTuple):
    word: str
    caption: str
    side: Side | None  # whose colour it has


def moment_of(view: View, news: Sequence[NewsLine], sides: Collection[Side]) -> Moment | None:
    """The greatest moment in some news, for the people who play `sides`."""
    for line in reversed(news):  # a battle comes before its capture, and that before the end
        match line.event:
            case WarEnded(ending):
                lost = bool(sides) and not any(side in sides for side in ending.winners)
                word = "DRAW" if ending.winner is None else "DEFEAT" if lost else "VICTORY"
                return Moment(word, line.text, ending.winner)
            case Captured(side, planet) if planet in view.galaxy.capitals:
                caption = " ".join([line.text, *without_capital(view, view.teams.sides)])
                return Moment("TAKEN" if side in sides else "FALLEN", caption, side)
            case Settled(losses=losses, outcome=outcome) if (
                battle := line.battle
            ) and not is_walkover(battle.powers):
                loser = int(losses[1] > losses[0])
                least = max(_LEAST_ROUT, battle.powers[loser] / 2, _ROUT_RATIO * min(losses))
                is_rout = losses[loser] >= least and outcome in _BEATEN[loser]
                if is_rout and any(side in sides for side in battle.sides):
                    word = "ROUT" if battle.sides[1 - loser] in sides else "ROUTED"
                    caption = f"{line.summary} Losses: {losses[loser]} to {min(losses)}."
                    return Moment(word, caption, battle.sides[1 - loser])
    return None


class MomentScreen(ModalScreen[None], Passable[None]):
    """Opens a moment's word across the map. It closes by itself, or on any key or click."""

    DEFAULT_CSS = """
    MomentScreen { align: center middle; background: $background 40%; }
    MomentScreen Static { width: 100%; padding: 1 2; background: $surface; text-align: center; }
    """
    commits = ANY_KEY

    def __init__(self, moment: Moment, seconds: float = SECONDS) -> None:
        super().__init__()
        self.moment, self._seconds, self._banner = moment, seconds, Static()
        self._start = monotonic()

    def compose(self) -> ComposeResult:
        yield self._banner

    def on_mount(self) -> None:
        self._draw()
        self.set_interval(_OPENING_SECONDS / 8, self._draw, repeat=9)
        self.set_timer(self._seconds, self.close)

    def _draw(self) -> None:
        (word, caption, side), width = self.moment, self.app.size.width - 4
        style = f"bold {'$accent' if side is None else side_style(side)}"
        opened = min(1, (monotonic() - self._start) / _OPENING_SECONDS)
        gap, rule = " " * round(2 * opened), text(("━" * max(2, round(width * opened)), style))
        starts = [3 * _LETTERS.index(letter) for letter in word]
        # A blank that is not a space keeps centring from trimming the last letter's rows.
        rows = [gap.join(row[at : at + 3] for at in starts).replace(" ", "\xa0") for row in _FONT]
        large = [text((row, style)) for row in rows]
        self._banner.update(lines([rule, Content(), *large, Content(), caption, Content(), rule]))

    def close(self) -> None:
        self.answer(None)

    def on_key(self, event: events.Key) -> None:
        super().on_key(event)
        event.prevent_default().stop()
        self.close()

    on_click = close
