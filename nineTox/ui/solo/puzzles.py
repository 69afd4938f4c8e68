"""The list of puzzles, and the war room in which one is solved."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Final, Literal

from textual import work
from textual.app import ComposeResult
from textual.content import Content

from nineTox.chronicle.phrases import counted
from nineTox.errors import GameError
from nineTox.paths import puzzles_folder
from nineTox.play.keyboard import Keyboard
from nineTox.play.replay import Replay
from nineTox.rules.knowledge.objectives import objectives
from nineTox.rules.model.view import View
from nineTox.solo import puzzles
from nineTox.solo.puzzle_moves import in_words
from nineTox.solo.puzzles import SOLVER, Puzzle
from nineTox.solo.record import RECORD, ServiceRecord, add_watched
from nineTox.ui.base_app import BaseApp, NewSave, app_of, key_for
from nineTox.ui.keys import Action, actions
from nineTox.ui.map.symbols import OBJECTIVE
from nineTox.ui.phrases import doctrine_words, sentence
from nineTox.ui.replay.screen import ReplayScreen
from nineTox.ui.solo.retries import RetryScreen, instead_of
from nineTox.ui.solo.stores import with_stored
from nineTox.ui.text import TextLike, dim, lines, text
from nineTox.ui.tutorial.coach import Coaching
from nineTox.ui.widgets.dialogs import Choice, Choose, Confirm, ErrorDialog, Notice
from nineTox.ui.widgets.page import Page, Panel
from nineTox.ui.widgets.table import ListTable

_TERMS: Final = """Nothing is left to chance: every roll scores its average, and the enemy always \
keeps to its doctrines. If it has orders, its strongest fleet goes straight for them at any odds. \
It moves nothing else. Any play that meets the goal counts."""

_Next = Literal["next", "retry", "hint", "solution", "list"]


def show_puzzles(app: BaseApp, marked: Path | None = None) -> None:
    with_stored(app, RECORD, lambda record: app.push_screen(PuzzleList(record, marked)))


def open_puzzle(app: BaseApp, path: Path) -> None:
    """Go on with a puzzle if it was left half done, or else start it."""

    def go_on(record: ServiceRecord) -> None:
        if save := puzzles.unfinished_save(record, puzzles.key_of(path)):
            app.open_save(save)
        else:
            app.open_new(lambda folder: puzzles.start_puzzle(puzzles.load_puzzle(path), 0, folder))

    with_stored(app, RECORD, go_on)


def _unsolved(record: ServiceRecord, after: Path | None = None) -> Path | None:
    """The first puzzle that is not solved, going round the list from the one after a given one."""
    paths = puzzles.puzzle_files()
    start = paths.index(after) + 1 if after in paths else 0
    ahead = (path for path in paths[start:] + paths[:start] if path != after)
    return next((path for path in ahead if puzzles.key_of(path) not in record.puzzles), None)


class PuzzleList(Page[None]):
    DEFAULT_CSS = "PuzzleList Panel { height: 6; } PuzzleList.-tall Panel { height: 10; }"
    AUTO_FOCUS = "ListTable"
    BINDINGS = actions("Puzzles", Action("play", "enter", "play", "Start it, or go on with it"))
    HELP = f"""{_TERMS}

    Puzzles in your own folder are listed last. `ninetox puzzle list` says where that is."""

    def __init__(self, record: ServiceRecord, marked: Path | None) -> None:
        self._record, self._paths = record, puzzles.puzzle_files()
        solved = sum(puzzles.key_of(path) in record.puzzles for path in self._paths)
        super().__init__("Puzzles", dim(f"{solved} of {len(self._paths)} solved"))
        self._marked = marked or _unsolved(record)
        header = ("", "", "puzzle", "turns", "goal", "")
        empty = f"There are none in {puzzles_folder()}."
        self._list: ListTable[Path] = ListTable("The easiest first", header, right=[1], empty=empty)
        self._about = Panel()

    def body(self) -> ComposeResult:
        yield from (self._list, self._about)

    def redraw(self) -> None:
        self._list.fill(self._paths, self._cells)
        if self._marked:
            self._list.mark(self._marked)
        self.on_list_table_moved()

    def _cells(self, path: Path) -> list[TextLike]:
        record, key, number = self._record, puzzles.key_of(path), str(self._paths.index(path) + 1)
        try:
            puzzle = puzzles.load_puzzle(path)
        except GameError:
            return [
                "",
                number,
                puzzles.short_name(path),
                "",
                text(("has mistakes", "$warning")),
                "",
            ]
        note = "under way" if puzzles.unfinished_save(record, key) else ""
        note = note or "solution seen" * (key in record.watched)
        tick = text(("✓" * (key in record.puzzles), "bold $accent"))
        return [tick, number, puzzle.scenario.name, str(puzzle.turns), dim(puzzle.goal), note]

    def on_list_table_moved(self) -> None:
        if path := self._list.current:
            try:
                puzzle = puzzles.load_puzzle(path)
            except GameError as error:
                self._about.show([error.message], error.title)
            else:
                idea = puzzle.notes.idea * (puzzle.key in self._record.puzzles)
                self._about.show([puzzle.scenario.description, dim(idea)], puzzle.scenario.name)

    def action_play(self) -> None:
        if self._list.current:
            open_puzzle(app_of(self), self._list.current)


class PuzzleScreen(RetryScreen):
    """A puzzle's war room, with a hint in place of the adviser."""

    BINDINGS = [  # noqa: RUF012
        instead_of("war_room.advice", "hint", "hint", "Read the puzzle again, with a hint"),
        instead_of("war_room.interrupt('seats')", "solution", "solution", "Watch the solution"),
        instead_of(
            "war_room.leave", "leave", "leave", "Go to the list; your try is kept", show=True
        ),
    ]
    HELP = f"{_TERMS}\n\n{RetryScreen.HELP}"

    def __init__(self, keyboard: Keyboard, puzzle: Puzzle, tries: int) -> None:
        super().__init__(keyboard)
        self._puzzle, self._tries = puzzle, tries

    @property
    def _is_begun(self) -> bool:
        return self.keyboard.seat.view != puzzles.opening_view(self._puzzle)

    async def introduce(self) -> None:
        if self._is_begun:
            key = key_for(self, "war_room.concede")
            more = [text(f"This is where you left it. To start again, go on and press {key}.")]
        elif self._tries:
            return
        else:
            more = [dim(_TERMS)] * _is_newcomer()
        self._presenter.show(self.keyboard.seat.view)
        await self._presenter.ask(PuzzleNotice(self._puzzle, *more))

    def action_leave(self) -> None:
        if not (self._is_begun or self.keyboard.public.ending):
            self.discard()  # or a glance at a puzzle would take over the menu's first line
        app = app_of(self)
        self.keyboard.close()
        app.to_menu()
        show_puzzles(app, self._puzzle.path)

    def coaching(self, view: View) -> Coaching:
        left = view.last_round - view.round + (view.turn == SOLVER)
        turns = "last turn" if (left, view.turn) == (1, SOLVER) else f"{counted(left, 'turn')} left"
        labels = {"advice": "hint", "concede": "try again", "interrupt('seats')": "solution"}
        keys = [(key_for(self, f"war_room.{name}"), label) for name, label in labels.items()]
        keys += [(key_for(self, "war_room.intelligence"), "dossiers"), ("Enter", "orders here")]
        goal = f"{OBJECTIVE} {self._puzzle.goal}" + f" · {turns}" * (left > 0 and not view.ending)
        return Coaching(goal, enemy_words(view), keys)

    def next_try(self) -> NewSave:
        return partial(puzzles.start_puzzle, self._puzzle, self._tries + 1)

    @work(exclusive=True, group="aside")
    async def action_hint(self) -> None:
        await self._show_hint()

    async def _show_hint(self) -> None:
        hint = text(("Hint: ", "bold $accent"), self._puzzle.notes.hint or "this puzzle has none.")
        await self._presenter.ask(PuzzleNotice(self._puzzle, hint))

    @work(exclusive=True, group="aside")
    async def action_solution(self) -> None:
        warning = "If you have not solved it yet, your record will say that you saw this first."
        if await self._presenter.ask(Confirm("Watch the solution?", warning)):
            await self._show_solution()

    async def _show_solution(self) -> None:
        puzzle, ask = self._puzzle, self._presenter.ask
        try:
            log = puzzles.played(puzzle, puzzle.notes.solution)
            add_watched(puzzle.key)
        except GameError as error:
            await ask(ErrorDialog(error))
            return
        replay = Replay(puzzle.path, log)
        replay.watch_as(SOLVER)
        moves = [f"{at}. {in_words(move)}" for at, move in enumerate(puzzle.notes.solution, 1)]
        await ask(Notice("One solution", lines([*moves, "", puzzle.notes.idea])))
        await ask(ReplayScreen(replay, playing=True))

    async def conclude(self) -> None:
        app, puzzle = app_of(self), self._puzzle
        solved = puzzles.is_solved(self.keyboard.public.ending)
        if not solved:
            self.discard()
        while (chosen := await self._presenter.ask(self._verdict(solved))) in ("hint", "solution"):
            await (self._show_hint() if chosen == "hint" else self._show_solution())
        app.to_menu()
        if chosen == "retry":
            app.open_new(self.next_try())
        elif chosen == "next":
            with_stored(app, RECORD, partial(_open_next, app, puzzle.path))
        else:
            show_puzzles(app, puzzle.path)

    def _verdict(self, solved: bool) -> Choose[_Next]:
        name, notes = self._puzzle.scenario.name, self._puzzle.notes
        choices: list[Choice[_Next]] = [
            Choice("next", "Next puzzle") if solved else Choice("retry", "Try again"),
            Choice("retry", "Play it again") if solved else Choice("hint", "A hint"),
            Choice("solution", "Watch the solution", "your record will say so" * (not solved)),
            Choice("list", "All puzzles"),
        ]
        if solved:
            return Choose(f"Solved: {name}", choices, message=notes.idea)
        ending = self.keyboard.public.ending
        cause = f"{puzzles.how_lost(self._puzzle, ending)}. " if ending else ""
        message = f"{cause}Your goal was: {self._puzzle.goal}."
        return Choose(f"Not solved: {name}", choices, message=message)


