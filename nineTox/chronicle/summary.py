"""A save at a glance. Every checksum is checked, but no event is folded, so it is quick."""

from pathlib import Path

from nineTox.chronicle.errors import BadRecord, DamagedSave
from nineTox.chronicle.framing import Frames
from nineTox.chronicle.loading import bytes_of, header_in, record_in
from nineTox.chronicle.records import Entry, Takeover
from nineTox.rules.events.war import TurnOpened, WarEnded
from nineTox.rules.model.ending import Ending
from nineTox.rules.model.terms import Record


class Summary(Record, frozen=True):
    scenario: str
    rules: str
    sides: tuple[str, ...]
    players: tuple[str, ...]
    round: int
    last_round: int
    ending: Ending | None
    damage: DamagedSave | None  # the rest is then as of the last good record


def summary(path: Path) -> Summary:
    """Raises `GameError` unless the header at least can be read."""
    frames = Frames(bytes_of(path))
    header = header_in(path, frames)
    sides = tuple(side.name for side in header.scenario.sides)
    players, round_, ending, damage = header.players, 1, None, None
    number = 2
    try:
        for body in frames:
            # No undo crosses any of these three, so the records between them do not matter.
            if b"turn_opened" in body or b"war_ended" in body or b"takeover" in body:
                match record_in(body, header):
                    case Takeover(seated) if len(seated) == len(sides):
                        players = seated
                    case Entry(events=events):
                        for event in events:
                            if isinstance(event, TurnOpened):
                                round_ = event.round
                            elif isinstance(event, WarEnded):
                                ending = _possible(event.ending, len(sides))
            number += 1
    except BadRecord as bad:
        damage = DamagedSave(path, number, str(bad))
    scenario = header.scenario
    return Summary(
        scenario.name, header.ruleset.name, sides, players, round_, scenario.rounds, ending, damage
    )


def _possible(ending: Ending, sides: int) -> Ending:
    if ending.winner not in (None, *range(sides)):
        raise BadRecord("the winner is not in the war")
    return ending
