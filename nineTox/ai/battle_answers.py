"""The AI's answers in a battle: command actions, a strategy, and soak."""

from collections.abc import Mapping
from math import fsum
from operator import mul
from typing import Final

from msgspec.structs import replace

from nineTox.ai.battle_estimate import BattleMeans, equilibrium, estimate
from nineTox.ai.outlook import prices_for
from nineTox.ai.prices import Stakes
from nineTox.ai.style import Style
from nineTox.odds.random_stream import RandomStream
from nineTox.rules.knowledge.advice import good_answer
from nineTox.rules.knowledge.battles import engagement, known_strategy, manoeuvre_cases
from nineTox.rules.model import orders
from nineTox.rules.model.orders import Answer
from nineTox.rules.model.questions import AskManoeuvre, AskSoak, AskStrategy
from nineTox.rules.model.terms import ATTACKER, DEFENDER, STRATEGIES, Pair, Strategy
from nineTox.rules.model.view import View
from nineTox.rules.sections.battle_result import harm_with, losses_with, outcome_with, soak_open_to
from nineTox.rules.sections.doctrines import doctrine_pick, drills, free_picks, led_by
from nineTox.rules.sections.losses import loses_ships

_OBEYS: Final = 0.95  # how often a side that picks by doctrine does so
_BLUNDER: Final = 0.4  # the cost of a pick that it overrules, as a share of all that is at stake


def is_close(powers: Pair[int]) -> bool:
    """Whether a battle is even enough to be worth a command action."""
    return 3 * min(powers) >= max(powers)


def command_action(view: View, question: AskStrategy, style: Style) -> Answer | None:
    """The next optional order to give before sealing, or None.

    No action is spent on a battle that is too one-sided.
    """
    battle, secrets = view.fighting, view.battle_secrets
    role = battle.role_of(view.me)
    mine = battle.powers[role]
    if secrets is None or not is_close(battle.powers):
        return None
    rally = orders.Rally() if question.can_rally and role == DEFENDER and style.operations else None
    if not style.commanders:
        return rally
    if question.can_drop_briefing and secrets.manoeuvre:
        unbriefed = replace(view, battle_secrets=replace(secrets, manoeuvre=None))
        if good_answer(unbriefed, AskManoeuvre(view.me, (secrets.manoeuvre,))) == orders.Adopt(
            None
        ):
            return orders.DropBriefing()
    commanders = view.army.commanders
    others = [each for each in question.directors if each != secrets.leader]
    # A manoeuvre is a share of the pool and points are not, so small forces prefer points.
    if question.can_improvise and not secrets.manoeuvre and (mine > 60 or not question.directors):
        return orders.Improvise()
    if directors := others or question.directors:
        return orders.Direct(
            max(directors, key=lambda each: commanders[each].clout + commanders[each].strategy)
        )
    return rally


def _stakes(view: View, style: Style) -> Stakes:
    battle = view.fighting
    return prices_for(view, style).stakes(*battle.sides, battle.place)


def by_doctrine(view: View, question: AskStrategy, seed: int) -> Strategy:
    """What the leader's doctrine picks. With no leader, a side has one cycle for the whole war."""
    if question.counsel:
        return question.counsel
    doctrines = view.ruleset.doctrines
    drill = doctrines[RandomStream("ai", seed, view.me, "doctrine").pick(drills(doctrines))]
    battle = view.fighting
    enemy_picks = free_picks(view.history, battle.sides[1 - battle.role_of(view.me)])
    return doctrine_pick(drill, view.me, led_by(view.history, view.me, None), enemy_picks)


def pick(
    view: View,
    question: AskStrategy,
    style: Style,
    rng: RandomStream,
    habit: Mapping[Strategy, float] | None = None,
    counsel: Strategy | None = None,
) -> Strategy:
    """Draw a strategy from the equilibrium of this battle's table, given what is at stake in it.

    `habit` has the chance that the enemy is bound to each pick; what is left of 1 is the chance
    that it picks as well as it can. It mostly takes a `counsel` instead, unless the enemy's pick is
    known or that one would be a plain blunder.
    """
    if len(question.strategies) == 1:
        return question.strategies[0]
    battle = view.fighting
    attacks = battle.role_of(view.me) == ATTACKER
    known = known_strategy(view)
    replies = (known,) if known else STRATEGIES
    stakes, forces = _stakes(view, style), engagement(view)

    def stake(mine: Strategy, theirs: Strategy) -> float:
        role, picks = (ATTACKER, (mine, theirs)) if attacks else (DEFENDER, (theirs, mine))
        worths = [
            chance * stakes.of(estimate(view.ruleset, forces.with_effect(role, case, picks), picks))
            for chance, case in manoeuvre_cases(view)
        ]
        return fsum(worths) / (100 if attacks else -100)

    table = [[stake(mine, theirs) for theirs in replies] for mine in STRATEGIES]
    if habit and not known:
        bound = [habit.get(theirs, 0.0) for theirs in STRATEGIES]
        free = 1 - fsum(bound)
        for row in table:
            expected = fsum([share * each for share, each in zip(bound, row, strict=True)])
            row[:] = [expected + free * each for each in row]
    solution = equilibrium(table)
    if counsel and not known and rng.happens(_OBEYS):
        row = table[STRATEGIES.index(counsel)]
        regret = solution.value - fsum(map(mul, row, solution.columns))
        if regret <= _BLUNDER * (max(map(max, table)) - min(map(min, table))):
            return counsel
    return STRATEGIES[rng.weighted(solution.rows)]


def soak(view: View, question: AskSoak, style: Style) -> int:
    """The soak that is worth most at this battle's stakes (B5).

    An enemy that has yet to choose is taken to soak all it can.
    """
    battle, ruleset, stakes = view.fighting, view.ruleset, _stakes(view, style)
    role = battle.role_of(view.me)
    declared = battle.soak[1 - role]
    theirs = soak_open_to(ruleset, battle, 1 - role) if declared is None else declared

    def score(hits: int) -> float:
        losses = losses_with(ruleset, battle, (theirs, hits) if role else (hits, theirs))
        lost, won = (loss == power for loss, power in zip(losses, battle.powers, strict=True))
        beaten = outcome_with(battle, losses) in ("won", "retreated")
        harm = harm_with(ruleset, view.planets, battle, losses)
        dead = [
            loss * (loss == power or loses_ships(ruleset, own.strategy, other.strategy))
            for loss, power, own, other in zip(
                losses, battle.powers, battle.revealed, battle.revealed[::-1], strict=True
            )
        ]
        worth = stakes.of(BattleMeans(*losses, won and not lost, harm, beaten, *dead))
        worth -= lost * battle.powers[ATTACKER] * stakes.attacker_power
        return -worth if role else worth

    return max(range(question.most + 1), key=score)
