"""The main menu."""

from datetime import date
from functools import lru_cache, partial
from itertools import chain
from random import Random
from typing import Final

from textual.app import ComposeResult
from textual.containers import Center
from textual.content import Content
from textual.screen import Screen
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from nineTox.chronicle.file_names import SUFFIX
from nineTox.paths import TOUR_FILE, home, saves_folder
from nineTox.ui.base_app import app_of, key_for
from nineTox.ui.keys import ACTIONS, Action, actions
from nineTox.ui.text import Part, columns, dim, lines, side_mark, text
from nineTox.ui.widgets.dialogs import Choice, Choose, Menu
from nineTox.ui.widgets.key_bar import KeyBar

_LETTERS: Final = (
    ("       ██               ", "████████              "),
    ("▄▄▄▄▄  ▄▄ ▄▄▄▄▄   ▄▄▄▄  ", "   ██     ▄▄▄▄  ▄▄  ▄▄"),
    ("██  ██ ██ ██  ██ ██  ██ ", "   ██    ██  ██ ▀█▄▄█▀"),
    ("██  ██ ██ ██  ██ ██▀▀▀▀ ", "   ██    ██  ██  ▄██▄ "),
    ("██  ██ ██ ██  ██ ▀█▄▄▄▄ ", "   ██    ▀█▄▄█▀ ██  ██"),
)
_STARS: Final = (
    [("·", "$faint")] * 8 + [(".", "$faint")] * 4 + [("·", "$dim")] * 2 + [("+", "$dim")]
)
_CELLS_A_STAR: Final = 40
# Below the first line. The manual, the settings and the way out are in the key bar.
_ROWS: Final = (
    ("new_war", "New war", "alone or at one keyboard"),
    ("host", "Host a war", "one link for each friend"),
    ("tour", "Tour", "five short wars, against old rivals"),
    ("puzzles", "Puzzles", "a few minutes each"),
    ("today", "Today's war", "the same for everybody"),
    ("library", "Saved wars", "and their replays"),
    ("record", "Service record", ""),
)


def title() -> Content:
    lane = text(("────", "$faint"))
    west, east = (lane.join([side_mark(s)] * 3) for s in (0, 1))
    motto = text(west, ("── ", "$faint"), dim("a war for a galaxy"), (" ──", "$faint"), east)
    return lines([*(text(nine, (tox, "$accent")) for nine, tox in _LETTERS), "", motto])


@lru_cache(maxsize=1)
def sky(width: int, height: int) -> Content:
    """A starfield. Each row has its own seed, so that stars stay put as the window grows."""

    def cell(rng: Random) -> Part:
        return rng.choice(_STARS) if rng.randrange(_CELLS_A_STAR) == 0 else " "

    return lines(text(*(cell(rng) for _ in range(width))) for rng in map(Random, range(height)))


