"""Stepping through a saved war as one viewer witnessed it. A replay never writes to the save."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Final, Literal

from nineTox.chronicle import statistics
from nineTox.chronicle.file_names import title_of
from nineTox.chronicle.loading import load_good_records
from nineTox.chronicle.narration import NewsLine
from nineTox.chronicle.news import EVERYTHING, Viewer, events_seen, news_lines
from nineTox.chronicle.records import PartOf, humans_among
from nineTox.chronicle.statistics import Luck, Picks, Standing, TurningPoint, turning_points
from nineTox.chronicle.war_log import WarLog
from nineTox.errors import GameError
from nineTox.files import create_file
from nineTox.play.host import Host
from nineTox.rules.events.combat import Settled
from nineTox.rules.events.war import Captured, TurnOpened
from nineTox.rules.model.terms import NEUTRAL, Place, Record, Refusal, Side
from nineTox.rules.model.view import View
from nineTox.rules.sections.views import view

if TYPE_CHECKING:
    from nineTox.play.exports import FormatName
    from nineTox.play.review import Review

StepSize = Literal["order", "battle", "turn", "round"]

_LOCKED: Final = "This war is not over, so its secrets must be unlocked first."


class TimelineEntry(Record, frozen=True):
    """A place on the timeline: the opening, or an order that the viewer witnessed something of."""

    point: int
    round: int
    turn: Side
    battle: bool = False  # a battle was settled
    capture: bool = False  # a planet changed hands


def open_viewers(log: WarLog) -> tuple[Viewer, ...]:
    """The viewers that need no unlocking, the fullest last."""
    if log.state.is_over:
        return (None, *log.state.sides, EVERYTHING)
    # One person's giving a seat to an AI must not open the view of that person's rival.
    return (None, *humans_among(log.players)) if log.teams.count(log.people) == 1 else (None,)


class Replay:
    """A saved war with a viewer and a position on its timeline.

    `position` is an index into `steps`, which depend on the viewer.
    """

    def __init__(self, path: Path, log: WarLog | None = None, *, owned: bool = True) -> None:
        """The war is read from `path` unless its `log` is given.

        Unless it is `owned`, the path is a bare name, and no file may be made from the war.
        """
        self.owned = owned
        self.damage = None  # if set, the replay ends at the last good record
        if log is None:
            loaded = load_good_records(path)
            log, self.damage = loaded.log, loaded.damage
        self._log = log
        self.path = path
        self.title = title_of(path)
        self.players, self.galaxy = log.players, log.state.galaxy
        self.side_names = tuple(side.name for side in log.header.scenario.sides)
        self.ending = log.state.ending if log.state.is_over else None
        self.unlocked = self.ending is not None
        self._open = open_viewers(log)
        self.viewer: Viewer = self._open[-1]
        self.steps = self._steps()
        self.position = 0

    def again(self) -> "Replay":
        """Another replay of the same war, with a viewer and a position of its own."""
        return Replay(self.path, self._log, owned=self.owned)

    def for_guest(self) -> "Replay":
        replay = Replay(Path("war"), self._log, owned=False)
        replay.title = self._log.header.scenario.name
        return replay

    # The viewer

    @property
    def viewers(self) -> tuple[Viewer, ...]:
        return (None, *self._log.state.sides, EVERYTHING)

    def is_locked(self, viewer: Viewer) -> bool:
        """Whether watching as this viewer would show secrets that are not yet unlocked."""
        return not self.unlocked and viewer not in self._open

    def unlock(self) -> None:
        """Allow every viewer, even though the war is not over."""
        self.unlocked = True

    def watch_as(self, viewer: Viewer) -> None:
        """Change the viewer, or raise `Refusal` if that one is locked.

        The replay stays at the same moment, or at the last before it that the new viewer witnessed.
        """
        if self.is_locked(viewer):
            raise Refusal(_LOCKED)
        point = self._point
        self.viewer = viewer
        self.steps = self._steps()
        self.position = bisect_right(self.steps, point, key=lambda step: step.point) - 1

    def _steps(self) -> list[TimelineEntry]:
        round_, turn = self._log.header.scenario.round, self._log.header.scenario.turn
        steps = [TimelineEntry(0, round_, turn)]
        for point, entry in enumerate(self._log.entries, 1):
            if events := events_seen(entry, self.viewer, self._log.teams):
                kinds = set(map(type, events))
                if TurnOpened in kinds:
                    *_, opened = (each for each in events if isinstance(each, TurnOpened))
                    round_, turn = opened.round, opened.side
                battle, capture = Settled in kinds, Captured in kinds
                steps.append(TimelineEntry(point, round_, turn, battle, capture))
        return steps

    # The position

    @property
    def at_end(self) -> bool:
        return self.position == len(self.steps) - 1

    @property
    def _point(self) -> int:
        return len(self._log) if self.at_end else self.steps[self.position].point

    def seek(self, position: int) -> None:
        self.position = max(0, min(position, len(self.steps) - 1))

    def position_of(self, point: int) -> int:
        """The position on the timeline of a history point, such as that of a standing."""
        return min(bisect_left(self.steps, point, key=lambda step: step.point), len(self.steps) - 1)

    def step(self, step_size: StepSize = "order", back: bool = False) -> bool:
        """Move to the next or previous order, battle, turn or round, and say whether it moved.

        The opening and the end count as turns and rounds, not as battles.
        """
        last = len(self.steps) - 1
        onward = range(self.position - 1, -1, -1) if back else range(self.position + 1, last + 1)
        for position in onward:
            step, previous = self.steps[position], self.steps[position - 1]
            edge = position in (0, last)
            stops = {
                "order": True,
                "battle": step.battle,
                "turn": edge or (step.round, step.turn) != (previous.round, previous.turn),
                "round": edge or step.round != previous.round,
            }
            if stops[step_size]:
                self.position = position
                return True
        return False

    # What the viewer sees at the position

    def view(self, place: Place | None = None) -> View:
        """The viewer's view at the current position.

        With `EVERYTHING`, it is that of the side that holds `place`, or else of the side to move.
        """
        state = self._log.state_at(self._point)
        if not isinstance(self.viewer, str):
            return view(state, self.viewer)
        holder = NEUTRAL
        if place is not None and place in state.galaxy.surfaces:
            holder = state.planets[place].holder
        elif place is not None:
            holder = state.board.fleets.get(place, NEUTRAL)
        return view(state, state.turn if holder == NEUTRAL else holder)

    def news_lines(self, steps: int = 1) -> list[NewsLine]:
        """The news of the current step, or of the last `steps` steps up to it."""
        since = self.steps[max(0, self.position - steps)].point
        return news_lines(self._log, self.viewer, since, self._point)

    # The whole war

    @cached_property
    def standings(self) -> list[Standing]:
        return statistics.standings(self._log)

    @cached_property
    def turning_points(self) -> list[TurningPoint]:
        return turning_points(self._log, self.standings)

    @cached_property
    def review(self) -> "Review | None":
        """The war's review, once it is over."""
        from nineTox.play.review import Review  # a war that is not over never loads the AI for it

        return Review(self._log) if self.ending else None

    def luck(self) -> tuple[Luck, ...]:
        """Each side's luck, from the dice that the viewer has witnessed so far."""
        return statistics.luck(self._log, self.viewer, self._point)

    def picks(self) -> tuple[Picks, ...]:
        """Each side's strategy picks so far."""
        state = self._log.state_at(self._point)
        revealed = [state.battle] if state.battle and state.battle.revealed_sides else []
        return tuple(statistics.picks([*state.history, *revealed], side) for side in state.sides)

    @property
    def rounds(self) -> range:
        """The rounds that have been reached."""
        return range(self._log.header.scenario.round, self._log.state.round + 1)

    def export(self, name: "FormatName", viewer: Viewer, rounds: range, folder: Path) -> Path:
        """Write an export to a new file in a folder. Raises `Refusal` or `GameError`."""
        from nineTox.chronicle.story import ALL_ROUNDS  # which most replays never need
        from nineTox.play.exports import FORMATS, export

        form = FORMATS[name]
        if not self.owned:
            raise Refusal("Only the host can do that.")
        if self.is_locked(form.viewer(viewer)):
            raise Refusal(_LOCKED)
        told = ALL_ROUNDS if rounds == self.rounds else rounds
        data = export(self._log, self.title, name, viewer, told)
        first, last = rounds[-1] if form.is_of_a_moment else rounds[0], rounds[-1]
        span = f"round {last}" if first == last else f"rounds {first}-{last}"
        try:
            return create_file(folder / f"{self.path.stem}, {form.noun}, {span}{form.suffix}", data)
        except OSError as error:
            raise GameError(
                "Cannot write", f"Cannot write in {folder}: {error.strerror}."
            ) from error

    def take_command(
        self, players: Sequence[str], folder: Path | None = None, part_of: PartOf | None = None
    ) -> Host:
        """Go on from here in a new save with a new seed. `players` are in turn order."""
        if not self.owned:
            raise Refusal("Only the host can do that.")
        if not self.unlocked:
            raise Refusal(_LOCKED)
        past = self._log.until(self._point)
        if past.state.ending:
            raise Refusal("The war is over here. Go back to take command.")
        humans = humans_among(players)
        if humans and set(humans) <= set(past.state.out):
            raise Refusal("That side is out of the war here. Go back to take command of it.")
        title = f"{past.header.scenario.name} from round {past.state.round}"
        return Host.take_over(past, players, title, folder, part_of)
