"""The screen shown when a war ends: the result, the charts and the turning points."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from nineTox.chronicle.phrases import counted, result_of
from nineTox.chronicle.records import humans_among
from nineTox.errors import GameError
from nineTox.play.replay import Replay
from nineTox.rules.model.terms import Side
from nineTox.solo.rating import even_match
from nineTox.solo.record import RECORD
from nineTox.ui.keys import EXPORT, Action, actions
from nineTox.ui.replay.review import ReviewScreen
from nineTox.ui.replay.screen import ReplayScreen
from nineTox.ui.replay.statistics import Statistics
from nineTox.ui.text import dim, lines, side_label, text
from nineTox.ui.theme import side_style
from nineTox.ui.widgets.page import Page


class EndScreen(Page[None]):
    DEFAULT_CSS = """
    EndScreen #result { height: auto; text-align: center; }
    EndScreen.-tall #result { padding: 1 0; }
    """
    BINDINGS = actions(
        "End of the war",
        Action("go_on", "enter", "go on", "Go on to the tour, or to today's line", priority=True),
        Action("review", "a", "review", "Where the war was won and lost"),
        Action("watch", "w", "replay", "Watch the war from its start"),
        EXPORT,
    )
    HELP = "The war is over. It stays in the library, to be watched again or taken command of."
    commits = ("go_on",)

    def __init__(self, replay: Replay, *, leads_on: bool = False, side: Side | None = None) -> None:
        """If it `leads_on` to more than the main menu, Enter closes it.

        Victory and defeat are those of `side`, or else of the war's people.
        """
        self._sides = humans_among(replay.players) if side is None else (side,)
        self.replay, self._leads_on = replay, leads_on
        replay.seek(len(replay.steps))
        view = replay.view()
        length = f"{counted(view.round, 'round')}, {counted(len(view.history), 'battle')}"
        super().__init__(replay.title, dim(length))

    def body(self) -> ComposeResult:
        yield Static(lines([_result(self.replay, self._sides), *_rating(self.replay)]), id="result")
        yield Statistics(self.replay, self.action_watch)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "go_on" or self._leads_on

    def action_go_on(self) -> None:
        self.answer(None)

    def action_review(self) -> None:
        if review := self.replay.review:
            self.app.push_screen(ReviewScreen(self.replay, review), self.action_watch)

    def action_watch(self, position: int | None = 0) -> None:
        if position is not None:
            self.app.push_screen(ReplayScreen(self.replay.again(), position))


def _result(replay: Replay, humans: Sequence[Side]) -> Content:
    ending, names = replay.ending, replay.side_names
    if ending is None:
        return dim("This war is not over.")
    word = "DRAW" if ending.winner is None else "VICTORY"
    if humans and ending.winners and set(ending.winners).isdisjoint(humans):
        word = "DEFEAT"
    style = "$accent" if ending.winner is None else side_style(ending.winner)
    ranked = sorted(range(len(names)), key=lambda side: -ending.scores[side])
    scores = [text(side_label(side, names[side]), f" {ending.scores[side]}") for side in ranked]
    banner = text((f"  {' '.join(word)}  ", f"bold reverse {style}"))
    result = text((f"  {result_of(ending, names)}", f"bold {style}"))
    return lines([banner + result, Content("   ").join(scores)])


def _rating(replay: Replay) -> Iterator[Content]:
    """What the war did to the rating, if it is the last that moved it."""
    if not replay.owned:
        return
    with suppress(GameError):  # which was shown as the war was entered
        record = RECORD.read()
        if [war.path for war in record.rated[-1:]] == [replay.path]:
            before, now = record.ratings[-2:]
            yield dim(f"Your rating: {before} → {now}. Your even match is the {even_match(now)}.")
