"""Opening a battle: who fights, what each side had banked, and who seals first (O10, O11)."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from msgspec.structs import replace

from nineTox.rules.events.combat import BattleOpened, Mustered
from nineTox.rules.events.covert import Banked, MoleSpent
from nineTox.rules.events.units import Engaged
from nineTox.rules.model.army import Gift, Unit, power_of
from nineTox.rules.model.battle import Battle, BattleSecrets
from nineTox.rules.model.board import Board
from nineTox.rules.model.galaxy import Galaxy, Trait
from nineTox.rules.model.perks import Edge
from nineTox.rules.model.referee import Boon
from nineTox.rules.model.ruleset import Ruleset, Work
from nineTox.rules.model.terms import (
    ATTACKER,
    DEFENDER,
    Arena,
    Place,
    PlanetId,
    Posture,
    Role,
    Side,
    posture,
)
from nineTox.rules.sections.bars import forced_strategy
from nineTox.rules.sections.battle_math import Lineup, Modifier
from nineTox.rules.sections.commanders import choose_leader
from nineTox.rules.sections.retreat import loss_limits, overrun_pick, refuge
from nineTox.rules.sections.transaction import Transaction

LABEL: Final = "the referee's award"


def boons_at(galaxy: Galaxy, boons: Sequence[Boon], place: Place) -> list[Boon]:
    return [boon for boon in boons if boon.planet in (None, galaxy.planet_at(place))]


def boon_modifiers(boons: Sequence[Boon]) -> list[Modifier]:
    """The percentages, and then the dice, each as one modifier."""
    percent, dice = sum(boon.percent for boon in boons), sum(boon.dice for boon in boons)
    both = Modifier(LABEL, percent=max(-100, min(500, percent))), Modifier(LABEL, dice=dice)
    return [each for each in both if each.percent or each.dice]


def open_battle(
    tx: Transaction, attackers: Sequence[Unit], place: Place, enemy: Side, defenders: list[Unit]
) -> None:
    """Start a battle: gather each side's secrets, and decide who seals first (O10)."""
    state = tx.state
    sides = (state.turn, enemy)
    arena = tx.galaxy.arena(place)
    all_secrets = (
        _gather_secrets(tx, sides[ATTACKER], attackers, enemy, defenders, place, arena),
        _gather_secrets(tx, enemy, defenders, sides[ATTACKER], attackers, place, arena),
    )
    first = tx.draw(2) - 1 if state.scenario.operations else ATTACKER
    attacker_spies, defender_spies = all_secrets[ATTACKER].spying, all_secrets[DEFENDER].spying
    if attacker_spies and defender_spies:
        all_secrets = (replace(all_secrets[0], spying=False), replace(all_secrets[1], spying=False))
    elif attacker_spies or defender_spies:
        first = DEFENDER if attacker_spies else ATTACKER
    powers = (power_of(attackers), power_of(defenders))
    forced = None if arena == "ground" else forced_strategy(state.board, enemy, place, defenders)
    battle = Battle(
        number=len(state.history) + 1,
        round=state.round,
        arena=arena,
        place=place,
        origin=attackers[0].place,
        sides=sides,
        powers=powers,
        first=first,
        forced=overrun_pick(state.board.rules, powers) or forced,
        raid=state.raid is not None,
    )
    rules = tx.rules_of(sides[ATTACKER]).campaign, tx.rules_of(enemy).campaign
    limits = loss_limits(rules, powers, refuge(state.board, battle) is not None)
    if any(limits) and not battle.raid:
        battle = replace(battle, limits=limits)
    if sight_in(state.board, battle):
        battle = replace(battle, sighted=True)
    tx.emit(BattleOpened(battle))
    for side, secrets in zip(sides, all_secrets, strict=True):
        tx.emit(Mustered(side, secrets))
        tx.emit(Engaged(side, secrets.units))


def _gather_secrets(
    tx: Transaction,
    side: Side,
    units: Sequence[Unit],
    enemy: Side,
    enemies: Sequence[Unit],
    place: Place,
    arena: Arena,
) -> BattleSecrets:
    """A side's secrets for a battle: its leader, and any espionage, banked bonus or briefing.

    All but the leader and a referee's boon are kept back against a much weaker enemy (O11).
    """
    state = tx.state
    secrets = choose_leader(state, side, units)
    role, outnumbered = int(side != state.turn), power_of(units) < power_of(enemies)
    known: list[Edge | Boon] = [*edges_at(state.board, side, place, role, outnumbered)]
    known += boons_at(tx.galaxy, state.agencies[side].boons, place)
    if any(each.sight for each in known):
        secrets = replace(secrets, spying=True)
    if is_small_fry(tx.ruleset, power_of(enemies), power_of(units)):
        return secrets
    for mole in state.moles:
        if (mole.spy, mole.victim) == (side, enemy) and any(u.id in mole.units for u in enemies):
            tx.emit(MoleSpent(mole))
            secrets = replace(secrets, spying=True)
    agency, planet = state.agencies[side], tx.galaxy.planet_at(place)
    if planet is not None and (planet in agency.demolitions or planet in agency.critical_locations):
        tx.emit(Banked(side, planet))
        secrets = replace(
            secrets,
            demolition=agency.demolitions.get(planet, 0),
            critical_location=agency.critical_locations.get(planet, 0),
        )
    for number in {unit.briefing for unit in units if unit.briefing is not None}:
        briefing = state.armies[side].briefings[number]
        briefed = [unit for unit in units if unit.briefing == number]
        suits = briefing.ready and tx.ruleset.manoeuvres[briefing.manoeuvre].arena == arena
        if suits and 2 * power_of(briefed) > power_of(units):
            secrets = replace(
                secrets, briefing=number, manoeuvre=briefing.manoeuvre, hunch=briefing.hunch
            )
    return secrets


