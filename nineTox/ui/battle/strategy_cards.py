"""A battle's three choices side by side: each in plain words, with what it could win and cost."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import fsum
from typing import Final, NamedTuple

from textual.content import Content

from nineTox.chronicle.phrases import strategy_name
from nineTox.odds.matchups import Odds
from nineTox.odds.phrases import percent
from nineTox.odds.pools import uncertain
from nineTox.rules.knowledge.battles import known_strategy, wreckage_targets
from nineTox.rules.model.terms import ATTACKER, STRATEGIES, Strategy
from nineTox.rules.model.view import View
from nineTox.ui.phrases import sentence, warning
from nineTox.ui.text import dim, fit, text

Mix = dict[Strategy, float]
_GISTS: Final[dict[Strategy, str]] = {
    "aggressive": "Crushes caution. Bloody for both if they are aggressive too.",
    "cautious": "Beats opportunists, and you may soak hits after the roll.",
    "opportunistic": "Outflanks aggression, and is never caught out badly.",
}
_WIDTH_OF_LABELS: Final = 10


class Expectation(NamedTuple):
    """What the viewer can expect from a battle."""

    lost: float  # the viewer's mean loss
    dealt: float  # the enemy's mean loss
    p_destroyed: float  # the chance of being destroyed
    p_destroys: float  # the chance of destroying the enemy
    won: float  # the chance that the attacker destroys the defender or drives it off
    steps: float
    strike_steps: float  # the mean harm to the planet

    @property
    def edge(self) -> float:
        """The enemy's mean loss less the viewer's."""
        return self.dealt - self.lost


class ViewerOdds:
    """The odds from the viewer's side, with each side's mix of strategies.

    A side that has no choice left has that one strategy as its mix.
    """

    def __init__(self, view: View, odds: Odds, open_to_me: Sequence[Strategy]) -> None:
        self._odds, self._role = odds, view.fighting.role_of(view.me)
        theirs = known_strategy(view)
        self.their_mix: Mix = {theirs: 1} if theirs else odds.equilibrium[1 - self._role]
        self.mix: Mix = odds.equilibrium[self._role]
        if theirs or len(open_to_me) == 1:
            best = max(open_to_me or STRATEGIES, key=lambda mine: self.of_strategy(mine).edge)
            self.mix = {best: 1}

    def of_matchup(self, mine: Strategy, theirs: Strategy) -> Expectation:
        each = self._odds.matchups[(theirs, mine) if self._role else (mine, theirs)]
        way = 1 if self._role == ATTACKER else -1
        lost, dealt = (each.attacker_loss, each.defender_loss)[::way]
        p_destroyed, p_destroys = (each.attacker_destroyed, each.defender_destroyed)[::way]
        won = each.attacker_wins
        return Expectation(lost, dealt, p_destroyed, p_destroys, won, each.steps, each.strike_steps)

    def of_strategy(self, mine: Strategy) -> Expectation:
        """What one strategy can expect against the enemy's mix."""
        shares = self.their_mix.items()
        return _weighted_mean((share, self.of_matchup(mine, theirs)) for theirs, share in shares)

    def of_mix(self) -> Expectation:
        """What the viewer's mix can expect against the enemy's."""
        return _weighted_mean((share, self.of_strategy(mine)) for mine, share in self.mix.items())


def _weighted_mean(parts: Iterable[tuple[float, Expectation]]) -> Expectation:
    weighted = ([share * figure for figure in expected] for share, expected in parts)
    return Expectation(*map(fsum, zip(*weighted, strict=True)))


