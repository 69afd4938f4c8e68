"""Raids: checking the order, passing interdictors, rolling and placing steps (R1 to R3)."""

from collections.abc import Sequence

from nineTox.rules.events.combat import (
    BrokeThrough,
    LaneReached,
    RaidClosed,
    RaidPlanned,
    RaidRolled,
)
from nineTox.rules.events.units import Engaged
from nineTox.rules.model.army import Army, Unit, ids_of, power_of
from nineTox.rules.model.battle import Passage, RaidPlan
from nineTox.rules.model.orders import PlaceSteps, Raid
from nineTox.rules.model.questions import AskSteps
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.terms import Place, PlanetId, Refusal
from nineTox.rules.sections.bars import may_raid
from nineTox.rules.sections.battle_math import engaged_power
from nineTox.rules.sections.battle_opening import open_battle
from nineTox.rules.sections.dice import hits_of, net_hits
from nineTox.rules.sections.losses import inflict_losses
from nineTox.rules.sections.movement import (
    departing_marines,
    march,
    refuse_allys_place,
    sortie,
    what_bars_the_way,
)
from nineTox.rules.sections.population import take_steps
from nineTox.rules.sections.routes import (
    flight,
    interdictors_ahead,
    obstacles,
    raid_reach,
    true_raid_targets,
)
from nineTox.rules.sections.spoils import earn
from nineTox.rules.sections.transaction import Transaction, checked_amounts


def raid(tx: Transaction, order: Raid) -> None:
    """Check a raid order, move the raiders into orbit, and start the raid (R1, R2)."""
    tx.refuse_in_truce("raid")
    galaxy, side, board = tx.galaxy, tx.side, tx.state.board
    units, rules = departing_marines(tx, order.units), tx.rules_of(side)
    if not rules.campaign.raids:
        raise Refusal(f"You cannot raid{board.why(side, 'raids')}.")
    for unit in units:
        tx.refuse_raider(unit)
        if unit.fought and rules.campaign.raiders_spent:
            why = board.why(side, "raiders_spent")
            raise Refusal(f"{tx.title(unit)} has fought, and a raid takes the whole turn{why}.")
    if not may_raid(board, side, power_of(units)):
        why = board.why(side, "least_force")
        raise Refusal(f"A raid takes {rules.campaign.least_force} power{why}.")
    planet = galaxy.planet_at(units[0].place)
    if planet is None:
        raise Refusal("A raid sets out from an orbit, not from a lane.")
    origin = galaxy.orbit(planet)
    if origin in obstacles(board, side):
        raise Refusal(what_bars_the_way(tx, units, origin))
    refuse_allys_place(tx, origin)
    if board.keeps_blockade(side, origin):
        raise Refusal("A fleet that keeps a blockade cannot raid.")
    if not raid_dice(rules, tx.state.armies[side], origin, units):
        most, why = rules.battle.most_engaged, board.why(side, "most_engaged")
        raise Refusal(f"Only {most} power can raid from {galaxy.name(origin)} in a turn{why}.")
    for index, passage in enumerate(order.passages):
        passed = [each.lane for each in order.passages[:index]]
        if passage.lane not in interdictors_ahead(board, side, origin, passed, units):
            raise Refusal(
                "Each lane to pass must be an enemy's, in reach, and next on the raiders' way."
            )
    if not _targets(tx, origin, units, order.passages):
        raise Refusal("No planet within reach is open to a raid.")
    sortie(tx, units, origin)
    tx.emit(RaidPlanned(side, RaidPlan(origin, order.units, order.passages)))


def raid_dice(ruleset: Ruleset, army: Army, origin: Place, raiders: Sequence[Unit]) -> int:
    """The dice of a raid. A turn's raids from one orbit share the most that rolls (R1, W4)."""
    sent = [army.units.get(unit) for unit, place in army.sorties if place == origin]
    earlier = power_of([unit for unit in sent if unit and unit.raided])
    return engaged_power(ruleset, earlier + power_of(raiders)) - engaged_power(ruleset, earlier)


def _reach(
    tx: Transaction, origin: Place, raiders: list[Unit], passed: Sequence[Passage]
) -> list[Place]:
    return raid_reach(
        tx.state.board, tx.state.turn, origin, [each.lane for each in passed], raiders
    )


