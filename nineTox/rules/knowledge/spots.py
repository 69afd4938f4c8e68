"""Converting between places and spots. A spot is a lane, or a planet together with its orbit."""

from nineTox.rules.model.galaxy import Galaxy
from nineTox.rules.model.terms import Place


def spot_of(galaxy: Galaxy, place: Place) -> Place:
    """The spot that a place belongs to: its planet, or the lane itself."""
    planet = galaxy.planet_at(place)
    return place if planet is None else planet


def places_at(galaxy: Galaxy, spot: Place) -> tuple[Place, ...]:
    """The places of a spot: a planet's orbit and then its surface, or just the lane."""
    return (galaxy.orbit(spot), spot) if spot in galaxy.surfaces else (spot,)
