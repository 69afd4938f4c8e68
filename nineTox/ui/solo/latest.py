"""What the player was last doing, for the first line of the main menu."""

from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple

from nineTox.chronicle.phrases import counted
from nineTox.errors import GameError
from nineTox.play.library import last_played, latest_unfinished
from nineTox.play.tutorial import MISSION_TITLES, MISSIONS
from nineTox.solo import tour_store
from nineTox.solo.record import ServiceRecord
from nineTox.solo.record_keeping import catch_up
from nineTox.ui.settings import Settings


class Doing(NamedTuple):
    words: str
    opens: Path | str  # a save, or an action of the main menu


def last_doing(settings: Settings) -> Doing | None:
    """What goes on from the latest save, or else anything that is under way."""
    record = ServiceRecord()
    with suppress(GameError):  # which is shown where the record is needed
        record = catch_up()  # now, before the library can rename or delete a save
    last, tour = last_played(), _tour()
    if tour and (last is None or last.saved.timestamp() <= tour_store.TOUR.path.stat().st_mtime):
        return tour
    if last and last.summary and not last.unfinished:
        if last.summary.part_of and last.summary.part_of.kind == "puzzle":
            return Doing(f"the puzzles, {len(record.puzzles)} solved", "puzzles")
        if last.summary.scenario in MISSION_TITLES:
            return _tutorial(settings) or _war()
    return _war() or tour or _tutorial(settings)


def _tour() -> Doing | None:
    """The tour, if it is between two wars."""
    with suppress(GameError):  # which is shown where the tour is opened
        if (tour := tour_store.catch_up()) and not (tour.is_over or tour.save):
            return Doing(f"the tour, before war {tour.war_number}", "tour")
    return None


def _war() -> Doing | None:
    if not ((war := latest_unfinished()) and war.summary):
        return None
    part_of, name = war.summary.part_of, war.title
    if part_of and part_of.kind == "today":
        is_today = part_of.key == date.today().isoformat()
        name = "today's war" if is_today else f"the war of {part_of.key}"
    elif part_of and part_of.kind == "tour":
        name = f"tour: {name}"
    elif part_of and part_of.kind == "puzzle":
        return Doing(f"a puzzle: {war.summary.scenario}", war.path)
    return Doing(f"{name}, round {war.summary.round}", war.path)


def _tutorial(settings: Settings) -> Doing | None:
    done = sum(each.scenario in settings.missions_done for each in MISSIONS)
    words = f"the tutorial, {counted(done, 'mission')} done"
    return Doing(words, "tutorial") if 0 < done < len(MISSIONS) else None
