"""When each objective of a war was met or failed (X4)."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from nineTox.chronicle.war_log import WarLog
from nineTox.rules.events.triggers import TriggerSet
from nineTox.rules.model.state import State
from nineTox.rules.model.terms import Side
from nineTox.rules.model.triggers import Trigger, TriggerId, live

# "closed" is neither: another trigger took the goal away, or the war was settled without it.
Outcome = Literal["met", "failed", "closed"]


class ObjectiveResult(NamedTuple):
    round: int
    side: Side
    goal: str
    outcome: Outcome


def objective_results(log: WarLog) -> Iterator[ObjectiveResult]:
    """Each goal as it stops being live, which those that are left do as the war ends."""
    for before, entry, after in log.walk():
        settings = [each for each in entry.events if isinstance(each, TriggerSet)]
        fired = {each.trigger for each in settings if each.status == "fired"}
        for index in sorted(fired | (_live(before).keys() - _live(after).keys())):
            if (it := after.triggers[index]).goal:
                outcome = _outcome(it, after, has_fired=index in fired)
                yield ObjectiveResult(before.round, it.side, it.goal, outcome)


def _outcome(goal: Trigger, state: State, *, has_fired: bool) -> Outcome:
    is_to_prevent = goal.result == "lose"
    if has_fired:
        return "failed" if is_to_prevent else "met"
    if any(state.triggers[index].status != "waiting" for index in goal.until):
        return "closed"
    winners = state.ending.winners if state.ending and state.is_over else ()
    if is_to_prevent:
        has_lost = goal.side in state.out or (winners and goal.side not in winners)
        return "closed" if has_lost else "met"
    return "closed" if goal.side in winners else "failed"


def _live(state: State) -> dict[TriggerId, Trigger]:
    return {} if state.is_over else live(state.triggers, state.round, state.out)
