"""Records of a side's supply: its regions, their output, and the units that go short."""

from nineTox.rules.model.terms import (
    INPUTS,
    RESOURCES,
    Kit,
    Place,
    PlanetId,
    Record,
    Resource,
    UnitId,
)


class Region(Record, frozen=True):
    """Planets that can supply one another (E3). `workers` and `left` have every resource."""

    planets: tuple[PlanetId, ...]
    workers: dict[Resource, int]
    left: dict[Resource, int]  # workers whose output nobody takes
    takeoff_ships: int = 0  # starships for marines that would take off

    def used(self, resource: Resource) -> int:
        return self.workers[resource] - self.left[resource]

    @property
    def spare_kinds(self) -> set[Resource]:
        """The kinds of resource that a unit could be given now."""
        left = self.left
        return {product for product, raw in INPUTS.items() if left[product] and left[raw]}

    def spare(self, resource: Resource) -> int:
        """How many more could be delivered, raw input included."""
        return min(self.left[resource], self.left[INPUTS.get(resource, resource)])


NO_WORKERS: dict[Resource, int] = dict.fromkeys(RESOURCES, 0)
BARREN = Region((), NO_WORKERS, NO_WORKERS)


class Supply(Record, frozen=True):
    """One side's regions, and what each of its units lacks (E3, E4)."""

    zones: tuple[Place, ...]  # for each place, the key of its region
    regions: dict[Place, Region]  # only those with a planet of the side
    lacks: dict[UnitId, Kit]  # only units that go short

    def region_at(self, place: Place) -> Region:
        return self.regions.get(self.zones[place], BARREN)
