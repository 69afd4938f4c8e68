"""Scores, knocking a side out, and ending the war (V1, V2)."""

from typing import Literal

from nineTox.rules.events.war import BlockadeEnded, SideOut, WarEnded
from nineTox.rules.model.board import Board, Planet
from nineTox.rules.model.caching import remember_last
from nineTox.rules.model.ending import Ending
from nineTox.rules.model.ruleset import ScoreRules
from nineTox.rules.model.scenario import Scenario
from nineTox.rules.model.state import State
from nineTox.rules.model.terms import NEUTRAL, Side
from nineTox.rules.sections.transaction import Transaction


def holds_a_capital(board: Board, side: Side) -> bool:
    return side in [board.planets[at].holder for at in board.galaxy.capitals]


def scores(state: State) -> tuple[int, ...]:
    """Each side's score as the planets stand now (V2)."""
    return _scores(None, state.scenario, state.ruleset.score, state.planets)


@remember_last
def _scores(
    _: None, scenario: Scenario, rules: ScoreRules, planets: tuple[Planet, ...]
) -> tuple[int, ...]:
    capitals, last = scenario.galaxy.capitals, scenario.rounds
    totals = [0] * len(scenario.sides)
    for at, planet in enumerate(planets):
        if planet.holder != NEUTRAL and planet.taken_in != last:
            bonus = rules.planet + (rules.capital if at in capitals else 0)
            totals[planet.holder] += planet.population * rules.population + bonus
    return tuple(totals)


def still_in(state: State) -> list[Side]:
    return [side for side in state.sides if side not in state.out]


def knock_out(tx: Transaction, side: Side, how: Literal["conquest", "concession"]) -> None:
    """Put a side out of the war, and end the war if only one is left (V1)."""
    board = tx.state.board
    for at in tx.galaxy.surfaces:
        if board.keeps_blockade(side, tx.galaxy.orbit(at)):
            tx.emit(BlockadeEnded(at))
    tx.emit(SideOut(side, how))
    if len(left := still_in(tx.state)) == 1:
        tx.emit(WarEnded(Ending(how, left[0], scores(tx.state))))


def end_on_score(tx: Transaction) -> None:
    totals, left = scores(tx.state), still_in(tx.state)
    best = max(totals[side] for side in left)
    leaders = [side for side in left if totals[side] == best]
    tx.emit(WarEnded(Ending("score", leaders[0] if len(leaders) == 1 else None, totals)))
