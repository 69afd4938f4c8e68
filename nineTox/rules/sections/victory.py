"""Scores, knocking a side out, and ending the war (V1 to V4)."""

from collections.abc import Sequence

from nineTox.rules.events.war import (
    BlockadeEnded,
    Led,
    PlayedOn,
    PlayOnDeclined,
    PlayOnOffered,
    SideOut,
    WarEnded,
    WhyOut,
)
from nineTox.rules.model.board import Board, Planet
from nineTox.rules.model.caching import cache_last
from nineTox.rules.model.orders import DeclinePlayOn, OfferPlayOn, PlayOn
from nineTox.rules.model.ruleset import ScoreRules, VictoryRules
from nineTox.rules.model.scenario import Scenario
from nineTox.rules.model.scoreboard import Ending, How, Scoreboard
from nineTox.rules.model.state import State
from nineTox.rules.model.teams import Teams
from nineTox.rules.model.terms import NEUTRAL, Refusal, Side
from nineTox.rules.model.triggers import Result
from nineTox.rules.sections.transaction import Transaction


def holds_a_capital(board: Board, side: Side) -> bool:
    """Whether a side or an ally of its holds a capital (V1, G5)."""
    return any(
        not board.hostile(side, board.planets[planet].holder) for planet in board.galaxy.capitals
    )


def is_conquered(board: Board, scoreboard: Scoreboard, side: Side) -> bool:
    """Whether a side would be out if it ended its turn now (V1, X4)."""
    return "conquest" not in scoreboard.turned_off and not holds_a_capital(board, side)


def scores(state: State) -> tuple[int, ...]:
    """Each side's score for its planets as they stand and for flashpoints so far (V2, W1)."""
    return _scores(
        None, state.scenario, state.ruleset.score, state.planets, state.scoreboard.points
    )


@cache_last
def _scores(
    _: None,
    scenario: Scenario,
    rules: ScoreRules,
    planets: tuple[Planet, ...],
    paid: dict[Side, int],
) -> tuple[int, ...]:
    capitals, last = scenario.galaxy.capitals, scenario.rounds
    totals = [paid.get(side, 0) for side in range(len(scenario.sides))]
    for planet_id, planet in enumerate(planets):
        if planet.holder != NEUTRAL and planet.taken_in != last:
            totals[planet.holder] += planet.score(rules, capital=planet_id in capitals)
    return tuple(totals)


def still_in(state: State) -> list[Side]:
    return [side for side in state.sides if side not in state.out]


