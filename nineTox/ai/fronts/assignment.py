"""Sharing the free marines out among the places that they can reach."""

from math import inf
from operator import attrgetter
from typing import Final, NamedTuple

from nineTox.ai.fronts.posts import Act, Post
from nineTox.ai.marine_groups import marines
from nineTox.ai.outlook import Outlook
from nineTox.odds.random_stream import RandomStream
from nineTox.rules.knowledge.order_building import ready_marines
from nineTox.rules.model.army import Unit, ids_of, power_of
from nineTox.rules.model.terms import Place, UnitId
from nineTox.rules.sections import routes

_WHIM: Final = 0.05  # by which a post's worth varies, so that close choices cannot be foreseen
_WHIMS: Final = 23  # drawn for all places, so that a place's does not depend on the others
_HASTY_GROUPS: Final = (1, 2, 4, 7)  # the sizes that a hasty style weighs, beside all that are able
ATTACKS: Final = ("attack", "invade")


class Assignment(NamedTuple):
    """The units that are to go to a place, what they are to do there, and what that is worth."""

    post: Post
    units: list[Unit]
    act: Act
    worth: float


def assign(outlook: Outlook, chance: RandomStream, *, may_attack: bool) -> list[Assignment]:
    """Give every free marine a task.

    Each step gives out the group of units that gains most for its power. A group, and not one unit
    at a time, since a force that is too small for its task gains nothing.
    """
    style = outlook.style
    whims = [chance.between(1 - _WHIM, 1 + _WHIM) for _ in range(_WHIMS)]
    bids = [
        _Bidder(Post(outlook, place), units, may_attack, whims[place % _WHIMS])
        for place, units in _able_to_reach(outlook, may_attack=may_attack).items()
    ]
    bidding = [each for each in bids if each.place not in (style.shunned, style.objective)]
    taken = {unit for each in bids if each.place == style.objective for unit in each.take_all()}
    while bidding:
        # A bid is made again only once it is the best, since losing units seldom improves one.
        best = max(bidding, key=attrgetter("rate"))
        if not best.withdraw(taken):
            taken |= best.accept()
            best.withdraw(taken)
        if not best.able:
            bidding.remove(best)
    return [each.assignment for each in bids if each.assignment.units]


def objectives(outlook: Outlook, *, to_attack: bool) -> list[Place]:
    """The places that all the marines in reach could attack, or else hold, the best first."""
    tasks = {
        place: Post(outlook, place).all_out(power_of(units), to_attack)
        for place, units in _able_to_reach(outlook, may_attack=to_attack).items()
    }
    places = [place for place, task in tasks.items() if (task.act in ATTACKS) == to_attack]
    return sorted(places, key=lambda place: -tasks[place].worth)


class _Bidder:
    """A post's units so far, and the further group that would gain it most for its power."""

    def __init__(self, post: Post, able: list[Unit], may_attack: bool, whim: float) -> None:
        self.able = [(unit, *post.rest_worths(unit)) for unit in able]
        self.assignment = Assignment(post, [], "hold", 0.0)
        self._post, self._may_attack, self._whim = post, may_attack, whim
        self.place = post.place
        self._hasty = post.outlook.style.hasty
        self._power, self._resting, self._fighting = 0, 0.0, 0.0
        self._empty = post.best_task(0, may_attack).worth
        self._bid()

    def _bid(self) -> None:
        power, resting, fighting = self._power, self._resting, self._fighting
        self.rate = -inf
        for count, (unit, rests, fights) in enumerate(self.able, 1):
            power, resting, fighting = power + unit.power, resting + rests, fighting + fights
            if self._hasty and count not in _HASTY_GROUPS and count < len(self.able):
                continue
            worth, act = self._post.best_task(power, self._may_attack)
            worth += (fighting if act in ATTACKS else resting) - self._empty
            worth *= self._whim
            if (rate := (worth - self.assignment.worth) / (power - self._power)) > self.rate:
                self.rate, self._best = rate, (count, act, worth, (power, resting, fighting))

    def accept(self) -> set[UnitId]:
        """Take the best group, and return its ids."""
        count, act, worth, (self._power, self._resting, self._fighting) = self._best
        group = [unit for unit, _, _ in self.able[:count]]
        self.assignment = Assignment(self._post, self.assignment.units + group, act, worth)
        return {unit.id for unit in group}

    def take_all(self) -> set[UnitId]:
        """Take every unit that is able, for an attack if there can be one, and return their ids."""
        units = [unit for unit, _, _ in self.able]
        worth, act = self._post.all_out(power_of(units), self._may_attack)
        self.assignment = Assignment(self._post, units, act, worth)
        return set(ids_of(units))

    def withdraw(self, taken: set[UnitId]) -> bool:
        """Bid again without the units that are taken, and say whether there were any."""
        left = [each for each in self.able if each[0].id not in taken]
        if changed := len(left) < len(self.able):
            self.able = left
            self._bid()
        return changed


def _able_to_reach(outlook: Outlook, *, may_attack: bool) -> dict[Place, list[Unit]]:
    """For each place worth weighing, the marines that could get there, the nearest first."""
    view = outlook.view
    board, galaxy = view.board, view.galaxy
    groups: dict[tuple[Place, Place], list[Unit]] = {}
    for unit in ready_marines(view, marines(view), to_fight=True):
        if outlook.style.covers(unit.base):
            groups.setdefault((unit.place, unit.base), []).append(unit)
    landings = galaxy.capitals.intersection(outlook.threats)  # elsewhere, the orbit does better
    found: dict[Place, list[tuple[int, list[Unit]]]] = {}
    for (origin, _), units in groups.items():
        places = [
            place
            for place in routes.flyable(board, view.me, origin, units)
            if place != origin and (place in galaxy.orbits or place in landings)
            if routes.may_stop(board, view.me, units, place)
        ]
        places = [place for place in (origin, *places) if place not in outlook.left_to_allies]
        if may_attack:
            targets = routes.attack_targets(board, view.me, origin, units)
            places += [place for place in targets if place not in galaxy.surfaces]
        away = galaxy.distances_from(origin)
        for place in places:
            found.setdefault(place, []).append((away[place], units))
    return {
        place: [unit for _, units in sorted(near, key=lambda each: each[0]) for unit in units]
        for place, near in found.items()
    }
