"""Answering a question on a human's behalf, so that the player is not called to the keyboard."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Final

from msgspec.structs import replace

from nineTox.play.players import derived_seed
from nineTox.rules.knowledge.advice import good_answer, is_fussy, only_answer
from nineTox.rules.knowledge.walkovers import attacker_walks_over, walkover_answer
from nineTox.rules.model.army import StandingOrders
from nineTox.rules.model.battle import Battle, is_walkover
from nineTox.rules.model.orders import Answer, Seal
from nineTox.rules.model.questions import AskLosses, AskSteps, AskStrategy, AskStrike, Question
from nineTox.rules.model.terms import ATTACKER, DEFENDER, STRATEGIES, Side, Strategy
from nineTox.rules.model.view import View
from nineTox.rules.sections.dice import SeededDice

_UNEVEN: Final = 2  # in a battle that is closer than this, the picks always matter
_LARGEST: Final = 1_000  # the power of both forces, beyond which the odds would hold up the game
_SAME: Final = 0.5  # of damage to planets
SLIGHT_LOSS: Final = 1.5  # of power on average, which a card gives as 1 or less
_SURE: Final = 0.99


def auto_answer(view: View, question: Question, humans: Sequence[Side], seed: int) -> Answer | None:
    """The answer to give for a human, or None if the player must be asked.

    A question with only one answer is always answered. In another side's turn, so is all of a
    walkover, and standing orders and hot-seat play settle some others.
    """
    if answer := only_answer(view, question):
        return answer
    if isinstance(question, AskStrategy) and (pick := foregone_pick(view, question)):
        return Seal(pick)
    if view.side == view.turn:
        return None
    # The steps of strike groups are placed once the battle is over (K4).
    battle, standing = view.battle or view.history[-1], view.army.standing
    hot_seat = view.teams.count([side for side in humans if side not in view.out]) > 1
    covered, wants_calling = _covers(standing, battle), standing.call_when_forced
    # Where a wrong guess costs ships, a small force that attacks a great one is no walkover.
    is_safe = battle.forced or not view.ruleset.campaign.ships_lost
    brushes_off = is_safe and battle.powers[DEFENDER] > battle.powers[ATTACKER]
    walkover = bool(brushes_off) and is_walkover(battle.powers)
    walkover |= attacker_walks_over(view.board.rules_of(battle.sides[ATTACKER]), battle)
    if walkover and not (covered or wants_calling):
        return walkover_answer(view, question)
    match question:
        case AskStrategy() if battle.forced:
            may_command = question.directors or question.can_improvise
            automatic = (covered or (hot_seat and not may_command)) and not wants_calling
        case AskStrategy() if covered and len(question.strategies) > 1 and not view.spied:
            own_seed = derived_seed(seed, "standing orders", view.me)
            return Seal(_draw_strategy(standing, battle, own_seed))
        case AskStrategy():
            automatic = covered
        case AskLosses() | AskStrike():
            chooses_losses = view.battle_secrets and view.battle_secrets.own_losses
            automatic = (hot_seat or covered) and not chooses_losses
        case AskSteps():
            automatic = (hot_seat or covered) and not wants_calling
        case _:
            # Before the reveal, only a player already called (to rally or command) is asked.
            automatic = covered and battle.revealed_sides is not None
    return good_answer(view, question) if automatic else None


def answer_for_absent(view: View, question: Question, seed: int) -> Answer:
    """The answer for a person who is passed. A strategy is drawn, so that none can count on it."""
    if not isinstance(question, AskStrategy) or len(question.strategies) == 1 or view.spied:
        return good_answer(view, question)
    standing = view.army.standing
    if not any(standing.mix.values()):
        standing = replace(standing, mix=dict.fromkeys(STRATEGIES, 1))
    own_seed = derived_seed(seed, "standing orders", view.me)
    return Seal(_draw_strategy(standing, view.fighting, own_seed))


def foregone_pick(view: View, question: AskStrategy) -> Strategy | None:
    """A pick that no other pick or action could much better, whatever the enemy's, if there is one.

    It destroys the enemy at next to no cost, or is as hopeless as the rest. Of several, it is the
    leader's own.
    """
    powers = view.fighting.powers
    if max(powers) < _UNEVEN * min(powers) or sum(powers) > _LARGEST or is_fussy(view):
        return None
    if view.doctrines:  # an open side's next pick may be its answer to this one
        return None
    from nineTox.odds.viewer import ViewerOdds  # numpy is loaded only for a battle

    odds = ViewerOdds(view)
    rows = {mine: odds.against_each(mine) for mine in question.strategies}
    cases = [each for row in rows.values() for each in row]
    harms = [each.steps + each.strike_steps for each in cases]
    if max(harms) - min(harms) >= _SAME:
        return None
    hopeless = all(each.dealt < SLIGHT_LOSS and each.destroyed > _SURE for each in cases)
    picks = [
        mine
        for mine, row in rows.items()
        if all(each.lost < SLIGHT_LOSS and each.destroys > _SURE for each in row)
        or (hopeless and not question.has_options)
    ]
    own = good_answer(view, question)
    return next((each for each in picks if Seal(each) == own), next(iter(picks), None))


def _covers(standing: StandingOrders, battle: Battle) -> bool:
    """Whether a side's standing orders apply to this battle."""
    small = standing.under is None or battle.powers[DEFENDER] < standing.under
    return small and any(standing.mix.values())


def _draw_strategy(standing: StandingOrders, battle: Battle, seed: int) -> Strategy:
    """A strategy drawn at random by the weights in the standing orders."""
    bounds = list(accumulate(standing.mix.get(strategy, 0) for strategy in STRATEGIES))
    roll = SeededDice(seed).die(battle.number, bounds[-1])
    return next(each for each, bound in zip(STRATEGIES, bounds, strict=True) if roll <= bound)
