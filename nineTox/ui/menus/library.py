"""The library screen, which lists saved wars to resume, watch, rename or delete."""

import asyncio
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from textual import work
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from nineTox.chronicle.file_names import MAX_TITLE_LENGTH, file_name, printable, title_of
from nineTox.chronicle.phrases import counted
from nineTox.chronicle.records import name_of
from nineTox.errors import GameError
from nineTox.play import library
from nineTox.play.library import SavedWar
from nineTox.play.replay import Replay
from nineTox.rules.model.view import View
from nineTox.ui.base_app import app_of
from nineTox.ui.keys import Action, actions
from nineTox.ui.map.inset import Inset
from nineTox.ui.text import TextLike, dim, lines, side_label, text
from nineTox.ui.widgets.dialogs import AskText, Confirm
from nineTox.ui.widgets.page import Page
from nineTox.ui.widgets.table import ListTable

_PREVIEW_DELAY = 0.12  # seconds
_ROOMY = 135  # columns
_HEADINGS = ("", "war", "scenario", "sides", "round", "result", "saved")


class _Saves(ListTable[Path]):
    ROWS_MEASURED_FIRST = 0  # each row reads a file


class LibraryScreen(Page[Path]):
    """Lists the saved wars, and dismisses with the path of one to resume."""

    DEFAULT_CSS = """
    LibraryScreen #saves { height: 1fr; }
    LibraryScreen.-short Inset { display: none; }
    LibraryScreen.-tall #saves { height: auto; max-height: 40%; }
    LibraryScreen #about { height: 6; padding: 0 1; }
    """
    BINDINGS = actions(
        "Library",
        Action("resume", "enter", "resume", "Go on with this war", priority=True),
        Action("watch", "w,enter", "watch", "Watch this war's replay", priority=True),
        Action("rename", "r", "rename", "Give this war another name"),
        Action("delete", "d,delete", "delete", "Delete this war, after a question"),
    )
    AUTO_FOCUS = "#saves"
    HELP = """Every war is saved after each order, and is listed here with the latest first. ▸ is
        under way, and ! is damaged or unreadable. A damaged war can be watched, or resumed in a
        copy, as far as its last good record.

        The samples ship with the game. Watch one, and take command of it at any point."""

    def __init__(self) -> None:
        super().__init__("Library")
        empty = "No wars yet. Start one from the main menu."
        self._saves = _Saves("", _HEADINGS, empty=empty, id="saves")
        self._titles: Counter[str] = Counter()
        self._about = Static(id="about", classes="pane")
        self._map = Inset(None)

    def body(self) -> ComposeResult:
        yield self._saves
        yield self._about
        yield self._map

    def on_mount(self) -> None:
        self._read()

    def on_resize(self) -> None:
        self.call_later(self._list, self._saves.values)

    @property
    def _war(self) -> SavedWar | None:
        path = self._saves.current
        return library.saved_war(path) if path else None

    def _read(self, marked: Path | None = None) -> None:
        """List the saves afresh, with the cursor on `marked` if it is given."""
        paths = library.saved_paths()
        self._titles = Counter(map(title_of, paths))
        self.aside.update(dim(counted(len(paths), "war")))
        self._list(paths, marked)

    def _list(self, paths: Sequence[Path], marked: Path | None = None) -> None:
        self._saves.fill(paths, self._cells)
        if marked:
            self._saves.mark(marked)
        self.on_list_table_moved()

    def _cells(self, path: Path) -> list[Content]:
        war = library.saved_war(path)
        cells = _cells(war, roomy=self.app.size.width >= _ROOMY)
        if self._titles[war.title] > 1 and not war.sample:
            cells[1] = text(dim(f"{printable(path.parent.name)}/"), cells[1])
        return cells

    def on_list_table_moved(self) -> None:
        war = self._war
        self._about.border_title = text(war.title if war else "")
        self._about.update(_about(war) if war else "")
        self.refresh_bindings()
        self._map.reset()
        if war and war.summary and self.has_class("-tall"):
            self._preview(war.path)

    @work(exclusive=True, group="preview")
    async def _preview(self, path: Path) -> None:
        """Show a war's map once the cursor rests. A long war is slow to read, so use a thread."""
        await asyncio.sleep(_PREVIEW_DELAY)
        with suppress(GameError):  # watching it or resuming it will say what is wrong
            self._map.show(await asyncio.to_thread(_last_position, path))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        war = self._war
        allowed = {
            "resume": war and war.unfinished and not war.sample,
            "watch": war and war.summary,
            "rename": war and not war.sample,
            "delete": war and not war.sample,
        }
        return bool(allowed.get(action, True))

    def action_resume(self) -> None:
        if war := self._war:
            self.answer(war.path)

    def action_watch(self) -> None:
        if war := self._war:
            app_of(self).open_replay(war.path)

    @work(exclusive=True)
    async def action_rename(self) -> None:
        if war := self._war:
            question = AskText(
                "Rename",
                message="A new name for this war:",
                value=war.title,
                longest=MAX_TITLE_LENGTH,
                check=_name_problem,
            )
            if title := await self.app.push_screen_wait(question):
                self._change(lambda: library.rename(war.path, title))

    @work(exclusive=True)
    async def action_delete(self) -> None:
        if war := self._war:
            warning = text("Delete ", (war.title, "bold"), "? It cannot be brought back.")
            if await self.app.push_screen_wait(Confirm("Delete", warning, danger=True)):
                self._change(lambda: library.delete(war.path))

    def _change(self, change: Callable[[], Path | None]) -> None:
        try:
            self._read(change())
        except GameError as error:
            app_of(self).show_error(error)
            self._read()


def _last_position(path: Path) -> View:
    replay = Replay(path)
    replay.watch_as(None)
    replay.seek(len(replay.steps))
    return replay.view()


def _name_problem(title: str) -> str | None:
    try:
        file_name(title)
    except GameError as error:
        return error.message
    return None


def _cells(war: SavedWar, *, roomy: bool) -> list[Content]:
    mark = ("!", "bold $warning") if war.problem else ("▸" * war.unfinished, "bold")
    result = text((war.result, "$warning" if war.problem else ""))
    saved = "sample" if war.sample else f"{war.saved:{'%Y-%m-%d %H:%M' if roomy else '%d %b'}}"
    middle: list[TextLike] = ["", "", ""]
    if about := war.summary:
        sides = " v ".join(about.sides) if len(about.sides) == 2 else f"{len(about.sides)} sides"
        sides = sides if roomy else str(len(about.sides))
        middle = [about.scenario, sides, f"{about.round}/{about.last_round}"]
    return [text(mark), text((war.title, "bold")), *map(text, middle), result, text(saved)]


def _about(war: SavedWar) -> Content:
    rows: list[TextLike] = []
    if about := war.summary:
        seats = zip(about.sides, about.players, strict=True)
        rules = f"{about.scenario}, {about.rules} rules{', refereed' * about.refereed}."
        rows.append(f"{rules} Round {about.round} of {about.last_round}. {war.result}.")
        sides = (
            side_label(side, name) + dim(f" {name_of(player) or player}")
            for side, (name, player) in enumerate(seats)
        )
        rows.append(Content("   ").join(sides))
    if war.problem:
        rows.append(text((war.problem.message, "$warning")))
    where = "A sample that ships with the game." if war.sample else f"In {war.path.parent}"
    return lines([*rows, dim(where)])
