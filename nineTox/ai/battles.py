"""The answers in a battle: command actions, a strategy, and soak."""

from collections.abc import Mapping
from math import fsum
from operator import mul
from typing import Final

from nineTox.ai.attacks import Attacks
from nineTox.ai.estimate import BattleMeans, die_moments, equilibrium, estimate
from nineTox.ai.prices import Prices
from nineTox.ai.weights import Weights
from nineTox.odds.random_stream import RandomStream
from nineTox.rules.knowledge.advice import likely_manoeuvre_dice
from nineTox.rules.knowledge.battles import (
    engagement,
    known_strategy,
    manoeuvre_cases,
    will_be_seen,
)
from nineTox.rules.knowledge.race import next_pay
from nineTox.rules.model import orders
from nineTox.rules.model.orders import Answer
from nineTox.rules.model.questions import AskSoak, AskStrategy
from nineTox.rules.model.ruleset import Effect
from nineTox.rules.model.terms import ATTACKER, DEFENDER, STRATEGIES, Strategy
from nineTox.rules.model.view import View
from nineTox.rules.sections.battle_result import harm_with, losses_with, outcome_with, soak_open_to
from nineTox.rules.sections.doctrines import doctrine_pick, drills, free_picks, led_by
from nineTox.rules.sections.losses import loses_ships

_BLUNDER: Final = 0.5  # the cost of a pick that it overrules, as a share of all that is at stake

_USUAL_BONUS: Final = 1.15  # by which percentages add to Direct Strategy's dice, on average

Payoffs = list[list[float]]  # to the viewer: a row for each of its picks


class Stakes:
    """What each result of the battle in a view is worth to the viewer."""

    def __init__(self, view: View, weights: Weights) -> None:
        self.view, battle = view, view.fighting
        self.role, self._attacks = battle.role_of(view.me), Attacks(Prices(view, weights))
        self.forces = engagement(view)
        self.rules = view.board.rules_of(battle.sides[0]), view.board.rules_of(battle.sides[1])
        attacker, at = battle.sides[ATTACKER], view.galaxy.planet_at(battle.place)
        self._place = battle.place if battle.arena == "space" else view.galaxy.orbit(battle.place)
        defence = self._attacks.defence_at(self._place, attacker)
        if battle.arena == "space":
            shares = self._attacks.prices.shares
            pays = [next_pay(view, it).get(at or 0, 0) * shares[it] for it in battle.sides]
            standing = self._attacks.prices.power * min(battle.powers) * weights.standing
            position = weights.pay * fsum(pays) * (at is not None) + standing
            if at is not None:
                wanted = self._attacks.prices.objectives.of
                position += wanted("orbit", at) + wanted("blockade", at)
            defence = defence._replace(
                side=battle.sides[DEFENDER], fleet=battle.powers[DEFENDER], position=position
            )
        self._defence = defence

    def of(self, means: BattleMeans) -> float:
        battle = self.view.fighting
        price = self._attacks.in_space if battle.arena == "space" else self._attacks.on_the_ground
        worth = price(
            battle.sides[ATTACKER], battle.place, battle.powers[ATTACKER], self._defence, means
        ).worth
        return -worth if self.role else worth

    def payoffs(self, help_: Effect | None = None) -> Payoffs:
        """The nine matchups, with the viewer's manoeuvre, or else with some other help."""
        cases = [(100, help_)] if help_ else manoeuvre_cases(self.view)
        known = known_strategy(self.view)

        def worth(mine: Strategy, theirs: Strategy) -> float:
            picks = (theirs, mine) if self.role else (mine, theirs)
            return fsum(
                [
                    chance
                    / 100
                    * self.of(
                        estimate(self.rules, self.forces.with_effect(self.role, case, picks), picks)
                    )
                    for chance, case in cases
                ]
            )

        return [
            [worth(mine, theirs) for theirs in ([known] if known else STRATEGIES)]
            for mine in STRATEGIES
        ]

    def value(self, help_: Effect | None = None) -> float:
        """What the battle is worth if both sides pick well."""
        return equilibrium(self.payoffs(help_)).value