class MainMenu(Screen[None]):
    HELP = """nineTox is a war for a galaxy: fleets, supply lines, and battles in which both sides
    pick a strategy in secret. Play against the AI, or against people here or far away.

    If you are new, take the tutorial. A war is saved after every order, so you may quit at any
    moment and continue later."""
    DEFAULT_CSS = """
    MainMenu { align: center middle; }
    MainMenu #board { width: 62; height: auto; }
    MainMenu #title { width: auto; margin: 1 0; }
    MainMenu #choices { width: 62; height: auto; padding: 1; border: round $faint; }
    """
    BINDINGS = actions(
        "Main menu",
        Action("resume", "c", "continue", "Go on with what you were last doing", show=False),
        Action("new_war", "n", "new war", "Set up a war", show=False),
        Action("host", "h", "host", "Play with friends who are elsewhere", show=False),
        Action("tour", "u", "tour", "Begin a tour, or go on with yours", show=False),
        Action("puzzles", "p", "puzzles", "Choose a puzzle", show=False),
        Action("today", "d", "today's war", "A short war, the same for everybody", show=False),
        Action("library", "s", "saved wars", "Resume a war, or watch its replay", show=False),
        Action("record", "r", "service record", "Your wins, your rating, your tell", show=False),
        Action("tutorial", "t", "tutorial", "Learn in five short missions"),
        Action("manual", "m", "manual", "Read and search the rules", runs="app.manual"),
        Action("settings", "o", "settings", "Theme, animation, playback and keys"),
        Action("quit", "q", "quit", "Leave the game", runs="app.quit"),
    )

    _can_resume = False

    def compose(self) -> ComposeResult:
        with Center(id="board"):
            yield Center(Static(title(), id="title"))
            yield Center(Menu(), id="choices")
        yield KeyBar()

    def render(self) -> Content:
        return sky(*self.size)

    def on_screen_resume(self) -> None:
        if self.app.screen is not self:
            return
        files = chain(saves_folder().glob(f"*{SUFFIX}"), home().glob(TOUR_FILE))
        has_played = any(files) or app_of(self).settings.missions_done
        self._list("" if has_played else None)
        if has_played:
            self.call_after_refresh(self._name_latest)  # slow: loads the rules, reads a save

    def _name_latest(self) -> None:
        from nineTox.ui.solo.latest import last_doing

        latest = last_doing(app_of(self).settings)
        self._list(latest.words if latest else None)

    def _list(self, latest: str | None) -> None:
        """Fill the menu. `latest` names what there is to continue, if anything."""
        rows = list(_ROWS)
        if hosted := app_of(self).hosted_title:
            rows[1] = ("host", "Hosting", hosted)
        if latest is not None:
            rows.insert(0, ("resume", "Continue", latest))
        elif not app_of(self).settings.missions_done:
            rows.insert(0, ("tutorial", "Tutorial", "start here"))
        self._can_resume = latest is not None
        cells = [
            (text((key_for(self.app, f"main_menu.{name}"), "bold $accent")), label, dim(note))
            for name, label, note in rows
        ]
        menu = self.query_one(Menu)
        menu.set_options(
            Option(line.rstrip(), name)
            for line, (name, *_) in zip(columns(cells), rows, strict=True)
        )
        menu.action_first()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "resume" or self._can_resume

    async def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option_id and self.app.screen is self:
            action = ACTIONS[f"main_menu.{event.option_id}"]
            await self.run_action(action.runs or action.name)

    async def action_resume(self) -> None:
        from nineTox.ui.solo.latest import last_doing

        if (latest := last_doing(app_of(self).settings)) is None:
            return
        if isinstance(latest.opens, str):
            await self.run_action(latest.opens)
        else:
            app_of(self).open_save(latest.opens)

    def action_tutorial(self) -> None:
        from nineTox.ui.tutorial.progress import choose_mission

        choose_mission(app_of(self))

    def action_new_war(self, opponent: str | None = None) -> None:
        from nineTox.ui.menus.setup import SetupScreen

        self.app.push_screen(SetupScreen(opponent))

    async def action_host(self) -> None:
        from nineTox.ui.menus.library import LibraryScreen
        from nineTox.ui.menus.setup import SetupScreen

        app = app_of(self)

        def choose(kind: str | None) -> None:
            if kind == "new":
                app.push_screen(SetupScreen(hosted=True))
            elif kind == "saved":
                app.push_screen(LibraryScreen(), partial(app.open_save, hosted=True))

        if app.hosted_title:
            await app.run_action("hosting")
        else:
            choices = [
                Choice("new", "A new war"),
                Choice("saved", "A saved war", "if it was hosted before, its links work again"),
            ]
            app.push_screen(Choose("Host a war", choices, harmless=True), choose)

    def action_puzzles(self) -> None:
        from nineTox.ui.solo.puzzles import show_puzzles

        show_puzzles(app_of(self))

    def action_tour(self) -> None:
        from nineTox.ui.solo.tour import show_tour

        show_tour(app_of(self))

    def action_today(self) -> None:
        from nineTox.ui.solo.today import show_day

        show_day(app_of(self), date.today())

    def action_record(self) -> None:
        from nineTox.ui.solo.record import show_record

        show_record(app_of(self), self.action_new_war)

    def action_library(self) -> None:
        from nineTox.ui.menus.library import LibraryScreen

        self.app.push_screen(LibraryScreen(), app_of(self).open_save)

    async def action_settings(self) -> None:
        await self.app.run_action("open_settings")
