"""The replay screen, which steps or plays through a saved war."""

from dataclasses import replace
from typing import Final

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import clamp
from textual.timer import Timer

from nineTox.chronicle.narration import NewsLine
from nineTox.play.replay import Replay, StepSize
from nineTox.rules.model.view import View
from nineTox.ui.base_app import app_of, key_for
from nineTox.ui.battle.reveal import RevealScreen
from nineTox.ui.battle.roll_dialog import Roll, RollScreen
from nineTox.ui.keys import EXPORT, PERKS, Action, actions
from nineTox.ui.map.overlays import highlights_of
from nineTox.ui.panes.position_panes import PositionPanes
from nineTox.ui.phrases import marked
from nineTox.ui.replay import prompts
from nineTox.ui.replay.statistics import ChartsScreen
from nineTox.ui.replay.timeline import Timeline, battle_in
from nineTox.ui.text import dim, lines, text
from nineTox.ui.widgets.dialogs import Answerable, Notice
from nineTox.ui.widgets.key_bar import KeyBar

_SPEEDS: Final = (1, 2, 4, 8, 16, 32, 64)  # orders a second
_MAX_FRAMES: Final = 16  # frames a second; at higher speeds, some orders are not drawn
_BATTLE_PAUSE: Final = 4  # a battle stays for as long as this many orders
_STRIDES: Final[tuple[StepSize, ...]] = ("order", "battle", "turn", "round")


