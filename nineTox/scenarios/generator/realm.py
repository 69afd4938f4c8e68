"""One side's share of a random galaxy: its sectors, its lanes and its borders."""

from typing import Final, NamedTuple

from nineTox.odds.random_stream import RandomStream
from nineTox.rules.model.galaxy import steps_from
from nineTox.scenarios.generator.geometry import Wedge, scatter
from nineTox.scenarios.generator.shapes import Shape
from nineTox.scenarios.graph import Lane, Links, islands, links_of

_PLANETS_PER_SECTOR: Final = 5
_OPENING_CHOICES: Final = 3  # neutrals that a side can attack as the truce ends
_CHOICES_FROM: Final = 6  # planets for each side
_OPENING_LANES: Final = 3  # to a neutral: under `campaign`, a fleet can fly 4 by then
_STARS_COMPARED: Final = 60  # in all the realms of which the best is kept
_CENTRING_PASSES: Final = 3
_LOOPS_WITHIN_SECTORS: Final = 0.7
_LOOPS_BETWEEN_SECTORS: Final = 0.5


class Realm(NamedTuple):
    """A wedge with its lanes and sectors. Stars are given by their index in the wedge."""

    wedge: Wedge
    capital_of: list[int]  # for each star
    lanes: list[Lane]
    borders: list[Lane]  # from a star of this wedge to one of the next

    @property
    def neutrals(self) -> range:
        return range(self.wedge.neutrals)

    @property
    def held(self) -> range:
        """The stars that the side holds: all but the neutral ones."""
        return range(self.wedge.neutrals, len(self.wedge.stars))

    @property
    def frontier(self) -> set[int]:
        """The held stars with a lane to a planet that is not the side's."""
        to_neutrals = [lane for lane in self.lanes if min(lane) in self.neutrals]
        return _ends_of(self.borders + to_neutrals) - set(self.neutrals)

    @property
    def opening_choices(self) -> int:
        """How many neutrals the side's fleets can attack as the truce ends."""
        stars = len(self.wedge.stars)
        home = links_of(stars, (lane for lane in self.lanes if min(lane) in self.held))
        steps = steps_from(home, self.capitals)
        near = {star for star in steps if steps[star] < _OPENING_LANES}
        # Each with the number of wedges by which it lies further round.
        ends = {(0, one) for one, other in self.lanes if other in near}
        ends |= {(1, other) for one, other in self.borders if one in near}
        ends |= {(self.wedge.sides - 1, one) for one, other in self.borders if other in near}
        return sum(star in self.neutrals for _, star in ends)

    @property
    def capitals(self) -> list[int]:
        return sorted(set(self.capital_of))

    def sector(self, capital: int) -> list[int]:
        """The held stars in a capital's sector."""
        return [star for star in self.held if self.capital_of[star] == capital]


def draw_realm(planets: int, sides: int, shape: Shape, rng: RandomStream) -> Realm:
    """A random realm: of several that are fit to play, that with the fewest exposed capitals."""
    each = planets // sides
    realms: list[Realm] = []
    while len(realms) < max(1, _STARS_COMPARED // each):
        realm = _join_up(scatter(planets, sides, shape, rng), shape, rng)
        if realm and (each < _CHOICES_FROM or _has_choices(realm)):
            if realm.frontier.isdisjoint(realm.capitals):
                return realm
            realms.append(realm)
    return min(realms, key=lambda realm: len(realm.frontier.intersection(realm.capitals)))


def _has_choices(realm: Realm) -> bool:
    return realm.opening_choices >= _OPENING_CHOICES and len(realm.frontier) > 1


def _join_up(wedge: Wedge, shape: Shape, rng: RandomStream) -> Realm | None:
    """Choose a wedge's lanes and sectors, or return None if its stars cannot be connected."""
    stars, neutrals = len(wedge.stars), wedge.neutrals
    possible, borders = wedge.possible_lanes()
    if neutrals:  # then every way to another side leads through one
        borders = [lane for lane in borders if min(lane) < neutrals]
    if shape.cluster > 1:  # no lane joins two neutrals, where both can do without
        reached = {one for one, other in possible if one < neutrals <= other}
        possible, borders = (
            [lane for lane in lanes if not reached.issuperset(lane)]
            for lanes in (possible, borders)
        )
    to_neutrals = [lane for lane in possible if min(lane) < neutrals]
    at_home = [lane for lane in possible if min(lane) >= neutrals]
    # In a truce fleets keep to their own planets, so those must be connected by themselves.
    held_links, all_links = links_of(stars, at_home), links_of(stars, possible)
    if len(steps_from(held_links, [neutrals])) < stars - neutrals or len(islands(all_links)) > 1:
        return None
    if not borders and not wedge.core:
        return None
    capitals = _capitals(held_links, range(neutrals, stars), _ends_of(borders + to_neutrals), rng)
    nearest = _nearest_capitals(all_links, capitals) | _nearest_capitals(held_links, capitals)
    sectors = [nearest[star] for star in range(stars)]
    return Realm(wedge, sectors, to_neutrals + _choose_lanes(at_home, sectors, rng), borders)


def _capitals(links: Links, held: range, frontier: set[int], rng: RandomStream) -> list[int]:
    """Choose the capitals.

    They are spread out from the rim, then moved to the middles of their sectors, behind the
    frontier.
    """
    away = {star: steps_from(links, [star]) for star in held}
    capitals = [held[-1]]
    # With one capital, a single wrong guess could end the war.
    while len(capitals) < max(min(2, len(held) // 2), round(len(held) / _PLANETS_PER_SECTOR)):
        gaps = {star: min(away[each][star] for each in capitals) for star in rng.shuffled(held)}
        capitals.append(max(gaps, key=gaps.__getitem__))

    def middle(sector: list[int]) -> int:
        return min(
            sector, key=lambda star: (star in frontier, sum(away[star][to] for to in sector))
        )

    for _ in range(_CENTRING_PASSES):
        nearest = _nearest_capitals(links, capitals)
        capitals = [middle([star for star in held if nearest[star] == each]) for each in capitals]
    return capitals


def _nearest_capitals(links: Links, capitals: list[int]) -> dict[int, int]:
    """The nearest capital to each star that can be reached. Every sector is in one piece."""
    nearest = {capital: capital for capital in capitals}
    frontier = list(capitals)
    for star in frontier:
        for neighbour in links[star]:
            if neighbour not in nearest:
                nearest[neighbour] = nearest[star]
                frontier.append(neighbour)
    return nearest


def _choose_lanes(possible: list[Lane], sectors: list[int], rng: RandomStream) -> list[Lane]:
    """Choose a spanning tree and some loops. Two sectors share one lane at most: a chokepoint."""
    group = list(range(len(sectors)))
    bridged: set[frozenset[int]] = set()
    chosen = []
    for one, other in sorted(
        rng.shuffled(possible), key=lambda lane: sectors[lane[0]] != sectors[lane[1]]
    ):
        pair = frozenset((sectors[one], sectors[other]))
        if group[one] != group[other]:
            old, new = group[one], group[other]
            group = [new if label == old else label for label in group]
        elif len(pair) == 1:
            if not rng.happens(_LOOPS_WITHIN_SECTORS):
                continue
        elif pair in bridged or not rng.happens(_LOOPS_BETWEEN_SECTORS):
            continue
        bridged.add(pair)
        chosen.append((one, other))
    return sorted(chosen)


def _ends_of(lanes: list[Lane]) -> set[int]:
    return {star for lane in lanes for star in lane}
