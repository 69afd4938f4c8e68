"""The player's tour on disk, and how it keeps in step with the save of its war.

Each step is one write of `TOUR`. A war is chosen, then given a save, and then settled from that
save, so after a kill at any moment `catch_up` finds what is left to do and does it once.
"""

import secrets
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Final

from msgspec.structs import replace

from nineTox.chronicle.loading import load_good_records
from nineTox.chronicle.records import HUMAN, PartOf, is_human
from nineTox.chronicle.war_log import WarLog
from nineTox.errors import GameError
from nineTox.paths import TOUR_FILE
from nineTox.play import library
from nineTox.play.keyboard import Keyboard, start_war
from nineTox.play.players import chosen_seed
from nineTox.solo.record import RECORD, TourResult, add_tour
from nineTox.solo.store import Store
from nineTox.solo.tour import Offer, Tour, after_war, begin, scenario_of
from nineTox.solo.tour_rules import difficulty, numbers, ruleset

TOUR: Final[Store[Tour | None]] = Store(TOUR_FILE, Tour | None, None, format=1)


def highest_open_grade() -> int:
    return min(RECORD.read().best_grade + 1, len(numbers().grades))


def begin_tour(faction: str, grade: int, seed: int | None = None) -> Tour:
    """Start a tour in place of one that is over, once that is in the service record."""
    if not 1 <= grade <= highest_open_grade():
        raise GameError("Grade not open", f"Win a tour at grade {grade - 1} first.")
    new = begin(secrets.token_hex(8), chosen_seed(seed), faction, grade)

    def change(old: Tour | None) -> Tour:
        if old and not old.is_over:
            raise GameError("A tour is under way", "Finish it or give it up first.")
        if old:
            enter_in_record(old)
        return new

    TOUR.update(change)
    return new


def catch_up() -> Tour | None:
    """The tour, with its war settled if that has ended, or has been reseated or refereed."""
    tour = TOUR.read()
    if tour and tour.save and (log := _log_of(tour)):
        is_fair, end = _is_fair(log), log.state
        if end.ending or not is_fair:
            saved = replace(tour, save=str(save_of(tour)))
            with suppress(_MovedOn):
                _change(tour, lambda _: after_war(saved, end, forfeited=not is_fair))
            tour = TOUR.read()
    if tour and tour.is_over:
        with suppress(GameError):  # it is tried again, and must succeed before the next tour begins
            enter_in_record(tour)
    return tour


def enter_in_record(tour: Tour) -> None:
    lowered = tour.grade < tour.first_grade
    add_tour(TourResult(tour.id, tour.company.name, tour.grade, tour.is_won, tour.wins, lowered))


def start_war_of(tour: Tour, offer: Offer, folder: Path | None = None) -> Keyboard:
    """Choose a war for good, unless that was done before a kill, and give it a save."""
    started: list[Keyboard] = []

    def choose(now: Tour) -> Tour:
        if now.save or now.chosen not in (None, offer) or offer not in now.offers:
            raise _MovedOn
        return replace(now, chosen=offer)

    def give_it_a_save(now: Tour) -> Tour:
        scenario, players = scenario_of(choose(now), offer), (HUMAN, difficulty(now.grade).level)
        war = start_war(scenario, ruleset(), players, now.dice_seed, folder, part_of=_part(now))
        started.append(war)
        on_failure.callback(war.close)
        assert war.owner
        return replace(now, save=str(war.owner.path))

    _change(tour, choose)
    with ExitStack() as on_failure:
        _change(tour, give_it_a_save)
        on_failure.pop_all()
    return started[0]


def follow(path: Path, part_of: PartOf | None) -> bool:
    """Whether a save is the tour's war under way. A moved or recovered one is noted as that.

    A copy that is behind the noted save is not, since it would take orders back.
    """
    tour = catch_up()
    if not (tour and tour.chosen and part_of == _part(tour)):
        return False
    if tour.save != str(path):
        noted = _log_of(tour) if tour.save else None
        if noted is not None and len(load_good_records(path).log) < len(noted):
            return False
        _change(tour, lambda now: replace(now, save=str(path)))
        catch_up()
    return True


def save_of(tour: Tour, chapter: int | None = None) -> Path | None:
    """The save of the war under way, or of an earlier one by its index, even if it was renamed."""
    noted = tour.save if chapter is None else tour.chapters[chapter].save
    wanted = _part(tour, chapter)

    def is_it(path: Path) -> bool:
        summary = library.saved_war(path).summary
        return summary is not None and summary.part_of == wanted

    if noted is None or is_it(Path(noted)):
        return None if noted is None else Path(noted)
    return next(filter(is_it, library.saved_paths()), None)


def give_up_war(tour: Tour) -> None:
    """Take the war under way as a defeat. Whoever has died in it stays dead."""
    log = _log_of(tour)
    _change(
        tour, lambda now: after_war(now, log.state if log is not None else None, forfeited=True)
    )


def give_up_tour(tour: Tour) -> None:
    _change(tour, lambda now: replace(now, abandoned=True, chosen=None, save=None, offers=()))


def lower_grade(tour: Tour, grade: int) -> None:
    """It applies from the next war that is started."""
    _change(tour, lambda now: replace(now, grade=min(grade, now.grade)))


class _MovedOn(GameError):
    def __init__(self) -> None:
        super().__init__("The tour has moved on", "Another game has changed it. Open it again.")


def _change(seen: Tour, change: Callable[[Tour], Tour]) -> None:
    """Change the stored tour, if it is still at the war at which it was seen."""

    def checked(now: Tour | None) -> Tour:
        if now is None or now.is_over or _part(now) != _part(seen):
            raise _MovedOn
        return change(now)

    TOUR.update(checked)


def _part(tour: Tour, chapter: int | None = None) -> PartOf:
    return PartOf("tour", tour.id, 1 + (len(tour.chapters) if chapter is None else chapter))


def _log_of(tour: Tour) -> WarLog | None:
    """As much of the war under way as can be read."""
    with suppress(GameError):
        if path := save_of(tour):
            return load_good_records(path).log
    return None


def _is_fair(log: WarLog) -> bool:
    """Whether the same person and the same AI have played it all, with no referee."""
    seatings = log.seatings(len(log))
    kinds = {tuple(HUMAN if is_human(each) else each for each in seated) for seated in seatings}
    return len(kinds) == 1 and not log.state.referee
