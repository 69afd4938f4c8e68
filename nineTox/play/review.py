"""The review of a finished war: a figure for each side, and the rounds that moved it most.

The figure is the chance of winning. Where objectives decide the war, it is the share of all power.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from math import fsum
from typing import TYPE_CHECKING, Final, NamedTuple, get_args

from msgspec.structs import replace

from nineTox.chronicle.narration import Kind
from nineTox.chronicle.news import EVERYTHING, news_lines
from nineTox.chronicle.objective_results import ObjectiveResult, objective_results
from nineTox.chronicle.records import humans_among
from nineTox.chronicle.war_log import WarLog
from nineTox.errors import GameError
from nineTox.odds.phrases import percent
from nineTox.play.luck import Cause, Effect, difference, effects, figures_in, has_chances, is_sound
from nineTox.rules.events.war import TurnOpened
from nineTox.rules.model.orders import Attack, Order, Seal
from nineTox.rules.model.state import State
from nineTox.rules.model.terms import NEUTRAL, Side
from nineTox.rules.model.view import View
from nineTox.rules.sections.victory import scores
from nineTox.rules.sections.views import view

if TYPE_CHECKING:
    from nineTox.play.advice import Advice

MOMENTS: Final = 3
# The kinds of news that tell a moment, the most telling first.
_TELLING: Final[tuple[Kind, ...]] = (
    *("end", "out", "capture", "battle", "trigger", "lead", "death"),
    *("blockade", "score", "raid", "perk", "move", "operation"),
)
_TELLING_OF: Final[dict[Cause, tuple[Kind, ...]]] = {
    "referee": ("ruling",),
    "perks": ("perk", "score"),
}
_LINES: Final = 2
_WORTH_TELLING: Final = 0.25  # the share of a swing from which picks are told beside its cause

_CAUSES: Final[dict[Cause, str]] = {
    "orders": "a decision",
    "picks": "the picks",
    "dice": "the dice",
    "referee": "the referee",
    "perks": "perks and trade",
}


class Position(NamedTuple):
    """The sides' figures as a turn opens, or at the end."""

    point: int
    round: int
    turn: Side
    scores: tuple[int, ...]
    figures: list[float]


class Decision(NamedTuple):
    """A decision behind a moment, and the view from which it was made."""

    point: int
    view: View
    orders: Sequence[Order]  # of a whole turn, or one seal
    done: str  # what the side did
    sound: bool = False  # a pick that the exact odds cannot better, so there is nothing to advise


class Moment(NamedTuple):
    """A step of the chart, from one round to the next.

    `side` is the one that it moved most. But a gain that came in an enemy's turn was not that
    side's doing, and is told as the greatest loss.
    """

    point: int  # where to watch from
    round: int
    turn: Side  # in which its cause did most
    side: Side
    before: float
    after: float
    cause: Cause  # what did most to move the figure the way that it went
    shares: dict[Cause, float]  # of the swing, which they add up to
    text: str
    decision: Decision | None  # a person's, or in a war between AIs, the loser's


def turn_openings(log: WarLog) -> Iterator[tuple[int, State]]:
    """The opening, each point at which a turn had just opened, and the last, with their states."""
    yield 0, log.state_at(0)
    for point, (_, entry, state) in enumerate(log.walk(), 1):
        if entry.has(TurnOpened) or point == len(log):
            yield point, state


