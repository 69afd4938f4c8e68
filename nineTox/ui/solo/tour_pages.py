"""The pages beside a tour's own screen: the company, the rivals, and the story."""

from collections.abc import Iterable, Iterator, Sequence

from textual.app import ComposeResult
from textual.content import Content

from nineTox.chronicle.phrases import counted
from nineTox.odds.tells import Dossier
from nineTox.rules.model.army import Commander
from nineTox.solo.short_wars import ENEMY, FIGURES, YOU, Company
from nineTox.solo.tour import Chapter, RivalId, Tour, enemy_of, habits_noticed, rivals_view
from nineTox.solo.tour_rules import difficulty, ruleset
from nineTox.solo.tour_store import save_of
from nineTox.solo.tour_story import chapter_words, summary_words
from nineTox.ui.base_app import app_of
from nineTox.ui.battle import pick_history
from nineTox.ui.keys import Action, actions
from nineTox.ui.phrases import gift_words, reputation
from nineTox.ui.text import TextLike, dim, text
from nineTox.ui.widgets.page import Page, Panel
from nineTox.ui.widgets.table import ListTable


def perk_lines(keys: Iterable[str]) -> list[Content]:
    perks = [ruleset().perks[key] for key in keys]
    return [text((perk.name, "$accent"), f": {perk.text}") for perk in perks]


def commander_lines(commander: Commander) -> list[Content]:
    figures = "  ".join(f"{each.title()} {getattr(commander, each)}" for each in sorted(FIGURES))
    gift = [text("  ", gift_words(commander.gift))] if commander.gift else []
    return [text((commander.name, "bold"), "  ", dim(figures)), *gift]


def veteran_line(name: str) -> Content:
    return text((name, "bold"), dim("  a veteran: one more elite marine"))


def rivals_perk_lines(enemy: Company) -> list[Content]:
    return [dim(f"Their perks (“you” is {enemy.commanders[0].name}):"), *perk_lines(enemy.perks)]


def company_lines(tour: Tour) -> Iterator[TextLike]:
    company = tour.company
    for commander in company.commanders:
        yield from commander_lines(commander)
    yield from map(veteran_line, company.veterans)
    yield ""
    yield from perk_lines(company.perks)
    if fallen := [name for each in tour.chapters for name in each.fallen]:
        yield dim(f"Fallen: {', '.join(fallen)}")


class Dossiers:
    """What you know of a tour's rivals, and they of you."""

    def __init__(self, tour: Tour) -> None:
        self._tour, self._view = tour, rivals_view(tour)
        self._found = pick_history.dossiers(self._view, ENEMY, ())

    def _of(self, index: RivalId) -> Dossier:
        return self._found[self._tour.rivals[index].commander.name]

    def reading(self, index: RivalId, *, brief: bool = False) -> Content:
        """What to expect of a rival's next pick, if there is any ground to expect something."""
        tour, dossier = self._tour, self._of(index)
        if tour.is_at_last_war and index == tour.student and habits_noticed(self._view):
            return text("Will answer your habits before any doctrine.")
        if not dossier.battles:
            return dim("No pick is on record.")
        return pick_history.reading(self._view, ENEMY, dossier, brief=brief)

    def meetings(self, index: RivalId) -> str:
        met = self._tour.rivals[index].met
        return f"met in {counted(met, 'war')}" if met else "not yet met"

    def in_full(self, index: RivalId) -> Iterator[TextLike]:
        enemy, dossier = enemy_of(self._tour, index), self._of(index)
        yield from reputation(enemy.commanders[0])
        yield from rivals_perk_lines(enemy)
        yield ""
        yield self.reading(index)
        yield from pick_history.suggestions(self._view, dossier)
        if dossier.battles:
            yield ""
            yield from pick_history.record(self._view, ENEMY, dossier.battles)

    def show_notes(self, panel: Panel) -> None:
        """Fill a panel with what the rival of the last war has noticed of you."""
        tour = self._tour
        name = tour.rivals[tour.student].commander.name
        title = f"What {name} has noticed"
        if not tour.is_at_last_war:
            title = f"What the rivals have noticed, for {name} to use in the last war"
        panel.show(pick_history.notes_on(self._view, YOU), title)


