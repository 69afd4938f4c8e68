"""The `admiral` AI, which simulates several ways to play its turn and takes the best.

It searches for its attacks, and then for where its forces end the turn. It reads its enemies'
picks, and has no habit in its own.
"""

from typing import Final

from nineTox.ai import battle_answers, fronts, operations
from nineTox.ai.candidates import candidates
from nineTox.ai.captain import Captain, build_up, dig_in, strike
from nineTox.ai.concession import is_hopeless
from nineTox.ai.enemy_habits import expected_style, habit_of, tells_of
from nineTox.ai.evaluation import win_chances
from nineTox.ai.one_fleet import attacks
from nineTox.ai.planner import Plan, Turn
from nineTox.ai.playbook import Playbook, kind_of, playbook_for
from nineTox.ai.prices import has_fronts
from nineTox.ai.rollout import Step
from nineTox.ai.search import Search
from nineTox.ai.style import PLAIN, SIEGE, Style
from nineTox.ai.theatre import theatre_of
from nineTox.rules.model.orders import Concede
from nineTox.rules.model.questions import AskStrategy
from nineTox.rules.model.terms import Side, Strategy
from nineTox.rules.model.view import View

_SURE_TO_WIN: Final = 0.985  # from this chance, its usual style will finish the war
_ABOUT_TO_WIN: Final = 0.45  # the chance that makes one of several enemies its rival
_FULL_SIZE: Final = 50  # planets times sides: in a larger war, a plan takes more of the budget
# The chance of winning by which a plan must beat the usual one, in attack and in defence. The more
# that simulations overrate other plans against real wars, the larger it is.
_MARGINS: Final = {"fronts": (0.015, 0.02), "one_fleet": (0.01, 0.03)}
_SEARCHES: Final = 2  # for attacks, in a turn


class Admiral(Captain):
    """A captain that searches. `budget` is the most plans that it simulates for one decision."""

    def __init__(
        self, seed: int, style: Style, budget: int, playbook: Playbook | None = None
    ) -> None:
        super().__init__(seed, style)
        self._budget, self._playbook = budget, playbook

    def plan(self, turn: Turn) -> Plan:
        if is_hopeless(turn.view):
            yield Concede()
        yield from build_up(turn, self.usual_style(turn.view))
        if not has_fronts(turn.view):  # where agents add too little to an attack to be kept for it
            yield from self._scout(turn)
        yield from self._strike(turn)
        yield from self._scout(turn)
        yield from self._take(turn, dig_in, self._best_style(turn.view, dig_in))

    def _scout(self, turn: Turn) -> Plan:
        if self.style.operations and self._searches(turn.view):
            yield from operations.scout_main_fleet(turn)

    def _searches(self, view: View) -> bool:
        """Whether a search is worth while."""
        if self._budget < 2 or view.round < view.truce_rounds:
            return False
        return win_chances(view, self._playbook_for(view).fit)[view.me] <= _SURE_TO_WIN

    def _strike(self, turn: Turn) -> Plan:
        """Make one attack and search again, since the dice will have changed the position."""
        for searches_left in reversed(range(0 if turn.view.board.truce else _SEARCHES)):
            before, style = turn.view, self._best_style(turn.view, strike)
            if searches_left:
                first = style._replace(most_attacks=min(1, style.most_attacks))
                yield from (fronts.fight if has_fronts(before) else attacks.attack)(turn, first)
                if turn.view.history is not before.history and self._budget > 1:
                    continue
                style = style._replace(objective=None)
            yield from self._take(turn, strike, style)
            return

    def _take(self, turn: Turn, step: Step, style: Style) -> Plan:
        """Take a step in a style. Outside the style's theatre, it takes it as usual."""
        if style.theatre is not None and has_fronts(turn.view):
            yield from (fronts.fight if step is strike else fronts.deploy)(turn, style)
            elsewhere = frozenset(turn.view.galaxy.places) - style.theatre
            yield from step(turn, self.usual_style(turn.view)._replace(theatre=elsewhere))
        else:
            yield from step(turn, style._replace(theatre=None))

    def usual_style(self, view: View) -> Style:
        """Its trained style, with what it now knows of its enemies."""
        style = self._playbook_for(view).usual.of(self.style)
        style = style._replace(tells=tells_of(view), rival=self._rival(view))
        # Pickets in orbit keep blockaders off, but are easy prey for an enemy that fights.
        return style._replace(aloft=True) if not expected_style(view).most_attacks else style

    def search(self, view: View, step: Step, usual: Style) -> Search:
        playbook = self._playbook_for(view)
        replies = [PLAIN, *(each.of(PLAIN) for each in reversed(playbook.exploiters))]
        if not has_fronts(view):
            # A plan that is safe from attack may be open to a siege, and the other way round.
            expected = expected_style(view)
            replies[:1] = expected, SIEGE._replace(most_attacks=0) if expected == PLAIN else PLAIN
        return Search(view, step, usual, replies, playbook.fit, self.seed)

    def pick(self, view: View, question: AskStrategy) -> Strategy:
        return battle_answers.pick(
            view, question, self.style_in_battle(view), self.random_for(view), habit_of(view)
        )

    def style_in_battle(self, view: View) -> Style:
        # Its trained care for its marines would lean every battle to one pick, which could be read.
        return self._playbook_for(view).usual.of(self.style)._replace(care=self.style.care)

    def _playbook_for(self, view: View) -> Playbook:
        return self._playbook or playbook_for(view)

    def _rival(self, view: View) -> Side | None:
        """The one of several enemies that is about to win, if any is."""
        if view.teams.count(view.enemies) < 2:
            return None
        chances = win_chances(view, self._playbook_for(view).fit)
        best = max(view.enemies, key=chances.__getitem__)
        return best if chances[best] > _ABOUT_TO_WIN or best in view.scoreboard.leads else None

    def _best_style(self, view: View, step: Step) -> Style:
        """The style for a step: the best that a search finds, where one is worth while."""
        usual, playbook = self.usual_style(view), self._playbook_for(view)
        if not self._searches(view):
            return usual
        usual = usual._replace(theatre=theatre_of(view))
        size = len(view.planets) * (len(view.side_names) - len(view.out))
        plans = max(2, self._budget * _FULL_SIZE // min(max(size, _FULL_SIZE), 2 * _FULL_SIZE))
        margin = 0.0 if usual.theatre else _MARGINS[kind_of(view)][step is not strike]
        styles = candidates(Turn(view, self.seed), step, usual, playbook)
        return self.search(view, step, usual).best(styles[: 2 * plans], plans, margin)