class Review:
    """A finished war's review. Raises `GameError` for one that is not over, which has secrets."""

    def __init__(self, log: WarLog) -> None:
        if not log.state.is_over:
            raise GameError("The war is not over", "Only a finished war can be reviewed.")
        self._log, self.teams = log, log.teams
        self.has_chances = has_chances(log.state)
        self.measure = "Chance of winning" if self.has_chances else "Share of all power"

    @cached_property
    def objectives(self) -> list[ObjectiveResult]:
        return list(objective_results(self._log))

    @cached_property
    def positions(self) -> list[Position]:
        found = []
        for point, state in turn_openings(self._log):
            # An early victory that was played on did not end the war.
            now = state if point == len(self._log) else replace(state, ending=None)
            found.append(Position(point, now.round, now.turn, scores(now), figures_in(now)))
        return found

    @property
    def by_round(self) -> list[Position]:
        """The positions as each round opens, and at the end: the points of every chart."""
        opened = [now for last, now in pairwise(self.positions) if now.round > last.round]
        return [self.positions[0], *opened, self.positions[-1]]

    @cached_property
    def moments(self) -> list[Moment]:
        """The largest steps of `by_round`, in the order that they happened.

        Power does not show how an objective was settled, so there the last step is always one.
        """
        swings = [(self._swing(*step), step) for step in pairwise(self.by_round)]
        last = [] if self.has_chances else [swings.pop()]
        largest = [*last, *sorted(swings, key=lambda each: -each[0][0])][:MOMENTS]
        return sorted(self._moment(side, *step) for (size, side), step in largest if size)

    def _humans_at(self, point: int) -> tuple[Side, ...]:
        return humans_among(self._log.players_at(point))

    def _swing(self, before: Position, after: Position) -> tuple[float, Side]:
        """A step's largest change, and whose. In a tie, a person's, or the loser's."""
        changes, humans = difference(after.figures, before.figures), self._humans_at(before.point)
        side = max(
            range(len(changes)),
            key=lambda side: (round(abs(changes[side]), 6), side in humans, changes[side] < 0),
        )
        return abs(changes[side]), side

    def _effects(self, before: Position, after: Position) -> Iterator[tuple[Position, Effect]]:
        """All that moved the figures, each with its turn. What nothing else explains is orders."""
        for start, end in pairwise(self.positions):
            if before.point <= start.point < after.point:
                found = list(effects(self._log, start.point, end.point))
                rest = difference(end.figures, start.figures, *(each.changes for each in found))
                for each in (Effect("orders", start.point, end.point, rest), *found):
                    yield start, each

    def _moment(self, side: Side, before: Position, after: Position) -> Moment:
        found = list(self._effects(before, after))
        changes = difference(after.figures, before.figures)
        shares: dict[Cause, float] = {
            cause: fsum(each.changes[side] for _, each in found if each.cause == cause)
            for cause in get_args(Cause)
        }
        cause = max(shares, key=lambda each: shares[each] * changes[side])
        ranked = sorted(found, key=lambda each: each[1].changes[side] * changes[side])
        greatest = {effect.cause: (turn, effect) for turn, effect in ranked}
        turn, chief = greatest[cause]
        if changes[side] > 0 > min(changes) and self.teams.hostile(side, turn.turn):
            return self._moment(changes.index(min(changes)), before, after)
        humans, decision = self._humans_at(turn.point), None
        deciders = sorted(humans or range(len(changes)), key=changes.__getitem__)
        if cause == "orders":
            decision = self._last_turn(turn.turn if turn.turn in humans else deciders[0], turn)
        elif cause == "picks":
            decision = self._pick_in(chief, deciders)
        text = self._told(chief.since, chief.until, cause=cause)
        if cause != "picks" and shares["picks"] / changes[side] >= _WORTH_TELLING:
            pick = self._pick_in(greatest["picks"][1], deciders)
            text += f" {pick.done}" if pick else ""
        figures = before.figures[side], after.figures[side]
        return Moment(
            chief.since, before.round, turn.turn, side, *figures, cause, shares, text, decision
        )

    def _last_turn(self, side: Side, latest: Position) -> Decision | None:
        """A side's last turn that opened no later than a position."""
        for start, end in reversed(list(pairwise(self.positions))):
            if start.point <= latest.point and start.turn == side:
                seen = view(self._log.state_at(start.point), side)
                if not seen.gives_orders:
                    return None
                entries = self._log.entries[start.point : end.point]
                orders = [entry.order for entry in entries if entry.side == side]
                return Decision(start.point, seen, orders, self._told(start.point, end.point, side))
        return None

    def _pick_in(self, picks: Effect, deciders: Sequence[Side]) -> Decision | None:
        """The free pick that one of the deciders made in a battle, if there is one."""
        log, found = self._log, dict[Side, tuple[int, View, Seal]]()
        for point in range(picks.since, -1, -1):
            state, entry = log.state_at(point), log.entries[point]
            if not state.battle:
                break
            if isinstance(entry.order, Seal) and not entry.automatic:
                seen = view(state, entry.side)
                if len(getattr(seen.question, "strategies", ())) > 1:
                    found[entry.side] = point, seen, entry.order
        if (side := next((side for side in deciders if side in found), None)) is None:
            return None
        point, seen, seal = found[side]
        verdict = "."
        if sound := is_sound(seen, seal.strategy):
            verdict = f": a sound pick that {'lost' if picks.changes[side] < 0 else 'won'}."
        where = seen.galaxy.name(seen.fighting.place)
        done = f"At {where}, {seen.side_name(side)} picked {seal.strategy}{verdict}"
        return Decision(point, seen, [seal], done, sound)

    def _told(self, since: int, until: int, by: Side = NEUTRAL, cause: Cause = "orders") -> str:
        """The chief news between two points: all of it, one side's, or that of a cause."""
        kinds = _TELLING_OF.get(cause, _TELLING)
        lines = [
            line
            for line in news_lines(self._log, EVERYTHING, since, until)
            if line.kind in kinds
            and by in (NEUTRAL, line.side, line.battle and line.battle.sides[0])
        ]
        ranked = sorted(
            lines,
            key=lambda line: (
                kinds.index(line.kind),
                -sum(line.battle.losses or ()) if line.battle else -getattr(line.event, "power", 0),
            ),
        )[:_LINES]
        told = [line.summary for line in lines if any(line is each for each in ranked)]
        return " ".join(told) or "No fleet moved."


