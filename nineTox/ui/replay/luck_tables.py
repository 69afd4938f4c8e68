"""The tables of each side's luck with the dice, and of its picks."""

from collections.abc import Sequence
from typing import Final

from textual.content import Content

from nineTox.chronicle.statistics import Luck, Picks
from nineTox.rules.model.terms import STRATEGIES
from nineTox.ui.battle.pick_history import letter
from nineTox.ui.phrases import signed
from nineTox.ui.text import TextLike, columns, dim, fit, side_label, text
from nineTox.ui.widgets.rows import Row, Rows, row_of

_MAX_NAME_WIDTH: Final = 16


def verdict(luck: Luck) -> str:
    """A side's luck in words, by how many standard deviations its hits are from the mean.

    Fair dice stay within one in two wars of three, and within two in nearly all.
    """
    if not luck.dice:
        return "no dice yet"
    deviations = abs(luck.hits - luck.expected) / luck.spread
    if deviations < 1:
        return "as expected"
    return f"{'very ' * (deviations >= 2)}{'lucky' if luck.hits > luck.expected else 'unlucky'}"


def _name(side: int, names: Sequence[str]) -> Content:
    return side_label(side, names[side]).truncate(_MAX_NAME_WIDTH, ellipsis=True)


class LuckTable(Rows):
    DEFAULT_CSS = """
    LuckTable { padding: 0 1; }
    """

    def __init__(self, names: Sequence[str], luck: Sequence[Luck]) -> None:
        super().__init__(classes="pane")
        self.border_title = "Luck"
        self.border_subtitle = "hits rolled against hits expected"
        self._names, self._luck = names, luck

    def draw(self, width: int, height: int) -> Sequence[Row]:
        rows: list[Sequence[TextLike]] = [[*map(dim, ("", "dice", "hits", "expected", "", ""))]]
        rows += [
            (
                _name(side, self._names),
                str(luck.dice),
                text((str(luck.hits), "bold")),
                f"{luck.expected:.1f}",
                signed(round(luck.hits - luck.expected, 1)),
                dim(verdict(luck)),
            )
            for side, luck in enumerate(self._luck)
        ]
        return [row_of(line) for line in columns(rows, right=(1, 2, 3, 4))]


class PicksTable(Rows):
    DEFAULT_CSS = """
    PicksTable { padding: 0 1; }
    """

    def __init__(self, names: Sequence[str], picks: Sequence[Picks]) -> None:
        super().__init__(classes="pane")
        self.border_title = "Picks"
        self.border_subtitle = "A aggressive, C cautious, O opportunistic"
        self._names, self._picks = names, picks

    def draw(self, width: int, height: int) -> Sequence[Row]:
        letters = [letter(strategy) for strategy in STRATEGIES]
        rows: list[Sequence[TextLike]] = [[*map(dim, ("", *letters, "forced"))]]
        rows += [
            (_name(side, self._names), *map(str, picks.counts.values()), dim(str(picks.forced)))
            for side, picks in enumerate(self._picks)
        ]
        counts = columns(rows, right=(1, 2, 3, 4))
        room = max(2, width - counts[0].cell_length - 2)
        orders = ["".join(map(letter, picks.chosen)) for picks in self._picks]
        tails: list[TextLike] = [
            dim("in order"),
            *(f"…{o[1 - room :]}" if len(o) > room else o for o in orders),
        ]
        return [
            row_of(text(line, "  ", fit(tail, room)))
            for line, tail in zip(counts, tails, strict=True)
        ]
