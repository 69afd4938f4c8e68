"""What a viewer can work out about a battle: from its public record, and from its own secrets."""

from msgspec.structs import replace

from nineTox.rules.model.army import power_of
from nineTox.rules.model.battle import BattleSecrets
from nineTox.rules.model.terms import ATTACKER, DEFENDER, Pair, Role, posture
from nineTox.rules.model.view import View
from nineTox.rules.sections.battle_math import Engagement, Lineup, hits_through, pool_size
from nineTox.rules.sections.battle_opening import line_up
from nineTox.rules.sections.battle_result import (
    good_soak,
    harm_with,
    losses_with,
    rolled_side,
    soak_open_to,
)
from nineTox.rules.sections.command_actions import chance_shift, directed_dice
from nineTox.rules.sections.dice import BOTCH, EXPLODES, hits_of
from nineTox.rules.sections.doctrines import chose_in, pick_in
from nineTox.rules.sections.strike_groups import hits_sent, return_dice, strike_reach, striking_role

# Most of these are the rules' own functions, which take nothing that a View does not hold.
__all__ = [
    "BOTCH",
    "EXPLODES",
    "Engagement",
    "Lineup",
    "chose_in",
    "directed_dice",
    "engagement",
    "good_soak",
    "harm_with",
    "hits_of",
    "hits_sent",
    "hits_through",
    "losses_with",
    "manoeuvre_chances",
    "pick_in",
    "pool_size",
    "return_dice",
    "rolled_side",
    "soak_open_to",
    "strike_reach",
    "striking_role",
]


def engagement(view: View) -> Engagement:
    """The battle being fought, before its reveal, with just the modifiers that the viewer knows.

    Tactics rolls and manoeuvres are left out: nobody knows yet how they will fall.
    """
    battle = view.fighting
    return Engagement(
        battle.arena, (_lineup(view, ATTACKER), _lineup(view, DEFENDER)), battle.forced
    )


def _lineup(view: View, role: Role) -> Lineup:
    battle = view.fighting
    stance, structure = posture(battle.arena, role), view.structures.get(battle.place)
    if view.battle_secrets and battle.sides[role] == view.side:
        units = [view.army.units[unit] for unit in view.battle_secrets.units]
        return line_up(view.galaxy, units, stance, structure, view.battle_secrets)
    place = battle.origin if role == ATTACKER else battle.place
    seen = view.reports[place].units if place in view.agency.watching else ()
    # A report tells their origins only if it accounts for exactly those who fight.
    known = seen if power_of(seen) == battle.powers[role] else ()
    lineup = line_up(view.galaxy, known, stance, structure, BattleSecrets(()))
    return replace(lineup, power=battle.powers[role])


def manoeuvre_chances(view: View) -> Pair[int]:
    """The least and the most percent that a manoeuvre adopted now could have for its best case."""
    rules, secrets = view.ruleset.command, view.battle_secrets
    shift = chance_shift(view.ruleset, secrets is None, secrets.distance if secrets else 0)
    least, most = (max(0, min(100, end + shift)) for end in (rules.least_chance, rules.most_chance))
    return least, most