def swing(moment: Moment, names: Sequence[str]) -> str:
    """Such as "League 61% → 35%"."""
    return f"{names[moment.side]} {percent(moment.before)} → {percent(moment.after)}"


def cause(moment: Moment) -> str:
    return _CAUSES[moment.cause]


def shares(moment: Moment) -> str:
    """Such as "In points: orders −21, picks +2, dice −7.", which add up to the swing."""
    points = {cause: round(100 * share) for cause, share in moment.shares.items()}
    whole = round(100 * moment.after) - round(100 * moment.before)
    points["orders"] += whole - sum(points.values())
    parts = [
        f"{cause} {each:+d}" for cause, each in points.items() if each or cause not in _TELLING_OF
    ]
    return f"In points: {', '.join(parts)}.".replace("-", "−")


def decided(decision: Decision, moment: Moment) -> str:
    """Whose decision it was and when, and what it did if that is not the moment itself."""
    seen = decision.view
    if seen.question:
        return decision.done
    if seen.me == moment.turn:
        return f"{seen.side_name(seen.me)} gave the orders."
    return f"Before that, {seen.side_name(seen.me)}'s turn in round {seen.round}: {decision.done}"


def admirals_choice(decision: Decision, advice: "Advice") -> tuple[str, str]:
    """What the admiral would have done, and why. It says so if that is what was done."""
    aims = [*map(_aim, decision.orders)]  # not a set, since some orders hold a dict
    if not any(_aim(order) in aims for order in advice.orders):
        return f"The admiral's choice: {advice.action}", advice.reason
    if decision.view.question:
        return "The admiral would have picked the same.", "It was a sound pick."
    return f"The admiral's choice has the same aim: {advice.action}", advice.reason


def _aim(order: Order) -> object:
    """What two orders have in common if they are much the same."""
    match order:
        case Seal(strategy):
            return strategy
        case Attack(place=place):
            return place
    return order
