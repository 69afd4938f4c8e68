"""When a beaten fleet falls back, and where to (W3)."""

from nineTox.rules.events.campaign import Retreated
from nineTox.rules.events.units import Moved
from nineTox.rules.model.army import ids_of
from nineTox.rules.model.battle import Battle
from nineTox.rules.model.board import Board
from nineTox.rules.model.ruleset import CampaignRules
from nineTox.rules.model.terms import ATTACKER, DEFENDER, Pair, Place
from nineTox.rules.sections.losses import end_abandoned_blockade
from nineTox.rules.sections.routes import flight
from nineTox.rules.sections.transaction import Transaction


def refuge(board: Board, battle: Battle) -> Place | None:
    """Where the defenders would fall back to, or None if they would stand their ground.

    It is the nearest orbit of their team's that they could move to (W2), or else their own planet
    below.
    """
    if not board.rules.retreat_percent or battle.arena != "space" or battle.raid:
        return None
    galaxy, side = board.galaxy, battle.sides[DEFENDER]
    held = board.holdings(side).ids
    friendly = [planet for each in board.teams.of(side) for planet in board.holdings(each).ids]
    havens = (
        {galaxy.orbit(planet) for planet in friendly} - {battle.place} - board.allied_fleets(side)
    )
    if way := flight(board, side, battle.place, havens):
        return way[-1]
    below = galaxy.planet_at(battle.place)
    return below if below in held else None


def breaking_loss(rules: CampaignRules, power: int) -> int | None:
    """The loss at which a fleet with a refuge breaks off, or None if it is too small to."""
    loss = -(-power * rules.retreat_percent // 100)
    return loss if 0 < loss < power else None


def is_beaten(battle: Battle, losses: Pair[int]) -> bool:
    """Whether these losses make the defenders fall back."""
    limit = battle.breaks_at
    return limit is not None and (losses[DEFENDER] >= limit or losses[DEFENDER] > losses[ATTACKER])


def fall_back(tx: Transaction, battle: Battle) -> bool:
    """Move the defenders to their refuge. False if they have none."""
    side, place = battle.sides[DEFENDER], refuge(tx.state.board, battle)
    if place is None:  # an earlier revision opened the battle, and counted on one further off
        return False
    fleet = tx.state.armies[side].stacks[battle.place]
    tx.emit(Moved(side, ids_of(fleet), place))
    tx.emit(Retreated(side, battle.place, place, fleet.power))
    end_abandoned_blockade(tx, battle.place)
    return True
