"""What the panes show: one View, or in a replay several at once."""

from collections.abc import Sequence
from functools import cached_property

from nineTox.rules.knowledge.shortages import Shortage, shortages
from nineTox.rules.knowledge.spots import places_at
from nineTox.rules.knowledge.threats import Threats, threats
from nineTox.rules.model.terms import Place, Side
from nineTox.rules.model.view import View


class ViewCache:
    """It keeps what is costly to work out, for as long as the position stands."""

    def __init__(self, view: View, others: Sequence[View] = ()) -> None:
        self.view = view
        self._own = {each.side: each for each in (*others, view) if each.side is not None}
        self._shortages: dict[Side, dict[Place, list[Shortage]]] = {}
        self._threats: dict[Side, Threats] = {}

    def own(self, side: Side) -> View | None:
        """A side's own View, if its secrets are on show."""
        return self._own.get(side)

    def places(self, spot: Place) -> tuple[Place, ...]:
        return places_at(self.view.galaxy, spot)

    def owner(self, place: Place) -> Side | None:
        if place in self.view.galaxy.surfaces:
            return self.view.planets[place].holder
        return self.view.board.fleets.get(place)

    def owner_view(self, place: Place) -> View | None:
        owner = self.owner(place)
        return None if owner is None else self.own(owner)

    def shortages_at(self, own: View, place: Place) -> list[Shortage]:
        if own.me not in self._shortages:
            found = self._shortages[own.me] = {}
            for each in shortages(own):
                found.setdefault(own.army.units[each.unit].place, []).append(each)
        return self._shortages[own.me].get(place, [])

    def threats(self, own: View) -> Threats:
        if own.me not in self._threats:
            self._threats[own.me] = threats(own)
        return self._threats[own.me]

    @cached_property
    def strongest(self) -> int:
        return max((bars.power for bars in self.view.bars.values()), default=1)
