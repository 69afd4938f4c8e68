"""R1 to R3: raids, and the interdictors on their way."""

from collections.abc import Sequence

from nineTox.rules.events.combat import (
    BrokeThrough,
    LaneReached,
    RaidClosed,
    RaidPlanned,
    RaidRolled,
)
from nineTox.rules.events.units import Engaged
from nineTox.rules.model.army import Unit, ids_of, power_of
from nineTox.rules.model.battle import Passage, RaidPlan
from nineTox.rules.model.orders import PlaceSteps, Raid
from nineTox.rules.model.questions import AskSteps
from nineTox.rules.model.terms import Place, PlanetId, Refusal
from nineTox.rules.sections.battle_opening import open_battle
from nineTox.rules.sections.dice import hits_of, net_hits
from nineTox.rules.sections.garrison import all_bars
from nineTox.rules.sections.losses import suffer
from nineTox.rules.sections.movement import march, ready_marines, what_bars_the_way
from nineTox.rules.sections.population import take_steps
from nineTox.rules.sections.routes import bordering, obstacles, raid_reach, raid_targets
from nineTox.rules.sections.transaction import Draft, shares


def raid(draft: Draft, order: Raid) -> None:
    draft.refuse_in_truce("raid")
    units = ready_marines(draft, order.units)
    for unit in units:
        draft.refuse_raider(unit)
    galaxy, side, board = draft.galaxy, draft.side, draft.state.board
    at = galaxy.planet_at(units[0].place)
    if at is None:
        raise Refusal("A raid sets out from an orbit, not from a lane.")
    origin = galaxy.orbit(at)
    if origin in (barred := obstacles(board, side)):
        raise Refusal(what_bars_the_way(draft, barred, at, origin))
    if board.keeps_blockade(side, origin):
        raise Refusal("A fleet that keeps a blockade cannot raid.")
    for index, passage in enumerate(order.passages):
        reach = _reach(draft, origin, order.passages[:index])
        if passage.lane not in bordering(board, reach, board.closed_lanes(side)):
            raise Refusal("Each lane to pass must be interdicted, and next on the raiders' way.")
    if not _targets(draft, origin, order.passages):
        raise Refusal("No planet within reach is open to a raid.")
    march(draft, side, units, origin)
    draft.emit(RaidPlanned(side, RaidPlan(origin, order.units, order.passages)))


def _reach(draft: Draft, origin: Place, passed: Sequence[Passage]) -> list[Place]:
    return raid_reach(draft.state.board, draft.state.turn, origin, [each.lane for each in passed])


def _targets(draft: Draft, origin: Place, passed: Sequence[Passage]) -> list[PlanetId]:
    state = draft.state
    return raid_targets(state.board, all_bars(state), state.turn, _reach(draft, origin, passed))


def carry_on_raid(draft: Draft, plan: RaidPlan) -> None:
    """Take the raid's next step, which may be to ask a question or open a battle."""
    side = draft.state.turn
    raiders = draft.state.survivors(side, plan.units)
    if not raiders:
        draft.emit(RaidClosed(side))
    elif plan.ahead:
        draft.emit(LaneReached(side))
        _pass(draft, raiders, plan.ahead[0])
    else:
        _roll(draft, raiders, plan)


def _pass(draft: Draft, raiders: list[Unit], passage: Passage) -> None:
    side, enemy = draft.state.turn, draft.state.board.fleets[passage.lane]
    interdictor = draft.state.armies[enemy].stacks[passage.lane]
    if passage.fight:
        open_battle(draft, raiders, passage.lane, enemy, interdictor)
        return
    power, dice = power_of(raiders), power_of(interdictor)
    faces = draft.roll(dice)
    loss = min(power, hits_of(draft.ruleset, faces))
    draft.emit(BrokeThrough(side, passage.lane, enemy, power, dice, faces, loss))
    draft.emit(Engaged(side, ids_of(raiders)))
    suffer(draft, side, raiders, loss, "breakthrough")


def call_off_raid(draft: Draft, survivors: list[Unit]) -> None:
    """R2: the interdictor held, so the raiders stop before its lane if they could move there."""
    state, side = draft.state, draft.state.turn
    *passed, failed = state.raiding.behind
    reach = _reach(draft, state.raiding.origin, passed)
    near_ends = [end for end in draft.galaxy.neighbours[failed.lane] if end in reach]
    if way := draft.galaxy.route(state.raiding.origin, near_ends, obstacles(state.board, side)):
        march(draft, side, survivors, way[-1])
    draft.emit(RaidClosed(side))


def _roll(draft: Draft, raiders: list[Unit], plan: RaidPlan) -> None:
    side, dice = draft.state.turn, power_of(raiders)
    faces = draft.roll(dice)
    net = net_hits(draft.ruleset, faces) - draft.state.armies[side].raid_botches
    hits = max(0, net)
    steps = hits // draft.ruleset.raid.hits_per_step
    draft.emit(RaidRolled(side, plan.origin, dice, faces, hits, steps, botches=max(0, -net)))
    broken_through = tuple(each.lane for each in plan.behind if not each.fight)
    draft.emit(RaidClosed(side, ids_of(raiders), broken_through))
    if steps and (targets := _targets(draft, plan.origin, plan.behind)):
        room = sum(draft.state.planets[at].steps_left for at in targets)
        draft.ask(AskSteps(side, "raid", min(steps, room), tuple(targets)))


def place_steps(draft: Draft, question: AskSteps, order: PlaceSteps) -> None:
    """R1, K4."""
    steps = shares(order.steps, question.planets, "That planet is out of reach, or has marines.")
    placed = sum(steps.values())
    if placed > question.steps or (question.cause == "raid" and placed < question.steps):
        raise Refusal(f"There are {question.steps} steps to place, not {placed}.")
    for at, count in steps.items():
        take_steps(draft, at, count, question.cause, draft.side)
