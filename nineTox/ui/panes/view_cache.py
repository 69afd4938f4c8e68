"""The Views that the panes show (one, or several in a replay), with a cache of derived facts."""

from collections.abc import Sequence
from functools import cached_property

from nineTox.rules.knowledge import race
from nineTox.rules.knowledge.supply import Shortage, shortages
from nineTox.rules.knowledge.threats import Threats, threats
from nineTox.rules.model.galaxy import places_at
from nineTox.rules.model.terms import Place, Side
from nineTox.rules.model.view import View
from nineTox.ui.phrases import owner_of


class ViewCache:
    """Holds a position's Views, and caches what is costly to work out from them."""

    def __init__(self, view: View, others: Sequence[View] = ()) -> None:
        self.view = view
        self._own = {each.side: each for each in (*others, view) if each.side is not None}
        self._shortages: dict[Side, dict[Place, list[Shortage]]] = {}
        self._threats: dict[Side, Threats] = {}

    def own(self, side: Side) -> View | None:
        """A side's own View, if its secrets are on show."""
        return self._own.get(side)

    def places(self, spot: Place) -> tuple[Place, ...]:
        """The places that a spot stands for: a planet's orbit and surface, or a lane."""
        return places_at(self.view.galaxy, spot)

    def owner_view(self, place: Place) -> View | None:
        """The View of a place's owner, if its secrets are on show."""
        owner = owner_of(self.view, place)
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
        """The greatest power at any one place, by which bars are scaled."""
        return max((bars.power for bars in self.view.bars.values()), default=1)

    @cached_property
    def last_stand(self) -> race.LastStand | None:
        return race.last_stand(self.view)