def edges_at(board: Board, side: Side, place: Place, role: Role, outnumbered: bool) -> list[Edge]:
    """What everybody knows that a side gets in a battle: by works, the first blow and its perks."""
    galaxy, found = board.galaxy, []
    arena, below = galaxy.arena(place), galaxy.planet_at(place)
    is_home = below is not None and board.planets[below].holder == side
    if below is not None:
        if is_home and (work := board.planets[below].work) and work.percent:
            found.append(Edge(work.percent, name=work.name))
        if arena == "space" and (work := supporting_work(board, side, below)):
            found.append(Edge(work.support_percent, name=work.name))
    if role == ATTACKER and side == board.turn and (less := first_blow_percent(board)):
        found.append(Edge(-less, name="first blow"))
    if not (edges := board.rulesets[side].battle.edges):
        return found
    wheres = (
        None,
        "home" if is_home else "abroad",
        is_home and below in galaxy.capitals and "capital",
    )
    return found + [
        edge
        for edge in edges
        if edge.where in wheres
        and edge.posture in (None, posture(arena, role))
        and edge.attacking in (None, role == ATTACKER)
        and edge.outnumbered in (None, outnumbered)
    ]


def edges_in(board: Board, battle: Battle, role: Role) -> list[Edge]:
    outnumbered = battle.powers[role] < battle.powers[1 - role]
    return edges_at(board, battle.sides[role], battle.place, role, outnumbered)


class Sight(NamedTuple):
    """A side that sees the other's pick, and the name of the perk that shows it."""

    role: Role
    name: str


def sight_in(board: Board, battle: Battle) -> Sight | None:
    """The side that everybody knows will see the other's pick. If both would, neither does (P2)."""
    seers = {
        role: edge.name
        for role in (ATTACKER, DEFENDER)
        for edge in edges_in(board, battle, role)
        if edge.sight
    }
    return Sight(*seers.popitem()) if len(seers) == 1 else None


def supporting_work(board: Board, side: Side, planet: PlanetId) -> Work | None:
    """The best of a side's works that support its fleets above a planet (W7)."""
    near = [board.planets[each] for each in (planet, *board.galaxy.adjoining(planet))]
    works = [it.work for it in near if it.work and it.work.support_percent and it.holder == side]
    return max(works, key=lambda work: work.support_percent) if works else None


def first_blow_percent(board: Board) -> int:
    """What this turn's attacks lose for coming before other sides' first since a truce (T4)."""
    return board.rules.first_blow_percent * board.yet_to_move // (len(board.teams.sides) - 1)


def line_up(
    board: Board,
    battle: Battle,
    role: Role,
    units: Sequence[Unit],
    structure: Trait | None,
    secrets: BattleSecrets,
    gift: Gift | None = None,
    boons: Sequence[Boon] = (),
) -> Lineup:
    """One side's `Lineup`, with the modifiers that are settled before the reveal (B3)."""
    side, stance, edges = (
        battle.sides[role],
        posture(battle.arena, role),
        edges_in(board, battle, role),
    )
    points = dict(secrets.points)
    dice_from: dict[int, int] = {}
    for unit in units:
        dice = unit.power + points.get(unit.id, 0)
        dice_from[unit.origin] = dice_from.get(unit.origin, 0) + dice
    modifiers = [
        trait_modifier(trait, dice)
        for sector, dice in sorted(dice_from.items())
        for trait in board.galaxy.sectors[sector].traits
        if trait.posture in (None, stance)
    ]
    if structure and stance == "defending":
        modifiers.append(trait_modifier(structure))
    modifiers += [trait_modifier(edge) for edge in edges if edge.percent]
    if gift and gift.percent and gift.posture in (None, stance):
        modifiers.append(trait_modifier(gift))
    if secrets.critical_location:
        modifiers.append(Modifier("critical location", percent=secrets.critical_location))
    if secrets.demolition:
        modifiers.append(Modifier("demolitions", dice=secrets.demolition))
    free_soak = secrets.direct_soak + secrets.rally_soak + gift_soak(gift, stance)
    free_soak += sum([edge.soak for edge in edges])
    if boons:
        modifiers += boon_modifiers(boons)
        free_soak += sum(boon.soak for boon in boons)
    most = board.rules_of(side).battle.most_engaged
    return Lineup(
        battle.powers[role],
        tuple(modifiers),
        sum(points.values()),
        free_soak,
        battle.limits_of(role),
        (most, board.why(side, "most_engaged")) if any(board.perks) else None,
    )


def gift_soak(gift: Gift | None, stance: Posture) -> int:
    """The free soak that a leader's gift gives in a battle (C9)."""
    return gift.soak if gift and gift.posture in (None, stance) else 0


def trait_modifier(trait: Trait | Gift | Edge, share: int | None = None) -> Modifier:
    """A trait as a modifier. Its percentage is of `share` dice, or of all if that is None."""
    return Modifier(trait.name, trait.percent, 0, share, trait.strategy, trait.against)


def is_small_fry(ruleset: Ruleset, enemy: int, own: int) -> bool:
    """Whether an enemy has so little power that preparations are kept back from it (O11)."""
    return 100 * enemy < ruleset.agents.least_enemy_percent * own
