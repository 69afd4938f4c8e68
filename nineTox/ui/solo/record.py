"""The screen of the service record."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Final

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from nineTox.chronicle.phrases import counted
from nineTox.odds.phrases import percent
from nineTox.odds.player_tells import MOST_PICKS, commonest_tell, readability
from nineTox.solo.rating import RATINGS, chance_of_winning, even_match
from nineTox.solo.record import RECORD, ServiceRecord, WarResult
from nineTox.solo.record_keeping import catch_up
from nineTox.ui.base_app import BaseApp
from nineTox.ui.keys import Action, actions
from nineTox.ui.solo.stores import with_stored
from nineTox.ui.text import TextLike, columns, dim, fit, text
from nineTox.ui.widgets.page import Page, Panel

_LEAST_PICKS: Final = 10  # from which shares are given
_BARS: Final = "▁▂▃▄▅▆▇█"
_RATINGS_SHOWN: Final = 20
_LEAST_SPAN: Final = 200  # of the ratings' chart, so that a small step looks small


def show_record(app: BaseApp, fight: Callable[[str], None]) -> None:
    """Open the record. `fight` is given the level that the player wants to meet next."""

    def show(record: ServiceRecord) -> None:
        app.push_screen(RecordScreen(record), lambda level: fight(level) if level else None)

    with_stored(app, RECORD, show, catch_up)


class RecordScreen(Page[str]):
    """Dismisses with the level that the player wants to fight next."""

    HELP = """An ordinary war is one that you fought alone against the AI, under rules that come
    with the game. Only those move your rating. A war is set apart if it was taken over, refereed
    or advised, if the seats were changed, or if you had allies, house rules or a head start.

    Conceding is a loss. An early win stands, whatever comes of playing on. Of several copies of a
    save, the first to end counts.

    The guess counts battles in which both sides had a real choice: no walkovers, forced picks or
    neutrals. A tell is named only when chance is unlikely to have made it."""
    DEFAULT_CSS = """
    RecordScreen #tables { height: 1fr; max-height: 14; }
    RecordScreen #tables > Panel { width: 1fr; height: 100%; }
    RecordScreen #tables > #others { width: 1.2fr; }
    """
    BINDINGS = actions(
        "Service record", Action("fight", "n", "next war", "Set up a war against your even match")
    )

    def __init__(self, record: ServiceRecord) -> None:
        super().__init__("Service record", dim(counted(len(record.rated), "ordinary war")))
        self._record, self._next = record, even_match(record.ratings[-1])

    def body(self) -> ComposeResult:
        yield Panel("Rating", id="rating")
        with Horizontal(id="tables"):
            yield Panel("By enemy", id="levels")
            yield Panel("By your faction", id="factions")
            yield Panel("Besides", id="others")
        yield Panel("The guess", id="guess")

    def redraw(self) -> None:
        record, rated = self._record, self._record.rated
        levels: dict[str, list[WarResult]] = {level: [] for level in RATINGS}
        factions: dict[str, list[WarResult]] = {}
        for war in rated:
            strongest = max(war.enemies, key=lambda level: RATINGS.get(level, 0), default="")
            levels.setdefault(strongest, []).append(war)
            factions.setdefault(war.faction or "none", []).append(war)
        panels: dict[str, Sequence[TextLike]] = {
            "rating": [_rating(record.ratings), self._suggestion()],
            "levels": _table(levels),
            "factions": _table(dict(sorted(factions.items()))) or [dim("No ordinary war yet")],
            "others": list(_others(record)),
            "guess": list(_guess(record)),
        }
        for name, rows in panels.items():
            self.query_one(f"#{name}", Panel).show(rows)

    def _suggestion(self) -> Content:
        chance = chance_of_winning(self._record.ratings[-1], [self._next])
        guess = f"You would win about {round(10 * chance)} wars in 10."
        opponent = text((f"the {self._next}", "bold $accent"))
        return text("Your next opponent: ", opponent, ". ", dim(guess * bool(self._record.rated)))

    def action_fight(self) -> None:
        self.answer(self._next)


def _rating(ratings: Sequence[int]) -> Content:
    if len(ratings) == 1:
        return dim("None yet. Single wars against the AI give one; tours and puzzles do not.")
    shown = ratings[-_RATINGS_SHOWN:]
    span = max(_LEAST_SPAN, max(shown) - min(shown))
    bars = "".join(_BARS[(each - min(shown)) * (len(_BARS) - 1) // span] for each in shown)
    best = dim(f"at best {max(ratings[1:])}")
    return text((str(ratings[-1]), "bold"), "  ", (bars, "$accent"), "  ", best)


def _table(groups: dict[str, list[WarResult]]) -> list[Content]:
    rows = [
        (fit(name, 10), str(_won(wars)), dim(f"of {len(wars)}")) if wars else (dim(name), "", "")
        for name, wars in groups.items()
    ]
    heading = [("", dim("won"), "")] * bool(rows)
    return columns([*heading, *rows], right=[1], gap=1)


def _won(wars: Sequence[WarResult]) -> int:
    return sum(war.outcome == "won" for war in wars)


def _others(record: ServiceRecord) -> Iterator[TextLike]:
    helped = {
        war.part_of.key for war in record.wars_of("tour") if war.part_of and not war.is_own_play
    }
    won = [tour for tour in record.tours if tour.won]
    yield text("Tours: ", (str(len(won)), "bold"), f" won of {len(record.tours)}")
    if won:
        best = max(won, key=lambda tour: (tour.grade, tour.id not in helped, not tour.lowered))
        notes = ", lowered" * best.lowered + ", helped" * (best.id in helped)
        yield dim(f"  grade {best.grade}{notes}")
    yield text("Puzzles: ", (str(len(record.puzzles)), "bold"), " solved")
    if watched := len({*record.puzzles} & {*record.watched}):
        yield dim(f"  {watched} with the solution")
    days = [war for war in record.wars_of("today") if war.part_of and war.part_of.number == 1]
    first_tries = _won([war for war in days if war.is_own_play])
    yield text("Today's war: ", (str(first_tries), "bold"), f" won of {len(days)}")
    single = [war for war in record.wars if not war.part_of]
    apart: dict[str, list[WarResult]] = {}
    for war in single:
        if war.outcome and war.marks:
            apart.setdefault(war.marks[0], []).append(war)
    unfinished = sum(not war.outcome for war in single)
    if apart or unfinished:
        yield from ("", "Set apart:")
    for mark, wars in apart.items():
        yield dim(f"  {mark}: {f'{_won(wars)} won of ' * (mark != 'between people')}{len(wars)}")
    if unfinished:
        yield dim(f"  unfinished: {unfinished}")


def _guess(record: ServiceRecord) -> Iterator[TextLike]:
    wars = record.own_picks
    latest = [each for war in wars for each in war][-MOST_PICKS:]
    if len(latest) < _LEAST_PICKS:
        yield dim(
            f"It takes {_LEAST_PICKS} real battles to judge your picks. You have had {len(latest)}."
        )
        return
    edges, (called, picks) = Counter(each.edge for each in latest), readability(wars)
    beat, beaten, read = (percent(each / picks) for each in (edges[1], edges[-1], called))
    yield dim(f"Of your last {picks} real battles. Chance would give 33% for each.")
    yield text(
        fit("Reading", 11),
        "Your pick beat theirs in ",
        (beat, "bold"),
        f", and was beaten in {beaten}.",
    )
    yield text(
        fit("Readable", 11),
        "One who studied you would have called ",
        (read, "bold"),
        " of your picks.",
    )
    tell = commonest_tell(wars)
    words = text((str(tell), "bold $accent")) if tell else "None is beyond chance yet."
    yield text(fit("Your tell", 11), words)