def winning_score(
    rules: VictoryRules,
    scoreboard: Scoreboard,
    teams: Teams,
    totals: Sequence[int],
    side: Side,
    rivals: Sequence[Side],
) -> int | None:
    """The score that gives a side's team a winning lead, or None if no lead would win (V3).

    A side that began the war ahead has to lead by that much more.
    """
    is_off = not rules.turns or "dominance" in scoreboard.turned_off
    if is_off or scoreboard.played_on_from or not rivals:
        return None
    opening, totals = teams.totals(scoreboard.opening_scores), teams.totals(totals)
    return max(
        totals[rival]
        + max(1, -(-totals[rival] * rules.lead_percent // 100))
        + max(0, opening[side] - opening[rival])
        for rival in rivals
    )


def leads_count(rules: VictoryRules, truce_rounds: int, round_: int) -> bool:
    """Whether a winning lead counts in a round (V3)."""
    return round_ > truce_rounds and round_ >= rules.first_round


def judge_lead(tx: Transaction, side: Side) -> None:
    """As a side's turn opens, count its winning lead, and end the war if that has lasted (V3)."""
    state, rules, teams = tx.state, tx.rules_of(side).victory, tx.state.board.teams
    totals, before = scores(state), state.scoreboard.leads.get(side, 0)
    rivals = [other for other in still_in(state) if state.board.hostile(side, other)]
    needed = winning_score(rules, state.scoreboard, teams, totals, side, rivals)
    counts = leads_count(rules, state.scenario.truce, state.round)
    leads = counts and needed is not None and teams.totals(totals)[side] >= needed
    if (turns := before + 1 if leads and holds_a_capital(state.board, side) else 0) != before:
        tx.emit(Led(side, turns))
    if turns and turns >= rules.turns:
        _end_war(tx, "dominance", side, early=True)


def restarts_count(rules: VictoryRules, scoreboard: Scoreboard, side: Side) -> bool:
    """Whether losing a planet would start a side's count of a winning lead again (V3)."""
    return rules.last_stand and side in scoreboard.leads and side not in scoreboard.checked


def break_lead(tx: Transaction, loser: Side) -> None:
    """Have a team that has lost a planet count its turns of a winning lead afresh, once (V3)."""
    for side in tx.state.board.teams.of(loser):
        if restarts_count(tx.ruleset.victory, tx.state.scoreboard, side):
            tx.emit(Led(side, 0, checked=True))


def give_up(tx: Transaction, side: Side) -> None:
    """Concede for a side. The last to do so stays in the field, for the winner to play on (V4)."""
    others = [other for other in still_in(tx.state) if other != side]
    if tx.state.board.teams.count(others) > 1:
        knock_out(tx, side, "concession")
    else:
        _end_war(tx, "concession", others[0], early=True)


def play_on(tx: Transaction, order: PlayOn) -> None:
    _refuse_unless_won_early(tx.state)
    tx.emit(PlayedOn(tx.side))


def offer_play_on(tx: Transaction, order: OfferPlayOn) -> None:
    _refuse_unless_won_early(tx.state)
    tx.emit(PlayOnOffered())


def decline_play_on(tx: Transaction, order: DeclinePlayOn) -> None:
    _refuse_unless_won_early(tx.state)
    tx.emit(PlayOnDeclined())


def _refuse_unless_won_early(state: State) -> None:
    if not (state.ending and state.ending.early):
        raise Refusal("Only a war that was won early can be played on.")


def knock_out(tx: Transaction, side: Side, how: WhyOut) -> None:
    """Put a side out of the war, and end the war if only one team is left (V1)."""
    board = tx.state.board
    for planet in tx.galaxy.surfaces:
        if board.keeps_blockade(side, tx.galaxy.orbit(planet)):
            tx.emit(BlockadeEnded(planet))
    tx.emit(SideOut(side, how))
    if board.teams.count(left := still_in(tx.state)) == 1:
        _end_war(tx, how, left[0])


def settle_objective(tx: Transaction, side: Side, result: Result) -> None:
    """Have a side's team win the war, or lose it, while any others fight on (X4)."""
    board, left = tx.state.board, still_in(tx.state)
    enemies = [each for each in left if board.hostile(side, each)]
    if result == "win" or board.teams.count(enemies) == 1:
        _end_war(tx, "objective", side if result == "win" else enemies[0])
    else:
        for loser in sorted({*left} - {*enemies}):
            knock_out(tx, loser, "objective")


def end_on_score(tx: Transaction) -> None:
    """End the war after its last round. It is a draw if the score cannot win it (V2, X4)."""
    if "score" in tx.state.scoreboard.turned_off:
        _end_war(tx, "objective", None)
        return
    teams, left = tx.state.board.teams, still_in(tx.state)
    totals = teams.totals(scores(tx.state))
    best = max(totals[side] for side in left)
    leaders = [side for side in left if totals[side] == best]
    _end_war(tx, "score", leaders[0] if teams.count(leaders) == 1 else None)


def _end_war(tx: Transaction, how: How, winner: Side | None, *, early: bool = False) -> None:
    allies = () if winner is None else tuple(tx.state.board.teams.allies(winner))
    tx.emit(WarEnded(Ending(how, winner, scores(tx.state), early, allies)))
