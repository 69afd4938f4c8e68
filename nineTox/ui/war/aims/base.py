"""What all orders with a target on the map share: their units, targets and preview."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import ClassVar, NamedTuple

from textual.content import Content

from nineTox.chronicle.phrases import places_listed
from nineTox.rules.knowledge import order_building
from nineTox.rules.model.army import Unit, ids_of
from nineTox.rules.model.orders import TurnOrder
from nineTox.rules.model.terms import Place, Refusal
from nineTox.rules.model.view import View
from nineTox.ui.map.overlays import Highlights
from nineTox.ui.phrases import force
from nineTox.ui.text import dim

Orders = Sequence[TurnOrder]


class Proposal(NamedTuple):
    """The orders that confirming a target would give, with a description and a route."""

    orders: Orders
    lines: Sequence[Content]
    route: tuple[Place, ...] = ()


class Aim(ABC):
    """An order whose target is being chosen: its units, its targets, and what each would do.

    It is built with the cursor where the key was pressed, and may raise `Refusal` at once.
    """

    name: ClassVar[str]

    def __init__(
        self, view: View, ticked: Sequence[Unit], here: Sequence[Unit], cursor: Place
    ) -> None:
        self.view, self._ticked, self._here = view, ticked, here
        self.start = cursor  # where the cursor goes first
        self.units: Sequence[Unit] = ()
        self.targets: frozenset[Place] = frozenset()
        self.begin(view, cursor)

    @abstractmethod
    def begin(self, view: View, cursor: Place) -> None:
        """Work out the units and the targets."""

    def title(self, cursor: Place) -> str:
        return f"{self.name.capitalize()} with {force(self.view, self.going(cursor))}{self._reach}"

    @property
    def _reach(self) -> str:
        """How far the units can go, if a perk has changed that."""
        rules, why = self.view.ruleset.campaign, partial(self.view.board.why, self.view.me)
        if self.name == "raid":
            parts = [(f"range {rules.range + rules.raid_range}", why("range", "raid_range"))]
        else:
            halts = "halting" if rules.halts else "no halts"
            parts = [(f"range {rules.range}", why("range")), (halts, why("halts"))]
        return "".join(f", {words}{names}" for words, names in parts if names and rules.range)

    def going(self, cursor: Place) -> Sequence[Unit]:
        """The units that would take the order at `cursor`."""
        return self.units

    def send(self, units: Sequence[Unit]) -> None:
        """Have just these units take the order."""
        self.units = units

    @abstractmethod
    def proposal(self, cursor: Place) -> Proposal:
        """What aiming at `cursor` would do. Raises `Refusal` if it is not lawful."""

    def left_behind(self) -> list[Unit]:
        """The marines in training that stand with these units, and could go too."""
        view, going = self.view, ids_of(self.units)
        if not going or (planet := view.galaxy.planet_at(self.units[0].place)) is None:
            return []
        landed = [unit for unit in view.units_at(planet) if unit.id not in going]
        return order_building.in_training(order_building.ready_marines(view, landed))

    def highlights(self, route: tuple[Place, ...]) -> Highlights:
        return Highlights(targets=self.targets, route=route)

    def options(self, cursor: Place) -> dict[str, bool]:
        """The label of each way to give the order at `cursor`, and whether it is selected."""
        return {}

    def pick(self, cursor: Place, option: int) -> None:  # noqa: B027
        """Select one of `options`, by its index."""

    def picks_instead(self, cursor: Place) -> bool:
        """Whether confirming here takes the first option, and gives no order yet."""
        return False

    def _marines(self, suits: Callable[[Sequence[Unit]], bool]) -> Sequence[Unit]:
        """The ticked, or the marines here that can fight, or the strongest force that `suits`."""
        view, ticked, here = self.view, self._ticked, self._here
        if ticked:
            return [unit for unit in ticked if unit.marine] or ticked
        if units := order_building.ready_marines(view, here, to_fight=True):
            return without_recruits(view, units)
        if forces := order_building.forces(view, to_fight=True):
            return without_recruits(view, next(filter(suits, forces), forces[0]))
        if marines := [unit for unit in here if unit.marine]:
            return marines  # the order will be refused, with the reason that they cannot fight
        raise Refusal("You have no marines ready. A unit becomes one when it is given starships.")

    def _aim_at_nearest(self, targets: Iterable[Place]) -> None:
        galaxy = self.view.galaxy
        self.targets = frozenset(targets)
        planet = galaxy.planet_at(self.start)
        orbit = None if planet is None else galaxy.orbit(planet)
        if self.targets.isdisjoint((self.start, orbit)):
            route = galaxy.route(self.units[0].place, self.targets)
            self.start = route[-1] if route else self.start

    def _out_of_range(self, going: Sequence[Unit]) -> list[Content]:
        rest = [unit for unit in self.units if unit not in going]
        return [dim(f"Out of range, and left here: {force(self.view, rest)}.")] if rest else []

    def _by_way_of(self, route: tuple[Place, ...]) -> str:
        galaxy = self.view.galaxy
        ends = {galaxy.planet_at(place) for place in (*route[:1], *route[-1:])}
        stops = [
            each for each in map(galaxy.planet_at, route) if each is not None and each not in ends
        ]
        return f", by way of {places_listed(self.view, stops)}" if stops else ""


def without_recruits(view: View, units: list[Unit]) -> list[Unit]:
    """`units` without the landed recruits, unless that leaves none. Those in a fleet are kept."""
    recruits = order_building.in_training(units)
    kept = {unit.id for unit in recruits if unit.place in view.galaxy.surfaces}
    return [unit for unit in units if unit.id not in kept] or units
