"""What a viewer can work out about a battle: from its public record, and from its own secrets."""

from msgspec.structs import replace

from nineTox.rules.knowledge.imagine import imagine
from nineTox.rules.model.army import Unit, power_of
from nineTox.rules.model.battle import BattleSecrets, RevealedSide
from nineTox.rules.model.questions import AskStrategy
from nineTox.rules.model.ruleset import Effect
from nineTox.rules.model.terms import (
    ATTACKER,
    DEFENDER,
    NEUTRAL,
    PlanetId,
    Role,
    Strategy,
)
from nineTox.rules.model.view import Officer, View
from nineTox.rules.sections.bars import is_force
from nineTox.rules.sections.battle_math import (
    DIRECT_STRATEGY,
    TACTICS,
    Engagement,
    Lineup,
    Modifier,
    engaged_power,
    hits_through,
    pool_size,
)
from nineTox.rules.sections.battle_opening import boons_at, edges_in, line_up, sight_in
from nineTox.rules.sections.battle_result import (
    good_soak,
    harm_with,
    losses_with,
    outcome_with,
    rolled_side,
    soak_open_to,
)
from nineTox.rules.sections.command_actions import directed_dice, likely_chance
from nineTox.rules.sections.commanders import dice_from_afar, lanes_between, tactics_percent
from nineTox.rules.sections.dice import BOTCH, EXPLODES, AverageDice, hits_of, is_typed, net_hits
from nineTox.rules.sections.doctrines import (
    COUNTER_TO,
    chose_in,
    leaders_pick,
    neutral_pick,
    pick_in,
)
from nineTox.rules.sections.losses import loses_ships, whole_units_lost
from nineTox.rules.sections.retreat import is_committed, overrun_pick, refuge
from nineTox.rules.sections.routes import raid_targets
from nineTox.rules.sections.sealing_and_reveal import strategy_question
from nineTox.rules.sections.strike_groups import hits_sent, return_dice, strike_reach, striking_role

# Most of these are the rules' own functions, which take nothing that a View does not hold.
__all__ = [
    "BOTCH",
    "COUNTER_TO",
    "EXPLODES",
    "Engagement",
    "Lineup",
    "chose_in",
    "commanders_at_risk",
    "directed_dice",
    "edges_in",
    "engaged_power",
    "engagement",
    "forecast",
    "good_soak",
    "harm_with",
    "hits_of",
    "hits_sent",
    "hits_through",
    "is_committed",
    "is_directed",
    "is_typed",
    "known_strategy",
    "loses_ships",
    "losses_with",
    "manoeuvre_cases",
    "net_hits",
    "neutral_doctrine",
    "open_doctrine",
    "outcome_with",
    "overrun_pick",
    "own_units",
    "pick_in",
    "pool_size",
    "possible_leaders",
    "refuge",
    "return_dice",
    "rolled_side",
    "sealing_question",
    "seer_in",
    "sight_in",
    "soak_open_to",
    "strike_reach",
    "striking_role",
    "whole_units_lost",
    "will_be_seen",
    "wreckage_targets",
]


def engagement(view: View) -> Engagement:
    """The battle being fought, before its reveal, with just the modifiers that the viewer knows.

    Manoeuvres are left out, and so are Tactics rolls unless it is known how they will fall.
    """
    battle = view.fighting
    attacker, defender = _lineup(view, ATTACKER), _lineup(view, DEFENDER)
    room = view.planets[battle.place].steps_left if battle.arena == "ground" else None
    return Engagement(battle.arena, (attacker, defender), battle.forced, room)


def _lineup(view: View, role: Role) -> Lineup:
    lineup, tactics = _settled_lineup(view, role), _known_tactics(view, role)
    return replace(lineup, modifiers=(*lineup.modifiers, tactics)) if tactics else lineup


def _known_tactics(view: View, role: Role) -> Modifier | None:
    """What a side's Tactics roll will add, if its dice are average and its leader known (D3)."""
    battle, ruleset, officer = view.fighting, view.ruleset, view.leaders[role]
    if not (officer and ruleset.battle.average_dice):
        return None
    leader = view.army.commanders[officer.commander] if officer.side == view.side else officer.known
    if leader is None:
        return None
    place = battle.origin if role == ATTACKER else battle.place
    distance = lanes_between(view.board, officer.side, officer.place, place) or 0
    faces = AverageDice(ruleset).pool(0, dice_from_afar(ruleset, leader, distance, leader.brains))
    return Modifier(TACTICS, tactics_percent(ruleset, faces))


def _settled_lineup(view: View, role: Role) -> Lineup:
    battle = view.fighting
    structure = view.structures.get(battle.place)
    gift = leader.gift if (leader := view.leaders[role]) else None
    if view.battle_secrets and battle.sides[role] == view.side:
        secrets, boons = view.battle_secrets, boons_at(view.galaxy, view.agency.boons, battle.place)
        return line_up(view.board, battle, role, own_units(view), structure, secrets, gift, boons)
    place = battle.origin if role == ATTACKER else battle.place
    seen = view.reports[place].units if place in view.agency.watching else ()
    # A report tells their origins only if it accounts for exactly those who fight.
    known = seen if power_of(seen) == battle.powers[role] else ()
    return line_up(view.board, battle, role, known, structure, BattleSecrets(()), gift)


