"""Bringing garrisons up to strength: by the ferry from those with guards to spare, then by levy."""

from collections.abc import Container
from typing import Final, NamedTuple, get_args

from nineTox.rules.knowledge.planets import guard_posts
from nineTox.rules.knowledge.preview import Draft
from nineTox.rules.knowledge.realm.marines import stays_a_guard
from nineTox.rules.model.army import Post, Unit, ids_of, power_of
from nineTox.rules.model.board import Board
from nineTox.rules.model.orders import Ferry
from nineTox.rules.model.terms import PlanetId, Side, UnitId
from nineTox.rules.model.view import View
from nineTox.rules.sections.flashpoints import frontier_of
from nineTox.rules.sections.routes import flyable

POSTS: Final[tuple[Post, ...]] = get_args(Post)


class Reinforcement(NamedTuple):
    """What is done for the planets of one kind."""

    planets: list[PlanetId]
    ferried: int  # power
    levied: int  # militia
    short: list[PlanetId]


def posts(board: Board, side: Side) -> dict[Post, list[PlanetId]]:
    """A side's planets by kind. A capital on the frontier is of both kinds."""
    held = board.holdings(side).ids
    front = frontier_of(board, side)
    capitals = [planet for planet in held if planet in board.galaxy.capitals]
    rest = [planet for planet in held if planet not in front and planet not in capitals]
    return {"frontier": front, "capitals": capitals, "elsewhere": rest}


def least_guards(board: Board, side: Side, least: dict[Post, int]) -> dict[PlanetId, int]:
    """The guard power that is wanted on each planet, or 0 to leave its guards as they are."""
    wanted: dict[PlanetId, int] = {}
    for post, planets in posts(board, side).items():
        wanted |= {planet: max(least.get(post, 0), wanted.get(planet, 0)) for planet in planets}
    return wanted


def free_guards(view: View, least: dict[Post, int]) -> set[UnitId]:
    """The guards that may become marines, on the planets that have a least guard power.

    They are those above the least, and the equipped ones whose place militia can take.
    """
    free, militia = set(), view.ruleset.units.power[0]
    for planet, wanted in least_guards(view.board, view.me, least).items():
        guards = [unit for unit in view.units_at(planet) if stays_a_guard(unit) and wanted]
        posts = None if view.ruleset.units.limited_from else guard_posts(view, planet)
        power, count = power_of(guards), len(guards)
        for unit in sorted(guards, key=lambda unit: (unit.goal is not None, -unit.rank)):
            lack = wanted - (power - unit.power)
            has_room = posts is None or lack <= (posts - count + 1) * militia
            if lack <= 0 or (unit.kit and not unit.goal and has_room):
                free.add(unit.id)
                power, count = power - unit.power, count - 1
    return free


def reinforce(
    draft: Draft, least: dict[Post, int], busy: Container[UnitId]
) -> dict[Post, Reinforcement]:
    """Give each planet its least guard power. A kind whose least is 0 keeps the guards it has."""
    kinds = posts(draft.state.board, draft.side)
    garrisons = _Garrisons(draft, least_guards(draft.state.board, draft.side, least), busy)
    return {post: garrisons.fill(planets) for post, planets in kinds.items()}


class _Garrisons:
    def __init__(self, draft: Draft, wanted: dict[PlanetId, int], busy: Container[UnitId]) -> None:
        self._draft, self._wanted, self._busy = draft, wanted, busy
        self._militia = draft.state.ruleset.units.power[0]

    def _guards(self, planet: PlanetId) -> list[Unit]:
        there = self._draft.units_on(planet)
        return [unit for unit in there if stays_a_guard(unit) and unit.id not in self._busy]

    def _lack(self, planet: PlanetId) -> int:
        return self._wanted[planet] - power_of(self._guards(planet))

    def _wants_more(self, planet: PlanetId) -> bool:
        return self._militia_for(planet) > 0

    def fill(self, planets: list[PlanetId]) -> Reinforcement:
        """Fill these planets evenly: each gets its share of the spare guards before any levy."""
        lacking = sorted(filter(self._wants_more, planets), key=self._lack, reverse=True)
        sources = {planet: self._sources(planet) for planet in lacking}
        ferried = levied = 0
        for done, planet in enumerate(lacking):
            for source in sources[planet]:
                sharing = sum([source in sources[each] for each in lacking[done:]])
                ferried += self._ferry_spare(source, planet, sharing)
        for planet in lacking:
            levied += len(self._draft.levy(planet, self._militia_for(planet)))
        # The neediest planet takes its next source, so that a shortage is shared.
        while needy := [
            planet for planet in lacking if sources[planet] and self._wants_more(planet)
        ]:
            planet = max(needy, key=self._lack)
            source = sources[planet].pop(0)
            ferried += self._ferry_spare(source, planet, 1)
            if self._lack(source) <= 0:
                levied += self._draft.levy_for(source, planet, self._militia_for(planet))
        return Reinforcement(planets, ferried, levied, list(filter(self._wants_more, lacking)))

    def _militia_for(self, planet: PlanetId) -> int:
        return min(-(-self._lack(planet) // self._militia), self._draft.room_on(planet))

    def _sources(self, goal: PlanetId) -> list[PlanetId]:
        """The planets from which the ferry runs to one, the nearest first."""
        board, side = self._draft.state.board, self._draft.side
        near = [
            planet
            for planet in flyable(board, side, goal)
            if planet in self._wanted and planet != goal
        ]
        return sorted(near, key=board.galaxy.distances_from(goal).__getitem__)

    def _ferry_spare(self, source: PlanetId, goal: PlanetId, sharing: int) -> int:
        """Ferry one share of what a planet has above its own least, and return the power sent."""
        spare = -self._lack(source) // sharing if self._wanted[source] else 0
        lack, room, sent = self._lack(goal), self._draft.room_on(goal), list[Unit]()
        for unit in sorted(self._guards(source), key=lambda unit: unit.rank) if spare > 0 else ():
            if lack > 0 and len(sent) < room and unit.start is None and unit.power <= spare:
                sent.append(unit)
                lack, spare = lack - unit.power, spare - unit.power
        return power_of(sent) if sent and self._draft.give(Ferry(ids_of(sent), goal)) else 0
