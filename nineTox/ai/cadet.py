"""The `cadet` AI, which builds a fleet, takes what is plainly weak, and picks by a doctrine."""

from nineTox.ai import attacks, economy, fleet_stations, garrisons, pickets, raids
from nineTox.ai.planner import Plan, Planner, Turn
from nineTox.ai.style import PLAIN, Style
from nineTox.odds.random_stream import RandomStream
from nineTox.rules.knowledge.advice import good_answer
from nineTox.rules.model.orders import Answer, Seal
from nineTox.rules.model.questions import AskStrategy, Question
from nineTox.rules.model.ruleset import Doctrine
from nineTox.rules.model.view import View
from nineTox.rules.sections.doctrines import chose_in, doctrine_pick, free_picks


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
            staff=False,
        )

    def plan(self, turn: Turn) -> Plan:
        view, style = turn.view, self.style
        if 3 * view.scores[view.me] > 2 * sum(view.scores):
            # The war is won, so it throws in everything rather than let it drag on.
            style = style._replace(most_attacks=PLAIN.most_attacks, pickets_join="always")
        for step in (
            economy.retool,
            economy.equip,
            attacks.attack,
            raids.raid,
            fleet_stations.station_fleets,
            pickets.post_pickets,
            garrisons.garrison,
        ):
            yield from step(turn, style)

    def answer(self, view: View, question: Question) -> Answer:
        if not isinstance(question, AskStrategy) or len(question.strategies) == 1:
            return good_answer(view, question)
        battle = view.fighting
        enemy_picks = free_picks(view.history, battle.sides[1 - battle.role_of(view.me)])
        own = chose_in(view.history, view.me)
        return Seal(doctrine_pick(self._doctrine(view), view.me, own, enemy_picks))

    def _doctrine(self, view: View) -> Doctrine:
        """Its doctrine for the whole war: a cycle of several picks, if the ruleset has one."""
        doctrines = [doctrine for _, doctrine in sorted(view.ruleset.doctrines.items())]
        cycles = [each for each in doctrines if each.rule == "cycle" and len(each.pattern) > 1]
        return RandomStream("ai", self.seed, view.me, "doctrine").pick(cycles or doctrines)
