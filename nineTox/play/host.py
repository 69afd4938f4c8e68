"""`Host`, which owns a war being played: it takes orders, saves them, and plays the AI sides.

Every order is on the disk before anything of its result can be seen. The host trusts its callers.
Screens reach it only through `seats` and `keyboard`.
"""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path
from typing import Final, NamedTuple, Self

from nineTox.chronicle.errors import SaveFailed
from nineTox.chronicle.file_names import title_of
from nineTox.chronicle.loading import check_file, load, load_good_records
from nineTox.chronicle.log_writer import LogWriter, SaveLock, writing_to
from nineTox.chronicle.records import (
    Advised,
    Entry,
    LogRecord,
    PartOf,
    Takeover,
    Undo,
    giver,
    header_for,
    humans_among,
)
from nineTox.chronicle.war_log import WarLog, new_log
from nineTox.errors import GameError
from nineTox.paths import saves_folder
from nineTox.play import library
from nineTox.play.ai_client import AiRequest, ai_client
from nineTox.play.auto_answers import auto_answer
from nineTox.play.early_answers import EarlyAnswers, still_applies
from nineTox.play.players import ai_seed, check_players, chosen_seed
from nineTox.play.undo import entries_for_referee_to_undo, entries_to_undo
from nineTox.rules.engine import decide
from nineTox.rules.events.triggers import TriggerSet
from nineTox.rules.events.war import SideOut, WarEnded
from nineTox.rules.knowledge.advice import good_answer
from nineTox.rules.model.orders import (
    Answer,
    EndTurn,
    OfferPlayOn,
    Order,
    Reseat,
    RetractRoll,
    TypeHits,
)
from nineTox.rules.model.questions import Question
from nineTox.rules.model.referee import Referee, WantedRoll
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.scenario import Scenario
from nineTox.rules.model.scoreboard import Ending
from nineTox.rules.model.state import State, state_hash
from nineTox.rules.model.terms import NEUTRAL, Refusal, Side
from nineTox.rules.model.view import View
from nineTox.rules.sections.dice import SeededDice
from nineTox.rules.sections.views import view
from nineTox.scenarios.dealing import NO_CHOICES, Choices, dealt

_HOST_IDS: Final = count()
_MAX_OTHER_ANSWERS: Final = 20  # in a row, beside one for the losses in each place

Keeper = Callable[[Path, WarLog], None]


class DecidedOrder(NamedTuple):
    """A decided order that is not yet saved, and the state that it leads to."""

    entry: Entry
    after: State


class Bookmark(NamedTuple):
    """A moment in a war that may go back. It counts secret orders, so it is never shown."""

    point: int
    undos: int


