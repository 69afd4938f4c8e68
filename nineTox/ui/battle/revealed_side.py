"""One side of the reveal: its strategy, the reckoning of its pool, and its dice."""

from typing import Final

from textual.content import Content
from textual.renderables.digits import DIGITS, DIGITS3X3_BOLD
from textual.widget import Widget

from nineTox.chronicle.phrases import dice, strategy_name
from nineTox.rules.model.battle import Battle, Line, Showing
from nineTox.rules.model.terms import Role
from nineTox.rules.model.view import View
from nineTox.rules.sections.dice import EXPLODES, hits_of
from nineTox.ui.battle.dice_drawing import cut_for, draw_pool, in_a_row, tally
from nineTox.ui.phrases import role_title, signed
from nineTox.ui.text import dim, fit, lines, text

# When, in an animation that runs from 0 to 1, the seal is broken and the first die lands.
_UNSEALED: Final = 0.15
_THROWN: Final = 0.4
_FEWEST_DICE_ROWS: Final = 3
_ROOM_FOR_LARGE_SCORE: Final = 15


class ShowingPane(Widget):
    """Both sides' panes keep their rows level, and draw their dice at one size."""

    DEFAULT_CSS = """
    ShowingPane { width: 1fr; height: 100%; padding: 0 1; text-wrap: nowrap; }
    """

    def __init__(self, battle: Battle, view: View, role: Role) -> None:
        super().__init__(classes="pane")
        self._role = role
        self.show(battle, view, 1)

    def show(self, battle: Battle, view: View, progress: float) -> None:
        self._battle, self._view, self._progress = battle, view, progress
        self.border_title = role_title(view, battle, self._role)
        self.refresh()

    @property
    def least_height(self) -> int:
        """With its border, its strategy and its tally."""
        return 4 + self._ledger_rows + _FEWEST_DICE_ROWS

    @property
    def _ledger_rows(self) -> int:
        return max((len(self._ledger(each, 0)) for each in self._battle.showings or ()), default=0)

    def render(self) -> Content:
        if self._battle.showings is None or self._progress < _UNSEALED:
            return self._sealed()
        showing, (width, height) = self._battle.revealed[self._role], self.size
        ledger = self._ledger(showing, width)
        read = (self._progress - _UNSEALED) / (_THROWN - _UNSEALED)
        rows = [self._strategy(showing, width), *ledger[: int(read * len(ledger))]]
        if self._progress < _THROWN:
            return lines(rows)
        rows += [Content()] * (self._ledger_rows - len(ledger))
        return lines(rows + self._pool(showing, width, height - len(rows)))

    def _sealed(self) -> Content:
        power = f"power {self._battle.powers[self._role]}"
        card = ("╭────────────╮", "│   sealed   │", "╰────────────╯", power)
        rows = [dim(row.center(self.size.width)) for row in card]
        return lines([""] * ((self.size.height - len(card)) // 2) + rows)

    def _strategy(self, showing: Showing, width: int) -> Content:
        name = strategy_name(self._battle, self._role, showing.strategy).upper()
        forced = "forced " if self._role and self._battle.forced else ""
        return text((name, "bold"), fit(dim(forced + showing.strategy), width - len(name), "right"))

    def _ledger(self, showing: Showing, width: int) -> list[Content]:
        """A line for each modifier, their sum, and what else the reveal disclosed."""
        rows = [_reckoned(showing, line, width) for line in showing.lines]
        total = f" {dice(showing.dice)}"
        rows.append(text(("─" * (width - len(total)), "$faint"), (total, "bold")))
        ruleset = self._view.ruleset
        if showing.leader:
            tactics = text(dim(" Tactics "), in_a_row(ruleset, showing.tactics))
            name = text(showing.leader).truncate(max(8, width - tactics.cell_length), ellipsis=True)
            rows.append(text(name, tactics))
        if showing.manoeuvre:
            case = ("best case", "$guard") if showing.best_case else ("worst case", "$marine")
            rows.append(text(ruleset.manoeuvres[showing.manoeuvre].name, dim(": "), case))
        rows += [
            text(f"{soak} free soak", dim(f" from {cause}")) for cause, soak in showing.free_soak
        ]
        if showing.harm:
            rows.append(dim(f"harm to the planet {signed(showing.harm)}"))
        return [fit(row, width) for row in rows]

    def _pool(self, showing: Showing, width: int, height: int) -> list[Content]:
        ruleset = self._view.ruleset
        thrown = min(1, (self._progress - _THROWN) / (1 - _THROWN))
        # The last dice land slowly, as they are the ones that decide.
        landed = showing.faces[: int((1 - (1 - thrown) ** 2) * len(showing.faces))]
        tumbling = showing.dice + landed.count(EXPLODES) - len(landed)
        most = max(len(each.faces) for each in self._battle.revealed)
        score = [tally(ruleset, landed)]
        if height >= _ROOM_FOR_LARGE_SCORE:
            *top, foot = _in_large(hits_of(ruleset, landed))
            score = [*top, text(foot, "  ", score[0])]
        room = height - len(score)
        cut = cut_for(most, width, room)
        longest = len(draw_pool(ruleset, (), cut, width, most))
        rows = [Content()] * ((room - longest) // 2) + draw_pool(
            ruleset, landed, cut, width, tumbling
        )
        return rows + [Content()] * (room - len(rows)) + score


def _in_large(number: int) -> list[Content]:
    """In Textual's digits of three rows."""
    glyphs = [DIGITS3X3_BOLD[3 * DIGITS.index(digit) :][:3] for digit in str(number)]
    return [
        text(("".join(part.ljust(3) for part in row), "bold $accent"))
        for row in zip(*glyphs, strict=True)
    ]


def _reckoned(showing: Showing, line: Line, width: int) -> Content:
    amount = line.hundredths / 100
    figure = f"{amount:.0f}" if line is showing.lines[0] else signed(amount)
    percent = "" if line.percent is None else f"{signed(line.percent)}%"
    figures = text(dim(f" {percent}"), f" {figure:>6}")
    label = line.label.removeprefix(f"{showing.strategy} ")  # which stands just above
    return text(fit(label, width - figures.cell_length), figures)
