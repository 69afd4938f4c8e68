"""What a viewer can work out about a battle: from its public record, and from its own secrets."""

from msgspec.structs import replace

from nineTox.rules.model.army import power_of
from nineTox.rules.model.battle import BattleSecrets
from nineTox.rules.model.ruleset import Effect
from nineTox.rules.model.terms import (
    ATTACKER,
    DEFENDER,
    NEUTRAL,
    Pair,
    PlanetId,
    Role,
    Strategy,
    posture,
)
from nineTox.rules.model.view import View
from nineTox.rules.sections.battle_math import Engagement, Lineup, hits_through, pool_size
from nineTox.rules.sections.battle_opening import boons_at, line_up
from nineTox.rules.sections.battle_result import (
    good_soak,
    harm_with,
    losses_with,
    outcome_with,
    rolled_side,
    soak_open_to,
)
from nineTox.rules.sections.command_actions import chance_shift, directed_dice, likely_chance
from nineTox.rules.sections.dice import BOTCH, EXPLODES, hits_of, is_typed, net_hits
from nineTox.rules.sections.doctrines import chose_in, neutral_pick, pick_in
from nineTox.rules.sections.retreat import refuge
from nineTox.rules.sections.routes import raid_targets
from nineTox.rules.sections.strike_groups import hits_sent, return_dice, strike_reach, striking_role
from nineTox.rules.sections.works import work_modifier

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
    "is_typed",
    "known_strategy",
    "losses_with",
    "manoeuvre_chances",
    "net_hits",
    "neutral_doctrine",
    "outcome_with",
    "pick_in",
    "pool_size",
    "refuge",
    "return_dice",
    "rolled_side",
    "soak_open_to",
    "strike_reach",
    "striking_role",
    "wreckage_targets",
]


def engagement(view: View) -> Engagement:
    """The battle being fought, before its reveal, with just the modifiers that the viewer knows.

    Tactics rolls and manoeuvres are left out: nobody knows yet how they will fall.
    """
    battle = view.fighting
    attacker, defender = (
        replace(_lineup(view, role), limits=battle.limits_of(role)) for role in (ATTACKER, DEFENDER)
    )
    room = view.planets[battle.place].steps_left if battle.arena == "ground" else None
    return Engagement(battle.arena, (attacker, defender), battle.forced, room)


def _lineup(view: View, role: Role) -> Lineup:
    battle = view.fighting
    stance, structure = posture(battle.arena, role), view.structures.get(battle.place)
    work = work_modifier(view.board, battle.sides[role], battle.place)
    gift = leader.gift if (leader := view.leaders[role]) else None
    if view.battle_secrets and battle.sides[role] == view.side:
        units = [view.army.units[unit] for unit in view.battle_secrets.units]
        secrets, boons = view.battle_secrets, boons_at(view.galaxy, view.agency.boons, battle.place)
        return line_up(view.galaxy, units, stance, structure, secrets, work, gift, boons)
    place = battle.origin if role == ATTACKER else battle.place
    seen = view.reports[place].units if place in view.agency.watching else ()
    # A report tells their origins only if it accounts for exactly those who fight.
    known = seen if power_of(seen) == battle.powers[role] else ()
    lineup = line_up(view.galaxy, known, stance, structure, BattleSecrets(()), work, gift)
    return replace(lineup, power=battle.powers[role])


def manoeuvre_chances(view: View) -> Pair[int]:
    """The least and the most percent that a manoeuvre adopted now could have for its best case."""
    rules, secrets = view.ruleset.command, view.battle_secrets
    shift = chance_shift(view.ruleset, secrets is None, secrets.distance if secrets else 0)
    least, most = (max(0, min(100, end + shift)) for end in (rules.least_chance, rules.most_chance))
    return least, most


def manoeuvre_cases(view: View) -> list[tuple[int, Effect]]:
    """How the viewer's manoeuvre may turn out, each with its percent as the planner judges it."""
    secrets = view.battle_secrets
    if not (secrets and secrets.manoeuvre):
        return [(100, Effect())]
    manoeuvre, briefed = view.ruleset.manoeuvres[secrets.manoeuvre], secrets.briefing is not None
    chance = likely_chance(view.ruleset, briefed, secrets.distance, secrets.hunch)
    return [(chance, manoeuvre.best), (100 - chance, manoeuvre.worst)]


def wreckage_targets(view: View, striker: Role) -> list[PlanetId]:
    """The planets that lie open to a side's strike groups, if it runs no lane (K4)."""
    battle, board = view.fighting, view.board
    if battle.arena != "space":
        return []
    side, armada = battle.sides[striker], battle.sides[1 - striker]
    fighting = battle.origin if striker == DEFENDER else battle.place
    alone = fighting in view.bars and view.bars[fighting].marine == battle.powers[1 - striker]
    lanes = [
        lane
        for lane in board.closed_lanes(side)
        if board.fleets[lane] == armada and not (alone and lane == fighting)
    ]
    reach = strike_reach(board, battle, striker, lanes, ())
    theirs = [planet for planet in view.held_by(armada) if planet in reach]
    return raid_targets(board, view.bars, side, theirs)


def known_strategy(view: View) -> Strategy | None:
    """The enemy's pick in this battle, where it is spied, forced, or a known neutral doctrine's."""
    battle = view.fighting
    role = 1 - battle.role_of(view.me)
    if known := view.spied or (battle.forced if role == DEFENDER else None):
        return known
    if battle.sides[role] == NEUTRAL and (doctrine := neutral_doctrine(view, battle.place)):
        return neutral_pick(view.ruleset.doctrines[doctrine], view.history, battle)
    return None


def neutral_doctrine(view: View, planet: PlanetId) -> str | None:
    """The doctrine of a neutral planet's guards, if the viewer knows it."""
    report = view.reports.get(planet)
    reported = (
        report.doctrines[-1][1] if report and report.side == NEUTRAL and report.doctrines else None
    )
    return view.scouted.get(planet) or reported
