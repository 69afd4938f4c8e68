"""A tour's screens: setting out, choosing each war, and the war room that reports back."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal

from nineTox.chronicle.phrases import counted
from nineTox.errors import GameError
from nineTox.odds.player_tells import STUDIED_PICKS
from nineTox.play.keyboard import Keyboard
from nineTox.solo import tour_store
from nineTox.solo.record import RECORD
from nineTox.solo.short_wars import objectives
from nineTox.solo.tour import Offer, Tour, enemy_of, scenario_of
from nineTox.solo.tour_rules import difficulty, grade_words, numbers, ruleset
from nineTox.solo.tour_store import TOUR
from nineTox.solo.tour_story import chapter_words, reward_words
from nineTox.ui.base_app import BaseApp, app_of
from nineTox.ui.keys import Action, actions
from nineTox.ui.map.thumbnail import Thumbnail
from nineTox.ui.solo.stores import with_stored
from nineTox.ui.solo.tour_pages import (
    CompanyPage,
    Dossiers,
    RivalsPage,
    StoryPage,
    commander_lines,
    company_lines,
    perk_lines,
    rivals_perk_lines,
    veteran_line,
)
from nineTox.ui.text import TextLike, dim, lines, text
from nineTox.ui.war.screen import WarScreen
from nineTox.ui.widgets.dialogs import Choice, Choose, Confirm, Notice
from nineTox.ui.widgets.page import Page, Panel
from nineTox.ui.widgets.table import ListTable


def show_tour(app: BaseApp, *, with_news: bool = False) -> None:
    """Open the tour where it stands, over the main menu. `with_news` tells of its last war."""

    def set_out(wanted: bool | None = True) -> None:
        if wanted:
            with_stored(app, RECORD, lambda _: app.push_screen(SetOutScreen()))

    def show(tour: Tour | None) -> None:
        app.to_menu()
        if tour is None:
            set_out()
        elif tour.is_over:
            app.push_screen(StoryPage(tour), set_out)
        else:
            app.push_screen(TourScreen(tour))
            if with_news and tour.chapters:
                last = tour.chapters[-1]
                app.push_screen(Notice(last.title, lines(chapter_words(last))))

    with_stored(app, TOUR, show, tour_store.catch_up)


def _after(app: BaseApp, step: Callable[[], object], *, with_news: bool = False) -> None:
    """Take a step in the stored tour, and show where that leaves it."""
    try:
        step()
    except GameError as error:
        app.show_error(error)
    else:
        show_tour(app, with_news=with_news)


class SetOutScreen(Page[None]):
    DEFAULT_CSS = "SetOutScreen ListTable { height: auto; } SetOutScreen #grade { height: 1fr; }"
    AUTO_FOCUS = "ListTable"
    HELP = """A tour is five short wars against three rivals, who come back. Your faction,
    commanders, veterans and upgrades go with you, and you can survive one defeat.

    Each grade adds one thing to those before it, and winning a tour opens the next."""
    BINDINGS = actions(
        "A new tour",
        Action("begin", "enter", "set out", "Begin the tour"),
        Action("grade(-1)", "left", "lower grade", "Choose the grade before"),
        Action("grade(1)", "right", "higher grade", "Choose the next grade, if it is open"),
    )
    commits = ("begin",)

    def __init__(self) -> None:
        super().__init__("A new tour", dim("five short wars, against old rivals"))
        self._grade = self._highest = tour_store.highest_open_grade()
        self._factions: ListTable[str] = ListTable("Your faction")

    def body(self) -> ComposeResult:
        yield self._factions
        yield Panel(id="faction")
        yield Panel(id="grade")

    def redraw(self) -> None:
        perks = ruleset().perks
        self._factions.fill(numbers().factions, lambda key: (perks[key].name, dim(perks[key].text)))
        self.action_grade(0)

    def on_list_table_moved(self) -> None:
        faction = self._factions.values[self._factions.line]
        perks = perk_lines([faction, *numbers().factions[faction]])
        veterans = difficulty(self._grade).veterans
        company = f"A commander and {counted(veterans, 'veteran') if veterans else 'no veteran'}."
        self.query_one("#faction", Panel).show([*perks, dim(company)], "You set out with")

    def action_grade(self, step: int) -> None:
        wanted, last = self._grade + step, len(numbers().grades)
        self._grade = max(1, min(wanted, self._highest))
        self.remark(
            f"Win at grade {self._highest} to open the next." * (self._grade < wanted <= last)
        )
        rows = [
            text((f"{each:>2}  {grade_words(each)}", "bold" if each == self._grade else ""))
            for each in range(self._grade, 0, -1)
        ]
        if self._grade < last:
            rows.append(dim(f"The next grade adds: {grade_words(self._grade + 1)}"))
        self.query_one("#grade", Panel).show(rows, f"◂ Grade {self._grade} of {last} ▸")
        self.on_list_table_moved()

    def action_begin(self) -> None:
        faction = self._factions.values[self._factions.line]
        _after(app_of(self), partial(tour_store.begin_tour, faction, self._grade))


class TourScreen(Page[None]):
    """The wars on offer, or the one that is under way."""

    DEFAULT_CSS = """
    TourScreen ListTable { height: auto; }
    TourScreen #war { height: 1fr; }
    TourScreen #offer { width: 1fr; height: 1fr; }
    TourScreen Thumbnail { width: 26; padding: 1; }
    TourScreen.-wide Thumbnail { width: 50; padding: 1 3; }
    TourScreen #company { max-height: 16; }
    """
    AUTO_FOCUS = "ListTable"
    HELP = f"""Choose a war by its objective, its rival and its reward. The choice is for good. You
    can survive one defeat: it costs the reward, and if it is in the last war, you fight another.

    The last war is against the rival who has met you most, and who has studied your last
    {STUDIED_PICKS} picks against them all. What it has noticed is shown, and is true. It answers a
    habit as often as you have kept to it, so feed it one now, and break it then.

    The tour is saved as you go. A war that is given up, reseated or refereed is a defeat."""
    BINDINGS = actions(
        "Tour",
        Action("fight", "enter", "fight", "Start the marked war, or go on with it"),
        Action("rivals", "r", "rivals", "Your dossiers on the rivals"),
        Action("company", "c", "company", "Your commanders, veterans and upgrades"),
        Action("story", "s", "story", "The wars so far, and their replays"),
        Action("lower", "l", "lower grade", "Go on at a lower grade, which the record will say"),
        Action("give_up", "g", "give up", "Give up the war under way, or else the tour"),
    )
    commits = ("fight",)

    def __init__(self, tour: Tour) -> None:
        war = (
            "The last war" if tour.is_at_last_war else f"War {tour.war_number} of {numbers().wars}"
        )
        spare = "one defeat to spare" if tour.spare_defeats else "no defeat to spare"
        super().__init__(f"{war}: {tour.company.name}, grade {tour.grade}", dim(spare))
        self._tour, self._dossiers = tour, Dossiers(tour)
        self._offers = (tour.chosen,) if tour.chosen else tour.offers
        self._scenarios = [scenario_of(tour, offer) for offer in self._offers]
        title = "Under way" if tour.chosen else "Choose a war"
        self._table: ListTable[Offer] = ListTable(title, ("", "against", "for"))

    def body(self) -> ComposeResult:
        yield self._table
        yield Horizontal(Panel(id="offer"), Thumbnail(classes="pane"), id="war")
        if self._tour.battles:
            yield Panel(id="notes")
        yield Panel("Your company", id="company", classes="tall-only")

    def redraw(self) -> None:
        self._table.fill(self._offers, self._cells)
        self.query_one("#company", Panel).show(company_lines(self._tour))
        for panel in self.query("#notes").results(Panel):
            self._dossiers.show_notes(panel)
        self.on_list_table_moved()

    def _cells(self, offer: Offer) -> Sequence[TextLike]:
        rival = self._tour.rivals[offer.rival]
        against = text(rival.commander.name, dim(f" (met {rival.met})" * bool(rival.met)))
        return objectives()[offer.objective].title, against, reward_words(offer.reward)

    def on_list_table_moved(self) -> None:
        offer, scenario = self._offers[self._table.line], self._scenarios[self._table.line]
        rows = [text((scenario.description, "bold")), *self._details(offer)]
        self.query_one("#offer", Panel).show(rows, objectives()[offer.objective].title)
        self.query_one(Thumbnail).show(scenario)

    def _details(self, offer: Offer) -> Iterator[TextLike]:
        enemy, reward = enemy_of(self._tour, offer.rival), offer.reward
        perks = ", ".join(ruleset().perks[key].name for key in enemy.perks)
        level = difficulty(self._tour.grade).level
        yield text((enemy.commanders[0].name, "bold"), f", a {level}, has {perks}.")
        yield self._dossiers.reading(offer.rival)
        if reward.upgrades:
            yield dim("If you win:")
        yield from perk_lines(reward.upgrades)
        if reward.veteran:
            yield veteran_line(reward.veteran)
        if reward.commander:
            yield from commander_lines(reward.commander)
        yield from rivals_perk_lines(enemy)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {"story": bool(self._tour.chapters), "lower": self._tour.grade > 1}.get(action, True)

    def action_fight(self) -> None:
        app, tour = app_of(self), self._tour
        if not tour.save:
            app.open_new(partial(tour_store.start_war_of, tour, self._offers[self._table.line]))
        elif path := tour_store.save_of(tour):
            app.open_save(path)
        else:
            self._give_up_war(
                f"Its save, {tour.save}, is gone or cannot be read. Put it back to go on.\n\n"
            )

    def action_rivals(self) -> None:
        marked = self._offers[self._table.line].rival
        self.app.push_screen(RivalsPage(self._tour, self._dossiers, marked))

    def action_company(self) -> None:
        self.app.push_screen(CompanyPage(self._tour))

    def action_story(self) -> None:
        self.app.push_screen(StoryPage(self._tour))

    def action_lower(self) -> None:
        def lower(grade: int | None) -> None:
            if grade:
                _after(app_of(self), partial(tour_store.lower_grade, self._tour, grade))

        choices = [
            Choice(grade, f"Grade {grade}", f"without: {grade_words(grade + 1)}")
            for grade in range(self._tour.grade - 1, 0, -1)
        ]
        warning = "It applies from the next war that you start. The tour then counts at that grade."
        self.app.push_screen(Choose("Lower the grade", choices, message=warning), lower)

    def action_give_up(self) -> None:
        if self._tour.chosen:
            self._give_up_war()
        else:
            self._confirm("Give up the tour?", "It is recorded as lost.", tour_store.give_up_tour)

    def _give_up_war(self, why: str = "") -> None:
        cost = "your one spare defeat" if self._tour.spare_defeats else "the tour"
        self._confirm(
            "Give up this war?", f"{why}Giving it up costs {cost}.", tour_store.give_up_war
        )

    def _confirm(self, question: str, message: str, step: Callable[[Tour], None]) -> None:
        def answered(agreed: bool | None) -> None:
            if agreed:
                _after(app_of(self), partial(step, self._tour), with_news=True)

        self.app.push_screen(Confirm(question, message, danger=True), answered)


class TourWarScreen(WarScreen):
    """The war room of a tour's war, which leads back to the tour."""

    def __init__(self, keyboard: Keyboard) -> None:
        super().__init__(keyboard, offers_to_play_on=False)
        self._counts = self._tell_the_tour()

    def _tell_the_tour(self) -> bool:
        """Have the tour note the save and any ending, and say whether this war counts."""
        owner, part_of = self.keyboard.owner, self.keyboard.part_of
        with suppress(GameError):  # which the tour's own screen shows
            return bool(owner and tour_store.follow(owner.path, part_of))
        return False

    def on_mount(self) -> None:
        if not self._counts:
            self.notify("Your tour is not waiting for this save, so it will not count there.")

    async def conclude(self) -> None:
        app = app_of(self)
        self._tell_the_tour()
        await super().conclude()
        if self._counts:
            show_tour(app, with_news=True)
