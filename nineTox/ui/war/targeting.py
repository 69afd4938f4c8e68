"""Choosing an order's target: the map's highlights, and the note that previews the order."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import partial
from typing import Final, NamedTuple

from textual.content import Content

from nineTox.rules.knowledge.battles import engaged_power
from nineTox.rules.knowledge.order_building import detachment, tidy_detachment
from nineTox.rules.model.army import Unit, ids_of, power_of
from nineTox.rules.model.galaxy import spot_of
from nineTox.rules.model.terms import Place, PlanetId, Refusal
from nineTox.rules.model.view import View
from nineTox.ui.map.letters import letters_of
from nineTox.ui.map.overlays import Highlights
from nineTox.ui.phrases import force, warning
from nineTox.ui.text import dim, lines, text
from nineTox.ui.war.aims.base import Aim, Orders, Proposal
from nineTox.ui.war.presenter import Presenter
from nineTox.ui.widgets.dial import Dial, with_arrows

_HINT: Final = "Where to? Press a planet's letter, or use the arrows."
_STOPS: Final = 10  # of the arrows, in a large force


class Parts(NamedTuple):
    """A force that an order has split."""

    sent: Sequence[Unit]
    left: Sequence[Unit]


class Share(NamedTuple):
    """A part of a force that one key sends."""

    label: str
    units: Sequence[Unit]


def shares_of(view: View, force: Sequence[Unit]) -> list[Share]:
    """The least that is a force, half, all that roll dice, and all but the least."""
    total, part = power_of(force), partial(tidy_detachment, view, force)
    least, half = part(view.ruleset.campaign.least_force), part(-(-total // 2))
    rolling, staying = part(engaged_power(view.ruleset, total)), {*ids_of(least)}
    return [
        Share(f"just {power_of(least)}", least),
        Share(f"half, {power_of(half)}", half),
        Share(f"{power_of(rolling)} for full dice", rolling),
        Share(f"all but {power_of(least)}", [unit for unit in force if unit.id not in staying]),
    ]


class Targeting:
    """Runs the choice of a target for an `Aim`, from the first key to confirm or cancel."""

    def __init__(self, presenter: Presenter) -> None:
        self._presenter = presenter
        self._panes = presenter.panes
        self._make_aim: Callable[[], Aim] | None = None
        self._proposal = Proposal((), ())
        self._decided: asyncio.Future[Orders] | None = None
        self._letters: Mapping[PlanetId, str] = {}
        self._origin: Place = 0  # of the cursor
        self._last_letter = ""
        self._shares: tuple[Sequence[Unit], list[Share]] = (), []  # and the force that they are of
        self._whole: Sequence[Unit] = ()  # the force, while the player says how much of it goes
        self._unsplit: Aim | None = None  # the aim as it was before that
        self._ticked: Sequence[Unit] = ()  # as it last ticked them itself
        self._refusal = ""  # why the units that the player has ticked cannot go
        self._picked = 0  # the last option taken
        self.aim: Aim | None = None
        self.parts: Parts | None = None  # if the last order was given to a part of a force

    async def take_aim(
        self, kind: type[Aim], view: View, approve: Callable[[Orders], Awaitable[bool]]
    ) -> Orders:
        """Let the player choose a target, and return its orders, or none if they cancel.

        Confirmed orders are returned only if `approve` agrees; otherwise the aiming goes on. Raises
        the aim's `Refusal`.
        """
        panes, origin = self._panes, self._panes.cursor
        ticked = panes.units.ticked
        self.aim = kind(view, ticked, panes.units.listed, origin)  # a refusal must leave no trace
        self._make_aim = lambda: kind(view, panes.units.ticked, panes.units.listed, origin)
        self._refusal, self._picked, self._last_letter = "", 0, ""
        self._origin, self._letters = origin, letters_of(panes, view.galaxy)
        self._tick(self.aim.units, hold=True)
        panes.map.focus()
        panes.move_cursor(self.aim.start)
        self._presenter.enter("aiming")
        while True:
            self._decided = asyncio.get_running_loop().create_future()
            self.redraw()
            orders = await self._decided
            if not orders or await approve(orders):
                break
        left = [unit for unit in self._whole if unit not in self.aim.units]
        self.parts = Parts(self.aim.units, left) if orders and left else None
        self.end_aim(() if orders else ticked, None if orders else origin)
        return orders

    def end_aim(self, ticked: Sequence[Unit] = (), cursor: Place | None = None) -> None:
        """Clear the aim from the panes, and leave these ticks and this cursor."""
        self.aim = self._make_aim = None
        self._whole, self._letters = (), {}
        if cursor is not None:
            self._panes.move_cursor(cursor)
        self._panes.hold_units(None)
        self._panes.units.tick(ids_of(ticked))
        self._presenter.enter("waiting")
        self._panes.map.mark(Highlights())
        self._presenter.say()

    def rebuild_aim(self) -> None:
        """Rebuild the aim if the player has ticked other units."""
        ticked = self._panes.units.ticked
        if self._make_aim and ticked != self._ticked:
            self._stop_splitting()
            self._ticked, self._refusal = ticked, "" if ticked else "Tick the units that are to go."
            try:
                self.aim = self._make_aim()
            except Refusal as refusal:
                self._refusal = str(refusal)
            self.redraw()

    def _tick(self, going: Sequence[Unit], *, hold: bool = False) -> None:
        """Have the table show, and tick, just the units that the order would take."""
        table = self._panes.units
        if going and (hold or {*going}.isdisjoint(table.listed)):
            self._panes.hold_units(going[0].place)
        table.tick(ids_of(going))
        self._ticked = table.ticked

    def redraw(self) -> None:
        if (aim := self.aim) is None:
            return
        if self._refusal:
            self._proposal = Proposal((), ())
            self._presenter.say([warning(self._refusal)])
            return
        self._tick(aim.going(self._panes.cursor))
        try:
            self._proposal = aim.proposal(self._panes.cursor)
        except Refusal as refusal:
            self._proposal = Proposal((), [warning(str(refusal))])
        highlights = aim.highlights(self._proposal.route)
        spots = {spot_of(aim.view.galaxy, place) for place in highlights.targets}
        shown = tuple((letter, at) for at, letter in self._letters.items() if at in spots)
        self._panes.map.mark(replace(highlights, letters=shown))
        said = [*(self._proposal.lines or [dim(_HINT)]), *self._left_behind(aim)]
        title, options = aim.title(self._panes.cursor), self._options(aim)
        rows = [*said, *(self._amount(aim) if self._whole else self._share_keys(aim)), *options]
        fits = self._panes.note_holds(text(f"{title}: ", lines(rows)), dim_too=False)
        self._presenter.say(rows if fits or self._whole else [*said, *options], title)

    def jump(self, letter: str) -> None:
        """Put the cursor on the planet that has this letter, if any has.

        Of those that share it, targets come first, the nearest leading. A repeat goes to the next.
        """
        planets = [planet for planet, each in self._letters.items() if each == letter]
        is_again, self._last_letter = letter == self._last_letter, letter
        if self.aim and planets:
            galaxy = self.aim.view.galaxy
            targets = {spot_of(galaxy, place) for place in self._panes.map.highlights.targets}
            away = galaxy.distances_from(self._origin)
            planets.sort(key=lambda planet: (planet not in targets, away.get(planet, 0)))
            self._panes.go_to_next(planets if is_again else planets[:1])

    def _shares_going(self, aim: Aim) -> list[Share]:
        """The shares of the force that would go to the cursor, if the order could be given."""
        if not (going := aim.going(self._panes.cursor))[1:] or not self._proposal.orders:
            return []
        if self._shares[0] != going:
            self._shares = going, shares_of(aim.view, going)
        return self._shares[1]

    def _share_keys(self, aim: Aim) -> list[Content]:
        entries, powers = [], {0, power_of(aim.going(self._panes.cursor))}
        for index, (label, units) in enumerate(self._shares_going(aim)):
            if power_of(units) not in powers:
                powers.add(power_of(units))
                key = self._presenter.key(f"aiming.send_share({index})")
                entry = text((key, "bold $accent"), f" {label}")
                entries.append(entry.stylize_before(f"@click=screen.send_share({index})"))
        return [text(dim("Or send  "), Content("   ").join(entries))] if entries else []

    def send_share(self, index: int) -> None:
        """Give the order at once, to one of the force's shares."""
        self.redraw()  # the cursor may have moved since, with its message still on the way
        shares = self._shares_going(self.aim) if self.aim else []
        if shares and shares[index].units:
            self._start_splitting()
            self._send(shares[index].units)
            self.confirm()

    @property
    def can_split(self) -> bool:
        return bool(self._whole or (self.aim and self.aim.going(self._panes.cursor)[1:]))

    def split(self) -> None:
        """Send any raiders, or else the least that is a force. Once split, send the other part."""
        if not (aim := self.aim):
            return
        if self._whole:
            self._send([unit for unit in self._whole if unit not in aim.units] or self._whole)
        else:
            self._start_splitting()
            raiders = [unit for unit in self._whole if unit.raided]
            if 0 < len(raiders) < len(self._whole):
                self._send(raiders)
            else:
                self._send_power(aim.view.ruleset.campaign.least_force)

    def dial(self) -> Dial[int] | None:
        """The power that is sent, while the force is being split."""
        if not (self.aim and self._whole):
            return None
        view, total = self.aim.view, power_of(self._whole)
        step = max(view.ruleset.campaign.least_force, total // _STOPS)
        sizes = (*range(step, total, step), 1, total)
        stops = {power_of(detachment(view, self._whole, size)) for size in sizes}
        return Dial(power_of(self.aim.units), range(1, total + 1), self._send_power, sorted(stops))

    def _send_power(self, power: int) -> None:
        if self.aim:
            self._send(tidy_detachment(self.aim.view, self._whole, power))

    def _send(self, units: Sequence[Unit]) -> None:
        if self.aim:
            self.aim.send(units)
            self._refusal = ""
            self.redraw()

    def _start_splitting(self) -> None:
        if self.aim:
            self._whole, self._unsplit = self.aim.going(self._panes.cursor), copy(self.aim)
            self._presenter.enter("splitting")

    def _stop_splitting(self) -> None:
        self._whole = ()
        self._presenter.enter("aiming")

    def _amount(self, aim: Aim) -> list[Content]:
        going, total = power_of(aim.units), power_of(self._whole)
        key = self._presenter.key("aiming.split")
        keys = dim(f" Type a power, or {key} to swap the parts.")
        spots = {spot_of(aim.view.galaxy, it.place) for it in self._whole if it not in aim.units}
        apart = f" in {len(spots)} places" * (len(spots) > 1)
        rest = text(f" of {total}, and leave {total - going}", (apart, "$warning"), ".")
        return [text("Send ", with_arrows(str(going)), rest, keys)]

    def _left_behind(self, aim: Aim) -> list[Content]:
        if self._whole or not (recruits := aim.left_behind()):
            return []
        key = self._presenter.key("map.tick_all")
        return [dim(f"Left to train: {force(aim.view, recruits)}. {key} adds them.")]

    def _options(self, aim: Aim) -> list[Content]:
        """The ways to give the order. While digits are for a power, one key goes through them."""
        entries = []
        for index, (label, taken) in enumerate(aim.options(self._panes.cursor).items()):
            key = self._presenter.key(
                "aiming.next_option" if self._whole else f"aiming.option({index})"
            )
            words = text((f"(•) {label}", "bold")) if taken else dim(f"( ) {label}")
            entry = text(("" if self._whole and index else f"{key} ", "bold $accent"), words)
            entries.append(entry.stylize_before(f"@click=screen.option({index})"))
        return [Content("   ").join(entries)] if entries else []

    def pick(self, option: int) -> None:
        """Select one of the aim's options at the cursor, by its index."""
        cursor = self._panes.cursor
        if self.aim and option < len(self.aim.options(cursor)):
            self.aim.pick(cursor, option)
            self._picked = option
            if not {*self.aim.going(cursor)} <= {*self._whole}:
                self._stop_splitting()
            self.redraw()

    def pick_next(self) -> None:
        if self.aim and (options := self.aim.options(self._panes.cursor)):
            self.pick((self._picked + 1) % len(options))

    def confirm(self) -> None:
        if self.aim and self.aim.picks_instead(self._panes.cursor):
            self.pick(0)
            return
        self.redraw()  # the cursor may have moved since, with its message still on the way
        if self._proposal.orders:
            self._decide(self._proposal.orders)

    def cancel(self) -> None:
        """Give no order, or go back from a part of the force to the whole."""
        if self._whole:
            self.aim = self._unsplit
            self._stop_splitting()
            self.redraw()
        else:
            self._decide(())

    def _decide(self, orders: Orders) -> None:
        if self._decided and not self._decided.done():
            self._decided.set_result(orders)
