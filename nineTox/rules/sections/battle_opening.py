"""Opening a battle: who fights, what each side had banked, and who seals first (O10, O11)."""

from collections.abc import Sequence

from msgspec.structs import replace

from nineTox.rules.events.combat import BattleOpened, Mustered
from nineTox.rules.events.covert import Banked, MoleSpent
from nineTox.rules.events.units import Engaged
from nineTox.rules.model.army import Unit, power_of
from nineTox.rules.model.battle import Battle, Camp
from nineTox.rules.model.galaxy import Galaxy, Trait
from nineTox.rules.model.terms import ATTACKER, DEFENDER, Arena, Place, Posture, Side
from nineTox.rules.sections.battle_math import Lineup, Modifier
from nineTox.rules.sections.commanders import led_camp
from nineTox.rules.sections.garrison import forced_strategy
from nineTox.rules.sections.transaction import Draft


def open_battle(
    draft: Draft, attackers: Sequence[Unit], place: Place, enemy: Side, defenders: list[Unit]
) -> None:
    state = draft.state
    sides = (state.turn, enemy)
    arena: Arena = "ground" if place in draft.galaxy.surfaces else "space"
    camps = (
        _muster(draft, sides[ATTACKER], attackers, enemy, defenders, place, arena),
        _muster(draft, enemy, defenders, sides[ATTACKER], attackers, place, arena),
    )
    first = draft.draw(2) - 1 if state.scenario.operations else ATTACKER
    if all(camp.spying for camp in camps):
        camps = (replace(camps[0], spying=False), replace(camps[1], spying=False))
    elif any(camp.spying for camp in camps):
        first = DEFENDER if camps[ATTACKER].spying else ATTACKER
    battle = Battle(
        number=len(state.history) + 1,
        round=state.round,
        arena=arena,
        place=place,
        origin=attackers[0].place,
        sides=sides,
        powers=(power_of(attackers), power_of(defenders)),
        first=first,
        forced=None if arena == "ground" else forced_strategy(state.board, enemy, place, defenders),
        raid=state.raid is not None,
    )
    draft.emit(BattleOpened(battle))
    for side, camp in zip(sides, camps, strict=True):
        draft.emit(Mustered(side, camp))
        draft.emit(Engaged(side, camp.units))


def _muster(
    draft: Draft,
    side: Side,
    units: Sequence[Unit],
    enemy: Side,
    enemies: Sequence[Unit],
    place: Place,
    arena: Arena,
) -> Camp:
    state = draft.state
    camp = led_camp(state, side, units)
    if 100 * power_of(enemies) < draft.ruleset.agents.least_enemy_percent * power_of(units):
        return camp
    for mole in state.moles:
        if (mole.spy, mole.victim) == (side, enemy) and any(u.id in mole.units for u in enemies):
            draft.emit(MoleSpent(mole))
            camp = replace(camp, spying=True)
    agency, at = state.agencies[side], draft.galaxy.planet_at(place)
    if at is not None and (at in agency.demolitions or at in agency.critical_locations):
        draft.emit(Banked(side, at))
        camp = replace(
            camp,
            demolition=agency.demolitions.get(at, 0),
            critical_location=agency.critical_locations.get(at, 0),
        )
    for number in {unit.briefing for unit in units if unit.briefing is not None}:
        briefing = state.armies[side].briefings[number]
        briefed = [unit for unit in units if unit.briefing == number]
        suits = briefing.ready and draft.ruleset.manoeuvres[briefing.manoeuvre].arena == arena
        if suits and 2 * power_of(briefed) > power_of(units):
            camp = replace(camp, briefing=number, manoeuvre=briefing.manoeuvre)
    return camp


def line_up(
    galaxy: Galaxy, units: Sequence[Unit], posture: Posture, structure: Trait | None, camp: Camp
) -> Lineup:
    """B3: a force with the modifiers that are settled before the reveal."""
    points = dict(camp.points)
    dice_from: dict[int, int] = {}
    for unit in units:
        dice = unit.power + points.get(unit.id, 0)
        dice_from[unit.origin] = dice_from.get(unit.origin, 0) + dice
    modifiers = [
        trait_modifier(trait, dice)
        for sector, dice in sorted(dice_from.items())
        for trait in galaxy.sectors[sector].traits
        if trait.posture in (None, posture)
    ]
    if structure and posture == "defending":
        modifiers.append(trait_modifier(structure))
    if camp.critical_location:
        modifiers.append(Modifier("critical location", percent=camp.critical_location))
    if camp.demolition:
        modifiers.append(Modifier("demolitions", dice=camp.demolition))
    free_soak = camp.direct_soak + camp.rally_soak
    return Lineup(power_of(units), tuple(modifiers), sum(points.values()), free_soak)


def trait_modifier(trait: Trait, share: int | None = None) -> Modifier:
    return Modifier(trait.name, trait.percent, 0, share, trait.strategy, trait.against)
