"""The `captain` AI, and the three steps of its turn: `build_up`, `strike` and `dig_in`."""

from nineTox.ai import battle_answers, commanders, economy, fronts, one_fleet, operations
from nineTox.ai.concession import is_hopeless
from nineTox.ai.planner import Plan, Planner, Turn
from nineTox.ai.prices import has_fronts
from nineTox.ai.style import PLAIN, Style
from nineTox.rules.knowledge.advice import good_answer
from nineTox.rules.model.orders import Answer, Concede, Seal, Soak
from nineTox.rules.model.questions import AskSoak, AskStrategy, Question
from nineTox.rules.model.terms import Strategy
from nineTox.rules.model.view import View


def build_up(turn: Turn, style: Style) -> Plan:
    """The first step of a turn: retool, equip units, and win over and place commanders."""
    if not style.hasty:
        yield from economy.retool(turn, style)
    yield from economy.equip(turn, style)
    if style.operations and style.commanders:
        yield from operations.before_the_battles(turn, style)
    if style.commanders and not (has_fronts(turn.view) or style.hasty):
        yield from commanders.post_commanders(turn)


def strike(turn: Turn, style: Style) -> Plan:
    """The second step of a turn: its battles."""
    yield from (fronts if has_fronts(turn.view) else one_fleet).fight(turn, style)


def dig_in(turn: Turn, style: Style) -> Plan:
    """The last step of a turn: place fleets and guards, and spend spare actions and resolve."""
    if not style.hasty:
        yield from economy.equip(turn, style)  # with what the battles have freed
    yield from (fronts if has_fronts(turn.view) else one_fleet).deploy(turn, style)
    if style.commanders and not (has_fronts(turn.view) or style.hasty):
        yield from commanders.hold_council(turn)
    if style.operations:
        yield from operations.spend_the_rest(turn, style)


class Captain(Planner):
    """Plays its turn by heuristics, and mostly picks as its leading commander's doctrine says."""

    def __init__(self, seed: int, style: Style = PLAIN) -> None:
        super().__init__(seed)
        self.style = style

    def plan(self, turn: Turn) -> Plan:
        if is_hopeless(turn.view):
            yield Concede()
        yield from build_up(turn, self.style)
        yield from strike(turn, self.style)
        yield from dig_in(turn, self.style)

    def answer(self, view: View, question: Question) -> Answer:
        match question:
            case AskStrategy():
                action = battle_answers.command_action(view, question, self.style)
                return action or Seal(self.pick(view, question))
            case AskSoak():
                return Soak(battle_answers.soak(view, question, self.style_in_battle(view)))
        return good_answer(view, question)

    def style_in_battle(self, view: View) -> Style:
        """The style whose prices set the stakes of a battle."""
        return self.style

    def pick(self, view: View, question: AskStrategy) -> Strategy:
        """The strategy to seal in this battle."""
        counsel = battle_answers.by_doctrine(view, question, self.seed)
        return battle_answers.pick(
            view, question, self.style, self.random_for(view), counsel=counsel
        )
