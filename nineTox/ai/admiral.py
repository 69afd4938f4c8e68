"""The `admiral` AI, which simulates several ways to play its turn and takes the best.

It searches for its attack, again once the first real dice have fallen, and then for where its
forces end the turn.
"""

from collections.abc import Iterable, Iterator
from typing import Final

from nineTox.ai import battle_answers
from nineTox.ai.captain import Captain, build_up, dig_in, strike
from nineTox.ai.concession import is_hopeless
from nineTox.ai.enemy_habits import expected_style, habit_of
from nineTox.ai.evaluation import evaluate
from nineTox.ai.marine_groups import fleets
from nineTox.ai.one_fleet import attacks
from nineTox.ai.planner import Plan, Turn
from nineTox.ai.prices import Prices, has_fronts
from nineTox.ai.rollout import Step
from nineTox.ai.search import best_style
from nineTox.ai.style import PLAIN, SIEGE, SURE_THINGS_ONLY, Style
from nineTox.rules.model.orders import Concede
from nineTox.rules.model.questions import AskStrategy
from nineTox.rules.model.terms import Strategy
from nineTox.rules.model.view import View

_SEARCHED_ATTACKS: Final = 2
_OUTMATCHED_RATIO: Final = 1.3  # an enemy's marines over its own, from which its fleet may land
_WINNING_EVALUATION: Final = 4.0  # above it, the captain's heuristics will finish the war
_FULL_SIZE: Final = 70  # planets times sides: in a larger war, a plan takes more of the budget
_MAX_STATIONS: Final = 12
# Under the campaign rules, each plan is the captain's with these factors on some of its weights.
_ATTACK_SHIFTS: Final[tuple[dict[str, float], ...]] = (
    {"capture": 3, "care": 0.5},
    {"care": 3, "commitment": 10},
    {"flashpoint": 3},
    {"wound": 3, "care": 0.4},
    {"capture": 0.2},
    {"relief": 4},
    {"starving": 3, "prospect": 2},
    {"focus": 4},
    {"flashpoint": 0.2, "pull": 0.3},
)
_DEFENCE_SHIFTS: Final[tuple[dict[str, float], ...]] = (
    {"focus": 4, "care": 2},
    {"starving": 3, "prospect": 2},
    {"flashpoint": 3},
    {"shelter": 5},
    {"focus": 0.3, "flashpoint": 2},
    {"flashpoint": 0.2, "training": 2},
    {"prospect": 0.2, "starving": 0.2},
    {"loss": 3},
    {"pull": 3, "raiding": 0.2},
    {"cover": 8},
)


class Admiral(Captain):
    """A captain that searches. `budget` is the most plans that it simulates for one decision."""

    def __init__(self, seed: int, style: Style, budget: int) -> None:
        super().__init__(seed, style)
        self.budget = budget

    def plan(self, turn: Turn) -> Plan:
        if is_hopeless(turn.view):
            yield Concede()
        yield from (self._on_fronts if has_fronts(turn.view) else self._with_one_fleet)(turn)

    def _on_fronts(self, turn: Turn) -> Plan:
        yield from build_up(turn, self.style)
        for step in (strike, dig_in):
            styles = _front_styles(
                self.style, _ATTACK_SHIFTS if step is strike else _DEFENCE_SHIFTS
            )
            yield from step(turn, self._choose_style(turn.view, step, styles, PLAIN))

    def _with_one_fleet(self, turn: Turn) -> Plan:
        expected = expected_style(turn.view)
        yield from build_up(turn, self.style)
        style = self.style
        for _ in range(0 if turn.view.board.truce else _SEARCHED_ATTACKS):
            before = turn.view
            style = self._choose_style(before, strike, _attack_styles(before, self.style), expected)
            yield from attacks.attack(turn, style._replace(most_attacks=min(1, style.most_attacks)))
            if turn.view is before:
                break
        yield from strike(turn, style._replace(objective=None))
        styles = _defence_styles(turn.view, self.style, expected)
        yield from dig_in(turn, self._choose_style(turn.view, dig_in, styles, expected))

    def pick(self, view: View, question: AskStrategy) -> Strategy:
        return battle_answers.pick(
            view, question, self.style, self.random_for(view), habit_of(view)
        )

    def _choose_style(
        self, view: View, step: Step, styles: Iterable[Style], expected: Style
    ) -> Style:
        """The best of `styles` for a step, or its own style where a search is not worth while."""
        size = len(view.planets) * (len(view.side_names) - len(view.out))
        plans = self.budget * _FULL_SIZE // max(size, _FULL_SIZE)
        if plans < 2 or view.round < view.truce_rounds or evaluate(view) > _WINNING_EVALUATION:
            return self.style
        return best_style(view, step, styles, plans, expected, self.seed)


def _front_styles(style: Style, shifts: Iterable[dict[str, float]]) -> Iterator[Style]:
    """The usual style, and then one for each set of factors on its weights."""
    yield style
    weights = style.weights
    for shift in shifts:
        changed = {name: getattr(weights, name) * factor for name, factor in shift.items()}
        yield style._replace(weights=weights._replace(**changed))


def _attack_styles(view: View, style: Style) -> Iterator[Style]:
    """The styles to try for the attack, the usual one first."""
    yield style
    yield style._replace(most_attacks=0)
    yield style._replace(commitment_cost=SURE_THINGS_ONLY)
    yield style._replace(care=style.care / 3, commitment_cost=0, pickets_join="always")
    yield style._replace(most_attacks=0, raids=False)
    for units in fleets(view, with_pickets=True)[:1]:
        for option in attacks.options_of(Prices(view, style), units):
            aimed = style._replace(objective=option.place)
            yield aimed._replace(pickets_join="always")
            yield aimed._replace(pickets_join="never", commitment_cost=SURE_THINGS_ONLY)


def _defence_styles(view: View, style: Style, expected: Style) -> Iterator[Style]:
    """The styles to try for the end of the turn, the default first."""
    # A fleet on the ground can be shut in by a blockade, so it lands only with cause.
    prices = Prices(view, style)
    if prices.threat() < _OUTMATCHED_RATIO * prices.marines[view.me]:
        style = style._replace(stance="afloat")
    # A siege strands pickets that stay at home, so the better reply is a siege in return.
    siege = style._replace(besiegers=SIEGE.besiegers, siege=10 * style.siege)
    yield from (style, siege) if expected is PLAIN else (siege, style)
    yield style._replace(aloft=True, besiegers=0)
    yield style._replace(garrison=0.5, vital_garrison=0.6, spread=False)
    yield style._replace(stance="landed")
    yield style._replace(besiegers=0)
    yield style._replace(garrison=0.7, spread=False)
    yield style._replace(stance="afloat")
    for station in range(1, _MAX_STATIONS):
        yield style._replace(station=station)