class Host:
    """A live war: its history, its open save and its players.

    Any method that writes may raise `SaveFailed`, and has then changed nothing.
    """

    def __init__(self, log: WarLog, writer: LogWriter, *, torn: bool = False) -> None:
        self.torn = torn  # the save ended in half a record, which is left out
        self.log = log
        self.has_guests = False  # if so, both sides seal at once, and errors name no file
        self.on_change: Callable[[], None] = lambda: None
        self.early_answers = EarlyAnswers(log)
        self._writer = writer
        self._keeper: Keeper = lambda path, log: None
        self._outdated = not log.header.is_current  # the save is rewritten at the next write
        self._id = next(_HOST_IDS)
        self._ai_views: dict[int, View] = {}  # by point, in this turn
        self._undone_to: list[int] = []  # the point that each undo went back to
        self._changed = asyncio.Event()
        self._ai_decision: asyncio.Task[GameError | None] | None = None
        with ExitStack() as on_failure:
            on_failure.callback(writer.close)
            # The game may have been killed before its automatic answers were saved.
            self._commit(self._auto_answers(log.state))
            on_failure.pop_all()
        library.remember(writer.path)

    @classmethod
    def start(
        cls,
        scenario: Scenario,
        ruleset: Ruleset,
        players: Sequence[str],
        seed: int | None = None,
        folder: Path | None = None,
        referee: Referee | None = None,
        choices: Choices = NO_CHOICES,
        part_of: PartOf | None = None,
    ) -> Self:
        """Start a new war. `players` are in turn order, each "human" or an AI's spec.

        `part_of` comes back as `Keyboard.part_of`, `WarLog.part_of` and `Summary.part_of`.
        """
        check_players(scenario, players)
        seed = chosen_seed(seed)
        scenario = dealt(scenario, ruleset, seed, choices)
        header = header_for(scenario, ruleset, tuple(players), seed, part_of)
        host = cls._in_new_save(new_log(header, referee), scenario.name, folder)
        library.disown_links(seed, host.path)
        return host

    @classmethod
    def resume(cls, path: Path) -> Self:
        """Resume a war in its own file. After `DamagedSave` or `SaveFailed`, use `recover`."""
        check_file(path)
        with ExitStack() as on_failure:
            with writing_to(path.parent):
                lock = SaveLock(path)
            on_failure.callback(lock.close)
            loaded = load(path)
            _check_playable(loaded.log, path)
            on_failure.pop_all()
        writer = LogWriter(lock, loaded.size, loaded.checksum, loaded.torn)
        return cls(loaded.log, writer, torn=loaded.torn)

    @classmethod
    def recover(cls, path: Path, folder: Path | None = None) -> Self:
        """Go on from the last good record in a new file. The old one is only read."""
        loaded = load_good_records(path)
        _check_playable(loaded.log, path)
        title = title_of(path) + (" recovered" if loaded.damage else "")
        return cls._in_new_save(loaded.log, title, folder)

    @classmethod
    def take_over(
        cls,
        past: WarLog,
        players: Sequence[str],
        title: str,
        folder: Path | None = None,
        part_of: PartOf | None = None,
    ) -> Self:
        """Go on from the end of `past` in a new save, with other players and a new seed."""
        check_players(past.header.scenario, players)
        past.take_over(Takeover(tuple(players), chosen_seed(None), part_of))
        return cls._in_new_save(past, title, folder)

    @classmethod
    def _in_new_save(cls, log: WarLog, title: str, folder: Path | None) -> Self:
        return cls(log, LogWriter.create(folder or saves_folder(), title, log.records()))

    def save_elsewhere(self, folder: Path) -> None:
        """Write the whole war to a new file there, and go on in that one."""
        writer = LogWriter.create(folder, self.title, self.log.records())
        self._writer.close()
        self._writer, self._outdated = writer, False
        library.remember(writer.path)
        self._keeper(self.path, self.log)

    def report_to(self, keeper: Keeper) -> None:
        """Show the war to `keeper` now, and when it ends, loses a side, is moved or is closed."""
        self._keeper = keeper
        keeper(self.path, self.log)

    @property
    def is_saved(self) -> bool:
        """Whether the file still holds the war."""
        return not (self._writer.is_missing or self._writer.was_changed)

    def close(self) -> None:
        """Release the save, after writing it back if it has been lost."""
        if self._ai_decision:
            self._ai_decision.cancel()
        if self._writer.is_open and not self.is_saved:
            with suppress(SaveFailed):
                self._write([])
        if self._writer.is_open:
            self._keeper(self.path, self.log)
        self._writer.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def path(self) -> Path:
        return self._writer.path

    @property
    def title(self) -> str:
        return title_of(self.path)

    @property
    def players(self) -> tuple[str, ...]:
        return self.log.players

    @property
    def humans(self) -> tuple[Side, ...]:
        return humans_among(self.players)

    @property
    def decider(self) -> Side:
        """The side that must give the next order or answer."""
        return self.log.state.decider

    @property
    def question(self) -> Question | None:
        return self.log.state.question

    @property
    def wanted_roll(self) -> WantedRoll | None:
        """The pool that the table must roll before anything else can happen (X3)."""
        awaited = self.log.state.awaited
        return awaited.roll if awaited else None

    @property
    def to_decide(self) -> Side | None:
        """The decider, unless the war has ended or waits for the table's dice."""
        return None if self.ending or self.wanted_roll else self.decider

    @property
    def ending(self) -> Ending | None:
        return self.log.state.ending

    @property
    def now(self) -> int:
        """The current point, to ask for news `since`. It counts secret orders: never show it."""
        return len(self.log)

    @property
    def state_hash(self) -> str:
        return state_hash(self.log.state)

    def view(self, side: Side | None) -> View:
        return view(self.log.state, side)

    # Orders

    def give_early(self, side: Side, answer: Answer) -> None:
        """Save one of `early_answers`, to be given as soon as the rules ask for it."""
        self._write([early := self.early_answers.checked(side, answer)])
        self.log.early = early
        self.on_change()

    def give(self, *orders: Order, by: Side | None = None) -> None:
        """Give orders, all or none, with any automatic answers after each.

        Each must be the decision of `by`, which by default is whoever may give the first. They
        are undone together. Raises the first `Refusal` that they get, unless a trigger has fired
        since the first, which may have spoiled the rest. Those are then left out.
        """
        steps: list[DecidedOrder] = []
        for order in orders:
            state = steps[-1].after if steps else self.log.state
            by = giver(state, order) if by is None else by
            try:
                if giver(state, order) != by:
                    raise Refusal("It is not your decision.")
                steps.append(self._decide(state, order, joined=bool(steps)))
            except Refusal:
                if any(step.entry.has(TriggerSet) for step in steps):
                    break
                raise
            steps += self._auto_answers(steps[-1].after)
        ending = steps[-1].after.ending if steps and not self.ending else None
        if ending and ending.early and {*ending.winners} & {*self.humans}:
            steps.append(self._decide(steps[-1].after, OfferPlayOn(), automatic=True))
        self._commit(steps)

    def undo(self) -> Order:
        """Take back the decider's last `give` and return its first order, or raise `Refusal`."""
        return self._take_back(entries_to_undo(self.log))

    def undo_for_referee(self) -> Order:
        """Take back the last act or typed roll and return it, or raise `Refusal`."""
        entries = entries_for_referee_to_undo(self.log)
        undone = [entry.order for entry in self.log.entries[-entries:]]
        # A roll is taken back on the record, and so is any later one that already has been.
        notices = [each for each in undone if isinstance(each, RetractRoll)]
        if isinstance(undone[0], TypeHits):
            notices.append(RetractRoll(undone[0].hits))
        return self._take_back(entries, notices)

    def _take_back(self, entries: int, notices: Sequence[Order] = ()) -> Order:
        order, point = self.log.entries[-entries].order, self.now - entries
        steps = [self._decide(self.log.state_at(point), each) for each in notices]
        self._write([Undo(entries), *(step.entry for step in steps)])
        self.log.take_back(entries)
        self._undone_to.append(point)
        self._ai_views = {}
        self._add(steps)
        return order

    def reseat(self, players: Sequence[str]) -> None:
        """Change who plays each side. Raises `GameError` for an unknown player."""
        check_players(self.log.header.scenario, players)
        self._commit([self._decide(self.log.state, Reseat(tuple(players)))])
        self._commit(self._auto_answers(self.log.state))

    def note_advice(self) -> None:
        """Mark the war for good as one in which the adviser was asked."""
        if not self.log.advised:
            self._write([Advised()])
            self.log.advised = True

    def _decide(
        self, state: State, order: Order, *, automatic: bool = False, joined: bool = False
    ) -> DecidedOrder:
        """Run an order through the rules, without saving it or changing the history."""
        events, after = decide(state, order, SeededDice(self.log.seed))
        return DecidedOrder(Entry(giver(state, order), order, events, automatic, joined), after)

    def _auto_answers(self, state: State) -> list[DecidedOrder]:
        """The steps that answer for humans from `state` on, until a player must decide."""
        seed, humans = self.log.seed, self.humans
        steps: list[DecidedOrder] = []
        early = self.log.early
        while (question := state.question) and question.side in humans and not state.awaited:
            if early and early.side == question.side:
                steps += self._early_step(state, early.answer)
                state, early = steps[-1].after if steps else state, None
                continue
            answer = auto_answer(view(state, question.side), question, humans, seed)
            if answer is None:
                break
            if len(steps) > len(state.galaxy.places) + _MAX_OTHER_ANSWERS:
                raise GameError("Cannot go on", "This war asks the same questions without end.")
            steps.append(self._decide(state, answer, automatic=True))
            state = steps[-1].after
        return steps

    def _early_step(self, state: State, answer: Answer) -> list[DecidedOrder]:
        """The step for an early answer, unless an act of the referee's has overtaken it."""
        if still_applies(state):
            with suppress(Refusal):
                return [self._decide(state, answer)]
        return []

    def _commit(self, steps: Sequence[DecidedOrder]) -> None:
        if steps:
            self._write([step.entry for step in steps])
            self._add(steps)

    def _add(self, steps: Sequence[DecidedOrder]) -> None:
        """Add saved steps to the history, and wake all who wait for a change."""
        for entry, after in steps:
            self.log.add(entry, after)
        if any(entry.has(WarEnded, SideOut) for entry, _ in steps):
            self._keeper(self.path, self.log)
        self._changed.set()
        self._changed = asyncio.Event()
        self.on_change()

    def _write(self, records: Sequence[LogRecord]) -> None:
        try:
            self._write_to_save(records)
        except SaveFailed as failure:
            if not self.has_guests:
                raise
            cause = getattr(failure.__cause__, "strerror", None) or "It was refused"
            message = f"The host cannot write the war's save. {cause}. The order was not given."
            raise SaveFailed(failure.title, message) from failure

    def _write_to_save(self, records: Sequence[LogRecord]) -> None:
        if self._writer.was_changed:
            # Whatever has taken the file's place is not ours to overwrite.
            self.save_elsewhere(self.path.parent)
        # An old header must give way, or an older game would take the new records for damage.
        if self._outdated or self._writer.is_missing:
            self._writer.rewrite(self.log, records)
            self._outdated = False
        elif records:
            self._writer.append(self.log, records)

    # Waiting, and the AI sides

    @property
    def bookmark(self) -> Bookmark:
        return Bookmark(self.now, len(self._undone_to))

    def point_of(self, bookmark: Bookmark) -> int:
        """A bookmark's point, or the earliest that an undo has gone back to since it was made."""
        return min([bookmark.point, *self._undone_to[bookmark.undos :]])

    async def next_change(self, since: Bookmark) -> GameError | None:
        """Wait until the war has changed. If an AI is to decide, that is its next order.

        AI sides play only while somebody waits, so they keep pace with whoever watches them. If
        one fails, a plain order is given for it, and the error is returned.
        """
        if since != self.bookmark:
            return None
        if self.to_decide in (None, *self.humans):
            await self._changed.wait()
            return None
        if self._ai_decision is None or self._ai_decision.done():
            self._ai_decision = asyncio.create_task(self._decide_for_ai())
        return await asyncio.shield(self._ai_decision)  # others may wait for it too

    async def _decide_for_ai(self) -> GameError | None:
        asked = self.bookmark
        try:
            order = await asyncio.wrap_future(self.think())
            if self.bookmark == asked:  # else the seats or the position changed meanwhile
                self.give(order, by=self.decider)
        except SaveFailed:
            raise
        except (GameError, Refusal) as error:
            if self.bookmark == asked:
                self.give(self.fallback())
                # The wording of a refusal could give the AI's secrets away.
                cause = error.message if isinstance(error, GameError) else "Its order was unlawful."
                return GameError("The AI failed", f"{cause} A plain order is given in its place.")
        return None

    def think(self) -> Future[Order]:
        """The deciding AI's order, worked out in another process, for the caller to `give`."""
        return ai_client().ask(self.ai_request())

    def ai_request(self) -> AiRequest:
        """What the deciding AI is given: its views at each of its decisions in this turn."""
        log, side = self.log, self.decider
        opened = max(log.turn_opened_at, log.seated_at)
        # A change of seats or a referee's act may spoil a plan, so the AI makes a new one.
        for index, entry in enumerate(log.entries[opened:], opened + 1):
            if entry.side == NEUTRAL and not isinstance(entry.order, TypeHits):
                opened = index
        past = [index for index in range(opened, self.now) if log.entries[index].side == side]
        known = self._ai_views = {at: seen for at, seen in self._ai_views.items() if at >= opened}
        known |= {at: view(log.state_at(at), side) for at in (*past, self.now) if at not in known}
        views = tuple(known[at] for at in (*past, self.now))
        seed = ai_seed(log.seed, side)
        return AiRequest((self._id, opened, len(self._undone_to)), self.players[side], seed, views)

    def fallback(self) -> Order:
        """An order that is always lawful, to keep the war going if an AI fails."""
        seen = self.view(self.decider)
        return good_answer(seen, seen.question) if seen.question else EndTurn()


def _check_playable(log: WarLog, path: Path) -> None:
    if log.state.is_over:
        raise GameError("The war is over", f"{title_of(path)} is over. Watch its replay instead.")
    check_players(log.header.scenario, log.players)
