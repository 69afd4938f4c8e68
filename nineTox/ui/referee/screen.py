"""The referee's seat: the map with every side's secrets, and the acts that change the war."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Final, NamedTuple

from textual import work
from textual.app import ComposeResult
from textual.content import Content

from nineTox.chronicle.narration import NewsLine
from nineTox.errors import GameError
from nineTox.play.seats import RefereeSeat
from nineTox.rules.model.orders import Act, Appoint
from nineTox.rules.model.referee import CallOff, Edit, Referee
from nineTox.rules.model.terms import NEUTRAL, Place, Refusal, Side
from nineTox.ui.base_app import key_for
from nineTox.ui.keys import EXPORT, PERKS, Action, actions
from nineTox.ui.panes.position_panes import PositionPanes
from nineTox.ui.phrases import battle_title, marked, side_named, warning
from nineTox.ui.referee.acts import ActForm, Acts, Subject
from nineTox.ui.referee.forms import referee_form
from nineTox.ui.staff.intelligence import IntelligencePage
from nineTox.ui.text import TextLike, dim, lines, text
from nineTox.ui.widgets.dialogs import Answerable, Choice, Choose, Notice
from nineTox.ui.widgets.form import Entries, Form, Pick, Words
from nineTox.ui.widgets.key_bar import KeyBar

_MAX_NOTE: Final = 200
_MAX_NEWS: Final = 300  # lines
_MAX_ARRANGED: Final = 2  # lines under the map
_ITS_SIDE: Final = "its side"


class Offer(NamedTuple):
    """A line of the referee's menu. `name` is that of a method of `Acts`."""

    name: str
    label: str
    note: str
    # A "planet", a "unit", an "equipped" unit, a "post", something "arranged", or no "battle".
    needs: str = ""


_OFFERS: Final = (
    Offer("award", "Award", "a percentage, dice, soak or the enemy's pick"),
    Offer("next_strategy", "Next strategy", "set an AI side's or the neutrals' pick, in secret"),
    Offer("table_dice", "The table's dice", "for one battle only"),
    Offer("call_off", "Call off", "a strategy or dice that you arranged", "arranged"),
    Offer("harm", "Damage the planet", "which may wreck its work", "planet"),
    Offer("drain_job", "Cost it a job", "it loses a worker of your choice", "planet"),
    Offer("cut_supply", "Cut a supply", "a unit goes without one resource", "equipped"),
    Offer("show_place", "Show the place", "as reconnaissance would"),
    Offer("work", "Work", "give it one, such as a fortress, or take it away", "planet"),
    Offer("holder", "Holder", "the old garrison is removed", "planet"),
    Offer("people", "People and jobs", "set its workers, and how many are tired", "planet"),
    Offer("structure", "Structure", "its defenders' bonus", "planet"),
    Offer("add_units", "Add units", "at full power", "battle"),
    Offer("change_unit", "Change a unit", "its power, place, name or equipment", "unit"),
    Offer("remove_units", "Remove units", "one, or several that are alike", "unit"),
    Offer("commander", "Commanders", "see, change, move, kill or add one", "post"),
    Offer("perk", "Perk", "grant or take a faction, an upgrade or a prize", "battle"),
    Offer("points", "Score", "give or take points"),
)


