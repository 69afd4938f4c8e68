"""`Seat`, the screens' only access to a live war: the view, news and orders of one human.

A screen cannot ask it for a side of its choice. It shows what is public, or the secrets of the
human who is seated (who has the keyboard), and only the human whose decision it is can be seated.
"""

import asyncio
from collections.abc import AsyncGenerator, Sequence
from pathlib import Path

from nineTox.chronicle.errors import SaveFailed
from nineTox.chronicle.narration import NewsLine
from nineTox.chronicle.news import Scene
from nineTox.errors import GameError
from nineTox.play.referee_seat import RefereeSeat
from nineTox.play.replay import Replay
from nineTox.play.table import Table
from nineTox.rules.model.orders import Appoint, Order, PlayOn, TableOrder, TypeHits
from nineTox.rules.model.questions import AskLosses, AskSoak
from nineTox.rules.model.referee import Referee, WantedRoll
from nineTox.rules.model.terms import Refusal, Side
from nineTox.rules.model.view import View


class Seat:
    """Wraps and owns a `Table`, and exposes only what the seated human may see and do.

    Any method that writes may raise `SaveFailed`, and has then changed nothing.
    """

    def __init__(self, table: Table) -> None:
        self._table = table
        self._side = self._seated_at_first()
        self._read_to = table.now

    # Who is seated

    def _seated_at_first(self) -> Side | None:
        return self.humans[0] if self.is_shared else None

    @property
    def side(self) -> Side | None:
        """The seated side, whose secrets are shown, or None if nobody is seated."""
        return self._side

    @property
    def humans(self) -> tuple[Side, ...]:
        return self._table.humans

    @property
    def players(self) -> tuple[str, ...]:
        return self._table.players

    @property
    def is_shared(self) -> bool:
        """Whether there are people, and all are on one team and so share their secrets."""
        return self._table.teams.count(self.humans) == 1

    @property
    def wanted(self) -> Side | None:
        """The human side that must decide next, unless an AI or the dice must, or it is over."""
        table = self._table
        waits = table.ending or table.wanted_roll
        return table.decider if table.decider in table.humans and not waits else None

    def sit(self) -> None:
        """Seat the human who must decide next."""
        self._side = self.wanted

    def stand(self) -> None:
        """Empty the seat, so that only what is public is shown."""
        self._side = None

    # The View

    @property
    def view(self) -> View:
        """The seated side's view, or the public view if nobody is seated."""
        return self._table.view(self._side)

    @property
    def allied_views(self) -> list[View]:
        """The views of the seated side's allies, whose secrets it shares (G5)."""
        allies = [] if self._side is None else self._table.teams.allies(self._side)
        return [self._table.view(side) for side in allies]

    @property
    def public(self) -> View:
        return self._table.view(None)

    @property
    def has_question(self) -> bool:
        """Whether the next decision is the answer to a question, and not an order of a turn."""
        return self._table.question is not None

    @property
    def is_asked_for_losses(self) -> bool:
        return self.wanted is not None and isinstance(self._table.question, AskLosses)

    @property
    def open_soak(self) -> AskSoak | None:
        """The open question if it is about soak. It holds no secret, so anybody may watch (B5)."""
        question = self._table.question
        return question if isinstance(question, AskSoak) else None

    # News

    def unread_news(self) -> list[Scene]:
        """What has been witnessed from the seat since the last call, order by order."""
        since, self._read_to = self._read_to, self._table.now
        return self._table.scenes(self._side, since)

    def all_news(self) -> list[NewsLine]:
        return self._table.news_lines(self._side, 0)

    def briefing(self) -> list[NewsLine]:
        """What the seated side has witnessed between its last turn and this one."""
        return [] if self._side is None else self._table.briefing(self._side)

    # Orders

    def give(self, *orders: Order) -> None:
        """Give orders, all or none, which are undone together. Raises `Refusal`."""
        its_own = not any(isinstance(order, TableOrder) for order in orders)
        if self.wanted is None or not (its_own and (self.wanted == self._side or self.open_soak)):
            raise Refusal("It is not your decision.")
        self._table.give(*orders)

    @property
    def may_play_on(self) -> bool:
        """Whether a human has won the war early, and so may go on with it (V4)."""
        ending = self._table.ending
        return ending is not None and ending.early and bool({*ending.winners} & {*self.humans})

    def play_on(self) -> None:
        if not self.may_play_on:
            raise Refusal("Only a person who has won early can play on.")
        self._table.give(PlayOn())

    def undo(self) -> list[NewsLine]:
        """Take back the last `give`, and return its news. Raises `Refusal` with the reason."""
        table = self._table
        if self._side != table.decider:
            raise Refusal("It is not your decision.")
        undone = table.news_lines(self._side, table.undo_point)
        table.undo()
        self._read_to = table.now
        return undone

    async def play_ai_sides(self) -> AsyncGenerator[GameError | None, None]:
        """Play the AI sides until a human must decide or roll, or the war ends.

        It yields None before each decision, so that the last can be shown. If an AI fails, it
        yields the error, and then gives a plain order for that side.
        """
        table = self._table
        while not (table.ending or table.wanted_roll) and self.wanted is None:
            yield None
            try:
                table.give(await asyncio.wrap_future(table.think()))
            except SaveFailed:
                raise
            except (GameError, Refusal) as error:
                # The wording of a refusal could give the AI's secrets away.
                cause = error.message if isinstance(error, GameError) else "Its order was unlawful."
                yield GameError("The AI failed", f"{cause} A plain order is given in its place.")
                table.give(table.fallback())

    # The table

    def reseat(self, players: Sequence[str]) -> None:
        """Change who plays each side, and leave the seat as it is when a war is opened."""
        self._table.reseat(players)
        self._side = self._seated_at_first()

    def appoint(self, referee: Referee) -> None:
        self._table.give(Appoint(referee))

    def referee(self) -> RefereeSeat:
        """Empty the seat, and return the referee's. Raises `Refusal` if the war has none."""
        referee = RefereeSeat(self._table)
        self.stand()
        return referee

    @property
    def awaits_roll(self) -> bool:
        return self._table.wanted_roll is not None

    @property
    def wanted_roll(self) -> WantedRoll | None:
        """The pool that the table must roll, unless it is a secret from whoever is seated."""
        roll = self._table.wanted_roll
        if roll and roll.kind == "secret":
            is_ours = self._side is not None and not self._table.teams.hostile(
                self._side, roll.side
            )
            return roll if is_ours else None
        return roll

    def type_hits(self, hits: int) -> None:
        if self.wanted_roll is None:
            raise Refusal("That roll is not yours to make.")
        self._table.give(TypeHits(hits))

    # The save

    @property
    def path(self) -> Path:
        return self._table.path

    @property
    def torn(self) -> bool:
        """Whether the save ended in half a record, which is left out."""
        return self._table.torn

    @property
    def is_saved(self) -> bool:
        return self._table.is_saved

    def replay(self) -> Replay:
        """The war from memory, once it is over."""
        return Replay(self.path, self._table.finished())

    def save_elsewhere(self, folder: Path) -> None:
        self._table.save_elsewhere(folder)

    def close(self) -> None:
        self._table.close()
