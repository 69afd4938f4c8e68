"""One side's share of a random galaxy: its sectors, its lanes and its borders."""

from typing import Final, NamedTuple

from nineTox.odds.random_stream import RandomStream
from nineTox.scenarios.generator.geometry import Wedge, scatter
from nineTox.scenarios.graph import Lane, Links, distances, islands, links_of

_PLANETS_A_SECTOR: Final = 5
_PLANETS_A_NEUTRAL: Final = 8
_PLANETS_A_BORDER_LANE: Final = 30
_SETTLINGS: Final = 3
_LOOPS_WITHIN_SECTORS: Final = 0.7
_LOOPS_BETWEEN_SECTORS: Final = 0.5


class Realm(NamedTuple):
    wedge: Wedge
    neutrals: int  # the stars nearest the core
    capital_of: list[int]  # for each star
    lanes: list[Lane]
    borders: list[Lane]  # from a star of this wedge to one of the next

    @property
    def held(self) -> range:
        return range(self.neutrals, len(self.wedge.stars))

    @property
    def frontier(self) -> set[int]:
        return _ends_of(self.borders)

    @property
    def capitals(self) -> list[int]:
        return sorted(set(self.capital_of))

    def sector(self, capital: int) -> list[int]:
        return [star for star in self.held if self.capital_of[star] == capital]


def draw_realm(planets: int, sides: int, luck: RandomStream) -> Realm:
    """Most scatterings of stars can be joined up; any other is thrown away."""
    while True:
        if realm := _join_up(scatter(planets, sides, luck), luck):
            return realm


def _join_up(wedge: Wedge, luck: RandomStream) -> Realm | None:
    stars = len(wedge.stars)
    neutrals = stars // _PLANETS_A_NEUTRAL
    possible, borders = wedge.inner_lanes(), wedge.border_lanes()
    # In a truce fleets keep to their own planets, so those must hang together by themselves.
    at_home = links_of(stars, (lane for lane in possible if min(lane) >= neutrals))
    everywhere = links_of(stars, possible)
    if len(distances(at_home, neutrals)) < stars - neutrals or len(islands(everywhere)) > 1:
        return None
    if not borders and not wedge.core:
        return None
    # Two sides meet on both flanks, so each of their border lanes is there twice.
    wanted = (1 if wedge.sides == 2 else 2) + stars // _PLANETS_A_BORDER_LANE
    borders = sorted(luck.shuffled(borders)[:wanted])
    capitals = _capitals(at_home, range(neutrals, stars), _ends_of(borders), luck)
    nearest = _nearest(everywhere, capitals) | _nearest(at_home, capitals)
    sectors = [nearest[star] for star in range(stars)]
    return Realm(
        wedge, neutrals, sectors, _choose_lanes(possible, sectors, neutrals, luck), borders
    )


def _capitals(links: Links, held: range, frontier: set[int], luck: RandomStream) -> list[int]:
    """Spread out from the rim, then moved to the middles of their sectors, behind the frontier."""
    away = {star: distances(links, star) for star in held}
    capitals = [held[-1]]
    while len(capitals) < round(len(held) / _PLANETS_A_SECTOR):
        capitals.append(
            max(luck.shuffled(held), key=lambda star: min(away[seat][star] for seat in capitals))
        )

    def middle(sector: list[int]) -> int:
        return min(
            sector, key=lambda star: (star in frontier, sum(map(away[star].__getitem__, sector)))
        )

    for _ in range(_SETTLINGS):
        nearest = _nearest(links, capitals)
        capitals = [middle([star for star in held if nearest[star] == seat]) for seat in capitals]
    return capitals


def _nearest(links: Links, capitals: list[int]) -> dict[int, int]:
    """For each star that can be reached, its capital. Every sector is in one piece."""
    nearest = {capital: capital for capital in capitals}
    frontier = list(capitals)
    for star in frontier:
        for neighbour in links[star]:
            if neighbour not in nearest:
                nearest[neighbour] = nearest[star]
                frontier.append(neighbour)
    return nearest


def _choose_lanes(
    possible: list[Lane], sectors: list[int], neutrals: int, luck: RandomStream
) -> list[Lane]:
    """A spanning tree and some loops. Two sectors share one lane at most: a chokepoint."""
    group = list(range(len(sectors)))
    bridged: set[frozenset[int]] = set()
    chosen = []
    for one, other in sorted(
        luck.shuffled(possible),
        key=lambda lane: (min(lane) < neutrals, sectors[lane[0]] != sectors[lane[1]]),
    ):
        pair = frozenset((sectors[one], sectors[other]))
        if group[one] != group[other]:
            old, new = group[one], group[other]
            group = [new if label == old else label for label in group]
        elif len(pair) == 1:
            if not luck.happens(_LOOPS_WITHIN_SECTORS):
                continue
        elif pair in bridged or not luck.happens(_LOOPS_BETWEEN_SECTORS):
            continue
        bridged.add(pair)
        chosen.append((one, other))
    return sorted(chosen)


def _ends_of(lanes: list[Lane]) -> set[int]:
    return {star for lane in lanes for star in lane}
