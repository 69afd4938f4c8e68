"""`RefereeSeat`, the screens' access to all of a refereed war."""

from nineTox.chronicle.narration import NewsLine
from nineTox.chronicle.news import EVERYTHING
from nineTox.play.table import Table
from nineTox.rules.model.orders import Act, Appoint, TypeHits
from nineTox.rules.model.referee import Referee, WantedRoll
from nineTox.rules.model.terms import NEUTRAL, Refusal, Side
from nineTox.rules.model.view import View


class RefereeSeat:
    """Shows every side's secrets, and takes the referee's acts.

    Any method that writes may raise `Refusal` or `SaveFailed`, and has then changed nothing.
    """

    def __init__(self, table: Table) -> None:
        if table.view(None).referee is None:
            raise Refusal("This war has no referee.")
        self._table = table

    @property
    def views(self) -> dict[Side, View]:
        """The view of each side, and of the neutrals."""
        return {side: self._table.view(side) for side in (*self._table.teams.sides, NEUTRAL)}

    @property
    def wanted_roll(self) -> WantedRoll | None:
        return self._table.wanted_roll

    def all_news(self) -> list[NewsLine]:
        return self._table.news_lines(EVERYTHING, 0)

    def act(self, act: Act) -> list[NewsLine]:
        """Make an act, and return its news."""
        since = self._table.now
        self._table.give(act)
        return self._table.news_lines(EVERYTHING, since)

    def undo(self) -> str:
        """Take back the last act, and return its note."""
        act = self._table.undo_act()
        return act.note if isinstance(act, Act) else ""

    def appoint(self, referee: Referee) -> None:
        self._table.give(Appoint(referee))

    def type_hits(self, hits: int) -> None:
        self._table.give(TypeHits(hits))
