"""Flashpoints: where they can be, when they move, and whom they pay (W1)."""

from collections.abc import Sequence

from nineTox.rules.events.campaign import FlashpointsMoved, FlashpointsNamed, Scored
from nineTox.rules.model.board import Board
from nineTox.rules.model.galaxy import Galaxy
from nineTox.rules.model.ruleset import FlashpointRules
from nineTox.rules.model.teams import Teams
from nineTox.rules.model.terms import NEUTRAL, PlanetId, Side
from nineTox.rules.sections.transaction import Transaction


def first_pay(truce_rounds: int) -> int:
    """The first round in which flashpoints pay: every side has had a turn to contest them."""
    return truce_rounds + 2


def next_move(rules: FlashpointRules, truce_rounds: int, round_: int) -> int:
    """The first round after `round_` that opens with new flashpoints."""
    first = first_pay(truce_rounds)
    return first + rules.rounds * (1 + max(0, round_ - first) // rules.rounds)


def share_each(rules: FlashpointRules, planets: int, sides: int) -> int:
    """How many flashpoints lie on each side's frontier, and among the neutrals."""
    return max(1, planets // ((sides + 1) * rules.planets_each)) if rules.planets_each else 0


def frontier(galaxy: Galaxy, holders: Sequence[Side], teams: Teams, side: Side) -> list[PlanetId]:
    """A side's planets that a lane joins to a hostile one."""
    crossing = [ends for ends in galaxy.lanes if teams.hostile(holders[ends[0]], holders[ends[1]])]
    return sorted({planet for ends in crossing for planet in ends if holders[planet] == side})


def frontier_of(board: Board, side: Side) -> list[PlanetId]:
    """A side's `frontier` as the planets are held now."""
    return frontier(board.galaxy, [planet.holder for planet in board.planets], board.teams, side)


def move_flashpoints(tx: Transaction) -> None:
    """As a round opens, move the flashpoints to the planets named, or name the next."""
    state, rules = tx.state, tx.state.board.rules.flashpoints
    if coming := state.scoreboard.coming:
        tx.emit(FlashpointsMoved(coming, state.scoreboard.worth + rules.growth))
    moves_in = next_move(rules, state.scenario.truce, state.round)
    if rules.planets_each and state.round + 1 == moves_in <= state.scenario.rounds:
        drawn = [planet for side in (*state.sides, NEUTRAL) for planet in _draw(tx, side)]
        tx.emit(FlashpointsNamed(tuple(sorted(drawn))))


def _draw(tx: Transaction, side: Side) -> list[PlanetId]:
    """Draw one side's share from its frontier, keeping off the present ones where it can."""
    state = tx.state
    share = share_each(tx.ruleset.campaign.flashpoints, len(state.planets), len(state.sides))
    places = frontier_of(state.board, side)
    new = [planet for planet in places if planet not in state.scoreboard.flashpoints]
    pool = new if len(new) >= share else places
    return [pool.pop(tx.draw(len(pool)) - 1) for _ in range(min(share, len(pool)))]


def pay_for_flashpoints(tx: Transaction, side: Side, board: Board) -> None:
    """Pay a side for each flashpoint that `board` shows it to hold."""
    state, scoreboard = tx.state, tx.state.scoreboard
    held = held_flashpoints(board, scoreboard.flashpoints, side)
    if held and state.round >= first_pay(state.scenario.truce):
        tx.emit(Scored(side, held, pay_to(state.board, side, scoreboard.worth) * len(held)))


def pay_to(board: Board, side: Side, worth: int) -> int:
    """What a flashpoint that is worth so much pays a side (P2)."""
    return worth * (100 + board.rules_of(side).bounties.flashpoint_percent) // 100


def is_outpost(board: Board, side: Side, planet: PlanetId) -> bool:
    """Whether a flashpoint on a planet would pay a side, whatever was above it (P2)."""
    return board.rules_of(side).campaign.outposts and board.planets[planet].holder == side


def held_flashpoints(board: Board, among: Sequence[PlanetId], side: Side) -> tuple[PlanetId, ...]:
    """Those that have a real fleet of a side's above them, or are its outposts."""
    orbit = board.galaxy.orbit
    return tuple(
        [at for at in among if board.force_at(orbit(at)) == side or is_outpost(board, side, at)]
    )
