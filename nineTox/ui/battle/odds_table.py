"""A battle's odds: as nine cards, or as the table of figures behind them."""

from collections.abc import Sequence
from typing import Final

from textual import events
from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from nineTox.chronicle.phrases import strategy_name
from nineTox.odds.matchups import MAX_POWER
from nineTox.odds.phrases import chance_by_dice, percent
from nineTox.odds.viewer import Expectation, ViewerOdds
from nineTox.rules.knowledge.battles import engaged_power, engagement, known_strategy, pool_size
from nineTox.rules.model.terms import STRATEGIES, Strategy
from nineTox.rules.model.view import View
from nineTox.ui.battle.strategy_cards import grid, pick_at, why_known
from nineTox.ui.keys import Action, actions
from nineTox.ui.phrases import signed
from nineTox.ui.text import TextLike, dim, fit, lines, text

_SOLVED_AT_ONCE: Final = 300  # the power that rolls dice, of both forces
_ROW_HEADER_WIDTH: Final = 27


def is_quickly_solved(view: View) -> bool:
    """Whether a battle's odds can be worked out between two frames."""
    rules = map(view.board.rules_of, view.fighting.sides)
    rolling = sum(map(engaged_power, rules, view.fighting.powers))
    return rolling <= _SOLVED_AT_ONCE


