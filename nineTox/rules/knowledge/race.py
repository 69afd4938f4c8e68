"""How the race for victory stands: who is near a winning lead, and what flashpoints will pay."""

from typing import NamedTuple

from nineTox.rules.model.terms import PlanetId, Side
from nineTox.rules.model.view import View
from nineTox.rules.sections import flashpoints, victory


class Lead(NamedTuple):
    """A side's way to an early victory (V3)."""

    side: Side
    short: int  # of a winning lead, in points; at or below 0, it has one now
    turns: int  # of its own that must still open with that lead


def lead_of(view: View, side: Side) -> Lead | None:
    """A side's way to an early victory, or None if it has none."""
    rules, sides = view.ruleset.victory, range(len(view.side_names))
    rivals = [each for each in sides if each not in view.out and view.board.hostile(side, each)]
    needed = victory.winning_score(rules, view.scoreboard, view.teams, view.scores, side, rivals)
    if needed is None or side in view.out or view.ending:
        return None
    return Lead(
        side, needed - view.team_scores[side], rules.turns - view.scoreboard.leads.get(side, 0)
    )


def nearest_lead(view: View) -> Lead | None:
    """The way to victory of whoever is nearest to it, once flashpoints have paid what is due."""
    leads = [
        lead._replace(short=lead.short - sum(pay_due(view, side).values()))
        for side in range(len(view.side_names))
        if (lead := lead_of(view, side))
    ]
    return min(leads, key=lambda lead: (lead.short, lead.turns), default=None)


def next_pay(view: View, side: Side) -> dict[PlanetId, int]:
    """What each flashpoint will pay a side that holds it as its next turn opens (W1)."""
    scoreboard, round_ = view.scoreboard, view.round + (side <= view.turn)
    if not flashpoints.first_pay(view.truce_rounds) <= round_ <= view.last_round:
        return {}
    if round_ > view.round and scoreboard.coming:
        growth = view.board.rules.flashpoints.growth
        return dict.fromkeys(scoreboard.coming, scoreboard.worth + growth)
    return dict.fromkeys(scoreboard.flashpoints, scoreboard.worth)


def pay_due(view: View, side: Side) -> dict[PlanetId, int]:
    """The part of `next_pay` that a side's fleets are in place for now."""
    pay = next_pay(view, side)
    return {at: pay[at] for at in flashpoints.held_flashpoints(view.board, list(pay), side)}


def paying_rounds(view: View) -> range:
    """The rounds in which the present flashpoints pay."""
    rules, truce = view.board.rules.flashpoints, view.truce_rounds
    moves = flashpoints.next_move(rules, truce, view.round)
    return range(moves - rules.rounds, min(moves, view.last_round + 1))
