"""Commanders: transfers, who leads, the Tactics roll, doctrine and succession (C1 to C3, C8)."""

from collections.abc import Sequence
from itertools import count

from nineTox.rules.events.command import JuniorJoined, Transferred
from nineTox.rules.model.army import Commander, Unit, ids_of
from nineTox.rules.model.battle import BattleSecrets
from nineTox.rules.model.board import Board
from nineTox.rules.model.orders import Transfer
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.state import State
from nineTox.rules.model.terms import (
    MAX_NAME_LENGTH,
    NEUTRAL,
    CommanderId,
    Faces,
    Place,
    Refusal,
    Side,
    Strategy,
)
from nineTox.rules.sections.dice import net_hits
from nineTox.rules.sections.doctrines import leaders_pick, neutral_pick
from nineTox.rules.sections.losses import strongest
from nineTox.rules.sections.supply import supply_zones
from nineTox.rules.sections.transaction import Transaction


def living_commander(tx: Transaction, index: CommanderId) -> tuple[Commander, Place]:
    """One of the deciding side's commanders and its place. Refuses a dead or unknown one."""
    army = tx.state.armies[tx.side]
    commander = army.commanders[index] if index in range(len(army.commanders)) else None
    if commander is None or commander.unit is None:
        raise Refusal("You have no such commander.")
    return commander, army.units[commander.unit].place


def refuse_out_of_region(tx: Transaction, index: CommanderId, units: Sequence[Unit]) -> None:
    commander, place = living_commander(tx, index)
    zones = supply_zones(tx.state.board, tx.side)
    for unit in units:
        if zones[unit.place] != zones[place]:
            raise Refusal(f"{tx.title(unit)} is outside the network of {commander.name}.")


def transfer(tx: Transaction, order: Transfer) -> None:
    commander, _ = living_commander(tx, order.commander)
    units = tx.units([order.unit])
    if commander.headstrong:
        raise Refusal(f"{commander.name} is headstrong, and will not transfer until won over.")
    if commander.transferred:
        raise Refusal(f"{commander.name} has already transferred in this turn.")
    if commander.unit == order.unit:
        raise Refusal(f"{commander.name} rides with that unit already.")
    refuse_out_of_region(tx, order.commander, units)
    tx.emit(Transferred(tx.side, order.commander, order.unit))


def choose_leader(state: State, side: Side, units: Sequence[Unit]) -> BattleSecrets:
    """New `BattleSecrets` for these units, with the commander who leads them, if any (C2)."""
    army, fighting = state.armies[side], ids_of(units)
    candidates = []
    for index, commander in enumerate(army.commanders):
        if commander.unit is None:
            continue
        place = army.units[commander.unit].place
        distance = lanes_between(state.board, side, place, units[0].place)
        if distance is not None:
            secrets = BattleSecrets(fighting, index, commander.unit in fighting, distance)
            if (dice := leader_dice(state, side, secrets, commander.brains)) > 0:
                candidates.append((secrets.on_site, dice, secrets))
    best = max(candidates, key=lambda ranked: ranked[:2], default=None)
    return best[-1] if best else BattleSecrets(fighting)


def lanes_between(board: Board, side: Side, one: Place, other: Place) -> int | None:
    """The number of lanes between two places, or `None` if they are in different regions (C2)."""
    zones = supply_zones(board, side)
    if zones[one] != zones[other]:
        return None
    way = board.galaxy.route(one, [other], board.closed_lanes(side)) or ()
    return sum(place in board.galaxy.lane_places for place in way[1:-1])


def leader_of(state: State, side: Side, secrets: BattleSecrets) -> Commander | None:
    return None if secrets.leader is None else state.armies[side].commanders[secrets.leader]


def leader_dice(state: State, side: Side, secrets: BattleSecrets, figure: int) -> int:
    """The leader's pool: `figure` plus Strategy, less the dice that distance costs (C2)."""
    if (leader := leader_of(state, side, secrets)) is None:
        return 0
    return dice_from_afar(state.ruleset, leader, secrets.distance, figure)


def dice_from_afar(ruleset: Ruleset, leader: Commander, distance: int, figure: int) -> int:
    lanes = max(0, distance - (leader.gift.reach if leader.gift else 0))
    return figure + leader.strategy - lanes * ruleset.command.dice_lost_per_lane


def tactics_percent(ruleset: Ruleset, faces: Faces) -> int:
    """The percentage that a Tactics roll adds to or takes off a pool (C3)."""
    most = ruleset.command.most_tactics_percent
    return max(-most, min(most, net_hits(ruleset, faces) * ruleset.command.tactics_percent))


def counsel(state: State, side: Side) -> Strategy | None:
    """The strategy that the leader's, the open side's or the neutral planet's doctrine picks."""
    battle = state.fighting
    leader = leader_of(state, side, state.battle_secrets[side])
    if side == NEUTRAL:
        doctrine = state.scenario.planets[battle.place].doctrine
        return neutral_pick(state.ruleset.doctrines[doctrine], state.history, battle)
    if (key := leader.doctrine if leader else state.scenario.sides[side].doctrine) is None:
        return None
    name, battles = leader.name if leader else None, state.scenario.earlier + state.history
    return leaders_pick(state.ruleset.doctrines[key], battles, battle, side, name)


def promote_juniors(tx: Transaction, side: Side) -> None:
    """Fill the posts that have been vacant for long enough with juniors (C1).

    A side with no units keeps the post vacant until it has one.
    """
    rules, army = tx.ruleset.command, tx.state.armies[side]
    for index, dead in enumerate(army.commanders):
        if dead.unit is None and dead.vacant_for >= rules.upkeeps_to_junior and army.units:
            figure, unit = rules.junior_figure, strongest(list(army.units.values()))
            name = _junior_name(tx.state)
            junior = Commander(name, figure, figure, figure, figure, dead.doctrine, unit.id)
            tx.emit(JuniorJoined(side, index, junior))


def _junior_name(state: State) -> str:
    names = state.ruleset.command.junior_names
    taken = {commander.name for army in state.armies for commander in army.commanders}
    if free := [name for name in names if name not in taken]:
        return free[state.round % len(free)]
    numbered = (f"{names[0][: MAX_NAME_LENGTH - 4]} {number}" for number in count(2))
    return next(name for name in numbered if name not in taken)