class CompanyPage(Page[None]):
    DEFAULT_CSS = "CompanyPage Panel { height: 1fr; }"
    HELP = """All these go with you from war to war. A commander who has led a battle gains a point
    in its lowest figure. A veteran is healed, but the dead stay dead."""

    def __init__(self, tour: Tour) -> None:
        super().__init__(f"The {tour.company.name}")
        self._tour = tour

    def body(self) -> ComposeResult:
        yield Panel("Your company")

    def redraw(self) -> None:
        self.query_one(Panel).show(company_lines(self._tour))


class RivalsPage(Page[None]):
    DEFAULT_CSS = "RivalsPage ListTable { height: auto; } RivalsPage Panel { height: 1fr; }"
    AUTO_FOCUS = "ListTable"
    HELP = f"""A rival keeps one doctrine for the whole tour, so every pick that you see helps in
    the next war. Each gains an upgrade whenever you meet. The one who has met you most fights
    the last war, and has read all that the others saw of you.

    A rival leads from the capital. One who is killed there is followed by a stranger, with a new
    doctrine and only one upgrade. {pick_history.LEGEND}"""

    def __init__(self, tour: Tour, dossiers: Dossiers, marked: RivalId) -> None:
        super().__init__("Your rivals", dim(f"they play as {difficulty(tour.grade).level}s"))
        self._tour, self._dossiers, self._marked = tour, dossiers, marked
        self._table: ListTable[RivalId] = ListTable("Dossiers")

    def body(self) -> ComposeResult:
        yield self._table
        yield Panel()

    def redraw(self) -> None:
        self._table.fill(range(len(self._tour.rivals)), self._cells)
        self._table.mark(self._marked)
        self.on_list_table_moved()

    def _cells(self, index: RivalId) -> Sequence[TextLike]:
        name, files = self._tour.rivals[index].commander.name, self._dossiers
        return name, dim(files.meetings(index)), files.reading(index, brief=True)

    def on_list_table_moved(self) -> None:
        rival = self._tour.rivals[index := self._table.line]
        title = f"{rival.commander.name}, of the {rival.side}"
        self.query_one(Panel).show(self._dossiers.in_full(index), title)


class StoryPage(Page[bool]):
    """The tour's wars, each with its replay. It dismisses with True for a new tour."""

    DEFAULT_CSS = "StoryPage ListTable { height: auto; } StoryPage #war { height: 1fr; }"
    AUTO_FOCUS = "ListTable"
    HELP = "Each war of a tour is an ordinary save. Its replay has its review too."
    BINDINGS = actions(
        "A tour's story",
        Action("watch", "enter", "replay", "Watch the marked war"),
        Action("new", "n", "new tour", "Begin another tour", runs="answer(True)"),
    )

    def __init__(self, tour: Tour) -> None:
        ending = "The tour is won" if tour.is_won else "The tour is lost"
        super().__init__(ending if tour.is_over else "The tour so far")
        self._tour = tour
        self._table: ListTable[Chapter] = ListTable("Its wars", empty="None was finished.")

    def body(self) -> ComposeResult:
        yield Panel(f"The {self._tour.company.name}", id="summary")
        yield self._table
        yield Panel(id="war")

    def redraw(self) -> None:
        self.query_one("#summary", Panel).show([" ".join(summary_words(self._tour))])
        self._table.fill(self._tour.chapters, _chapter_cells)
        if self._tour.chapters:
            self._table.mark(self._tour.chapters[-1])
        self.on_list_table_moved()

    def on_list_table_moved(self) -> None:
        if chapter := self._table.current:
            self.query_one("#war", Panel).show(chapter_words(chapter), chapter.title)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {"watch": bool(self._tour.chapters), "answer": self._tour.is_over}.get(action, True)

    def action_watch(self) -> None:
        if path := save_of(self._tour, self._table.line):
            app_of(self).open_replay(path)
        else:
            self.refuse("That war's save is gone.")


def _chapter_cells(chapter: Chapter) -> Sequence[TextLike]:
    outcome = text((chapter.outcome, "bold $accent" if chapter.outcome == "won" else "$warning"))
    return outcome, chapter.title, dim(f"against {chapter.rival}")
