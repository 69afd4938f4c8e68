"""The seats at a war, which are all that screens can see it and act on it through.

Any method that writes may raise `Refusal` or `SaveFailed`, and has then changed nothing.
"""

from collections.abc import Callable
from typing import Final

from nineTox.chronicle import news
from nineTox.chronicle.narration.context import NewsLine
from nineTox.chronicle.news import Scene
from nineTox.chronicle.phrases import counted
from nineTox.play.host import Bookmark, Host
from nineTox.play.replay import Replay
from nineTox.play.undo import entries_to_undo
from nineTox.rules.model.orders import Act, Answer, Appoint, DeclinePlayOn, Order, PlayOn, TypeHits
from nineTox.rules.model.referee import Arrangement, NextStrategy, WantedRoll
from nineTox.rules.model.terms import NEUTRAL, Refusal, Side
from nineTox.rules.model.view import View
from nineTox.rules.sections.referee.arrangements import arrangement_words
from nineTox.rules.sections.views import view


class Seat:
    """Sees what one side may, and acts for that side alone. With no side, it only watches."""

    def __init__(self, host: Host, side: Side | None) -> None:
        self._host = host
        self.side: Final = side
        self.acted_at: Bookmark | None = None  # the moment after its last order or undo

    @property
    def players(self) -> tuple[str, ...]:
        return self._host.players

    @property
    def people_are_allies(self) -> bool:
        """Whether the war has people in it, and all of them are on one team.

        Among guests that counts those whom an AI stands in for, who can come back at any moment.
        """
        host = self._host
        return host.log.teams.count(host.log.people if host.has_guests else host.humans) == 1

    @property
    def is_in_play(self) -> bool:
        """Whether its side is a person's. While an AI has the side, the seat cannot act."""
        return self.side in self._host.humans

    @property
    def is_wanted(self) -> bool:
        return self.is_in_play and self.side == self._host.to_decide

    @property
    def early_view(self) -> View | None:
        """Its view with the question of strategy, if it may answer that before it is asked."""
        if self.side is None or not self._host.has_guests:
            return None
        return self._host.early_answers.view_of(self.side)

    @property
    def view(self) -> View:
        return self.early_view or self._host.view(self.side)

    @property
    def allied_views(self) -> list[View]:
        """The views of its side's allies, whose secrets it shares (G5)."""
        allies = [] if self.side is None else self._host.log.teams.allies(self.side)
        return [self._host.view(side) for side in allies]

    def all_news(self) -> list[NewsLine]:
        return news.news_lines(self._host.log, self.side)

    def scenes(self, since: Bookmark) -> list[Scene]:
        """What it has witnessed since a moment, order by order."""
        return list(news.scenes(self._host.log, self.side, self._host.point_of(since)))

    def briefing(self) -> list[NewsLine]:
        """What its side has witnessed between its last turn and this one."""
        return [] if self.side is None else news.briefing(self._host.log, self.side)

    def messages(self, since: Bookmark | None) -> list[NewsLine]:
        """What triggers have told it since a moment (X4).

        With none, that is since its side's last turn, or for a watcher, in the last order.
        """
        log = self._host.log
        if not log.state.triggers:
            return []
        if since is None and self.side is not None:
            lines = self.briefing()
        else:
            point = self._host.point_of(since) if since else max(0, len(log) - 1)
            lines = news.news_lines(log, self.side, point)
        return [line for line in lines if line.kind == "trigger"]

    def give(self, *orders: Order) -> None:
        """Give orders, all or none, which are undone together."""
        if (early := self.early_view) and len(orders) == 1 and isinstance(orders[0], Answer):
            self._host.give_early(early.me, orders[0])
        else:
            self._refuse_unless_wanted()
            self._host.give(*orders, by=self.side)
        self.acted_at = self._host.bookmark

    def undo(self) -> list[NewsLine]:
        """Take back the last `give`, and return its news."""
        self._refuse_unless_wanted()
        log = self._host.log
        undone = news.news_lines(log, self.side, len(log) - entries_to_undo(log))
        self._host.undo()
        self.acted_at = self._host.bookmark
        return undone

    def _refuse_unless_wanted(self) -> None:
        if not self.is_wanted:
            raise Refusal("It is not your decision.")

    @property
    def roll(self) -> WantedRoll | None:
        """The pool that the table must roll, if it is this side's or an ally's (X3)."""
        roll, teams = self._host.wanted_roll, self._host.log.teams
        is_ours = roll and self.side is not None and not teams.hostile(self.side, roll.side)
        return roll if is_ours and self.is_in_play else None

    def type_hits(self, hits: int) -> None:
        if self.roll is None:
            raise Refusal("That roll is not yours to make.")
        self._host.give(TypeHits(hits))

    @property
    def may_play_on(self) -> bool:
        """Whether its side has won early, and has yet to say if the war goes on (V4)."""
        ending = self._host.ending
        return ending is not None and ending.provisional and self.side in ending.winners

    def play_on(self, goes_on: bool) -> None:
        """Go on with a war that its side has won early, or else end it for good."""
        if not (self.is_in_play and self.may_play_on):
            raise Refusal("Only a person who has won early can play on.")
        self._host.give(PlayOn() if goes_on else DeclinePlayOn())

    def replay(self) -> Replay:
        """The whole war, which has no secrets once it is over."""
        if not self._host.log.state.is_over:
            raise Refusal("The war is not over.")
        return Replay(self._host.path, self._host.log)


