"""A spot is what a player points at: a lane, or a planet together with its orbit."""

from nineTox.rules.model.galaxy import Galaxy
from nineTox.rules.model.terms import Place


def spot_of(galaxy: Galaxy, place: Place) -> Place:
    planet = galaxy.planet_at(place)
    return place if planet is None else planet


def places_at(galaxy: Galaxy, spot: Place) -> tuple[Place, ...]:
    """A planet's orbit and then its surface, or a lane."""
    return (galaxy.orbit(spot), spot) if spot in galaxy.surfaces else (spot,)
