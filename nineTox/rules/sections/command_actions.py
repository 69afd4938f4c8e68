"""Command actions: Direct Strategy, and Tactical Strategy in the field or council (C4 to C7)."""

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
from nineTox.rules.model.army import Commander, Unit, power_of
from nineTox.rules.model.battle import BattleSecrets
from nineTox.rules.model.orders import Adopt, Council, Direct, DropBriefing, GivePoints, Improvise
from nineTox.rules.model.questions import AskManoeuvre, AskPoints, AskStrategy
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.state import State
from nineTox.rules.model.terms import CommanderId, Refusal, Side, UnitId
from nineTox.rules.sections.commanders import (
    leader_dice,
    leader_of,
    living_commander,
    refuse_out_of_region,
)
from nineTox.rules.sections.dice import hits_of, true_chance
from nineTox.rules.sections.transaction import Transaction, checked_amounts


def on_site(state: State, side: Side) -> list[CommanderId]:
    """The side's commanders whose units are in the battle (C2)."""
    fighting = state.battle_secrets[side].units
    return [
        index for index, each in enumerate(state.armies[side].commanders) if each.unit in fighting
    ]


def directors(state: State, side: Side) -> tuple[CommanderId, ...]:
    """The commanders who could roll Direct Strategy in this battle (C5)."""
    secrets, commanders = state.battle_secrets[side], state.armies[side].commanders
    if len(secrets.units) < 2 or "direct" in secrets.tried:
        return ()
    able = [(index, commanders[index]) for index in on_site(state, side)]
    return tuple(index for index, each in able if not each.acted and each.clout + each.strategy)


def can_improvise(state: State, side: Side) -> bool:
    """Whether the leader may roll for manoeuvres (C6).

    Only a leader on site may do so in place of a briefing (C7).
    """
    secrets = state.battle_secrets[side]
    leader = leader_of(state, side, secrets)
    return (
        leader is not None
        and bool(state.ruleset.manoeuvres)
        and not leader.acted
        and leader_dice(state, side, secrets, leader.reaction) > 0
        and (secrets.briefing is None or secrets.on_site)
    )


def _roll_action(tx: Transaction, commander: CommanderId, action: CommandAction, dice: int) -> int:
    """Roll for a commander's action, and return the hits."""
    name = tx.state.armies[tx.side].commanders[commander].name
    faces = tx.roll(tx.side, dice, "secret", f"a command action by {name}")
    hits = hits_of(tx.ruleset, faces)
    tx.emit(Commanded(tx.side, commander, action, dice, faces, hits))
    return hits


def direct(tx: Transaction, question: AskStrategy, order: Direct) -> None:
    """Roll Direct Strategy, and ask where any points go (C5)."""
    if order.commander not in question.directors:
        raise Refusal(
            "Direct Strategy needs two units or more and a commander on site who has not acted, "
            "and is rolled once a battle."
        )
    commander, _ = living_commander(tx, order.commander)
    if hits := _roll_action(tx, order.commander, "direct", commander.clout + commander.strategy):
        tx.ask(AskPoints(tx.side, hits * tx.ruleset.command.points_per_hit))


def give_points(tx: Transaction, question: AskPoints, order: GivePoints) -> None:
    """Check a side's Direct Strategy points, and turn them into dice and free soak (C5)."""
    fighting = tx.state.battle_secrets[tx.side].units
    points = checked_amounts(order.points, fighting, "That unit is not in the battle.")
    if sum(points.values()) > question.points:
        raise Refusal(f"You have only {question.points} points.")
    dice, soak = directed_dice(tx.ruleset, tx.units(fighting), points)
    tx.emit(PointsGiven(tx.side, tuple(dice.items()), soak))


def directed_dice(
    ruleset: Ruleset, units: Sequence[Unit], points: dict[UnitId, int]
) -> tuple[dict[UnitId, int], int]:
    """The dice that each unit gains or loses by these points, and the free soak (C5)."""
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
    """Roll Tactical Strategy in the field, and offer the manoeuvres that turn up (C6)."""
    state, side = tx.state, tx.side
    secrets = state.battle_secrets[side]
    if not question.can_improvise or secrets.leader is None:
        raise Refusal(
            "Tactical Strategy needs a leader with dice left who has not acted, and one on site "
            "to replace a manoeuvre."
        )
    leader, _ = living_commander(tx, secrets.leader)
    dice = leader_dice(state, side, secrets, leader.reaction)
    hits = _roll_action(tx, secrets.leader, "improvise", dice)
    usable = [key for key, it in tx.ruleset.manoeuvres.items() if it.arena == state.fighting.arena]
    _offer_manoeuvres(tx, leader, usable, hits)


