"""What one app holds of a war: a keyboard that moves between seats, and perhaps the owner's part.

The functions start, resume, recover or take over a war, and return its owner's keyboard. `folder`
is where a new save goes, and None means the usual saves folder.
"""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Final, ParamSpec, Self

from nineTox.chronicle.narration import NewsLine
from nineTox.chronicle.news import Scene
from nineTox.errors import GameError
from nineTox.play.host import Bookmark, Host
from nineTox.play.replay import Replay
from nineTox.play.seats import RefereeSeat, Seat
from nineTox.rules.model.orders import Appoint, Order
from nineTox.rules.model.questions import AskSoak, Question
from nineTox.rules.model.referee import Referee, WantedRoll
from nineTox.rules.model.terms import Refusal, Side
from nineTox.rules.model.view import View

_Arguments = ParamSpec("_Arguments")


class Owner:
    """What belongs to no seat: the save, who sits where, and the referee.

    Any method that writes may raise `SaveFailed`, and has then changed nothing.
    """

    def __init__(self, host: Host) -> None:
        self._host = host
        self.torn = host.torn
        self.reseat, self.save_elsewhere, self.close = host.reseat, host.save_elsewhere, host.close
        self.report_to = host.report_to

    @property
    def path(self) -> Path:
        return self._host.path

    @property
    def is_saved(self) -> bool:
        return self._host.is_saved

    def replay(self) -> Replay:
        """The war so far. Its secrets are locked until it is over, as those of its save are."""
        return Replay(self._host.path, self._host.log.copy())

    def appoint(self, referee: Referee) -> None:
        self._host.give(Appoint(referee))

    def referee(self) -> RefereeSeat:
        """The referee's seat. Raises `Refusal` if the war has none."""
        return RefereeSeat(self._host)


class Keyboard:
    """The seats that are played from one app, of which one at a time is taken.

    A screen cannot name a seat to it: only the person whose decision it is can sit down.
    """

    is_hosted = False

    def __init__(self, host: Host, sides: Iterable[Side], owner: Owner | None = None) -> None:
        self.owner = owner
        self.part_of, self.note_advice = host.log.part_of, host.note_advice
        self._host = host
        self._seats = [Seat(host, side) for side in sides]
        self._watcher = self.seat = Seat(host, None)
        self._read_to = host.bookmark
        self._told_to: dict[Side | None, Bookmark] = {}
        self.sit_as_at_first()

    @classmethod
    def of_owner(cls, host: Host) -> Self:
        """The owner's keyboard, with every seat."""
        return cls(host, host.log.state.sides, Owner(host))

    def close(self) -> None:
        """Leave the war. The owner closes its save."""
        if self.owner:
            self.owner.close()

    def give_up(self) -> Host:
        """Hand the owner's war to another keeper, so that closing this no longer closes it."""
        if self.owner is None:
            raise Refusal("Only the war's owner can do that.")
        self.owner = None
        return self._host

    # Who is here

    @property
    def sides(self) -> list[Side]:
        """The sides that people play from this keyboard."""
        return [seat.side for seat in self._seats if seat.is_in_play and seat.side is not None]

    @property
    def is_one_team(self) -> bool:
        """Whether there are people here, and all are allies and so need no curtain."""
        return self._host.log.teams.count(self.sides) == 1

    @property
    def wanted(self) -> Side | None:
        """The side that must decide next, if that is a person here."""
        return self._wanted_seat.side

    @property
    def _wanted_seat(self) -> Seat:
        wanted = [seat for seat in self._seats if seat.is_wanted]
        return next(
            iter(wanted or [seat for seat in self._seats if seat.early_view]), self._watcher
        )

    def sit(self) -> None:
        """Take the seat of the person who must decide next."""
        self.seat = self._wanted_seat

    def stand(self) -> None:
        """Leave the seat, so that only what is public is shown."""
        self.seat = self._watcher

    def sit_as_at_first(self) -> None:
        """Take the first person's seat, unless people here have secrets from each other."""
        playing = [seat for seat in self._seats if seat.is_in_play]
        self.seat = playing[0] if self.is_one_team else self._watcher

    # What is to be seen

    @property
    def public(self) -> View:
        return self._watcher.view

    @property
    def question(self) -> type[Question] | None:
        """The kind of question that a person here must answer next, if any."""
        question = self._wanted_seat.view.question
        return type(question) if question else None

    @property
    def open_soak(self) -> AskSoak | None:
        """That question if it is about soak. It holds no secret, so anybody may watch (B5)."""
        question = self._host.question
        return question if isinstance(question, AskSoak) and self.wanted is not None else None

    def unread_news(self) -> list[Scene]:
        """What has been witnessed from the seat since the last call, order by order."""
        since, self._read_to = self._read_to, self._host.bookmark
        return self.seat.scenes(since)

    def unread_messages(self) -> list[NewsLine]:
        """What triggers have told the seat's side that no call has yet returned for it."""
        since = self._told_to.get(self.seat.side)
        self._told_to[self.seat.side] = self._host.bookmark
        return self.seat.messages(since)

    async def wait(self) -> GameError | None:
        """Wait for anything to happen after the news that has been read: see `next_change`."""
        return await self._host.next_change(self._read_to)

    # What is done in the open, without sitting down

    def give(self, *orders: Order) -> None:
        """Give orders from the seat, or an open soak from the seat of whoever is asked for it."""
        (self._wanted_seat if self.open_soak else self.seat).give(*orders)

    @property
    def winner(self) -> Seat | None:
        """The seat of a person here who has won early, and must say whether to play on."""
        return next((seat for seat in self._seats if seat.is_in_play and seat.may_play_on), None)

    @property
    def awaits_roll(self) -> bool:
        """Whether the table's dice are to be rolled here, as all are at the owner's keyboard."""
        return bool(self._host.wanted_roll and (self.owner or self.seat.roll))

    @property
    def open_roll(self) -> WantedRoll | None:
        """The pool to roll, unless that is a secret from whoever is seated."""
        roll = self._host.wanted_roll
        return roll if roll and self.owner and roll.kind != "secret" else self.seat.roll

    def type_hits(self, hits: int) -> None:
        if self.owner and self.open_roll:
            self.owner.referee().type_hits(hits)
        else:
            self.seat.type_hits(hits)


def _for_its_owner(open_host: Callable[_Arguments, Host]) -> Callable[_Arguments, Keyboard]:
    return lambda *args, **kwargs: Keyboard.of_owner(open_host(*args, **kwargs))


start_war: Final = _for_its_owner(Host.start)
resume_war: Final = _for_its_owner(Host.resume)
recover_war: Final = _for_its_owner(Host.recover)
take_over_war: Final = _for_its_owner(Replay.take_command)
