"""The map, which never changes and which everybody knows, and path-finding on it (G1, G4).

A place is a number: first the surfaces, then the orbits, then the lanes. So a planet's number is
also its surface.
"""

from collections.abc import Callable, Container, Iterable, Sequence
from functools import lru_cache, partial
from typing import Annotated, NamedTuple

from msgspec import Meta

from nineTox.rules.model.caching import cached
from nineTox.rules.model.terms import (
    MAX_LANES,
    MAX_PLANETS,
    Arena,
    Jobs,
    Name,
    Percent,
    Place,
    PlanetId,
    Posture,
    Record,
    Strategy,
)

Coordinate = Annotated[int, Meta(ge=0, le=5_000)]


class Trait(Record, frozen=True):
    """A sector's or a structure's percentage bonus, under whichever conditions are set (B3)."""

    name: Name
    percent: Percent
    strategy: Strategy | None = None
    against: Strategy | None = None
    posture: Posture | None = None


class Sector(Record, frozen=True):
    name: Name
    capital: PlanetId
    traits: tuple[Trait, ...] = ()


class World(Record, frozen=True):
    """What is fixed about a planet. Planets that are neighbours lie about 10 apart in x and y."""

    name: Name
    sector: PlanetId
    x: Coordinate
    y: Coordinate
    most_jobs: Jobs
    guard_limit: bool = True


def steps_from(neighbours: Sequence[Sequence[int]], origins: Iterable[int]) -> dict[int, int]:
    """How many steps each node of a graph is from the nearest of `origins`, the nearest first."""
    found = dict.fromkeys(origins, 0)
    queue = list(found)
    for node in queue:
        for neighbour in neighbours[node]:
            if neighbour not in found:
                found[neighbour] = found[node] + 1
                queue.append(neighbour)
    return found


class Range(NamedTuple):
    """How far a force can get. It includes the barred places at which its ways end."""

    places: dict[Place, int]  # each with the moves flown to it, of which a lane has two
    stops: frozenset[Place]  # the orbits and lanes that it cannot fly on from


