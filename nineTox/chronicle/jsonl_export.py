"""Exporting a war as JSON Lines: a line about the war, then each event the viewer witnessed."""

import json
from collections.abc import Iterator
from typing import Any

import msgspec

from nineTox.chronicle.news import EVERYTHING, Viewer, events_seen, narrate_entry
from nineTox.chronicle.story import ALL_ROUNDS
from nineTox.chronicle.war_log import WarLog
from nineTox.rules.events.war import TurnOpened


def event_lines(log: WarLog, viewer: Viewer, rounds: range = ALL_ROUNDS) -> Iterator[str]:
    """The lines of the export, each a JSON object.

    Neither lines nor orders are numbered, since a gap would show where a secret lay.
    """
    scenario, perks = log.header.scenario, log.header.ruleset.perks
    war: dict[str, Any] = {
        "type": "war",
        "scenario": scenario.name,
        "rules": log.header.ruleset.name,
        "sides": [side.name for side in scenario.sides],
        "players": log.players,
        "teams": log.teams.groups,
        "refereed": log.state.referee is not None,
        "places": [scenario.galaxy.name(place) for place in scenario.galaxy.places],
        "view": "public" if viewer is None else viewer,
        "perks": {key: {"name": it.name, "text": it.text} for key, it in perks.items()},
        "twist": scenario.twist,
        "held": [side.perks for side in scenario.sides],
        "prizes": [planet.prize for planet in scenario.planets],
    }
    if viewer == EVERYTHING:
        war["seed"] = log.seed
    yield _json_line(war)
    for before, entry, after in log.walk():
        texts = {id(line.event): line.text for line in narrate_entry(before, entry, after, viewer)}
        when = {"round": before.round, "turn": before.turn}
        for event in events_seen(entry, viewer, log.teams):
            if isinstance(event, TurnOpened):
                when = {"round": event.round, "turn": event.side}
            if when["round"] in rounds:
                yield _json_line(msgspec.to_builtins(event) | when | {"text": texts.get(id(event))})


def _json_line(fields: dict[str, Any]) -> str:
    return json.dumps(fields, ensure_ascii=False, separators=(",", ":"))
