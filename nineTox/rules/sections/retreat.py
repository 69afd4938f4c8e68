"""When a side breaks off or is overrun, and where a beaten fleet falls back to (W3, W4)."""

from nineTox.rules.events.campaign import Retreated
from nineTox.rules.events.units import Moved
from nineTox.rules.model.army import ids_of
from nineTox.rules.model.battle import Battle, Limits, Outcome, is_walkover
from nineTox.rules.model.board import Board
from nineTox.rules.model.ruleset import CampaignRules
from nineTox.rules.model.terms import ATTACKER, DEFENDER, STRATEGIES, Pair, Place, Strategy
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


def overrun_pick(rules: CampaignRules, powers: Pair[int]) -> Strategy | None:
    """The pick that is forced on defenders for being hopelessly outnumbered, if any (W4)."""
    overrun = rules.overrun and is_walkover(powers) and powers[ATTACKER] > powers[DEFENDER]
    return "aggressive" if overrun else None


def loss_limits(rules: Pair[CampaignRules], powers: Pair[int], can_fall_back: bool) -> Pair[Limits]:
    """The loss at which each side breaks off under its own rules, with each pick that ever does."""
    return (
        _limits(rules[ATTACKER], powers[ATTACKER]) if rules[ATTACKER].attackers_retreat else {},
        _limits(rules[DEFENDER], powers[DEFENDER]) if can_fall_back else {},
    )


def _limits(rules: CampaignRules, power: int) -> Limits:
    usual = rules.retreat_percent
    losses = {
        each: -(-power * rules.retreat_by_pick.get(each, usual) // 100) for each in STRATEGIES
    }
    return {each: loss for each, loss in losses.items() if usual and 0 < loss < power}


def is_beaten(battle: Battle, losses: Pair[int]) -> bool:
    """Whether these losses make the defenders fall back, from attackers who have not broken off."""
    lost, dealt = losses
    limit = battle.limit(DEFENDER)
    return (
        limit is not None and lost < battle.at_stake[ATTACKER] and (dealt >= limit or dealt > lost)
    )


def is_committed(rules: CampaignRules, outcome: Outcome | None, pick: Strategy) -> bool:
    """Whether the attackers can do no more in this turn, after a battle that ends so (T2, W3)."""
    return outcome == "held" or (outcome == "retreated" and pick not in rules.presses_on)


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
