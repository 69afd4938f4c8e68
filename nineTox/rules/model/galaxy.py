"""The map, which never changes and which everybody knows, and path-finding on it (G1, G4).

A place is a number: first the surfaces, then the orbits, then the lanes. So a planet's number is
also its surface.
"""

from collections.abc import Callable, Container
from functools import lru_cache
from typing import Annotated

from msgspec import Meta

from nineTox.rules.model.caching import cached
from nineTox.rules.model.terms import (
    MAX_LANES,
    MAX_PLANETS,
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

    def planet_at(self, place: Place) -> PlanetId | None:
        """The planet that a surface or an orbit belongs to."""
        planets = len(self.worlds)
        return place % planets if place < 2 * planets else None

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
        self, origin: Place, goals: Container[Place], barred: Container[Place] = ()
    ) -> tuple[Place, ...] | None:
        """The shortest way to any of `goals`, with both ends, that enters no barred place."""
        came_from: dict[Place, Place] = {origin: origin}
        queue, neighbours = [origin], self.neighbours
        for place in queue:
            if place in goals:
                path = [place]
                while path[-1] != origin:
                    path.append(came_from[path[-1]])
                return tuple(reversed(path))
            for neighbour in neighbours[place]:
                if neighbour not in came_from and neighbour not in barred:
                    came_from[neighbour] = place
                    queue.append(neighbour)
        return None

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

    def joined(self, origin: Place, barred: frozenset[Place]) -> list[Place]:
        """Every place that can be reached from `origin`, itself included."""
        zones = self.zones(barred - {origin})
        own = zones[origin]
        return [place for place, zone in enumerate(zones) if zone == own]
