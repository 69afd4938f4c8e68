"""The screen of today's war, before a try and after one."""

from datetime import date
from functools import partial

from textual.app import ComposeResult
from textual.content import Content

from nineTox.ai import LEVELS
from nineTox.play.keyboard import Keyboard
from nineTox.rules.model.terms import Side
from nineTox.solo.record import RECORD, ServiceRecord
from nineTox.solo.record_keeping import catch_up
from nineTox.solo.short_wars import ENEMY, YOU
from nineTox.solo.today import line_to_share, next_try, tries, try_under_way, war_of
from nineTox.ui.base_app import BaseApp, app_of
from nineTox.ui.keys import Action, actions
from nineTox.ui.map.thumbnail import Thumbnail
from nineTox.ui.solo.stores import with_stored
from nineTox.ui.text import TextLike, dim, side_label, text
from nineTox.ui.war.screen import WarScreen
from nineTox.ui.widgets.page import Page, Panel


def show_day(app: BaseApp, day: date) -> None:
    with_stored(app, RECORD, lambda record: app.push_screen(TodayScreen(day, record)), catch_up)


class TodayScreen(Page[None]):
    HELP = """Everybody with this version of the game gets the same war on a date, and the same
    dice. The enemy is the recruit on Monday, and rises to the admiral on Sunday.

    Your result is a line to paste into a chat. In it, ▲ is a battle in which your pick beat the
    enemy's, ▼ one in which it was beaten, and · one of like picks. It says which try it was, and
    whether you had help. `ninetox today --result` prints it."""
    DEFAULT_CSS = "TodayScreen #tries { max-height: 6; }"
    BINDINGS = actions(
        "Today's war",
        Action("start", "enter", "start", "Start the war"),
        Action("go_on", "enter", "go on", "Go on with the try that is under way"),
        Action("copy", "c", "copy the line", "Put the latest result on the clipboard"),
        Action("again", "a", "try again", "Start another try, which its line will say"),
    )
    commits = ("start", "again")

    def __init__(self, day: date, record: ServiceRecord) -> None:
        title = "Today's war" if day == date.today() else "The war of the day"
        super().__init__(title, dim(f"{day:%A} {day.day} {day:%B %Y}"))
        self._war, self._tries = war_of(day), tries(record, day)
        self._under_way = try_under_way(record, day)
        self._lines = {at: line_to_share(war) for at, war in self._tries.items() if war.outcome}

    def body(self) -> ComposeResult:
        yield Panel("Objective", id="aim")
        yield Thumbnail(classes="pane")
        if self._tries:
            yield Panel("Your result", id="tries")

    def redraw(self) -> None:
        war = self._war
        self.query_one("#aim", Panel).show(
            [
                text((war.scenario.description, "bold")),
                "",
                self._side(YOU, "you"),
                self._side(ENEMY, f"the {war.enemy}"),
                dim(f"The {war.enemy}: {LEVELS[war.enemy]}"),
            ]
        )
        self.query_one(Thumbnail).show(war.scenario)
        for panel in self.query("#tries").results(Panel):
            panel.show(map(self._try, reversed(self._tries)))

    def _side(self, side: Side, player: str) -> Content:
        setup = self._war.scenario.sides[side]
        perks = (self._war.ruleset.perks[key] for key in setup.perks)
        factions = (text(f" {perk.name}. ", dim(perk.text)) for perk in perks)
        return text(side_label(side, setup.name), f", {player}:", *factions)

    def _try(self, number: int) -> TextLike:
        if number in self._lines:
            return text((self._lines[number], "bold $accent" if number == 1 else ""))
        is_under_way = self._under_way and number == max(self._tries)
        return dim(f"Try {number} {'is under way' if is_under_way else 'was left unfinished'}.")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {
            "start": not self._tries,
            "go_on": self._under_way is not None,
            "copy": bool(self._lines),
            "again": bool(self._tries),
        }.get(action, True)

    def action_start(self) -> None:
        war, app = self._war, app_of(self)
        # It is read again, since another game may have begun a try meanwhile.
        with_stored(
            app, RECORD, lambda now: app.open_new(partial(war.start, next_try(now, war.day)))
        )

    action_again = action_start

    def action_go_on(self) -> None:
        app_of(self).open_save(self._under_way)

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self._lines[max(self._lines)])
        self.remark("Copied. If your terminal ignores that, run: ninetox today --result")


class TodayWarScreen(WarScreen):
    """The war room of a day's war, which ends with the line to share."""

    def __init__(self, keyboard: Keyboard, day: date) -> None:
        super().__init__(keyboard, offers_to_play_on=False)
        self._day = day

    async def conclude(self) -> None:
        app = app_of(self)
        await super().conclude()
        show_day(app, self._day)