class Galaxy(Record, frozen=True, dict=True, gc=True):
    """The planets, sectors and lanes, and the places that they make."""

    worlds: Annotated[tuple[World, ...], Meta(max_length=MAX_PLANETS)]
    sectors: Annotated[tuple[Sector, ...], Meta(max_length=MAX_PLANETS)]
    lanes: Annotated[tuple[tuple[PlanetId, PlanetId], ...], Meta(max_length=MAX_LANES)]

    def __hash__(self) -> int:
        return hash(self.lanes)  # the worlds hold dicts

    @cached
    def surfaces(self) -> range:
        return range(len(self.worlds))

    @cached
    def orbits(self) -> range:
        return range(len(self.worlds), 2 * len(self.worlds))

    @cached
    def lane_places(self) -> range:
        return range(self.orbits.stop, self.orbits.stop + len(self.lanes))

    @cached
    def places(self) -> range:
        return range(self.lane_places.stop)

    @cached
    def capitals(self) -> frozenset[PlanetId]:
        return frozenset(sector.capital for sector in self.sectors)

    @cached
    def neighbours(self) -> tuple[tuple[Place, ...], ...]:
        """For each place, the places one move away. An orbit lists its surface first."""
        joined: list[list[Place]] = [[orbit] for orbit in self.orbits]
        joined += [[surface] for surface in self.surfaces]
        for lane, ends in zip(self.lane_places, self.lanes, strict=True):
            joined.append([self.orbit(end) for end in ends])
            for end in ends:
                joined[self.orbit(end)].append(lane)
        return tuple(map(tuple, joined))

    def orbit(self, planet: PlanetId) -> Place:
        return len(self.worlds) + planet

    def below(self, orbit: Place) -> PlanetId:
        return orbit - len(self.worlds)

    def planet_at(self, place: Place) -> PlanetId | None:
        """The planet that a surface or an orbit belongs to."""
        planets = len(self.worlds)
        return place % planets if place < 2 * planets else None

    def adjoining(self, planet: PlanetId) -> list[PlanetId]:
        """The planets that a lane joins to one."""
        return self._adjoining[planet]

    @cached
    def _adjoining(self) -> list[list[PlanetId]]:
        return [[self.below(orbit) for _, orbit in exits] for exits in self._exits]

    def arena(self, place: Place) -> Arena:
        return "ground" if place < len(self.worlds) else "space"

    def ends(self, lane: Place) -> tuple[PlanetId, PlanetId]:
        """The two planets that a lane joins."""
        return self.lanes[lane - self.lane_places.start]

    def name(self, place: Place) -> str:
        """A place as it reads in a sentence: "Khil", "Khil orbit", "the Khil–Desevro lane"."""
        planet = self.planet_at(place)
        if planet is None:
            one, other = self.ends(place)
            return f"the {self.worlds[one].name}–{self.worlds[other].name} lane"
        return self.worlds[planet].name + (" orbit" if place in self.orbits else "")

    def route(
        self,
        origin: Place,
        goals: Container[Place],
        barred: Container[Place] = (),
        within: Range | None = None,
    ) -> tuple[Place, ...] | None:
        """The shortest way to any of `goals`, with both ends, that enters no barred place."""
        if origin in goals:
            return (origin,)
        came_from: dict[Place, Place] = {origin: origin}
        queue, neighbours = [origin], self.neighbours
        for place in queue:
            for neighbour in self._onward(place, within) if within else neighbours[place]:
                if neighbour in came_from or neighbour in barred:
                    continue
                if neighbour in goals:
                    path = [neighbour, place]
                    while path[-1] != origin:
                        path.append(came_from[path[-1]])
                    return tuple(reversed(path))
                came_from[neighbour] = place
                queue.append(neighbour)
        return None

    def _onward(self, place: Place, within: Range) -> list[Place]:
        onward = self.surfaces if place in within.stops else within.places
        return [where for where in self.neighbours[place] if where in onward]

    def distances(self, origins: Iterable[Place]) -> dict[Place, int]:
        """How many moves each place is from the nearest of `origins`. A lane is two moves long."""
        return self._distances(tuple(origins))

    @cached
    def _distances(self) -> Callable[[tuple[Place, ...]], dict[Place, int]]:
        return lru_cache(maxsize=256)(partial(steps_from, self.neighbours))

    def distances_from(self, origin: Place) -> dict[Place, int]:
        return self._distances((origin,))

    @cached
    def zones(self) -> Callable[[frozenset[Place]], tuple[Place, ...]]:
        """A function from the barred places to a label for each place.

        Places with the same label are connected. The barred places seldom change between calls, so
        results are cached.
        """
        return lru_cache(maxsize=128)(self._label_zones)

    def _label_zones(self, barred: frozenset[Place]) -> tuple[Place, ...]:
        # It walks from orbit to orbit, and labels each one's surface and lanes on the way.
        labels, exits, planets = list(self.places), self._exits, len(self.worlds)
        unseen = set(self.orbits) - barred
        for first in self.orbits:
            if first in unseen:
                unseen.remove(first)
                queue = [first]
                for orbit in queue:
                    if (surface := orbit - planets) not in barred:
                        labels[surface] = first
                    for lane, beyond in exits[surface]:
                        if lane not in barred:
                            labels[lane] = first
                            if beyond in unseen:
                                unseen.remove(beyond)
                                labels[beyond] = first
                                queue.append(beyond)
        return tuple(labels)

    @cached
    def _exits(self) -> list[list[tuple[Place, Place]]]:
        """For each planet, its lanes, each with the orbit at its other end."""
        exits: list[list[tuple[Place, Place]]] = [[] for _ in self.worlds]
        for lane, (one, other) in zip(self.lane_places, self.lanes, strict=True):
            exits[one].append((lane, self.orbit(other)))
            exits[other].append((lane, self.orbit(one)))
        return exits

    def joined(
        self, origin: Place, barred: frozenset[Place], within: Range | None = None
    ) -> list[Place]:
        """Every place that can be reached from `origin`, itself included, in order.

        `within` must have been found from that origin, and with those places barred.
        """
        if within is None:
            zones = self.zones(barred - {origin})
            own = zones[origin]
            return [place for place, zone in enumerate(zones) if zone == own]
        return sorted({origin, *(within.places.keys() - barred)})

    @cached
    def nearby(self) -> Callable[[Place, int, frozenset[Place], frozenset[Place]], Range]:
        """A cached function from a place, moves, halts and barred places to a `Range`.

        Landing and taking off cost no move. A way ends at a halt, and one that begins at a halt
        leads away from the others if it can.
        """
        return lru_cache(maxsize=4_096)(self._find_nearby)

    def _find_nearby(
        self, start: Place, moves: int, halts: frozenset[Place], barred: frozenset[Place]
    ) -> Range:
        planets, neighbours = len(self.worlds), self.neighbours
        first = self.orbit(start) if start < planets else start
        found, stops, queue = {start: 0, first: 0}, set(), [first]
        for place in queue:
            if place in barred and place != start:
                stops.add(place)
                continue
            onward = neighbours[place]
            if onward[0] < planets:
                found[onward[0]], onward = found[place], onward[1:]
            if found[place] >= moves or (place in halts and place != first):
                stops.add(place)
                continue
            if place in halts:
                away = tuple(lane for lane in onward if not halts.issuperset(neighbours[lane]))
                onward = away or onward
            for each in onward:
                if each not in found:
                    found[each] = found[place] + 1
                    queue.append(each)
        return Range(found, frozenset(stops))


def spot_of(galaxy: Galaxy, place: Place) -> Place:
    """The spot that a place belongs to: its planet, or the lane itself."""
    planet = galaxy.planet_at(place)
    return place if planet is None else planet


def places_at(galaxy: Galaxy, spot: Place) -> tuple[Place, ...]:
    """The places of a spot: a planet's orbit and then its surface, or just the lane."""
    return (galaxy.orbit(spot), spot) if spot in galaxy.surfaces else (spot,)
