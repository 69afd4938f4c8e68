"""V1, V2: who is out, and who has won."""

from typing import Literal

from nineTox.rules.events.war import BlockadeEnded, SideOut, WarEnded
from nineTox.rules.model.board import Board
from nineTox.rules.model.ending import Ending
from nineTox.rules.model.state import State
from nineTox.rules.model.terms import NEUTRAL, Side
from nineTox.rules.sections.transaction import Draft


def holds_a_capital(board: Board, side: Side) -> bool:
    return any(board.planets[at].holder == side for at in board.galaxy.capitals)


def scores(state: State) -> tuple[int, ...]:
    rules, capitals, last = state.ruleset.score, state.galaxy.capitals, state.scenario.rounds
    totals = [0] * len(state.sides)
    for at, planet in enumerate(state.planets):
        if planet.holder != NEUTRAL and planet.taken_in != last:
            bonus = rules.planet + (rules.capital if at in capitals else 0)
            totals[planet.holder] += planet.population * rules.population + bonus
    return tuple(totals)


def still_in(state: State) -> list[Side]:
    return [side for side in state.sides if side not in state.out]


def knock_out(draft: Draft, side: Side, how: Literal["conquest", "concession"]) -> None:
    board = draft.state.board
    for at in draft.galaxy.surfaces:
        if board.keeps_blockade(side, draft.galaxy.orbit(at)):
            draft.emit(BlockadeEnded(at))
    draft.emit(SideOut(side, how))
    if len(left := still_in(draft.state)) == 1:
        draft.emit(WarEnded(Ending(how, left[0], scores(draft.state))))


def end_on_score(draft: Draft) -> None:
    totals, left = scores(draft.state), still_in(draft.state)
    best = max(totals[side] for side in left)
    leaders = [side for side in left if totals[side] == best]
    draft.emit(WarEnded(Ending("score", leaders[0] if len(leaders) == 1 else None, totals)))