class RefereeSeat:
    """Sees every side's secrets, and makes the referee's acts (X1 to X3)."""

    def __init__(self, host: Host) -> None:
        if host.log.state.referee is None:
            raise Refusal("This war has no referee.")
        self._host, self._read_to = host, host.bookmark

    @property
    def views(self) -> dict[Side, View]:
        """The view of each side, and of the neutrals."""
        state = self._host.log.state
        return {side: view(state, side) for side in (*state.sides, NEUTRAL)}

    @property
    def people(self) -> tuple[Side, ...]:
        """The sides that people play, whose picks are not the referee's to set."""
        return self._host.humans

    @property
    def arranged(self) -> dict[Arrangement, str]:
        """What it has arranged for battles to come, with each in words."""
        state = self._host.log.state
        return {each: arrangement_words(state, each) for each in state.arranged}

    def all_news(self) -> list[NewsLine]:
        return news.news_lines(self._host.log, news.EVERYTHING)

    def unread_news(self) -> list[NewsLine] | None:
        """All the news since the last call, or None if nothing at all has happened."""
        since, self._read_to = self._read_to, self._host.bookmark
        if since == self._read_to:
            return None
        return news.news_lines(self._host.log, news.EVERYTHING, self._host.point_of(since))

    def give(self, order: Act | Appoint) -> list[NewsLine]:
        """Make an act, or change its own name or dice. Returns the news of that."""
        since = self._host.now
        if not isinstance(order, Act | Appoint):
            raise Refusal("It is not your decision.")
        edit = order.edit if isinstance(order, Act) else None
        if isinstance(edit, NextStrategy) and edit.side in self.people:
            raise Refusal("A person plays that side, and picks for it.")
        self._host.give(order)
        return news.news_lines(self._host.log, news.EVERYTHING, since)

    @property
    def roll(self) -> WantedRoll | None:
        return self._host.wanted_roll

    def type_hits(self, hits: int) -> None:
        self._host.give(TypeHits(hits))

    def hits_for(self, roll: WantedRoll) -> Callable[[int], None]:
        """What takes the hits of this very pool, which somebody else may roll first."""

        def take(hits: int) -> None:
            if self.roll is not roll:
                raise Refusal("Somebody else has made that roll.")
            self.type_hits(hits)

        return take

    def undo(self) -> str:
        """Take back the last act or typed roll, and say what it was."""
        order = self._host.undo_for_referee()
        if isinstance(order, TypeHits):
            return f"the roll of {counted(order.hits, 'hit')}"
        return f"“{order.note}”" if isinstance(order, Act) else ""
