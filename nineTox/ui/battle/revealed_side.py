"""The pane for one side of a battle's reveal: its strategy, how its pool adds up, and its dice."""

from typing import Final

from textual.content import Content
from textual.renderables.digits import DIGITS, DIGITS3X3_BOLD
from textual.widget import Widget

from nineTox.chronicle.phrases import dice, strategy_name
from nineTox.rules.knowledge.battles import EXPLODES, hits_of, is_typed, overrun_pick
from nineTox.rules.model.battle import Battle, PoolLine, RevealedSide
from nineTox.rules.model.ruleset import Manoeuvre
from nineTox.rules.model.terms import Role
from nineTox.rules.model.view import View
from nineTox.ui.battle.dice_drawing import die_size_for, draw_pool, in_a_row, tally
from nineTox.ui.phrases import conditions, role_title, signed
from nineTox.ui.text import dim, fit, lines, text

# When, in an animation that runs from 0 to 1, the strategy is shown and the first die lands.
_UNSEALED: Final = 0.15
_THROWN: Final = 0.4
_MIN_DICE_ROWS: Final = 3
_ROOM_FOR_LARGE_SCORE: Final = 15


class RevealedSidePane(Widget):
    """Draws one side's reveal. The two sides' panes line up, and draw their dice at one size."""

    DEFAULT_CSS = """
    RevealedSidePane { width: 1fr; height: 100%; padding: 0 1; text-wrap: nowrap; }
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
        """The rows needed, counting the border, the strategy and the tally."""
        return 4 + self._breakdown_rows + _MIN_DICE_ROWS

    @property
    def _breakdown_rows(self) -> int:
        roles = range(len(self._battle.revealed_sides or ()))
        return max((len(self._breakdown(role, 0)) for role in roles), default=0)

    def render(self) -> Content:
        if self._battle.revealed_sides is None or self._progress < _UNSEALED:
            return self._sealed()
        shown, (width, height) = self._battle.revealed[self._role], self.size
        breakdown = self._breakdown(self._role, width)
        read = (self._progress - _UNSEALED) / (_THROWN - _UNSEALED)
        rows = [self._strategy(shown, width), *breakdown[: int(read * len(breakdown))]]
        if self._progress < _THROWN:
            return lines(rows)
        rows += [Content()] * (self._breakdown_rows - len(breakdown))
        return lines(rows + self._pool(shown, width, height - len(rows)))

    def _sealed(self) -> Content:
        power = f"power {self._battle.powers[self._role]}"
        card = ("╭────────────╮", "│   sealed   │", "╰────────────╯", power)
        rows = [dim(row.center(self.size.width)) for row in card]
        return lines([""] * ((self.size.height - len(card)) // 2) + rows)

    def _strategy(self, shown: RevealedSide, width: int) -> Content:
        name = strategy_name(self._battle, self._role, shown.strategy).upper()
        forced = "forced " if self._role and self._battle.forced else ""
        if self._role and overrun_pick(self._view.board.rules, self._battle.powers):
            forced = "overrun, so "
        return text((name, "bold"), fit(dim(forced + shown.strategy), width - len(name), "right"))

    def _breakdown(self, role: Role, width: int) -> list[Content]:
        """A line for each modifier, their sum, and what else the reveal disclosed."""
        shown = self._battle.revealed[role]
        rows = [_pool_line(shown, line, width) for line in shown.lines]
        total = f" {dice(shown.dice)}"
        rows.append(text(("─" * (width - len(total)), "$faint"), (total, "bold")))
        ruleset = self._view.ruleset
        if shown.leader:
            tactics = text(dim(" Tactics "), in_a_row(ruleset, shown.tactics))
            name = text(shown.leader).truncate(max(8, width - tactics.cell_length), ellipsis=True)
            rows.append(text(name, tactics))
        if shown.manoeuvre:
            rows += self._manoeuvre(role, ruleset.manoeuvres[shown.manoeuvre])
        rows += [
            text(f"{soak} free soak", dim(f" from {cause}")) for cause, soak in shown.free_soak
        ]
        if shown.harm:
            rows.append(dim(f"harm to the planet {signed(shown.harm)}"))
        return [fit(row, width) for row in rows]

    def _manoeuvre(self, role: Role, manoeuvre: Manoeuvre) -> list[Content]:
        shown, other = self._battle.revealed[role], self._battle.revealed[1 - role]
        effect = manoeuvre.best if shown.best_case else manoeuvre.worst
        case = ("best case", "$guard") if shown.best_case else ("worst case", "$marine")
        if effect.applies(shown.strategy, other.strategy):
            return [text(manoeuvre.name, dim(": "), case)]
        needs = dim(f"only{conditions(effect.strategy, effect.against)}")
        return [text(manoeuvre.name, dim(": "), "did not apply"), needs]

    def _pool(self, shown: RevealedSide, width: int, height: int) -> list[Content]:
        ruleset = self._view.ruleset
        thrown = min(1, (self._progress - _THROWN) / (1 - _THROWN))
        # The last dice land slowly, as they are the ones that decide.
        landed = shown.faces[: int((1 - (1 - thrown) ** 2) * len(shown.faces))]
        landed = shown.faces if is_typed(shown.faces) else landed
        tumbling = max(0, shown.dice + landed.count(EXPLODES) - len(landed))
        most = max(len(each.faces) for each in self._battle.revealed)
        score = [tally(ruleset, landed)]
        if height >= _ROOM_FOR_LARGE_SCORE:
            *top, foot = _large_digits(hits_of(ruleset, landed))
            score = [*top, text(foot, "  ", score[0])]
        room = height - len(score)
        size = die_size_for(most, width, room)
        longest = len(draw_pool(ruleset, (), size, width, most))
        rows = [Content()] * ((room - longest) // 2) + draw_pool(
            ruleset, landed, size, width, tumbling
        )
        return rows + [Content()] * (room - len(rows)) + score


def _large_digits(number: int) -> list[Content]:
    """A number in Textual's large digits, which are three rows high."""
    glyphs = [DIGITS3X3_BOLD[3 * DIGITS.index(digit) :][:3] for digit in str(number)]
    return [
        text(("".join(part.ljust(3) for part in row), "bold $accent"))
        for row in zip(*glyphs, strict=True)
    ]


def _pool_line(shown: RevealedSide, line: PoolLine, width: int) -> Content:
    amount = line.hundredths / 100
    figure = f"{amount:.0f}" if line is shown.lines[0] else signed(amount)
    percent = "" if line.percent is None else f"{signed(line.percent)}%"
    figures = text(dim(f" {percent}"), f" {figure:>6}")
    label = line.label.removeprefix(f"{shown.strategy} ")  # the strategy is shown just above
    return text(fit(label, width - figures.cell_length), figures)