class ReplayScreen(Answerable[None]):
    """Plays a war back, with the map and a timeline."""

    DEFAULT_CSS = """
    ReplayScreen.-tall Timeline { height: 9; }
    ReplayScreen.-towering Timeline { height: 11; }
    """
    SCOPED_CSS = False
    AUTO_FOCUS = "Timeline"
    VERTICAL_BREAKPOINTS = [(0, "-short"), (36, "-tall"), (54, "-towering")]  # noqa: RUF012
    BINDINGS = actions(
        "Replay",
        Action("play", "p,space", "play", "Play the war, or pause it"),
        Action("dice", "d", "dice", "Show the dice of this order, or of the last battle"),
        Action("charts", "c", "charts", "Charts, luck, picks and turning points"),
        Action("review", "a", "review", "Where a finished war was won and lost"),
        Action("viewer", "e", "eyes", "See it as one side did, as the public did, or whole"),
        Action("command", "m", "command", "Go on from here as any side, in a new save"),
        Action("news", "n", "news", "Read all the news of this turn so far"),
        EXPORT,
        PERKS,
        Action("speed(1)", "f", "faster", "Play faster"),
        Action("speed(-1)", "s", "slower", "Play more slowly"),
        *(
            Action(f"step({size!r}, {back})", key, f"{way} {size}", f"Go {go} one {size}", False)
            for size in _STRIDES
            for back, key, way, go in (
                (False, size[0], "next", "on"),
                (True, size[0].upper(), "previous", "back"),
            )
        ),
        Action("jump(0)", "0,home", "opening", "Go to the opening", show=False),
        *(
            Action(f"jump({n})", str(n), f"{n}/9", f"Go {n}/9 of the way along", show=False)
            for n in range(1, 9)
        ),
        Action("jump(9)", "9,end", "end", "Go to the end", show=False),
        Action("leave", "escape,q", "leave", "Leave the replay", runs="answer(None)"),
    )
    # The map's keys work from the timeline too.
    BINDINGS += [
        replace(binding, action=f"panes({binding.action!r})")
        for binding in Binding.make_bindings(PositionPanes.BINDINGS)
    ]
    HELP = """Go through the war by order, battle, turn or round: a small letter goes on, and its
        capital goes back. Tab moves to the map and the units, which work as in the war room.

        In a war that is not over, secrets stay locked until you confirm that you want them. Taking
        command goes on from this very moment, in a new save with new dice, and leaves this war as
        it is."""

    def __init__(self, replay: Replay, position: int = 0, *, playing: bool = False) -> None:
        super().__init__()
        self._starts_playing = playing
        self.replay = replay
        self.replay.seek(position)
        self.panes = PositionPanes("replay.perks")
        self._timeline = Timeline(self.replay, self._seek)
        self._speed = 1
        self._playing: Timer | None = None

    @property
    def war_shown(self) -> View:
        return self.replay.view()

    def compose(self) -> ComposeResult:
        yield self.panes
        yield self._timeline
        yield KeyBar()

    def on_mount(self) -> None:
        if self._starts_playing:
            self._speed = 0
            self._wait(1)
        self._show()
        if damage := self.replay.damage:
            words = f"{damage.message} The replay ends at the last good record."
            self.notify(words, title=damage.title, severity="warning")

    def on_screen_suspend(self) -> None:
        self._pause()

    def _show(self) -> None:
        replay = self.replay
        view, news = replay.view(), replay.news_lines()
        self.panes.show(view, self._other_views(view))
        self.panes.map.mark(highlights_of(news))
        self.panes.map.trace(self._news_of_the_turn())
        # A player who is looking round the map keeps the cursor.
        if self.focused in (None, self._timeline):
            for place in [line.place for line in news if line.place is not None][-1:]:
                self.panes.move_cursor(place)
        self._show_titles()
        self._timeline.redraw()

    def _other_views(self, view: View) -> list[View]:
        replay = self.replay
        if not isinstance(replay.viewer, str):
            return []
        places = {planet.holder: planet_id for planet_id, planet in enumerate(view.planets)}
        places |= {side: place for place, side in view.board.fleets.items()}
        return [replay.view(place) for side, place in places.items() if side != view.side]

    def _show_titles(self) -> None:
        replay = self.replay
        state = "▶ playing" if self._playing else "at the end" if replay.at_end else "paused"
        progress = f"{_SPEEDS[self._speed]}× · {replay.position}/{len(replay.steps) - 1} · "
        viewer = prompts.viewer_label(replay, replay.viewer)
        keys = text(("←→", "$accent"), " order")
        for size in _STRIDES:
            on, back = (key_for(self, f"replay.step({size!r}, {way})") for way in (False, True))
            keys += text("  ", (on, "$accent"), dim("/"), (back, "$accent"), f" {size}")
        self._timeline.set_titles(text(f"{state} ", (progress, "not bold $dim"), viewer), keys)

    def _pause(self) -> None:
        if self._playing:
            self._playing.stop()
            self._playing = None
            self._show_titles()

    def _wait(self, orders: int) -> None:
        self._playing = self.set_timer(orders / _SPEEDS[self._speed], self._play_on)

    def _play_on(self) -> None:
        if self._playing is None:
            return
        replay, orders = self.replay, max(1, _SPEEDS[self._speed] // _MAX_FRAMES)
        for _ in range(orders):
            if replay.step() and replay.steps[replay.position].battle:
                orders *= _BATTLE_PAUSE
                break
        self._playing.stop()
        self._playing = None
        if not replay.at_end:
            self._wait(orders)
        self._show()

    def _seek(self, position: int | None) -> None:
        if position is not None:
            self.replay.seek(position)
            self._show()

    def action_play(self) -> None:
        if self._playing:
            self._pause()
        else:
            self._wait(1)
            self._seek(0 if self.replay.at_end else self.replay.position + 1)

    def action_speed(self, by: int) -> None:
        self._speed = clamp(self._speed + by, 0, len(_SPEEDS) - 1)
        self._show_titles()

    def action_step(self, step_size: StepSize, back: bool) -> None:
        self._pause()
        if self.replay.step(step_size, back):
            self._show()
        elif step_size == "battle":
            self.notify(f"No battle comes {'before' if back else 'after'} this.", timeout=2)

    def action_jump(self, ninths: int) -> None:
        self._seek((len(self.replay.steps) - 1) * ninths // 9)

    def action_dice(self) -> None:
        view, news = self.replay.view(), self.replay.news_lines()
        rolls = [line.event for line in news if isinstance(line.event, Roll)]
        battle = battle_in(news)
        if rolls and not battle:
            self.app.push_screen(RollScreen(view, rolls[-1]))
        elif battle := battle or view.battle or next(reversed(view.history), None):
            self.app.push_screen(RevealScreen(battle, view))
        else:
            self.notify("No battle has been fought yet.", timeout=2)

    def _news_of_the_turn(self) -> list[NewsLine]:
        replay = self.replay
        now, steps = replay.steps[replay.position], 0
        for step in reversed(replay.steps[: replay.position + 1]):
            if (step.round, step.turn) != (now.round, now.turn):
                break
            steps += 1
        return list(replay.news_lines(steps))

    def action_news(self) -> None:
        news = [marked(line) for line in self._news_of_the_turn()] or [dim("Nothing yet.")]
        self.app.push_screen(Notice("This turn, the latest first", lines(reversed(news))))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "command":
            return self.replay.owned
        return action != "review" or self.replay.ending is not None

    def action_review(self) -> None:
        from nineTox.ui.replay.review import ReviewScreen  # which loads the AI

        if review := self.replay.review:
            self.app.push_screen(ReviewScreen(self.replay, review), self._seek)

    def action_charts(self) -> None:
        self.app.push_screen(ChartsScreen(self.replay), self._seek)

    @work(exclusive=True)
    async def action_viewer(self) -> None:
        await prompts.choose_viewer(app_of(self), self.replay)
        self._show()

    @work(exclusive=True)
    async def action_command(self) -> None:
        await prompts.take_command(app_of(self), self.replay)

    async def action_panes(self, action: str) -> None:
        await self.panes.run_action(action)
