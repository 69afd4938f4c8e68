"""Playing the turning point of a lost war again, to come out of it with a better chance."""

import re
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from nineTox.ai.chances import win_chances
from nineTox.chronicle.news import EVERYTHING
from nineTox.chronicle.records import PartOf, humans_among
from nineTox.play.keyboard import Keyboard, take_over_war
from nineTox.play.replay import Replay
from nineTox.rules.model.terms import Side
from nineTox.rules.model.view import View


class Challenge(NamedTuple):
    """A turn of a side's in a war, up to the opening of its next. Chances are in percent."""

    point: int
    side: Side
    round: int
    before: int
    after: int  # as the war really went

    @property
    def wanted(self) -> int:
        """The chance to have as the next turn opens: half of the fall is allowed."""
        return (self.before + self.after + 1) // 2

    @property
    def part_of(self) -> PartOf:
        return PartOf("turning_point", " ".join(map(str, self)))

    def chance_in(self, public: View) -> int:
        return round(100 * win_chances(public)[self.side])

    def is_over(self, public: View) -> bool:
        is_next_turn = public.round > self.round and public.turn == self.side
        return is_next_turn or self.side in public.out or public.ending is not None


def challenge_of(part_of: PartOf | None) -> Challenge | None:
    is_one = part_of and part_of.kind == "turning_point"
    if part_of and is_one and re.fullmatch(r"[0-9]+( [0-9]+){4}", part_of.key):
        return Challenge(*map(int, part_of.key.split()))
    return None


def turning_point(replay: Replay) -> Challenge | None:
    """The turn after which a lone person's chance fell most, in a war that the person lost.

    A war that objectives decide has no chances, and so no turning point.
    """
    people, review = humans_among(replay.players), replay.review
    winners = replay.ending.winners if replay.ending else ()
    if not (review and review.has_chances and winners and len(people) == 1):
        return None
    if (side := people[0]) in winners:
        return None
    *opened, end = review.positions
    turns = [
        Challenge(
            now.point, side, now.round, *(round(100 * it.figures[side]) for it in (now, then))
        )
        for now, then in pairwise([*(each for each in opened if each.turn == side), end])
    ]
    worst = max(turns, key=lambda each: each.before - each.after, default=None)
    return worst if worst and worst.before > worst.after else None


def start_from(
    replay: Replay, point: int | None, part_of: PartOf | None, folder: Path | None = None
) -> Keyboard:
    """Go on from a point of a war, or else its last, in a new save with new dice."""
    replay = replay.again()
    replay.unlock()  # nothing of it is shown
    replay.watch_as(EVERYTHING)
    replay.seek(len(replay.steps) if point is None else replay.position_of(point))
    return take_over_war(replay, replay.players, folder, part_of)