def council(tx: Transaction, order: Council) -> None:
    """Roll Tactical Strategy in council, and offer the manoeuvres that turn up (C7)."""
    commander, place = living_commander(tx, order.commander)
    units = tx.units(order.units)
    if not tx.ruleset.manoeuvres:
        raise Refusal("This war has no manoeuvres.")
    if commander.acted:
        raise Refusal(f"{commander.name} has already acted since your turn last opened.")
    if not (dice := commander.brains + commander.strategy):
        raise Refusal(f"{commander.name} has no dice to plan with.")
    refuse_out_of_region(tx, order.commander, units)
    for unit in units:
        if unit.briefing is not None and unit.place != place:
            raise Refusal(f"{tx.title(unit)} has a manoeuvre: it takes a commander on site.")
    hits = _roll_action(tx, order.commander, "council", dice)
    _offer_manoeuvres(tx, commander, list(tx.ruleset.manoeuvres), hits, order.units)


def _offer_manoeuvres(
    tx: Transaction,
    planner: Commander,
    candidates: list[str],
    hits: int,
    units: tuple[UnitId, ...] = (),
) -> None:
    """Draw a manoeuvre for each hit, and ask which to adopt."""
    candidates.sort()  # so that the draw does not depend on how a ruleset was stored
    count = min(hits, len(candidates))
    drawn = tuple(candidates.pop(tx.draw(len(candidates)) - 1) for _ in range(count))
    # A hunch is drawn first and the chance around it, which plays as a guess at a hidden chance.
    insight = tx.ruleset.command.hunch_percent * planner.strategy
    hunches = tuple(min(100, insight) * (tx.draw(3) - 2) for _ in drawn) if insight else ()
    if drawn:
        tx.ask(AskManoeuvre(tx.side, drawn, units, hunches))


def adopt(tx: Transaction, question: AskManoeuvre, order: Adopt) -> None:
    """Adopt the chosen manoeuvre for this battle, or brief a council's units on it (C6, C7)."""
    if order.manoeuvre is None:
        return
    if order.manoeuvre not in question.manoeuvres:
        raise Refusal("That manoeuvre did not turn up.")
    hunch = question.hunch_of(order.manoeuvre)
    if question.units:
        tx.emit(Briefed(tx.side, order.manoeuvre, question.units, hunch))
        return
    if tx.state.battle_secrets[tx.side].briefing is not None:
        tx.emit(BriefingEnded(tx.side, dropped=True))
    tx.emit(Adopted(tx.side, order.manoeuvre, hunch))


def drop_briefing(tx: Transaction, question: AskStrategy, order: DropBriefing) -> None:
    if not question.can_drop_briefing:
        raise Refusal("It takes a prepared manoeuvre, and a commander on site to drop it.")
    tx.emit(BriefingEnded(tx.side, dropped=True))


def chance_shift(ruleset: Ruleset, briefed: bool, distance: int) -> int:
    """The percentage points added to the drawn chance of a manoeuvre's best case (C6, C7)."""
    rules = ruleset.command
    return rules.council_chance if briefed else -distance * rules.chance_lost_per_lane


def likely_chance(ruleset: Ruleset, briefed: bool, distance: int, hunch: int) -> int:
    """What the planner makes of the hidden chance of a best case: the middle of its range."""
    middle = (ruleset.command.least_chance + ruleset.command.most_chance) // 2
    shifted = middle + chance_shift(ruleset, briefed, distance) + hunch
    return true_chance(ruleset, max(0, min(100, shifted)))


def rolls_best_case(tx: Transaction, secrets: BattleSecrets) -> bool:
    """Roll whether a side's manoeuvre has its best case (C6).

    Nobody ever sees the chance, so it is drawn only now, and no save can leak it.
    """
    rules = tx.ruleset.command
    drawn = rules.least_chance - 1 + tx.die(rules.most_chance - rules.least_chance + 1)
    shift = chance_shift(tx.ruleset, secrets.briefing is not None, secrets.distance)
    return tx.die(100) <= drawn + shift + secrets.hunch
