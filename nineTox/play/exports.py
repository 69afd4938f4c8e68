"""A war in each form that it can be exported in, for the command line and the screens alike."""

from collections.abc import Iterable
from typing import Final, Literal, NamedTuple

from nineTox.chronicle.jsonl_export import event_lines
from nineTox.chronicle.news import EVERYTHING, Viewer
from nineTox.chronicle.picture import as_png, map_svg
from nineTox.chronicle.recap import recap
from nineTox.chronicle.story import story
from nineTox.chronicle.war_log import WarLog
from nineTox.errors import GameError
from nineTox.rules.model.state import State
from nineTox.rules.sections.victory import still_in
from nineTox.rules.sections.views import view
from nineTox.scenarios.position import position_text

FormatName = Literal["png", "svg", "recap", "markdown", "jsonl", "scenario"]


class Format(NamedTuple):
    noun: str
    suffix: str
    note: str
    shows: Literal["public", "a view", "everything"] = "a view"

    @property
    def is_of_a_moment(self) -> bool:
        """Whether it is of the end of one round, and not of several."""
        return self.shows != "a view"

    def viewer(self, chosen: Viewer) -> Viewer:
        """Whose secrets it holds, if somebody's view was chosen for it."""
        return chosen if self.shows == "a view" else None if self.shows == "public" else EVERYTHING


FORMATS: Final[dict[FormatName, Format]] = {
    "png": Format("map", ".png", "a picture to post", "public"),
    "svg": Format("map", ".svg", "the same, to print or edit", "public"),
    "recap": Format("recap", ".md", "what changed and why, for a chat"),
    "markdown": Format("story", ".md", "the war, round by round"),
    "jsonl": Format("events", ".jsonl", "one a line, for a program"),
    "scenario": Format("position", ".toml", "a scenario to edit or play", "everything"),
}


def export(log: WarLog, title: str, name: FormatName, viewer: Viewer, rounds: range) -> bytes:
    """The contents of an export's file. The caller must see to it that the viewer is not locked."""
    if rounds[0] > log.state.round:
        raise GameError("No such round", f"This war has reached only round {log.state.round}.")
    if rounds[-1] < (first := log.header.scenario.round):
        raise GameError("No such round", f"This war opened in round {first}.")
    lines: Iterable[str]
    match name:
        case "png" | "svg":
            svg = map_svg(view(log.state_at(log.end_of(rounds[-1])), None), title)
            return as_png(svg) if name == "png" else svg.encode()
        case "scenario":
            return position_text(_position(log, rounds[-1])).encode()
        case "jsonl":
            lines = event_lines(log, viewer, rounds)
        case "recap" | "markdown":
            lines = (story if name == "markdown" else recap)(log, title, viewer, rounds)
    return "".join(f"{line}\n" for line in lines).encode()


def _position(log: WarLog, last_round: int) -> State:
    """The position once a round is over, or the latest in which there were still enemies."""
    found = log.state_at(0)
    for before, _, after in log.walk():
        if before.round > last_round or log.teams.count(still_in(after)) < 2:
            break
        found = after
    return found
