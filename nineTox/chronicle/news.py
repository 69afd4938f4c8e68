"""The news of a war for one viewer: events are filtered by who witnessed them, then narrated."""

from collections.abc import Iterator
from typing import Final, Literal

from msgspec.structs import replace

from nineTox.chronicle.narration import NewsLine, narrate
from nineTox.chronicle.narration.context import STAGES
from nineTox.chronicle.records import Entry
from nineTox.chronicle.rule_summaries import perks_in_play
from nineTox.chronicle.war_log import WarLog
from nineTox.rules.events import Event, witnessed
from nineTox.rules.events.base import Private, Public
from nineTox.rules.events.war import TurnEnded, TurnOpened
from nineTox.rules.knowledge.threats import marine_power, suppliable_power
from nineTox.rules.model.state import State
from nineTox.rules.model.teams import Teams
from nineTox.rules.model.terms import Record, Side
from nineTox.rules.model.view import View
from nineTox.rules.sections.views import view

_JUMP_DIVISOR: Final = 5  # growth by a fifth, and by an elite unit's power, is worth a warning
EVERYTHING: Final = "everything"
Viewer = Side | None | Literal["everything"]  # None is the public


class Scene(Record, frozen=True):
    """One order as a viewer witnessed it, and the view that it left."""

    view: View
    news_lines: tuple[NewsLine, ...]


def events_seen(entry: Entry, viewer: Viewer, teams: Teams) -> tuple[Event, ...]:
    """The events of an entry that a viewer or its allies witnessed (I1, I2, G5).

    With `EVERYTHING`, they are all that any side saw.
    """
    if isinstance(viewer, str):
        return tuple(event for event in entry.events if isinstance(event, Public | Private))
    return witnessed(entry.events, *([None] if viewer is None else teams.of(viewer)))


def news_lines(
    log: WarLog, viewer: Viewer, since: int = 0, until: int | None = None
) -> list[NewsLine]:
    """The lines for all that a viewer witnessed between two points."""
    return [line for step in log.walk(since, until) for line in narrate_entry(*step, viewer)]


def briefing(log: WarLog, side: Side) -> list[NewsLine]:
    """What a side has witnessed between its last turn and this one, with one line a battle."""
    entries = log.entries
    ended = (index for index in reversed(range(len(entries))) if entries[index].has(TurnEnded))
    since = next((index for index in ended if entries[index].side == side), 0)
    until = log.turn_opened_at if log.state.turn == side else None
    lines = news_lines(log, side, since, until)
    if until is not None:
        later = news_lines(log, side, until)
        lines += [line for line in later if line.kind in ("ruling", "seats", "trigger")]
    shown = [line for line in lines if line.kind not in STAGES and line.kind != "turn"]
    has_played = any(entry.side == side and entry.has(TurnEnded) for entry in entries)
    opening = [] if has_played else _opening(log, side)
    return opening + _build_ups(log, side, since, until) + shown


def _opening(log: WarLog, side: Side) -> list[NewsLine]:
    """A line for each perk that the war began with."""
    seen = view(log.state_at(0), side)
    opened = TurnOpened(side, seen.round)
    return [
        NewsLine("perk", f"{brief} “{text}”", seen.round, opened, brief=brief)
        for brief, text in perks_in_play(seen)
    ]


def _build_ups(log: WarLog, side: Side, since: int, until: int | None) -> list[NewsLine]:
    """A warning for each enemy whose marine power has jumped between two points."""
    last = len(log) if until is None else until
    before, after = (view(log.state_at(point), side) for point in (since, last))
    opened = TurnOpened(side, after.round)
    lines = []
    for enemy in after.enemies:
        was, now = marine_power(before, enemy), marine_power(after, enemy)
        if now - was >= max(after.ruleset.units.power[-1], was // _JUMP_DIVISOR):
            most = suppliable_power(after, enemy)
            more = f" It could supply {most}." if most > now else ""
            text = f"{after.side_name(enemy)} marines grew from {was} to {now} power.{more}"
            lines.append(NewsLine("alarm", text, after.round, opened, enemy))
    return lines


def scenes(log: WarLog, side: Side | None, since: int) -> Iterator[Scene]:
    """A scene for each order since a point that has news for `side`.

    Orders without news are left out, so the number of scenes gives nothing away.
    """
    for before, entry, after in log.walk(since):
        if lines := narrate_entry(before, entry, after, side):
            yield Scene(view(after, side), lines)


def narrate_entry(
    before: State, entry: Entry, after: State, viewer: Viewer
) -> tuple[NewsLine, ...]:
    """The lines for the events of one entry that a viewer witnessed."""
    lines, round_ = [], before.round
    events = events_seen(entry, viewer, before.scenario.teams)
    for index, event in enumerate(events):
        witness = event.side if isinstance(event, Private) else None
        if isinstance(event, TurnOpened):
            round_ = event.round
        if line := narrate(event, view(before, witness), view(after, witness), events[:index]):
            lines.append(replace(line, round=round_))  # one order may end a round and open the next
    return tuple(lines)
