"""Choosing a war's key moments, such as its bloodiest battle. All of them are public."""

from collections.abc import Iterator, Sequence
from typing import Final

from msgspec.structs import replace

from nineTox.chronicle.history import History
from nineTox.chronicle.news import news_lines
from nineTox.chronicle.phrases import listed
from nineTox.chronicle.statistics import Standing
from nineTox.rules.events import Event
from nineTox.rules.events.combat import RaidRolled, Settled
from nineTox.rules.events.command import CommanderFell
from nineTox.rules.events.war import Captured, SideOut
from nineTox.rules.model.terms import NEUTRAL, Place, Record, Side

MAX_TURNING_POINTS: Final = 7


class TurningPoint(Record, frozen=True):
    """One key moment of a war, with a headline and a line of text."""

    point: int
    round: int
    headline: str
    text: str
    side: Side | None
    place: Place | None = None


def turning_points(history: History, standings: Sequence[Standing]) -> list[TurningPoint]:
    """The war's most important moments, in the order that they happened."""
    headlines: dict[tuple[int, int], str] = {}
    for key, headline in _candidates(history):
        headlines.setdefault(key, headline)
    lead = list(_lasting_lead(history, standings))
    chosen = sorted(list(headlines)[: MAX_TURNING_POINTS - len(lead)])
    moments = [_turning_point_at(history, *key, headlines[key]) for key in chosen]
    return sorted(moments + lead, key=lambda moment: moment.point)


def _candidates(history: History) -> Iterator[tuple[tuple[int, int], str]]:
    """Each notable event's (entry index, event index) and headline, the most important first."""
    events: dict[tuple[int, int], Event] = {
        (at, index): event
        for at, entry in enumerate(history.entries)
        for index, event in enumerate(entry.events)
        if isinstance(event, Settled | RaidRolled | Captured | SideOut | CommanderFell)
    }
    losses = {key: sum(each.losses) for key, each in events.items() if isinstance(each, Settled)}
    raids = {key: each.steps for key, each in events.items() if isinstance(each, RaidRolled)}
    conquests = {
        key: each.planet
        for key, each in events.items()
        if isinstance(each, Captured) and each.former != NEUTRAL
    }
    capitals = [key for key, at in conquests.items() if at in history.state.galaxy.capitals]

    if any(losses.values()):
        yield max(losses, key=losses.__getitem__), "The bloodiest battle"
    yield from ((key, "A capital falls") for key in capitals[-1:])
    yield from ((key, "A side is out") for key, each in events.items() if isinstance(each, SideOut))
    yield from ((key, "A capital falls") for key in capitals[:1])
    yield from ((key, "The first conquest") for key in list(conquests)[:1])
    if any(raids.values()):
        yield max(raids, key=raids.__getitem__), "The heaviest raid"
    yield from ((key, "First blood") for key in [key for key in losses if losses[key]][:1])
    for key, each in events.items():
        if isinstance(each, CommanderFell):
            yield key, "A commander falls"


def _turning_point_at(history: History, at: int, index: int, headline: str) -> TurningPoint:
    event = history.entries[at].events[index]
    line = next(each for each in news_lines(history, None, at, at + 1) if each.event is event)
    return TurningPoint(at + 1, line.round, headline, line.text, line.side, line.place)


def _lasting_lead(history: History, standings: Sequence[Standing]) -> Iterator[TurningPoint]:
    """The turn in which the final leader went ahead for good, unless it led from the start."""
    teams = history.teams
    standings = [replace(each, score=tuple(teams.totals(each.score))) for each in standings]
    last = standings[-1].score
    leader = last.index(max(last))

    def best_rival(standing: Standing) -> int:
        return max(
            score for side, score in enumerate(standing.score) if teams.hostile(side, leader)
        )

    behind = [at for at, each in enumerate(standings) if each.score[leader] <= best_rival(each)]
    if behind and behind[-1] + 1 < len(standings):
        before, after = standings[behind[-1] : behind[-1] + 2]
        name = listed([history.header.scenario.sides[side].name for side in teams.of(leader)])
        text = f"{name} went ahead, {after.score[leader]} to {best_rival(after)}, and stayed there."
        yield TurningPoint(after.point, before.round, "The lead", text, leader)