class RefereeScreen(Answerable[bool]):
    """Dismisses with whether the referee did anything."""

    AUTO_FOCUS = "GalaxyMap"
    BINDINGS = actions(
        "Referee",
        Action("act", "a", "act", "Give an award, or change what is at the cursor"),
        Action("leave", "escape,q", "done", "Hand the keyboard back to the players"),
        Action("undo", "u", "undo", "Take back your last act, or the last typed roll"),
        Action("news", "n", "news", "Read every side's news"),
        Action("files", "t", "files", "What a side has learned, prepared and been awarded"),
        Action("dice", "d", "dice", "Choose whose dice are rolled, and give your name"),
        EXPORT,
        replace(PERKS, show=False),  # the map's border names it
    )
    commits = ("undo",)
    HELP = """You see every side's units, commanders and picks. Put the cursor on a
    planet or a lane, and press Enter for what you can do there.

    Each act has a note, and is told to everybody or to one side. Whatever it does to the map is
    seen by all, either way. It is in the save for good, and the finished war's story tells it.

    While a battle is open you can only award, arrange, show a place or change a score."""

    def __init__(self, seat: RefereeSeat, cursor: Place) -> None:
        super().__init__()
        self._seat, self._opening_cursor, self._acted = seat, cursor, False
        self.panes = PositionPanes("referee.perks")

    def compose(self) -> ComposeResult:
        yield self.panes
        yield KeyBar()

    def on_mount(self) -> None:
        key = key_for(self.app, "referee.act")
        self._show(dim(f"You see everything. Put the cursor on a place, and press {key} to act."))
        self.panes.move_cursor(self._opening_cursor)
        self.panes.status.set_tail(text(("referee's seat", "bold reverse $accent")))

    def _show(self, *said: Content) -> None:
        views = self._seat.views
        self.panes.show(views[views[NEUTRAL].turn], list(views.values()))
        words = list(self._seat.arranged.values())
        if len(words) > _MAX_ARRANGED:
            words[: 1 - _MAX_ARRANGED] = [f"{len(words) + 1 - _MAX_ARRANGED} more, under Call off"]
        arranged = [text(dim("Arranged: "), f"{each}.") for each in reversed(words)]
        self.panes.set_note(lines([*self._battle_line(), *said, *arranged]))

    def _battle_line(self) -> Iterator[Content]:
        views = self._seat.views
        if battle := views[NEUTRAL].battle:
            picks = []
            for seen in (views[side] for side in battle.sides):
                sealed = seen.battle_secrets and seen.battle_secrets.sealed
                picks.append(side_named(seen, seen.me) + f" {sealed or 'has not picked'}")
            yield text(f"{battle_title(views[NEUTRAL], battle)}: ", Content(", ").join(picks))

    def on_galaxy_map_chosen(self) -> None:
        self.action_act()

    @work(exclusive=True)
    async def action_act(self) -> None:
        acts = Acts(self._seat, self.panes.cursor)
        where = acts.view.galaxy.name(self.panes.cursor)
        choices = [Choice(each, each.label, each.note, _can_do(acts, each)) for each in _OFFERS]
        menu = Choose(f"The referee at {where}", choices, harmless=True)
        if (offer := await self.app.push_screen_wait(menu)) is None:
            return
        about: list[Subject] = []
        if subjects := _subjects(acts, offer):
            dialog = Choose(offer.label, subjects, harmless=True)
            if (subject := await self.app.push_screen_wait(dialog)) is None:
                return
            about.append(subject)
        form = self._form(acts, f"{offer.label}: {where}", getattr(acts, offer.name)(*about))
        if news := await self.app.push_screen_wait(form):
            self._acted = True
            self._show(*map(marked, news[:2]))

    def _form(self, acts: Acts, title: str, form: ActForm) -> Form[list[NewsLine]]:
        """An act's form, with its note and whom it is told to."""
        alone = [
            (side, text(side_named(acts.view, side), " and its allies" if allies else " alone"))
            for side in acts.playing
            for allies in [acts.view.teams.allies(side)]
        ]
        told: list[tuple[Side | str | None, TextLike]] = [(None, "everybody"), *alone]
        if form.is_private:
            told.insert(0, (_ITS_SIDE, "only the side that it is for"))

        def submit(*values: Any) -> list[NewsLine]:
            *details, told_to, note = values
            edit = form.edit(*details)
            told_to = _side_of(edit) if told_to == _ITS_SIDE else told_to
            return self._seat.give(Act(edit, note, told_to))

        note = Words(longest=_MAX_NOTE, hint="(why, in a few words)", required=True)
        entries: Entries = [*form.entries, ("Told to", Pick(told, told[0][0])), ("Note", note)]
        return Form(title, entries, submit)

    def action_undo(self) -> None:
        try:
            self._show(dim(f"Undone: {self._seat.undo()}"))
            self._acted = True
        except (Refusal, GameError) as error:
            self._show(warning(str(error)))

    def action_news(self) -> None:
        news = [marked(line) for line in self._seat.all_news()[-_MAX_NEWS:]]
        self.app.push_screen(Notice("All the news, the latest first", lines(reversed(news))))

    @work(exclusive=True)
    async def action_files(self) -> None:
        views = self._seat.views
        sides = [Choice(side, side_named(views[side], side)) for side in views if side != NEUTRAL]
        dialog = Choose("Whose files?", sides, harmless=True)
        if (side := await self.app.push_screen_wait(dialog)) is not None:
            await self.app.push_screen_wait(IntelligencePage(views[side]))

    def action_dice(self) -> None:
        now = self._seat.views[NEUTRAL].referee

        def appoint(referee: Referee) -> bool:
            if referee != now:
                self._show(*map(marked, self._seat.give(Appoint(referee))))
                self._acted = True
            return True

        self.app.push_screen(referee_form(now, appoint))

    def action_leave(self) -> None:
        self.answer(self._acted)


def _side_of(edit: Edit) -> Side | None:
    """The side that an edit is for. The table's dice are for everybody."""
    return getattr(edit.arrangement if isinstance(edit, CallOff) else edit, "side", None)


def _can_do(acts: Acts, offer: Offer) -> bool:
    if not offer.needs:
        return True
    if offer.needs == "arranged":
        return bool(acts.arranged)
    if acts.view.battle or (offer.name == "work" and not acts.view.ruleset.works):
        return False
    if offer.name == "perk":
        return any(perk.kind != "twist" for perk in acts.view.ruleset.perks.values())
    return {"planet": acts.is_planet, "battle": True}.get(offer.needs, bool(_subjects(acts, offer)))


def _subjects(acts: Acts, offer: Offer) -> list[Choice[Subject]]:
    """The units or the commanders' posts that an act could be about, if it is about any."""
    if offer.needs == "post":
        named: dict[Subject, TextLike] = dict(acts.posts())
    else:
        units = acts.units.items() if offer.needs in ("unit", "equipped") else ()
        named = {
            each: acts.unit_words(unit) for each, unit in units if unit.kit or offer.needs == "unit"
        }
    return [Choice(each, words, side_named(acts.view, each.side)) for each, words in named.items()]
