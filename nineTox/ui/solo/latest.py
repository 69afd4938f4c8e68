"""What the player was last doing, for the first line of the main menu."""

from contextlib import suppress
from datetime import date, datetime
from pathlib import Path
from typing import NamedTuple

from nineTox.chronicle.phrases import counted
from nineTox.chronicle.records import PartOf
from nineTox.errors import GameError
from nineTox.play.library import SavedWar, last_played, unfinished_wars
from nineTox.play.tutorial import MISSION_TITLES, MISSIONS
from nineTox.solo import tour_store
from nineTox.solo.record import ServiceRecord
from nineTox.solo.record_keeping import catch_up
from nineTox.solo.tour import Tour
from nineTox.ui.settings import Settings


class Doing(NamedTuple):
    words: str
    opens: Path | str  # a save, or an action of the main menu


def last_doing(settings: Settings) -> Doing | None:
    """What goes on from the latest save, or else anything that is under way."""
    record, tour = ServiceRecord(), None
    # A fault in either file is shown where that file is needed.
    with suppress(GameError):
        record = catch_up()  # now, before the library can rename or delete a save
    with suppress(GameError):
        tour = tour_store.catch_up()
    last, between_wars = last_played(), _between_wars(tour)
    on_tour = between_wars or _after_tour(tour)
    if on_tour and (last is None or last.saved <= _changed(tour_store.TOUR.path)):
        return on_tour
    if last and last.summary and not last.unfinished:
        if last.summary.part_of and last.summary.part_of.kind == "puzzle":
            return Doing(f"the puzzles, {len(record.puzzles)} solved", "puzzles")
        if last.summary.scenario in MISSION_TITLES and (tutorial := _tutorial(settings)):
            return tutorial
    wars = (_in_war(war, tour) for war in unfinished_wars())
    return next(filter(None, wars), None) or between_wars or _tutorial(settings)


def _changed(path: Path) -> datetime:
    return datetime.fromtimestamp(path.stat().st_mtime)


def _between_wars(tour: Tour | None) -> Doing | None:
    if tour is None or tour.is_over or tour.save:
        return None
    return Doing(f"the tour, before war {tour.war_number}", "tour")


def _after_tour(tour: Tour | None) -> Doing | None:
    if tour is None or tour.abandoned or not tour.is_over:
        return None
    return Doing("the tour's story, or a new tour", "tour")


def _in_war(war: SavedWar, tour: Tour | None) -> Doing | None:
    """None for a tour's war that has been given up."""
    assert war.summary
    match war.summary.part_of:
        case PartOf("puzzle"):
            return Doing(f"a puzzle: {war.summary.scenario}", war.path)
        case PartOf("today", day):
            name = "today's war" if day == date.today().isoformat() else f"the war of {day}"
        case PartOf("tour", key, number):
            if not (tour and tour.chosen and (key, number) == (tour.id, len(tour.chapters) + 1)):
                return None
            name = f"the tour, war {tour.war_number}"
        case _:
            name = war.title
    return Doing(f"{name}, round {war.summary.round}", war.path)


def _tutorial(settings: Settings) -> Doing | None:
    done = sum(each.scenario in settings.missions_done for each in MISSIONS)
    words = f"the tutorial, {counted(done, 'mission')} done"
    return Doing(words, "tutorial") if 0 < done < len(MISSIONS) else None
