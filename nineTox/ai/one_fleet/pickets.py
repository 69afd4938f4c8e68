"""Placing the AI's pickets: a marine on each planet against raids (R1), and the rest in sieges."""

from collections.abc import Sequence

from nineTox.ai.marine_groups import fleets, groups, is_picket, marines, send
from nineTox.ai.one_fleet.sieges import lay_siege, siege_posts
from nineTox.ai.planner import Plan, Turn
from nineTox.ai.prices import Prices
from nineTox.ai.style import Style
from nineTox.rules.knowledge.order_building import ready_marines
from nineTox.rules.model.army import Unit
from nineTox.rules.model.terms import PlanetId
from nineTox.rules.sections.bars import is_covered
from nineTox.rules.sections.routes import obstacles


def post_pickets(turn: Turn, style: Style) -> Plan:
    """Send pickets to cover the most valuable planets first, and any left over to lay siege."""
    view = turn.view
    prices = Prices(view, style)
    zones = view.galaxy.zones(obstacles(view.board, view.me))
    free = [
        unit for unit in marines(view) if is_picket(unit) and not (unit.raided or unit.committed)
    ]
    homes = _needing_cover(prices, free)
    offset = view.galaxy.orbits.start if style.aloft else 0  # planet to picket's place
    for group in groups(view, free):
        origin = group[0].place
        wanted = [at for at in homes if zones[at] == zones[origin]][: len(group)]
        posts = siege_posts(prices, origin)[: style.besiegers]
        # A siege takes a picket from home only if it is worth more than the least planet's cover.
        for sieges, (worth, _) in enumerate(posts):
            none_to_spare = wanted and len(wanted) + sieges >= len(group)
            if (
                none_to_spare
                and worth > prices.harm(wanted[-1], prices.raid_steps()) * style.fleet.cover
            ):
                wanted.pop()
        spare = []
        for unit in group:
            if unit.place - offset in wanted:
                wanted.remove(unit.place - offset)
            else:
                spare.append(unit)
        spare = ready_marines(turn.view, spare) if spare else []
        for at, unit in zip(wanted, spare, strict=False):
            yield from send([unit], at + offset)
        yield from lay_siege(view, spare[len(wanted) :], [place for _, place in posts])
    yield from _cover_with_the_fleet(turn, style)


def _needing_cover(prices: Prices, free: Sequence[Unit]) -> list[PlanetId]:
    """The planets that a raid could hurt if the `free` marines left, the most valuable first."""
    view, leaving = prices.view, {unit.id for unit in free}
    if not any(map(prices.moves_next, prices.enemies)):
        return []
    covered = {view.galaxy.planet_at(u.place) for u in marines(view) if u.id not in leaving}
    homes = [
        at for at in view.held_by(view.me) if view.planets[at].population and at not in covered
    ]
    return sorted(homes, key=lambda at: -prices.planet(at))


def _cover_with_the_fleet(turn: Turn, style: Style) -> Plan:
    """Cover bare planets with the fleet's weakest units, where a raid would cost more than that."""
    view = turn.view
    bare = [at for at in view.held_by(view.me) if not is_covered(view.board, view.bars, at)]
    if not bare:
        return
    prices = Prices(view, style)
    steps = prices.raid_steps()
    bare.sort(key=lambda at: -prices.harm(at, steps))
    for units in fleets(view)[:1]:
        weakest = units[::-1][: len(units) // 3]
        for at, unit in zip(bare, weakest, strict=False):
            cost = unit.power * prices.marine * style.fleet.detachment
            if prices.harm(at, steps / len(bare)) > cost:
                yield from send([unit], at)
