"""The course of a battle: the attack order, soak, losses and capture (M2, M3, T2, B5 to B8)."""

from nineTox.rules.events.combat import BattleClosed, Settled, Soaked
from nineTox.rules.events.units import Committed
from nineTox.rules.events.war import Captured
from nineTox.rules.model.army import NO_UNITS, ids_of
from nineTox.rules.model.battle import Battle
from nineTox.rules.model.orders import Attack, Soak
from nineTox.rules.model.questions import AskSoak
from nineTox.rules.model.terms import ATTACKER, DEFENDER, NEUTRAL, PlanetId, Refusal, Side
from nineTox.rules.sections.battle_opening import open_battle
from nineTox.rules.sections.battle_result import (
    good_soak,
    harm_with,
    losses_with,
    outcome_with,
    soak_open_to,
)
from nineTox.rules.sections.garrison import garrison
from nineTox.rules.sections.losses import (
    damage,
    destroy,
    inflict_losses,
    loses_ships,
    whole_units_lost,
)
from nineTox.rules.sections.movement import departing_marines, march, sortie, what_bars_the_way
from nineTox.rules.sections.population import take_steps
from nineTox.rules.sections.raids import call_off_raid
from nineTox.rules.sections.retreat import fall_back, is_committed
from nineTox.rules.sections.routes import attack_route, enemy_at
from nineTox.rules.sections.sealing_and_reveal import seal_or_reveal, survey
from nineTox.rules.sections.spoils import reward_capture, take_spoils
from nineTox.rules.sections.strike_groups import (
    ask_strike,
    ask_strike_steps,
    distant_marines,
    striking_role,
)
from nineTox.rules.sections.transaction import Transaction
from nineTox.rules.sections.victory import break_lead


def attack(tx: Transaction, order: Attack) -> None:
    """Move marines up to their target and open a battle, or take an undefended planet (M2, M3)."""
    tx.refuse_in_truce("attack")
    units = departing_marines(tx, order.units)
    for unit in units:
        tx.refuse_raider(unit)
    board, side = tx.state.board, tx.side
    place = tx.place(order.place)
    enemy = enemy_at(board, side, place)
    if enemy is None:
        raise Refusal(f"There is no enemy at {tx.galaxy.name(place)}.")
    way = attack_route(board, side, units, place)
    if way is None:
        raise Refusal(what_bars_the_way(tx, units, place))
    sortie(tx, units, way[-1])

    if place in tx.galaxy.surfaces:
        guards, marines, _ = garrison(tx.state, place)
        defenders = guards + marines
    else:
        defenders = tx.state.armies[enemy].stacks[place]
    if defenders:
        open_battle(tx, tx.units(order.units), place, enemy, defenders)
    else:
        _capture(tx, side, place)


def carry_on_battle(tx: Transaction, battle: Battle) -> None:
    """Take the battle's next step, which may be to ask a question."""
    if battle.revealed_sides is None:
        seal_or_reveal(tx)
    elif battle.losses is not None:
        _close(tx, battle)
    elif battle.sweep is None and (role := striking_role(battle)) is not None:
        ask_strike(tx, role)
    elif not _ask_soak(tx, battle):
        _settle(tx, battle)


def _ask_soak(tx: Transaction, battle: Battle) -> bool:
    """Ask the next side that may soak, or answer for neutrals. False if no such side is left."""
    for role in (ATTACKER, DEFENDER):
        if battle.soak[role] is None and (most := soak_open_to(tx.ruleset, battle, role)):
            if battle.sides[role] == NEUTRAL:
                tx.emit(Soaked(role, good_soak(tx.ruleset, battle, role)))
            else:
                tx.ask(AskSoak(battle.sides[role], most))
            return True
    return False


def soak(tx: Transaction, question: AskSoak, order: Soak) -> None:
    """Check and record a side's choice of soak (B5)."""
    if not 0 <= order.hits <= question.most:
        raise Refusal(f"You may soak from 0 to {question.most}.")
    tx.emit(Soaked(tx.state.fighting.role_of(tx.side), order.hits))


def _settle(tx: Transaction, battle: Battle) -> None:
    before = tx.state
    losses = losses_with(tx.ruleset, battle, battle.soak)
    harm = harm_with(tx.ruleset, before.planets, battle, losses)
    tx.emit(Settled(losses, harm, outcome_with(battle, losses)))
    strategies = (battle.revealed[ATTACKER].strategy, battle.revealed[DEFENDER].strategy)
    for role, (side, loss) in enumerate(zip(battle.sides, losses, strict=True)):
        units = before.survivors(side, before.battle_secrets[side].units)
        if loses_ships(tx.rules_of(side), strategies[role], strategies[1 - role]):
            damage(tx, side, whole_units_lost(units, loss), "battle")
        else:
            inflict_losses(tx, side, units, loss, "battle")
    if (sweep := battle.sweep) is not None:
        for skirmish in sweep.skirmishes:
            marines = distant_marines(before, sweep.role, skirmish.place)
            inflict_losses(tx, battle.sides[1 - sweep.role], marines, skirmish.loss, "strike")


def _close(tx: Transaction, battle: Battle) -> None:
    """Apply a settled battle's harm, commitment and capture, and end it."""
    side = battle.sides[ATTACKER]
    survivors = tx.state.survivors(side, tx.state.battle_secrets[side].units)
    if battle.arena == "ground":
        take_steps(tx, battle.place, battle.steps, "battle")
    if battle.outcome in ("held", "retreated"):
        if battle.raid:
            call_off_raid(tx, survivors)
        elif battle.outcome == "retreated" and fall_back(tx, battle):
            march(tx, side, survivors, battle.place)
        if is_committed(
            tx.rules_of(side).campaign, battle.outcome, battle.revealed[ATTACKER].strategy
        ):
            tx.emit(Committed(side, ids_of(survivors)))
    elif battle.outcome == "won" and battle.arena == "ground":
        _capture(tx, side, battle.place)
    elif battle.outcome == "won" and not battle.raid:
        march(tx, side, survivors, battle.place)
    if battle.arena == "space":
        take_spoils(tx, battle)
    tx.emit(BattleClosed())
    ask_strike_steps(tx, battle)


def _capture(tx: Transaction, side: Side, planet: PlanetId) -> None:
    former = tx.state.planets[planet].holder
    over_the_limit = tx.state.armies[former].stacks.get(planet, NO_UNITS)
    destroy(tx, former, over_the_limit, "capture")
    tx.emit(Captured(side, planet, former))
    survey(tx, side, planet)
    reward_capture(tx, side, planet)
    break_lead(tx, former)
