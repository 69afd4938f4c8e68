"""Choosing an order's target: the map's highlights, and the note that previews the order."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

from textual.content import Content

from nineTox.rules.model.army import ids_of
from nineTox.rules.model.orders import TurnOrder
from nineTox.rules.model.terms import Refusal
from nineTox.ui.base_app import key_for
from nineTox.ui.phrases import force, warning
from nineTox.ui.text import dim, text
from nineTox.ui.war.aimed_orders import Aim, Proposal
from nineTox.ui.war.presenter import Presenter

Orders = Sequence[TurnOrder]


class Targeting:
    """Runs the choice of a target for an `Aim`, from the first key to confirm or cancel."""

    def __init__(self, presenter: Presenter) -> None:
        self._presenter = presenter
        self._panes = presenter.panes
        self._make_aim: Callable[[], Aim] | None = None
        self._proposal = Proposal((), ())
        self._decided: asyncio.Future[Orders] | None = None
        self.aim: Aim | None = None

    async def take_aim(
        self, make_aim: Callable[[], Aim], approve: Callable[[Orders], Awaitable[bool]]
    ) -> Orders:
        """Let the player choose a target, and return its orders, or none if they cancel.

        Confirmed orders are returned only if `approve` agrees; otherwise the aiming goes on. Raises
        the aim's `Refusal`.
        """
        panes, origin = self._panes, self._panes.cursor
        self.aim, self._make_aim = make_aim(), make_aim
        ticked = panes.units.ticked
        panes.hold_units(self.aim.units[0].place if self.aim.units else None)
        panes.units.tick(ids_of(self.aim.units))
        panes.map.focus()
        panes.move_cursor(self.aim.start)
        self._presenter.enter("aiming")
        while True:
            self._decided = asyncio.get_running_loop().create_future()
            self.redraw()
            orders = await self._decided
            if not orders or await approve(orders):
                break
        self.aim = self._make_aim = None
        if not orders:
            panes.move_cursor(origin)
        panes.hold_units(None)
        panes.units.tick(() if orders else ids_of(ticked))
        self._presenter.enter("waiting")
        self._presenter.unmark()
        self._presenter.say()
        return orders

    def rebuild_aim(self) -> None:
        """Rebuild the aim if other units have been ticked."""
        if self.aim and self._make_aim and set(self.aim.units) != set(self._panes.units.ticked):
            try:
                self.aim = self._make_aim()
            except Refusal as refusal:
                self._proposal = Proposal((), ())
                self._presenter.say([warning(str(refusal))])
            else:
                self.redraw()

    def redraw(self) -> None:
        if (aim := self.aim) is None:
            return
        try:
            self._proposal = aim.proposal(self._panes.cursor)
        except Refusal as refusal:
            self._proposal = Proposal((), [warning(str(refusal))])
        self._panes.mark(aim.highlights(self._proposal.route))
        rows = [
            *(self._proposal.lines or self._hint()),
            *self._left_behind(aim),
            *self._options(aim),
        ]
        self._presenter.say(rows, aim.title)

    def _left_behind(self, aim: Aim) -> list[Content]:
        if not (recruits := aim.left_behind()):
            return []
        key = key_for(self._presenter.app, "map.tick_all")
        return [dim(f"Left to train: {force(aim.view, recruits)}. {key} ticks every unit.")]

    def _hint(self) -> list[Content]:
        cycle, jump = (key_for(self._presenter.app, f"map.{action}") for action in ("next", "find"))
        return [dim(f"Where to? Arrows, {cycle} for the next, {jump} by name. Tab ticks who goes.")]

    def _options(self, aim: Aim) -> list[Content]:
        entries = []
        for index, (label, taken) in enumerate(aim.options(self._panes.cursor).items()):
            key = key_for(self._presenter.app, f"aiming.option({index})")
            words = text((f"(•) {label}", "bold")) if taken else dim(f"( ) {label}")
            entry = text((key, "bold $accent"), " ", words)
            entries.append(entry.stylize_before(f"@click=screen.option({index})"))
        return [Content("   ").join(entries)] if entries else []

    def pick(self, option: int) -> None:
        """Select one of the aim's options at the cursor, by its index."""
        cursor = self._panes.cursor
        if self.aim and option < len(self.aim.options(cursor)):
            self.aim.pick(cursor, option)
            self.redraw()

    def confirm(self) -> None:
        if self.aim and self.aim.picks_instead(self._panes.cursor):
            self.pick(0)
            return
        self.redraw()  # the cursor may have moved since, with its message still on the way
        if self._proposal.orders:
            self._decide(self._proposal.orders)

    def cancel(self) -> None:
        self._decide(())

    def _decide(self, orders: Orders) -> None:
        if self._decided and not self._decided.done():
            self._decided.set_result(orders)
