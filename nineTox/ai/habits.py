"""Predicting an enemy's next pick from the public record.

Each doctrine, and each "as it picked so many battles ago", is a hypothesis. They are weighed, by
how well they would have predicted the enemy's recent picks, against the hypothesis that it picks
soundly.
"""

from collections.abc import Sequence
from math import fsum
from typing import Final

from nineTox.ai.estimate import forecast_of
from nineTox.odds.player_tells import in_battle
from nineTox.odds.random_stream import RandomStream
from nineTox.odds.tells import NO_LEADER, Dossier, dossiers, enemy_dossier
from nineTox.rules.knowledge.battles import known_strategy
from nineTox.rules.knowledge.walkovers import telling
from nineTox.rules.model.battle import Battle
from nineTox.rules.model.terms import NEUTRAL, STRATEGIES, Side, Strategy
from nineTox.rules.model.view import View
from nineTox.rules.sections.doctrines import before, chose_in, doctrine_pick, free_picks, pick_in

_RECENT_PICKS: Final = 12  # picks that count as evidence
_MAX_CYCLE_LENGTH: Final = 4
_HABIT_STRENGTH: Final = 0.92  # how often a side with a habit keeps to it
_PLAIN: Final = 4  # the same picks running
_PRIOR: Final = 0.05  # for each hypothesis, against 1 for sound play


def habit_of(view: View) -> dict[Strategy, float]:
    """The chance that a habit binds the enemy to each pick: its leader's, or else its own."""
    dossier = enemy_dossier(view)
    # As far as all picks are equally likely, it is safer to expect sound play.
    habits = [_less_the_least(dossier.habit)] if dossier and _is_read(view, dossier) else []
    return max([*habits, _habit_of_the_side(view)], key=lambda habit: fsum(habit.values()))


def plain_habit_of(view: View) -> dict[Strategy, float]:
    """The same as `habit_of`, if the enemy has made one pick so often that anybody would notice."""
    battle = view.fighting
    picks = free_picks(view.all_battles, battle.sides[1 - battle.role_of(view.me)])[-_PLAIN:]
    return {picks[0]: _HABIT_STRENGTH} if len(picks) == _PLAIN and len({*picks}) == 1 else {}


def readability(view: View) -> float:
    """How far the viewer can foretell the next picks of its enemies' leaders, from 0 to 1.

    A leader of whom nothing has been seen counts as 0.
    """
    shares = []
    for side in view.enemies:
        found = dossiers(view, side)
        leaders = [each.name for each in view.officers if each.side == side] or [NO_LEADER]
        shares += [
            max(_less_the_least(it.habit).values()) * bool(it.known or it.battles)
            for it in map(found.__getitem__, leaders)
        ]
    return fsum(shares) / max(1, len(shares))


def studied_pick(view: View, rng: RandomStream) -> Strategy | None:
    """The answer to the enemy's tell, if the viewer's leader studies it and trusts it this time."""
    leader = view.leaders[view.fighting.role_of(view.me)]
    if not (leader and leader.gift and leader.gift.studies) or known_strategy(view):
        return None
    notice = in_battle(view, view.me)
    return notice.answer if notice and rng.happens(notice.trust) else None


def _is_read(view: View, dossier: Dossier) -> bool:
    """Whether there is any evidence. To act on a bare guess would be a habit of its own."""
    battle = view.fighting
    enemy = battle.sides[1 - battle.role_of(view.me)]
    return dossier.known or bool(chose_in(view.all_battles, enemy))


def _less_the_least(habit: dict[Strategy, float]) -> dict[Strategy, float]:
    return {pick: chance - min(habit.values()) for pick, chance in habit.items()}


def _habit_of_the_side(view: View) -> dict[Strategy, float]:
    battle = view.fighting
    enemy = battle.sides[1 - battle.role_of(view.me)]
    chosen = chose_in(view.all_battles, enemy)
    if enemy == NEUTRAL:
        chosen = [past for past in chosen if past.place == battle.place]
    told = {id(past) for past in telling(view, enemy, earlier=True)}
    recent = [at for at, past in enumerate(chosen) if id(past) in told][-_RECENT_PICKS:]
    coming = _guesses(view, enemy, chosen, battle)

    weights = dict.fromkeys(coming, 1.0 if enemy == NEUTRAL else _PRIOR)
    for at in recent:
        picked = pick_in(past := chosen[at], enemy)
        sound = _sound_chance(view, past, enemy, picked)
        for hypothesis, guess in _guesses(view, enemy, chosen[:at], past).items():
            if guess is not None:
                chance = _HABIT_STRENGTH if guess == picked else (1 - _HABIT_STRENGTH) / 2
                weights[hypothesis] *= chance / sound
    total = 1 + fsum(weights.values())
    # To act on what it believed before it saw anything would be a habit of its own.
    earned = {each: max(0.0, weights[each] - _PRIOR) for each in weights}
    return {
        strategy: fsum([earned[each] for each in earned if coming[each] == strategy]) / total
        for strategy in STRATEGIES
    }


def _guesses(
    view: View, enemy: Side, own: Sequence[Battle], battle: Battle
) -> dict[str | int, Strategy | None]:
    """What each hypothesis predicts that the enemy picks in `battle`."""
    opponent = battle.sides[1 - battle.role_of(enemy)]
    opponent_picks = free_picks(before(view.all_battles, battle), opponent)
    guesses: dict[str | int, Strategy | None] = {
        key: doctrine_pick(doctrine, enemy, own, opponent_picks)
        for key, doctrine in view.ruleset.doctrines.items()
    }
    for lag in range(1, _MAX_CYCLE_LENGTH + 1):
        guesses[lag] = pick_in(own[-lag], enemy) if len(own) >= lag else None
    return guesses


def _sound_chance(view: View, battle: Battle, enemy: Side, picked: Strategy) -> float:
    """How likely a sound player was to pick this. Its stakes are unknown, so any is possible."""
    shares = forecast_of(view.board, battle).shares
    return 0.6 * shares[battle.role_of(enemy)].get(picked, 0.0) + 0.4 / len(STRATEGIES)