def command_action(view: View, question: AskStrategy, weights: Weights) -> Answer | None:
    """The next order to give before sealing, if any would gain more than keeping it for later."""
    secrets, commanders, rules = view.battle_secrets, view.army.commanders, view.ruleset
    powers = view.fighting.powers
    if secrets is None or not question.has_options or 3 * min(powers) < max(powers):
        return None
    hits, options = die_moments(rules)[0], list[tuple[float, Answer]]()
    for index in question.directors:
        dice = commanders[index].clout + commanders[index].strategy
        points = dice * hits * rules.command.points_per_hit
        options.append((points * _USUAL_BONUS, orders.Direct(index)))
    if question.can_improvise and not secrets.manoeuvre and secrets.leader is not None:
        leader = commanders[secrets.leader]
        lost = secrets.distance * rules.command.dice_lost_per_lane
        found = (leader.reaction + leader.strategy - lost) * hits
        options.append((likely_manoeuvre_dice(view, found, leader.strategy), orders.Improvise()))
    if options:
        return max(options, key=lambda option: option[0])[1]
    if question.can_rally and view.turn != view.me:  # resolve is refilled before it could be used
        return orders.Rally(min(2, view.agency.resolve))
    return None


def by_doctrine(view: View, question: AskStrategy, seed: int) -> Strategy:
    """What the leader's doctrine picks. With no leader, a side has one cycle for the whole war."""
    if question.counsel:
        return question.counsel
    doctrines, battle = view.ruleset.doctrines, view.fighting
    drill = doctrines[RandomStream("ai", seed, view.me, "doctrine").pick(drills(doctrines))]
    enemy_picks = free_picks(view.history, battle.sides[1 - battle.role_of(view.me)])
    return doctrine_pick(drill, view.me, led_by(view.history, view.me, None), enemy_picks)


def pick(
    stakes: Stakes,
    rng: RandomStream,
    habit: Mapping[Strategy, float] | None = None,
    counsel: Strategy | None = None,
) -> Strategy:
    """Draw a strategy from the equilibrium of a battle.

    `habit` has the chance that the enemy is bound to each pick; what is left of 1 is the chance
    that it picks as well as it can. It takes a `counsel` instead, unless the enemy's pick is known
    or that one would be a plain blunder.
    """
    payoffs = stakes.payoffs()
    is_known = len(payoffs[0]) == 1
    if will_be_seen(stakes.view) and not is_known:
        return STRATEGIES[payoffs.index(max(payoffs, key=min))]
    if habit and not is_known:
        bound = [habit.get(theirs, 0.0) for theirs in STRATEGIES]
        for row in payoffs:
            expected = fsum(map(mul, bound, row))
            row[:] = [expected + (1 - fsum(bound)) * each for each in row]
    solution = equilibrium(payoffs)
    if counsel and not is_known:
        counselled = payoffs[STRATEGIES.index(counsel)]
        regret = solution.value - fsum(map(mul, counselled, solution.columns))
        if regret <= _BLUNDER * (max(map(max, payoffs)) - min(map(min, payoffs))):
            return counsel
    return STRATEGIES[rng.weighted(solution.rows)]


def soak(stakes: Stakes, question: AskSoak) -> int:
    """The soak that is worth most (B5). An enemy yet to choose is taken to soak all it can."""
    view, role = stakes.view, stakes.role
    battle, ruleset = view.fighting, view.ruleset
    declared, picks = battle.soak[1 - role], [each.strategy for each in battle.revealed]
    theirs = soak_open_to(ruleset, battle, 1 - role) if declared is None else declared

    def worth(hits: int) -> float:
        losses = losses_with(ruleset, battle, (theirs, hits) if role else (hits, theirs))
        outcome = outcome_with(battle, losses)
        harm = harm_with(ruleset, view.planets, battle, losses)
        dead = [
            loss
            * (
                loss == battle.powers[each]
                or loses_ships(stakes.rules[each], picks[each], picks[1 - each])
            )
            for each, loss in enumerate(losses)
        ]
        won = outcome == "won"
        return stakes.of(
            BattleMeans(*losses, won, harm, won or outcome == "retreated", dead[0], dead[1], won)
        )

    return max(range(question.most + 1), key=worth)