def cards(
    view: View,
    odds: ViewerOdds | str,
    open_to_me: Sequence[Strategy],
    marked: Strategy | None,
    size: tuple[int, int],
) -> list[Content]:
    """The rows of three framed cards that fill a size. `odds` may be why there are none.

    With no strategy open, it is a forecast.
    """
    width, height = size[0] // len(STRATEGIES), size[1]
    drawn = []
    for number, mine in enumerate(STRATEGIES, 1):
        name = sentence(strategy_name(view.fighting, view.fighting.role_of(view.me), mine))
        title = text((f"{number} " * (mine in open_to_me), "bold $accent"), (name, "bold"))
        card = _framed(
            title, list(_body(view, odds, mine, width - 4)), width, height, mine == marked
        )
        closed = open_to_me and mine not in open_to_me
        drawn.append([text((row.plain, "$faint")) for row in card] if closed else card)
    return [text(*parts) for parts in zip(*drawn, strict=True)]


def _framed(
    title: Content, body: list[Content], width: int, height: int, marked: bool
) -> list[Content]:
    box, style = ("┏━┓┃┗┛", "$accent") if marked else ("╭─╮│╰╯", "$faint")
    top_left, across, top_right, side, bottom_left, bottom_right = list(box)
    title = text(" ", title, " ").truncate(width - 2, ellipsis=True)
    rule = across * (width - 2 - title.cell_length)
    rows = [*body, *[Content()] * height][: height - 2]
    return [
        text((top_left, style), title, (rule + top_right, style)),
        *(text((f"{side} ", style), fit(row, width - 4), (f" {side}", style)) for row in rows),
        text((bottom_left + across * (width - 2) + bottom_right, style)),
    ]


def _body(view: View, odds: ViewerOdds | str, mine: Strategy, width: int) -> Iterator[Content]:
    known, role = known_strategy(view), view.fighting.role_of(view.me)
    best = not isinstance(odds, str) and known is not None and mine in odds.mix
    yield text(dim(mine), (" ✓ best" * best, "bold $accent"))
    longest = max(len(text(gist).wrap(width)) for gist in _GISTS.values())
    yield from [*text(_GISTS[mine]).wrap(width), *[Content()] * longest][:longest]
    if isinstance(odds, str):
        yield from dim(odds).wrap(width)
        return
    cases = [odds.of_matchup(mine, theirs) for theirs in ([known] if known else STRATEGIES)]

    def span(
        label: str, of: Callable[[Expectation], float], show: Callable[[float], str]
    ) -> Content:
        least, most = (show(pick(map(of, cases))) for pick in (min, max))
        figures = most if least == most else f"{least} to {most}"
        return text(dim(label.ljust(_WIDTH_OF_LABELS)), (figures, "bold"))

    def chance(value: float) -> str:
        return percent(uncertain(value))

    whole = "{:.0f}".format
    if role == ATTACKER:
        yield span("you win", lambda case: case.won, chance)
    else:
        yield span("you hold", lambda case: 1 - case.won, chance)
    yield span("you lose", lambda case: case.lost, whole)
    yield span("they lose", lambda case: case.dealt, whole)
    if view.fighting.arena == "ground":
        yield span("harm", lambda case: case.steps, whole)
    else:
        yield from (row for line in _wreckage(view, odds, mine) for row in line.wrap(width))


def _wreckage(view: View, odds: ViewerOdds, mine: Strategy) -> Iterator[Content]:
    """What strike groups could do to planets if this strategy meets the right one (K4)."""
    known, role = known_strategy(view), view.fighting.role_of(view.me)
    if mine == "aggressive" and known in (None, "opportunistic"):
        steps = odds.of_matchup(mine, "opportunistic").strike_steps
        if round(steps) and (own := wreckage_targets(view, 1 - role)):
            name = view.galaxy.name(own[0]) if len(own) == 1 else f"{len(own)} planets"
            yield warning(f"Risks {steps:.0f} harm to {name}")
    if mine == "opportunistic" and known in (None, "aggressive"):
        steps = odds.of_matchup(mine, "aggressive").strike_steps
        if round(steps) and wreckage_targets(view, role):
            yield dim(f"Could do {steps:.0f} harm to their planets")
