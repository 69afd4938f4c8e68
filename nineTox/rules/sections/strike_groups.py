"""Strike groups against an armada: their reach, return fire and wreckage (K1 to K4)."""

from collections.abc import Collection

from nineTox.rules.events.combat import Swept
from nineTox.rules.events.units import Engaged
from nineTox.rules.model.army import Unit, ids_of, power_of
from nineTox.rules.model.battle import Battle, DistantStrikes, Skirmish
from nineTox.rules.model.board import Board
from nineTox.rules.model.galaxy import Galaxy
from nineTox.rules.model.orders import Strike
from nineTox.rules.model.questions import AskSteps, AskStrike
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.state import State
from nineTox.rules.model.terms import Place, Refusal, Role
from nineTox.rules.sections.battle_math import engaged_power, most_soak, striker_in, wreckage
from nineTox.rules.sections.dice import hits_of
from nineTox.rules.sections.garrison import marines_at
from nineTox.rules.sections.retreat import overrun_pick
from nineTox.rules.sections.routes import barriers, raid_range, true_raid_targets
from nineTox.rules.sections.transaction import Transaction, checked_amounts


def striking_role(battle: Battle) -> Role | None:
    """The role of the strike groups, if they have met an armada."""
    attacker, defender = battle.revealed
    return striker_in(battle.arena, (attacker.strategy, defender.strategy))


def strike_reach(
    board: Board,
    battle: Battle,
    role: Role,
    interdictors: Collection[Place],
    run: Collection[Place],
) -> list[Place]:
    """The places that strike groups reach if they run the lanes in `run` (K1).

    `interdictors` are the lanes that the armada's side holds with units outside the main battle.
    """
    side, armada = battle.sides[role], battle.sides[1 - role]
    closed = frozenset(
        lane
        for lane in board.closed_lanes(side)
        if board.fleets[lane] != armada or (lane in interdictors and lane not in run)
    )
    within = raid_range(board, side, battle.place, (), closed)
    met = [lane for lane in barriers(board, battle.place, closed, within) if lane in interdictors]
    return board.galaxy.joined(battle.place, closed, within) + met


def distant_marines(state: State, role: Role, place: Place) -> list[Unit]:
    """The marines of the armada's side in a place, but for those in the main battle."""
    armada = state.fighting.sides[1 - role]
    fighting = state.battle_secrets[armada].units
    return [unit for unit in marines_at(state, armada, place) if unit.id not in fighting]


def ask_strike(tx: Transaction, role: Role) -> None:
    """Ask the strike groups where to send hits, or go on if they have no hits or no targets."""
    state = tx.state
    battle = state.fighting
    hits = battle.revealed[role].hits
    places = state.armies[battle.sides[1 - role]].stacks
    powers = {place: power_of(distant_marines(state, role, place)) for place in places}
    # Otherwise every picket would be a way to hit the fleet behind it, with no guess to make (W4).
    overrun = overrun_pick(state.board.rules, battle.powers)
    reach = [] if overrun else strike_reach(state.board, battle, role, (), ())
    targets = tuple((place, powers[place]) for place in reach if powers.get(place))
    lanes = tuple(place for place, _ in targets if place in tx.galaxy.lane_places)
    question = AskStrike(battle.sides[role], hits, lanes, targets)
    if hits and targets:
        tx.ask(question)
    else:
        strike(tx, question, Strike())


def hits_sent(board: Board, battle: Battle, question: AskStrike, order: Strike) -> dict[Place, int]:
    """The hits that an order sends to each place. Refuses an unlawful order (K1)."""
    if not set(order.run) <= set(question.lanes) or len(set(order.run)) < len(order.run):
        raise Refusal("Name once each lane to run, of those that the enemy has closed.")
    reach = strike_reach(board, battle, battle.role_of(question.side), question.lanes, order.run)
    for lane in order.run:
        if not set(board.galaxy.neighbours[lane]) <= set(reach):
            raise Refusal(f"They cannot get to {board.galaxy.name(lane)} to run it.")
    in_reach = [place for place, _ in question.targets if place in reach]
    sent = checked_amounts(
        order.targets, in_reach, "There are no enemy marines within reach there."
    )
    if sum(sent.values()) > question.hits:
        raise Refusal(f"You have only {question.hits} hits.")
    return sent


def strike(tx: Transaction, question: AskStrike, order: Strike) -> None:
    """Send the strike groups' hits to distant places, and roll the return fire (K1, K2)."""
    board, battle = tx.state.board, tx.state.fighting
    role = battle.role_of(question.side)
    sent = hits_sent(board, battle, question, order)
    skirmishes = tuple(
        _skirmish(tx, role, place, sent.get(place, 0)) for place in sorted({*sent, *order.run})
    )
    reach = strike_reach(board, battle, role, question.lanes, order.run)
    planets = tuple(place for place in reach if place in tx.galaxy.surfaces)
    tx.emit(Swept(DistantStrikes(role, order.run, skirmishes, planets)))


def return_dice(ruleset: Ruleset, galaxy: Galaxy, place: Place, power: int) -> int:
    """The dice that marines roll back when strike groups hit or run them (K2)."""
    percent = 100 + (ruleset.strike.interdictor_percent if place in galaxy.lane_places else 0)
    return max(1, -(-engaged_power(ruleset, power) * percent // 100))


def _skirmish(tx: Transaction, role: Role, place: Place, sent: int) -> Skirmish:
    ruleset = tx.ruleset
    marines = distant_marines(tx.state, role, place)
    power = power_of(marines)
    armada = tx.state.fighting.sides[1 - role]
    dice = return_dice(tx.rules_of(armada), tx.galaxy, place, power)
    faces = tx.roll(armada, dice, "force", f"return fire from {tx.galaxy.name(place)}")
    hits = hits_of(ruleset, faces)
    interdicts = place in tx.galaxy.lane_places
    cancelled = min(sent, most_soak(ruleset, "cautious", hits)) if interdicts else 0
    if sent:
        tx.emit(Engaged(armada, ids_of(marines)))
    return Skirmish(place, power, sent, dice, faces, hits, cancelled, min(power, sent - cancelled))


def ask_strike_steps(tx: Transaction, battle: Battle) -> None:
    """After the battle, ask the strike groups where to put any steps that they earned (K4)."""
    sweep = battle.sweep
    if sweep is None or battle.losses is None:
        return
    state = tx.state
    side, armada = battle.sides[sweep.role], battle.sides[1 - sweep.role]
    removed = battle.losses[1 - sweep.role] + sum(each.loss for each in sweep.skirmishes)
    if steps := wreckage(tx.ruleset, removed):
        theirs = [planet for planet in sweep.reach if state.planets[planet].holder == armada]
        if planets := true_raid_targets(state, side, theirs):
            tx.ask(AskSteps(side, "strike", steps, tuple(planets)))