def _is_newcomer() -> bool:
    with suppress(GameError):
        return not RECORD.read().puzzles
    return True


def _open_next(app: BaseApp, after: Path, record: ServiceRecord) -> None:
    if path := _unsolved(record, after):
        open_puzzle(app, path)
    else:
        show_puzzles(app, after)


class PuzzleNotice(Notice):
    """A puzzle's story and goal, at the foot of the screen so that the map can be seen."""

    DEFAULT_CSS = """
    PuzzleNotice { align: center bottom; background: transparent; }
    PuzzleNotice #frame { width: 80; }
    """

    def __init__(self, puzzle: Puzzle, *more: Content) -> None:
        goal = text((f"{puzzle.goal}, in {counted(puzzle.turns, 'turn')}.", "bold"))
        super().__init__(puzzle.scenario.name, lines([puzzle.scenario.description, goal, *more]))


def enemy_words(view: View) -> Content:
    """The enemy's orders and doctrines."""
    return Content(" ").join(_enemy(view))


def _enemy(view: View) -> Iterator[Content]:
    orders = [goal.text for goal in objectives(view) if view.teams.hostile(SOLVER, goal.side)]
    for each in orders:
        yield text("Their strongest fleet's orders: ", (each, "bold"), ".")
    if not (orders or view.ending):
        yield text("They will not move.")
    leaders = [(each.name, each.known.doctrine) for each in view.officers if each.known]
    for name, doctrine in leaders:
        yield text(f"{sentence(name)}, ", doctrine_words(view, doctrine))
    for doctrine in {*view.doctrines.values()}:
        whose = "With no leader, " if leaders else "Their doctrine is "
        yield text(whose, doctrine_words(view, doctrine))
