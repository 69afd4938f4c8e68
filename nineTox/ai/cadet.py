"""The `cadet` AI, which builds a fleet, takes what is plainly weak, and picks by a doctrine."""

from nineTox.ai import economy, fronts, one_fleet
from nineTox.ai.battle_answers import by_doctrine
from nineTox.ai.concession import is_hopeless
from nineTox.ai.planner import Plan, Planner, Turn
from nineTox.ai.prices import has_fronts
from nineTox.ai.style import PLAIN, Style
from nineTox.rules.knowledge.advice import good_answer
from nineTox.rules.model.orders import Answer, Concede, Seal
from nineTox.rules.model.questions import AskStrategy, Question
from nineTox.rules.model.view import View


class Cadet(Planner):
    """The easiest opponent: few attacks, thin garrisons, and no command actions or operations."""

    def __init__(self, seed: int, style: Style = PLAIN) -> None:
        super().__init__(seed)
        self.style = style._replace(
            most_attacks=3,
            pickets_join="never",
            besiegers=style.besiegers // 3,
            garrison=style.garrison / 2,
            home_guard=0.5,
            reserve=4,
            commanders=False,
            operations=False,
        )

    def plan(self, turn: Turn) -> Plan:
        view, style = turn.view, self.style
        if is_hopeless(view):
            yield Concede()
        if 3 * view.scores[view.me] > 2 * sum(view.scores):
            # The war is won, so it throws in everything rather than let it drag on.
            style = style._replace(most_attacks=PLAIN.most_attacks, pickets_join="always")
        plans = fronts if has_fronts(view) else one_fleet
        for step in (economy.retool, economy.equip, plans.fight, plans.deploy):
            yield from step(turn, style)

    def answer(self, view: View, question: Question) -> Answer:
        if isinstance(question, AskStrategy) and len(question.strategies) > 1:
            return Seal(by_doctrine(view, question, self.seed))
        return good_answer(view, question)
