"""The review of a finished war: each side's chance of winning, and the turns that moved it most."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from math import fsum
from typing import Final, Literal, NamedTuple

from msgspec.structs import replace

from nineTox.ai.evaluation import win_chances
from nineTox.chronicle.history import History
from nineTox.chronicle.narration import Kind
from nineTox.chronicle.news import news_lines
from nineTox.chronicle.people import humans_among
from nineTox.errors import GameError
from nineTox.play.luck import RollEffect, roll_effects
from nineTox.rules.events import fold
from nineTox.rules.events.war import TurnOpened
from nineTox.rules.model.orders import Seal
from nineTox.rules.model.state import State
from nineTox.rules.model.terms import NEUTRAL, Place, Side
from nineTox.rules.model.view import View
from nineTox.rules.sections.views import view

Cause = Literal["orders", "picks", "dice"]

MOMENTS: Final = 3
# The kinds of news that tell a turn, the most telling first.
_TELLING: Final[tuple[Kind, ...]] = (
    *(
        "end",
        "out",
        "ruling",
        "capture",
        "battle",
        "lead",
        "death",
        "blockade",
        "score",
        "raid",
        "move",
    ),
)
_LINES: Final = 2


class Position(NamedTuple):
    """The sides' chances of winning as a turn opens, or at the end."""

    point: int
    round: int
    turn: Side
    scores: tuple[int, ...]
    chances: list[float]


class Decision(NamedTuple):
    """A decision behind a moment, and the view from which it was made."""

    point: int
    view: View
    done: str  # what the side did


class Moment(NamedTuple):
    """A turn that moved the chances. `side` is the one that it moved most."""

    point: int  # where to watch from
    round: int
    turn: Side
    side: Side
    before: float
    after: float
    shares: dict[Cause, float]  # of the swing, which they add up to
    text: str
    place: Place | None
    decision: Decision | None  # a person's, or in a war between AIs, the loser's

    @property
    def cause(self) -> Cause:
        """What did most to move the chance the way that it went."""
        way = self.after - self.before
        return max(self.shares, key=lambda cause: self.shares[cause] * way)


def turn_openings(history: History) -> Iterator[tuple[int, State]]:
    """The opening, each point at which a turn had just opened, and the last, with their states."""
    state = history.state_at(0)
    yield 0, state
    for point, entry in enumerate(history.entries, 1):
        state = fold(state, entry.events)
        if entry.has(TurnOpened) or point == len(history):
            yield point, state


class Review:
    """A finished war's review. Raises `GameError` for one that is not over, which has secrets."""

    def __init__(self, history: History) -> None:
        if not history.state.is_over:
            raise GameError("The war is not over", "Only a finished war can be reviewed.")
        self._history, self.teams = history, history.teams

    @cached_property
    def positions(self) -> list[Position]:
        found = []
        for point, state in turn_openings(self._history):
            # An early victory that was played on did not end the war.
            public = view(
                state if point == len(self._history) else replace(state, ending=None), None
            )
            found.append(
                Position(point, state.round, state.turn, public.scores, win_chances(public))
            )
        return found

    @property
    def by_round(self) -> list[Position]:
        """The positions as each round opens, and at the end."""
        opened = [now for last, now in pairwise(self.positions) if now.round > last.round]
        return [self.positions[0], *opened, self.positions[-1]]

    @cached_property
    def moments(self) -> list[Moment]:
        """The turns with the largest swings, in the order that they happened."""
        truce = self._history.header.scenario.truce
        turns = [turn for turn in pairwise(self.positions) if turn[0].round > truce]
        swings = [(self._swing(*turn), turn) for turn in turns]
        largest = sorted(swings, key=lambda each: -each[0][0])[:MOMENTS]
        return sorted(self._moment(side, *turn) for (size, side), turn in largest if size)

    def _humans_at(self, position: Position) -> tuple[Side, ...]:
        return humans_among(self._history.players_at(position.point))

    def _swing(self, before: Position, after: Position) -> tuple[float, Side]:
        """A turn's largest change of chance, and whose. In a tie, a person's or the mover's."""
        sizes = [abs(now - was) for was, now in zip(before.chances, after.chances, strict=True)]
        side = max(
            range(len(sizes)),
            key=lambda side: (
                round(sizes[side], 6),
                side in self._humans_at(before),
                side == before.turn,
            ),
        )
        return sizes[side], side

    def _moment(self, side: Side, before: Position, after: Position) -> Moment:
        rolls = list(roll_effects(self._history, before.point, after.point, side))
        swing = after.chances[side] - before.chances[side]
        dice, picks = fsum(each.dice for each in rolls), fsum(each.picks for each in rolls)
        text, place = self._told(before.point, after.point)
        moment = Moment(
            before.point,
            before.round,
            before.turn,
            side,
            before.chances[side],
            after.chances[side],
            {"orders": swing - dice - picks, "picks": picks, "dice": dice},
            text,
            place,
            None,
        )
        changes = [now - was for was, now in zip(before.chances, after.chances, strict=True)]
        deciders = sorted(self._humans_at(before) or range(len(changes)), key=changes.__getitem__)
        if moment.cause == "orders":
            return moment._replace(decision=self._turn_behind(before, deciders))
        roll = max(rolls, key=lambda each: getattr(each, moment.cause) * swing)
        pick = self._pick_in(roll, deciders) if moment.cause == "picks" else None
        return moment._replace(point=roll.point, decision=pick)

    def _turn_behind(self, opening: Position, deciders: Sequence[Side]) -> Decision | None:
        """A person's own turn, or else the last turn of whoever lost most, which allowed this."""
        side = opening.turn if opening.turn in self._humans_at(opening) else deciders[0]
        for start, end in reversed(list(pairwise(self.positions))):
            if start.point <= opening.point and start.turn == side:
                seen = view(self._history.state_at(start.point), side)
                if not seen.gives_orders:
                    return None
                return Decision(start.point, seen, self._told(start.point, end.point, side)[0])
        return None

    def _pick_in(self, roll: RollEffect, deciders: Sequence[Side]) -> Decision | None:
        """The free pick that one of the deciders made in a battle, if there is one."""
        history, found = self._history, dict[Side, Decision]()
        for point in range(roll.point, -1, -1):
            state, entry = history.state_at(point), history.entries[point]
            if not state.battle:
                break
            if entry.side == NEUTRAL:
                continue
            seen = view(state, entry.side)
            is_free = len(getattr(seen.question, "strategies", ())) > 1
            if isinstance(entry.order, Seal) and is_free and not entry.automatic:
                done = f"{seen.side_name(entry.side)} picked {entry.order.strategy}."
                found[entry.side] = Decision(point, seen, done)
        return next((found[side] for side in deciders if side in found), None)

    def _told(self, since: int, until: int, by: Side = NEUTRAL) -> tuple[str, Place | None]:
        """The chief news between two points, or only that of one side, and where it happened."""
        lines = [
            line
            for line in news_lines(self._history, None, since, until)
            if line.kind in _TELLING
            and by in (NEUTRAL, line.side, line.battle and line.battle.sides[0])
        ]
        ranked = sorted(
            lines,
            key=lambda line: (
                _TELLING.index(line.kind),
                -sum(line.battle.losses or ()) if line.battle else -getattr(line.event, "power", 0),
            ),
        )[:_LINES]
        told = [line.summary for line in lines if any(line is each for each in ranked)]
        place = next((line.place for line in ranked if line.place is not None), None)
        return " ".join(told) or "No fleet moved.", place
