"""Exporting a war as JSON Lines: a line about the war, then each event the viewer witnessed."""

import json
from collections.abc import Iterator
from typing import Any

import msgspec

from nineTox.chronicle.history import History
from nineTox.chronicle.news import EVERYTHING, Viewer, events_seen, narrate_entry
from nineTox.rules.events.war import TurnOpened


def event_lines(history: History, viewer: Viewer) -> Iterator[str]:
    """The lines of the export, each a JSON object.

    Neither lines nor orders are numbered, since a gap would show where a secret lay.
    """
    scenario = history.header.scenario
    war: dict[str, Any] = {
        "type": "war",
        "scenario": scenario.name,
        "rules": history.header.ruleset.name,
        "sides": [side.name for side in scenario.sides],
        "players": history.seating.players,
        "places": [scenario.galaxy.name(place) for place in scenario.galaxy.places],
        "view": "public" if viewer is None else viewer,
    }
    if viewer == EVERYTHING:
        war["seed"] = history.seating.seed
    yield _json_line(war)
    for before, entry, after in history.walk():
        texts = {id(line.event): line.text for line in narrate_entry(before, entry, after, viewer)}
        when = {"round": before.round, "turn": before.turn}
        for event in events_seen(entry, viewer):
            if isinstance(event, TurnOpened):
                when = {"round": event.round, "turn": event.side}
            yield _json_line(msgspec.to_builtins(event) | when | {"text": texts.get(id(event))})


def _json_line(fields: dict[str, Any]) -> str:
    return json.dumps(fields, ensure_ascii=False, separators=(",", ":"))