def _targets(
    tx: Transaction, origin: Place, raiders: list[Unit], passed: Sequence[Passage]
) -> list[PlanetId]:
    state = tx.state
    return true_raid_targets(state, state.turn, _reach(tx, origin, raiders, passed))


def carry_on_raid(tx: Transaction, plan: RaidPlan) -> None:
    """Take the raid's next step, which may be to ask a question or open a battle."""
    side = tx.state.turn
    raiders = tx.state.survivors(side, plan.units)
    if not raiders:
        tx.emit(RaidClosed(side))
    elif plan.ahead:
        tx.emit(LaneReached(side))
        if plan.ahead[0].lane in tx.state.board.closed_lanes(side):  # 0.2.0 let one be named twice
            _pass_interdictor(tx, raiders, plan.ahead[0])
    else:
        _roll_raid(tx, raiders, plan)


def _pass_interdictor(tx: Transaction, raiders: list[Unit], passage: Passage) -> None:
    side, enemy = tx.state.turn, tx.state.board.fleets[passage.lane]
    interdictor = tx.state.armies[enemy].stacks[passage.lane]
    if passage.fight:
        open_battle(tx, raiders, passage.lane, enemy, interdictor)
        return
    power, dice = power_of(raiders), engaged_power(tx.rules_of(enemy), power_of(interdictor))
    faces = tx.roll(enemy, dice, "force", f"firing on raiders from {tx.galaxy.name(passage.lane)}")
    loss = min(power, hits_of(tx.ruleset, faces))
    tx.emit(BrokeThrough(side, passage.lane, enemy, power, dice, faces, loss))
    tx.emit(Engaged(side, ids_of(raiders)))
    inflict_losses(tx, side, raiders, loss, "breakthrough")


def call_off_raid(tx: Transaction, survivors: list[Unit]) -> None:
    """End a raid whose interdictor held (R2).

    The raiders stop in the orbit before its lane, if they could have moved there.
    """
    state, side = tx.state, tx.state.turn
    *passed, failed = state.raiding.behind
    reach = _reach(tx, state.raiding.origin, survivors, passed)
    near_ends = set(tx.galaxy.neighbours[failed.lane]).intersection(reach)
    near_ends -= state.board.allied_fleets(side)
    if way := flight(state.board, side, state.raiding.origin, near_ends, survivors):
        march(tx, side, survivors, way[-1])
    tx.emit(RaidClosed(side))


def _roll_raid(tx: Transaction, raiders: list[Unit], plan: RaidPlan) -> None:
    side = tx.state.turn
    dice = raid_dice(tx.rules_of(side), tx.state.armies[side], plan.origin, raiders)
    faces = tx.roll(side, dice, "force", f"a raid from {tx.galaxy.name(plan.origin)}")
    net = net_hits(tx.ruleset, faces) - tx.state.armies[side].raid_botches
    hits = max(0, net)
    targets = _targets(tx, plan.origin, raiders, plan.behind)
    room = sum([tx.state.planets[planet].steps_left for planet in targets])
    steps = min(hits // tx.rules_of(side).raid.hits_per_step, room)
    tx.emit(RaidRolled(side, plan.origin, dice, faces, hits, steps, botches=max(0, -net)))
    broken_through = tuple(each.lane for each in plan.behind if not each.fight)
    tx.emit(RaidClosed(side, ids_of(raiders), broken_through))
    if steps:
        tx.ask(AskSteps(side, "raid", steps, tuple(targets)))


def place_steps(tx: Transaction, question: AskSteps, order: PlaceSteps) -> None:
    """Check and apply a side's placing of steps from a raid or strike groups (R1, K4)."""
    steps = checked_amounts(
        order.steps, question.planets, "That planet is out of reach, or has marines."
    )
    placed = sum(steps.values())
    if placed > question.steps:
        raise Refusal(f"There is only {question.steps} damage to place, not {placed}.")
    for planet, count in steps.items():
        taken = min(count, tx.state.planets[planet].steps_left) * (question.cause == "raid")
        take_steps(tx, planet, count, question.cause, tx.side)
        earn(tx, tx.side, "raid", taken * tx.rules_of(tx.side).bounties.raid, planet)
