"""C4 to C7: a commander's actions, in the field and in council."""

from collections.abc import Sequence
from itertools import cycle

from nineTox.rules.events.command import (
    Adopted,
    Briefed,
    BriefingEnded,
    CommandAction,
    Commanded,
    PointsGiven,
)
from nineTox.rules.model.army import Unit, power_of
from nineTox.rules.model.battle import BattleSecrets
from nineTox.rules.model.orders import Adopt, Council, Direct, DropBriefing, GivePoints, Improvise
from nineTox.rules.model.questions import AskManoeuvre, AskPoints, AskStrategy
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.state import State
from nineTox.rules.model.terms import CommanderId, Refusal, Side, UnitId
from nineTox.rules.sections.commanders import leader_dice, leader_of, living, refuse_out_of_region
from nineTox.rules.sections.dice import hits_of
from nineTox.rules.sections.transaction import Transaction, checked_amounts


def on_site(state: State, side: Side) -> list[CommanderId]:
    fighting = state.battle_secrets[side].units
    return [at for at, each in enumerate(state.armies[side].commanders) if each.unit in fighting]


def directors(state: State, side: Side) -> tuple[CommanderId, ...]:
    """C5: who could direct the side's units in this battle."""
    secrets, commanders = state.battle_secrets[side], state.armies[side].commanders
    if len(secrets.units) < 2 or "direct" in secrets.tried:
        return ()
    able = [(at, commanders[at]) for at in on_site(state, side)]
    return tuple(at for at, each in able if not each.acted and each.clout + each.strategy)


def can_improvise(state: State, side: Side) -> bool:
    """C6, and C7: only a leader on site may replace a briefing."""
    secrets = state.battle_secrets[side]
    leader = leader_of(state, side, secrets)
    return (
        leader is not None
        and not leader.acted
        and leader_dice(state, side, secrets, leader.reaction) > 0
        and (secrets.briefing is None or secrets.on_site)
    )


def _act(tx: Transaction, commander: CommanderId, action: CommandAction, dice: int) -> int:
    faces = tx.roll(dice)
    hits = hits_of(tx.ruleset, faces)
    tx.emit(Commanded(tx.side, commander, action, dice, faces, hits))
    return hits


def direct(tx: Transaction, question: AskStrategy, order: Direct) -> None:
    if order.commander not in question.directors:
        raise Refusal(
            "Direct Strategy needs two units or more and a commander on site who has not acted, "
            "and is rolled once a battle."
        )
    commander, _ = living(tx, order.commander)
    if hits := _act(tx, order.commander, "direct", commander.clout + commander.strategy):
        tx.ask(AskPoints(tx.side, hits * tx.ruleset.command.points_per_hit))


def give_points(tx: Transaction, question: AskPoints, order: GivePoints) -> None:
    fighting = tx.state.battle_secrets[tx.side].units
    points = checked_amounts(order.points, fighting, "That unit is not in the battle.")
    if sum(points.values()) > question.points:
        raise Refusal(f"You have only {question.points} points.")
    dice, soak = directed_dice(tx.ruleset, tx.units(fighting), points)
    tx.emit(PointsGiven(tx.side, tuple(dice.items()), soak))


def directed_dice(
    ruleset: Ruleset, units: Sequence[Unit], points: dict[UnitId, int]
) -> tuple[dict[UnitId, int], int]:
    """C5: the dice that each unit gains or loses by these points, and the free soak."""
    rules = ruleset.command
    excess = sum(max(0, given - rules.free_points) for given in points.values())
    payers = [unit for unit in units if not points.get(unit.id)]
    if excess > power_of(payers):
        raise Refusal(
            f"Each point beyond {rules.free_points} on a unit costs a die from a unit with no "
            "points, and there are too few."
        )
    dice, owed, in_turn = dict(points), excess, cycle(payers)
    while owed:
        payer = next(in_turn)
        if payer.power + dice.get(payer.id, 0) > 0:
            dice[payer.id] = dice.get(payer.id, 0) - 1
            owed -= 1
    return dice, excess // rules.excess_per_soak


def improvise(tx: Transaction, question: AskStrategy, order: Improvise) -> None:
    state, side = tx.state, tx.side
    secrets = state.battle_secrets[side]
    if not question.can_improvise or secrets.leader is None:
        raise Refusal(
            "Tactical Strategy needs a leader with dice left who has not acted, and one on site "
            "to replace a briefing."
        )
    leader, _ = living(tx, secrets.leader)
    hits = _act(tx, secrets.leader, "improvise", leader_dice(state, side, secrets, leader.reaction))
    manoeuvres = tx.ruleset.manoeuvres
    _offer(tx, [key for key in manoeuvres if manoeuvres[key].arena == state.fighting.arena], hits)


def council(tx: Transaction, order: Council) -> None:
    commander, place = living(tx, order.commander)
    units = tx.units(order.units)
    if commander.acted:
        raise Refusal(f"{commander.name} has already acted since the last upkeep.")
    if not (dice := commander.brains + commander.strategy):
        raise Refusal(f"{commander.name} has no dice to plan with.")
    refuse_out_of_region(tx, order.commander, units)
    for unit in units:
        if unit.briefing is not None and unit.place != place:
            raise Refusal(f"{tx.title(unit)} is briefed: only a commander on site can replace it.")
    hits = _act(tx, order.commander, "council", dice)
    _offer(tx, list(tx.ruleset.manoeuvres), hits, order.units)


def _offer(tx: Transaction, deck: list[str], hits: int, units: tuple[UnitId, ...] = ()) -> None:
    deck.sort()  # so that the draw does not hang on how a ruleset was stored
    drawn = tuple(deck.pop(tx.draw(len(deck)) - 1) for _ in range(min(hits, len(deck))))
    if drawn:
        tx.ask(AskManoeuvre(tx.side, drawn, units))


def adopt(tx: Transaction, question: AskManoeuvre, order: Adopt) -> None:
    if order.manoeuvre is None:
        return
    if order.manoeuvre not in question.manoeuvres:
        raise Refusal("That manoeuvre did not turn up.")
    if question.units:
        tx.emit(Briefed(tx.side, order.manoeuvre, question.units))
        return
    if tx.state.battle_secrets[tx.side].briefing is not None:
        tx.emit(BriefingEnded(tx.side, dropped=True))
    tx.emit(Adopted(tx.side, order.manoeuvre))


def drop_briefing(tx: Transaction, question: AskStrategy, order: DropBriefing) -> None:
    if not question.can_drop_briefing:
        raise Refusal("It takes a briefing for this battle, and a commander on site to drop it.")
    tx.emit(BriefingEnded(tx.side, dropped=True))


def chance_shift(ruleset: Ruleset, briefed: bool, distance: int) -> int:
    """C6, C7: what is added to the drawn chance of a manoeuvre's best case."""
    rules = ruleset.command
    return rules.council_chance if briefed else -distance * rules.chance_lost_per_lane


def goes_well(tx: Transaction, secrets: BattleSecrets) -> bool:
    """Nobody ever sees the chance, so it is drawn only when needed, and no save can leak it."""
    rules = tx.ruleset.command
    drawn = rules.least_chance - 1 + tx.draw(rules.most_chance - rules.least_chance + 1)
    shift = chance_shift(tx.ruleset, secrets.briefing is not None, secrets.distance)
    return tx.draw(100) <= drawn + shift
