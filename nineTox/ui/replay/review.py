"""The review of a finished war: its chart, three moments, and any objectives that decided it."""

from collections.abc import Iterator, Sequence
from functools import partial

from textual import work
from textual.app import ComposeResult

from nineTox.chronicle.objective_results import ObjectiveResult
from nineTox.errors import GameError
from nineTox.play import review
from nineTox.play.advice_client import advice_for
from nineTox.play.replay import Replay
from nineTox.play.review import Moment, Review
from nineTox.solo.challenge import start_from, turning_point
from nineTox.ui.base_app import app_of
from nineTox.ui.keys import Action, actions
from nineTox.ui.phrases import warning
from nineTox.ui.replay import prompts
from nineTox.ui.replay.line_chart import review_chart
from nineTox.ui.text import TextLike, columns, dim, side_label, side_mark, text
from nineTox.ui.widgets.page import Page, Panel
from nineTox.ui.widgets.table import ListTable


class ReviewScreen(Page[int]):
    """Dismisses with a moment's position on the replay's timeline, if one is chosen."""

    DEFAULT_CSS = """
    ReviewScreen LineChart { height: 1fr; min-height: 6; }
    ReviewScreen ListTable { height: auto; }
    ReviewScreen Panel { height: 9; }
    ReviewScreen.-tall Panel { height: 11; }
    ReviewScreen #objectives { height: 1fr; }
    ReviewScreen.-tall #objectives { height: auto; max-height: 11; }
    ReviewScreen.-objectives LineChart { display: none; }
    ReviewScreen.-objectives.-tall LineChart { display: block; }
    """
    AUTO_FOCUS = "ListTable"
    BINDINGS = actions(
        "Review",
        Action("watch", "enter", "watch", "Watch the war from this moment"),
        Action("command", "m", "take command", "Make that decision again, in a new save"),
        Action("challenge", "c", "challenge", "Play the turn that cost you most, for a better end"),
    )
    HELP = """The chances are the admiral's judgment of what was public as each round opened. The
        three rounds that moved them most are listed.

        The admiral cannot judge the chances of a war that objectives decide. Its review goes by
        each side's share of all power, guards and marines together, and lists the last round too.

        Each battle, raid and assassination of such a round is rolled again many times. The dice's
        share is what the real rolls gave beyond the average, and the picks' share is what they gave
        beyond the sound mix. Those of the referee and of perks are what each changed at once, and
        the rest is put down to orders. A pick is sound if the exact odds had none better."""

    def __init__(self, replay: Replay, review: Review) -> None:
        super().__init__(text("Review of ", replay.title))
        self._replay, self._moments = replay, review.moments
        self._chart = review_chart(review, None)
        self._objectives = [] if review.has_chances else review.objectives
        self.set_class(bool(self._objectives), "-objectives")
        title = "What moved it most" if review.has_chances else "Swings in the share of all power"
        self._list: ListTable[int] = ListTable(title, empty="Nothing moved it.")
        self._detail, self._challenge = Panel(), turning_point(replay)
        self._advice: dict[int, Sequence[TextLike]] = {}  # by the moment's index

    def body(self) -> ComposeResult:
        if self._objectives:
            yield (panel := Panel("Objectives", id="objectives"))
            panel.show(row.rstrip() for row in columns([*map(self._result, self._objectives)]))
        yield from (self._chart, self._list, self._detail)

    def on_mount(self) -> None:
        self._list.fill(range(len(self._moments)), lambda index: self._cells(self._moments[index]))
        self.on_list_table_moved()
        self.run_worker(self._ask_the_admiral())

    def _result(self, it: ObjectiveResult) -> Sequence[TextLike]:
        outcome = dim(it.outcome) if it.outcome == "closed" else text((it.outcome, "bold"))
        return f"round {it.round}", side_mark(it.side), outcome, it.goal

    def _cells(self, moment: Moment) -> Sequence[TextLike]:
        swing = side_label(moment.side, review.swing(moment, self._replay.side_names))
        cause = text((review.cause(moment), "bold"))
        return f"round {moment.round}", swing, cause, dim(moment.text)

    async def _ask_the_admiral(self) -> None:
        for index, moment in enumerate(self._moments):
            if moment.decision and not moment.decision.sound:
                try:
                    advice = await advice_for(moment.decision.view, whole_turn=True)
                except GameError as error:
                    self._advice[index] = [warning(error.message)]
                else:
                    choice, reason = review.admirals_choice(moment.decision, advice)
                    self._advice[index] = [text((choice, "bold $accent"), " ", dim(reason))]
                self.on_list_table_moved()

    def on_list_table_moved(self) -> None:
        if (index := self._list.current) is not None:
            moment = self._moments[index]
            self._chart.mark(moment.point)
            turn = self._replay.side_names[moment.turn]
            self._detail.show(self._lines(index), f"Round {moment.round}, the turn of {turn}")
            self._detail.border_subtitle = text(review.shares(moment))
        self.refresh_bindings()

    def _lines(self, index: int) -> Iterator[TextLike]:
        moment = self._moments[index]
        yield moment.text
        if moment.decision:
            yield review.decided(moment.decision, moment)
        if moment.decision and not moment.decision.sound:
            yield from self._advice.get(index, [dim("The admiral is thinking…")])

    @property
    def _moment(self) -> Moment | None:
        return None if self._list.current is None else self._moments[self._list.current]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("command", "challenge") and not self._replay.owned:
            return False
        needs = {"watch": self._moment, "command": self._moment and self._moment.decision}
        return bool({**needs, "challenge": self._challenge}.get(action, True))

    def action_challenge(self) -> None:
        if it := self._challenge:
            app_of(self).open_new(partial(start_from, self._replay, it.point, it.part_of))

    def action_watch(self) -> None:
        if self._moment:
            self.answer(self._replay.position_of(self._moment.point))

    @work(exclusive=True, group="command")
    async def action_command(self) -> None:
        if self._moment and self._moment.decision:
            replay = self._replay.again()
            replay.seek(replay.position_of(self._moment.decision.point))
            await prompts.take_command(app_of(self), replay)
