"""A quick summary of a save, for listing it. Checksums are checked, but no event is applied."""

import re
from pathlib import Path
from typing import Final

from nineTox.chronicle.errors import BadRecord, DamagedSave
from nineTox.chronicle.framing import Frames
from nineTox.chronicle.loading import check_file, decode_header, decode_record, read_save
from nineTox.chronicle.records import Entry, PartOf, Takeover
from nineTox.errors import GameError
from nineTox.rules.events.referee import Appointed, Reseated
from nineTox.rules.events.war import PlayedOn, PlayOnDeclined, PlayOnOffered, TurnOpened, WarEnded
from nineTox.rules.model.scoreboard import Ending
from nineTox.rules.model.terms import Record

# Only a referee's undo crosses a record with one of these, and then it at most turns a round back.
_TELLING: Final = re.compile(b"turn_opened|war_ended|takeover|played_on|play_on|reseated|appointed")
_ENDINGS: Final = re.compile(b"\xa4type.(war_ended|played_on|play_on_offered|play_on_declined)")
_ENDING_BYTES: Final = 256  # more than that event and whatever follows it take


class Summary(Record, frozen=True):
    """What a list of saves shows of one: its scenario, players, round and ending."""

    scenario: str
    rules: str
    sides: tuple[str, ...]
    players: tuple[str, ...]
    round: int
    last_round: int
    ending: Ending | None
    damage: DamagedSave | None  # if set, the other fields are as of the last good record
    refereed: bool = False
    part_of: PartOf | None = None


def summary(path: Path) -> Summary:
    """Summarise the save at `path`. Raises `GameError` if not even its header can be read."""
    frames = Frames(read_save(path))
    header = decode_header(path, frames)
    scenario, sides = header.scenario, tuple(side.name for side in header.scenario.sides)
    players, round_, ending, damage = header.players, scenario.round, None, None
    number, refereed, offered, part_of = 2, False, None, header.part_of
    try:
        for body in frames:
            record = decode_record(body, header) if _TELLING.search(body) else None
            part_of = record.part_of if isinstance(record, Takeover) else part_of
            for change in record.events if isinstance(record, Entry) else filter(None, [record]):
                match change:
                    case Takeover(seated) | Reseated(seated) if len(seated) == len(sides):
                        players = seated
                    case TurnOpened():
                        round_ = change.round
                    case WarEnded() if not set(change.ending.winners) <= set(range(len(sides))):
                        raise BadRecord("the winner is not in the war")
                    case WarEnded():
                        ending = change.ending
                    case PlayedOn() | PlayOnOffered():
                        offered, ending = ending, None
                    case PlayOnDeclined():
                        ending = offered
                    case Appointed():
                        refereed = True
            number += 1
    except BadRecord as bad:
        damage = DamagedSave(path, number, str(bad))
    name, rules = scenario.name, header.ruleset.name
    return Summary(
        name, rules, sides, players, round_, scenario.rounds, ending, damage, refereed, part_of
    )


def is_finished(path: Path) -> bool:
    """Whether a save ends with the end of its war. Only its last bytes are read."""
    try:
        check_file(path)
        with path.open("rb") as file:
            file.seek(max(0, path.stat().st_size - _ENDING_BYTES))
            return _ENDINGS.findall(file.read())[-1:] in ([b"war_ended"], [b"play_on_declined"])
    except (GameError, OSError):
        return False
