"""Offering and taking upgrades, and moving storms (P3, P5)."""

from nineTox.rules.events.perks import Offered, StormsMoved, Upgraded
from nineTox.rules.model.orders import Upgrade
from nineTox.rules.model.perks import OF_AGENTS, Kind
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.terms import NEUTRAL, Refusal, Side
from nineTox.rules.sections.transaction import Transaction
from nineTox.rules.sections.victory import scores, still_in

_LANES_A_STORM = 12  # so that a great galaxy has as much weather as a small one


def dealable(ruleset: Ruleset, kind: Kind, operations: bool) -> list[str]:
    """The perks of a kind that could be dealt to a side with these rules, and would change them."""
    return [
        key
        for key, perk in sorted(ruleset.perks.items())
        if perk.kind == kind
        and perk.dealt
        and (operations or OF_AGENTS.isdisjoint(perk.settings))
        and ruleset.is_changed_by(perk)
    ]


def offer_upgrades(tx: Transaction, side: Side) -> None:
    """As a side's turn opens in one of the rounds for it, offer it upgrades: more if it trails."""
    state, rules = tx.state, tx.ruleset.dealing
    if state.ending or not state.variety.upgrades or state.round not in rules.upgrade_rounds:
        return
    totals, held = state.board.teams.totals(scores(state)), state.board.perks[side]
    is_behind = totals[side] < max(totals[each] for each in still_in(state))
    useful = dealable(tx.rules_of(side), "upgrade", state.scenario.operations)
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


def move_storms(tx: Transaction) -> None:
    """As a round opens, bring the storms that were forecast, and forecast the next round's."""
    if storms := tx.state.board.rules.storms:
        # In the order of their ends, since an exported position numbers the lanes anew.
        lanes = sorted(tx.galaxy.lane_places, key=lambda lane: sorted(tx.galaxy.ends(lane)))
        now = tx.state.variety.coming_storms
        count = storms * max(1, len(lanes) // _LANES_A_STORM)
        coming = tx.deal([lane for lane in lanes if lane not in now], count, NEUTRAL)
        tx.emit(StormsMoved(now, tuple(sorted(coming))))