class OddsTable(Widget, can_focus=True):
    """Shows the cards or the figures, with a cursor on the picks that are `open_to_me`."""

    DEFAULT_CSS = """
    OddsTable { height: 1fr; max-height: 16; text-wrap: nowrap; }
    OddsTable.pane { height: 13; }
    .-tall OddsTable, .-tall OddsTable.pane { height: 19; max-height: 19; }
    """
    SCOPED_CSS = False
    BINDINGS = actions(
        "Sealing",
        Action("step(-1)", "up,left", "up", "Mark the strategy before", show=False),
        Action("step(1)", "down,right", "down", "Mark the next strategy", show=False),
    )
    HELP = """\
Your picks are the rows, and the enemy's are the columns. A card says that something happens if \
it does two times in three. To win is to destroy the defenders or drive them off. "Lose" and \
"deal" are power, on average, and units lost are the whole ones which that loss would cost. \
A commander dies with a force that is wiped out.

In the table of figures yours comes first in each pair: the dice rolled, the power lost, and the \
chance of being wiped out. ▲ marks an exchange in your favour and ▼ one against you. The mix is \
the equilibrium: picked by lot in those shares, your strategy cannot be out-guessed. It plays for \
the difference in losses alone. An enemy with a habit can be punished harder.

The odds are exact. They take it that cautious sides soak as the game would suggest, that no hits \
are sent elsewhere, and that your manoeuvre is as likely as its planner thinks. They leave \
out Tactics rolls, and whatever the enemy has prepared in secret."""

    class Solved(Message):
        """Posted when the odds have been worked out."""

    def __init__(
        self, view: View, open_to_me: Sequence[Strategy] = (), likely: Strategy | None = None
    ) -> None:
        super().__init__()
        self.matchups = False
        self._role = view.fighting.role_of(view.me)
        self._open, self._likely = open_to_me, likely
        self._view, self._engagement = view, engagement(view)
        self._theirs = known_strategy(view)
        self.viewer_odds: ViewerOdds | None = None  # until they are worked out
        self._why_no_odds = ""
        self.chosen: Strategy | None = None  # once the player has moved the cursor
        self.border_title = text("The odds", dim("  you : them"))
        if is_quickly_solved(view):
            self.viewer_odds = ViewerOdds(view, open_to_me or STRATEGIES)

    def show_matchups(self, shown: bool) -> None:
        """Show the figures, or else the cards."""
        self.matchups = shown
        self.set_class(shown, "pane")
        self.refresh()

    def on_mount(self) -> None:
        if self.viewer_odds is None:
            self.show(self._view)

    def show(self, view: View) -> None:
        """Work out the odds: at once for a small battle, in a thread for a large one."""
        self._view, self._engagement = view, engagement(view)
        self.viewer_odds, asked, power = None, self._engagement, sum(view.fighting.powers)

        def work() -> None:
            viewer_odds = ViewerOdds(view, self._open or STRATEGIES)
            if asked is self._engagement:
                self.viewer_odds = viewer_odds
                self.post_message(self.Solved())

        if is_quickly_solved(view):
            work()
        elif power <= MAX_POWER:
            self.border_subtitle = self._why_no_odds = "working out the odds…"
            self.run_worker(work, thread=True, exclusive=True)
        else:
            self.border_subtitle = self._why_no_odds = "too large a battle for exact odds"
        self.refresh()

    def on_odds_table_solved(self) -> None:
        self.border_subtitle = ""
        self.refresh()

    @property
    def marked(self) -> Strategy:
        """The strategy under the cursor. It starts on the best, where the player can see one."""
        mix = self.viewer_odds.mix if self.viewer_odds and (self.matchups or self._theirs) else {}
        return self.chosen or max(self._open, key=lambda strategy: mix.get(strategy, 0))

    def mark(self, strategy: Strategy) -> None:
        """Put the cursor on a strategy, if that is open."""
        if strategy in self._open:
            self.chosen = strategy
            self.refresh()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self._open)

    def action_step(self, by: int) -> None:
        self.chosen = self._open[(self._open.index(self.marked) + by) % len(self._open)]
        self.refresh()

    def on_click(self, event: events.Click) -> None:
        row = (event.y - self.gutter.top - 2) // (5 if self._roomy else 3)
        if not self.matchups:
            row = pick_at(event.y, self.size.height)
        if row in range(len(STRATEGIES)):
            self.mark(STRATEGIES[row])

    @property
    def _roomy(self) -> bool:
        return self.size.height > 11

    @property
    def _cell_width(self) -> int:
        return (self.size.width - _ROW_HEADER_WIDTH) // len(STRATEGIES)

    def render(self) -> Content:
        if not self.matchups:
            odds = self.viewer_odds or self._why_no_odds
            return lines(grid(self._view, odds, self._open, self.marked, self._likely, self.size))
        rows = self._header()
        for number, mine in enumerate(STRATEGIES, 1):
            if self._roomy:
                rows.append(text(" ", ("─" * (self.size.width - 2), "$faint")))
            rows += self._row(number, mine)
        return lines(rows)

    def _header(self) -> list[Content]:
        shares = self.viewer_odds.their_mix if self.viewer_odds else {}
        names: list[TextLike] = []
        notes: list[TextLike] = []
        for theirs in STRATEGIES:
            if theirs == self._theirs:
                names.append(text((theirs, "bold $accent")))
                notes.append(text((why_known(self._view).upper(), "bold $accent")))
            else:
                names.append(text((theirs, "$faint" if self._theirs else "bold")))
                notes.append(dim(percent(shares[theirs]) if shares and not self._theirs else ""))
        heads = ("they pick", "" if self._theirs else "their mix")
        return [
            text(fit(dim(head), _ROW_HEADER_WIDTH - 1, "right"), " ", *map(self._centred, cells))
            for head, cells in zip(heads, (names, notes), strict=True)
        ]

    def _row(self, number: int, mine: Strategy) -> list[Content]:
        marked = bool(self._open) and mine == self.marked
        name = strategy_name(self._view.fighting, self._role, mine)
        key = f"{number} " if mine in self._open else "  "
        heads = [
            text(("▸" if marked else " ", "$accent"), (key, "bold $accent"), (mine, "bold")),
            dim(f"   {name}"),
            text("   ", self._share(mine)),
            Content(),
        ]
        ground = self._view.fighting.arena == "ground"
        labels = ("dice", "lost", "wiped", "damage" if ground else "net")
        cells = [self._matchup(mine, theirs) for theirs in STRATEGIES]
        rows = [
            text(fit(head, _ROW_HEADER_WIDTH - len(label) - 1), dim(f"{label} "), *figures)
            for head, label, *figures in zip(heads, labels, *cells, strict=True)
        ][: 4 if self._roomy else 3]
        if self._open and mine not in self._open:
            return [text((row.plain, "$faint")) for row in rows]
        if marked:
            return [fit(row, self.size.width).stylize_before("on $panel") for row in rows]
        return rows

    def _share(self, mine: Strategy) -> Content:
        if len(self._open) == 1 or not self.viewer_odds:
            return Content()
        share = self.viewer_odds.mix.get(mine, 0)
        if self._theirs:
            return text(("best answer" if share else "", "bold $accent"))
        return text(dim("your mix "), (percent(share), "$accent"))

    def _matchup(self, mine: Strategy, theirs: Strategy) -> list[Content]:
        ruleset, lineups = self._view.ruleset, self._engagement.lineups
        pools = (
            str(pool_size(ruleset, lineups[self._role], mine, theirs)),
            str(pool_size(ruleset, lineups[1 - self._role], theirs, mine)),
        )
        rows = [self._paired(*pools), *[self._centred(dim("…"))] * 3]
        if self.viewer_odds:
            each = self.viewer_odds.of_matchup(mine, theirs)
            ground = self._view.fighting.arena == "ground"
            mark, style = _advantage_mark(each)
            lost, dealt = _mean(each.lost), _mean(each.dealt)
            harm = each.steps if ground and not self._roomy else None
            last = _mean(each.steps) if ground else signed(round(each.edge, 1))
            wiped = self._paired(
                chance_by_dice(self._view.ruleset, each.destroyed),
                chance_by_dice(self._view.ruleset, each.destroys),
            )
            rows = [
                self._paired(*pools, harm),
                self._paired(lost, f"{dealt} {mark}").stylize_before(style),
                wiped.highlight_regex("<1%", style="$dim"),
                self._centred(dim(last)),
            ]
        if self._theirs in (None, theirs):
            return rows
        return [text((row.plain, "$faint")) for row in rows]

    def _paired(self, mine: str, theirs: str, harm: float | None = None) -> Content:
        """A cell with both sides' figures, placed so that the colons line up from row to row."""
        left, colon = ((self._cell_width - 3) // 2, " : ") if self._roomy else (4, ":")
        pair = text(mine.rjust(left), dim(colon), theirs)
        if harm is not None:
            note = f" damage {harm:.0f}"
            fits = pair.cell_length + len(note) <= self._cell_width
            pair += dim(note if fits else f" dmg {harm:.0f}")
        return fit(pair, self._cell_width)

    def _centred(self, words: TextLike) -> Content:
        spare = max(0, self._cell_width - text(words).cell_length) // 2 if self._roomy else 0
        return fit(text(" " * spare, words), self._cell_width)


def _mean(amount: float) -> str:
    return f"{amount:.1f}" if amount < 99.95 else f"{amount:.0f}"


def _advantage_mark(expected: Expectation) -> tuple[str, str]:
    if abs(expected.edge) < 0.05:
        return " ", "bold"
    return ("▲", "bold $guard") if expected.edge > 0 else ("▼", "bold $marine")