def forecast(opened: View) -> View:
    """A preview's battle as it opens, without the enemy's pick or leader that it only imagined."""
    opened = replace(opened, spied=None)
    if len(possible_leaders(opened)) == 1:
        return opened
    return replace(opened, leaders=(opened.leaders[ATTACKER], None))


def possible_leaders(opened: View) -> list[Officer | None]:
    """Who could lead the defenders in a preview's battle, since their figures are secret (C2)."""
    battle = opened.fighting
    side = battle.sides[DEFENDER]
    if side in opened.doctrines:
        return [opened.leaders[DEFENDER]]
    officers = [each for each in opened.officers if each.side == side]
    lanes = [lanes_between(opened.board, side, each.place, battle.place) for each in officers]
    in_contact = {each: far for each, far in zip(officers, lanes, strict=True) if far is not None}
    is_led = any(it.gift and it.gift.reach >= max(1, far) for it, far in in_contact.items())
    on_site: list[Officer | None] = [each for each in in_contact if each.place == battle.place]
    return on_site or [*in_contact, *[None] * (not is_led)]


def sealing_question(view: View) -> AskStrategy:
    """The question that the viewer is asked before it seals, or will be."""
    if isinstance(view.question, AskStrategy):
        return view.question
    secrets = {view.me: view.battle_secrets or BattleSecrets(())}
    state = replace(imagine(view), battle=view.fighting, battle_secrets=secrets)
    return strategy_question(state, view.me)


def is_directed(shown: RevealedSide) -> bool:
    """Whether a side's reveal has dice from Direct Strategy (C5)."""
    return any(line.label == DIRECT_STRATEGY for line in shown.lines)


def own_units(view: View) -> list[Unit]:
    """The viewer's units in the battle, before its losses."""
    fighting = view.battle_secrets.units if view.battle_secrets else ()
    return [view.army.units[unit] for unit in fighting]


def commanders_at_risk(view: View, role: Role) -> list[Officer]:
    """The commanders who would die with a side's force, having no other unit to escape to (C1)."""
    battle = view.fighting
    place = battle.origin if role == ATTACKER else battle.place
    if view.power_at(place) > battle.powers[role]:
        return []
    return [
        each for each in view.officers if (each.side, each.place) == (battle.sides[role], place)
    ]


def manoeuvre_cases(view: View) -> list[tuple[int, Effect]]:
    """How the viewer's manoeuvre may turn out, each with its percent as the planner judges it."""
    secrets = view.battle_secrets
    if not (secrets and secrets.manoeuvre):
        return [(100, Effect())]
    manoeuvre, briefed = view.ruleset.manoeuvres[secrets.manoeuvre], secrets.briefing is not None
    chance = likely_chance(view.ruleset, briefed, secrets.distance, secrets.hunch)
    return [(chance, manoeuvre.best), (100 - chance, manoeuvre.worst)]


def wreckage_targets(view: View, striker: Role) -> list[PlanetId]:
    """The planets that could lie open to a side's strike groups after the battle (K4).

    The fleet that they fight may be gone from above its own. They run no lane, and leave the
    enemy's other marines alone.
    """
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
    staying = view.power_at(fighting) - battle.powers[1 - striker]
    if not is_force(board, armada, staying):
        board = replace(board, tokens=board.tokens | {fighting})
    return raid_targets(board, view.bars, side, theirs)


def known_strategy(view: View) -> Strategy | None:
    """The enemy's pick in this battle, where it is spied, forced, or by a known doctrine."""
    battle = view.fighting
    role = 1 - battle.role_of(view.me)
    if known := view.spied or (battle.forced if role == DEFENDER else None):
        return known
    if battle.sides[role] == NEUTRAL and (doctrine := neutral_doctrine(view, battle.place)):
        return neutral_pick(view.ruleset.doctrines[doctrine], view.history, battle)
    if doctrine := open_doctrine(view):
        name = leader.name if (leader := view.leaders[role]) else None
        rule = view.ruleset.doctrines[doctrine]
        return leaders_pick(rule, view.all_battles, battle, battle.sides[role], name)
    return None


def open_doctrine(view: View) -> str | None:
    """The doctrine that the enemy follows in this battle, if it is an open side (C11)."""
    role = 1 - view.fighting.role_of(view.me)
    if (leader := view.leaders[role]) and leader.known:
        return leader.known.doctrine
    return view.doctrines.get(view.fighting.sides[role])


def seer_in(view: View) -> Role | None:
    """Which side has such sight in the battle being fought."""
    sight = sight_in(view.board, view.fighting)
    return sight.role if sight else None


def will_be_seen(view: View) -> bool:
    """Whether a perk shows the enemy the viewer's pick in the battle being fought (P2)."""
    return seer_in(view) == 1 - view.fighting.role_of(view.me)


def neutral_doctrine(view: View, planet: PlanetId) -> str | None:
    """The doctrine of a neutral planet's guards, if the viewer knows it."""
    report = view.reports.get(planet)
    reported = (
        report.doctrines[-1][1] if report and report.side == NEUTRAL and report.doctrines else None
    )
    return view.scouted.get(planet) or reported
