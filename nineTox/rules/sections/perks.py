"""Offering and taking upgrades, firing guns, and moving storms (P2, P3, P5)."""

from nineTox.rules.events.perks import Offered, Shelled, StormsMoved, Upgraded
from nineTox.rules.model.board import Bars, Board
from nineTox.rules.model.orders import Upgrade
from nineTox.rules.model.perks import Kind, Variety
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.scenario import Scenario
from nineTox.rules.model.terms import NEUTRAL, Place, Refusal, Side
from nineTox.rules.sections.bars import all_bars
from nineTox.rules.sections.losses import damage, whole_units_lost
from nineTox.rules.sections.transaction import Transaction
from nineTox.rules.sections.victory import scores, still_in

_LANES_A_STORM = 12  # so that a great galaxy has as much weather as a small one


def dealable(ruleset: Ruleset, kind: Kind, scenario: Scenario) -> list[str]:
    """The perks of a kind that would change a side's rules, and need nothing that a war lacks."""
    lacking = {
        "resolve": not scenario.operations,
        "agent_dice": not scenario.operations,
        "extra_offers": "upgrades" not in scenario.deal,
    }
    return [
        key
        for key, perk in sorted(ruleset.perks.items())
        if perk.kind == kind
        and perk.dealt
        and not any(map(lacking.get, perk.changes))
        and ruleset.is_changed_by(perk)
    ]


def has_offer_in(ruleset: Ruleset, variety: Variety, round_: int) -> bool:
    """Whether a side with these rules is offered upgrades in a round."""
    usual = ruleset.dealing.upgrade_rounds
    is_extra = ruleset.campaign.extra_offers and round_ - 1 in usual
    return is_extra or (variety.upgrades and round_ in usual)


def offer_upgrades(tx: Transaction, side: Side) -> None:
    """As a side's turn opens in one of the rounds for it, offer it upgrades: more if it trails."""
    state, rules = tx.state, tx.ruleset.dealing
    if state.ending or not has_offer_in(tx.rules_of(side), state.variety, state.round):
        return
    totals, held = state.board.teams.totals(scores(state)), state.board.perks[side]
    is_behind = totals[side] < max(totals[each] for each in still_in(state))
    useful = dealable(tx.rules_of(side), "upgrade", state.scenario)
    pool = [key for key in useful if key not in held]
    if state.scoreboard.played_on_from:  # no lead can win it again (V4)
        pool = [key for key in pool if "lead_percent" not in tx.ruleset.perks[key].add]
    if offer := tx.deal(pool, rules.offer + rules.more_if_behind * is_behind, side):
        tx.emit(Offered(side, offer))


def upgrade(tx: Transaction, order: Upgrade) -> None:
    if (offer := tx.state.variety.offers.get(tx.side)) is None:
        raise Refusal("No upgrade is on offer.")
    if order.perk not in offer:
        raise Refusal("That upgrade is not on offer.")
    if order.perk in tx.state.board.perks[tx.side]:
        raise Refusal("You have that upgrade already.")
    tx.emit(Upgraded(tx.side, order.perk))


def gun_shot(board: Board, bars: dict[Place, Bars], side: Side) -> Shelled | None:
    """What a side's gun would do now: it fires on the strongest enemy fleet."""
    gun = board.rules_of(side).campaign.gun
    if not (gun and (fleets := sorted(board.enemy_fleets(side)))):
        return None
    place = max(fleets, key=lambda at: bars[at].power)
    return Shelled(side, bars[place].side, place, min(gun, bars[place].power))


def fire_gun(tx: Transaction, side: Side) -> None:
    """As a side's turn opens, fire any gun that it has, unless there is a truce."""
    state = tx.state
    if not tx.rules_of(side).campaign.gun or state.board.truce:
        return
    if shot := gun_shot(state.board, all_bars(state), side):
        tx.emit(shot)
        fleet = state.armies[shot.victim].stacks[shot.place]
        damage(tx, shot.victim, whole_units_lost(fleet, shot.loss), "gun")


def move_storms(tx: Transaction) -> None:
    """As a round opens, bring the storms that were forecast, and forecast the next round's."""
    if storms := tx.state.board.rules.storms:
        # In the order of their ends, since an exported position numbers the lanes anew.
        lanes = sorted(tx.galaxy.lane_places, key=lambda lane: sorted(tx.galaxy.ends(lane)))
        now = tx.state.variety.coming_storms
        count = storms * max(1, len(lanes) // _LANES_A_STORM)
        coming = tx.deal([lane for lane in lanes if lane not in now], count, NEUTRAL)
        tx.emit(StormsMoved(now, tuple(sorted(coming))))
