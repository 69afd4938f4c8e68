"""The AI's guards: levying as many as the threat demands, and ferrying them to where it is."""

from collections.abc import Sequence
from itertools import islice
from typing import Final

from nineTox.ai.planner import Plan, Turn
from nineTox.ai.prices import Prices
from nineTox.ai.style import Style
from nineTox.rules.knowledge.planets import safe_posts
from nineTox.rules.model.army import Unit, ids_of
from nineTox.rules.model.orders import Ferry, Levy
from nineTox.rules.model.terms import Place, PlanetId
from nineTox.rules.model.view import View
from nineTox.rules.sections.garrison import is_trained
from nineTox.rules.sections.routes import obstacles

_GROWTH: Final = 1.1  # of a fleet, by healing and investment, before it strikes
_MAX_FERRIES, _FERRIES_IN_HASTE = 40, 4


def invaders(prices: Prices) -> dict[PlanetId, int]:
    """The most marine power that could come to each planet, sweeping weak fleets aside."""
    view = prices.view
    found = dict.fromkeys(view.held_by(view.me), 0)
    for enemy in filter(prices.moves_next, prices.enemies):
        barred = frozenset(
            [
                place
                for place, owner in view.board.fleets.items()
                if view.board.hostile(enemy, owner)
                and view.bars[place].power > 0.6 * prices.marines[enemy]
            ]
        )
        zones = view.galaxy.zones(barred)
        power_by_zone: dict[Place, int] = {}
        for place, bars in view.bars.items():
            if bars.side == enemy:
                power_by_zone[zones[place]] = power_by_zone.get(zones[place], 0) + bars.marine
        for at in found:
            found[at] = max(found[at], int(power_by_zone.get(zones[at], 0) * _GROWTH))
    return found


def garrison(turn: Turn, style: Style) -> Plan:
    """Work out the guard power that each planet needs, then levy and ferry to provide it."""
    view = turn.view
    prices = Prices(view, style)
    threats = invaders(prices)
    zones = view.galaxy.zones(obstacles(view.board, view.me))
    linked: dict[Place, dict[PlanetId, int]] = {}
    for at in sorted(threats, key=lambda at: -prices.planet(at)):
        need = int(threats[at] * (style.vital_garrison if prices.is_vital(at) else style.garrison))
        if at in view.galaxy.capitals:
            need = max(need, int(style.home_guard * prices.threat))
        need -= view.bars[at].marine if at in view.bars else 0
        linked.setdefault(zones[at], {})[at] = max(0, need)
    for needs in linked.values():
        if any(needs.values()):
            yield from _levy(turn, prices, needs)
            most = _FERRIES_IN_HASTE if style.hasty else _MAX_FERRIES
            yield from islice(_ferry(turn, _shared_out(turn.view, prices, needs)), most)


def _guards_on(view: View, at: PlanetId) -> int:
    return view.bars[at].guard if at in view.bars else 0


def _levy(turn: Turn, prices: Prices, wanted: dict[PlanetId, int]) -> Plan:
    """Levy the guards that are missing, from fresh people on the safest planets first.

    People are drained only to defend a vital planet.
    """
    view = turn.view
    militia = view.ruleset.units.power[0]
    available = sum([_guards_on(view, at) for at in wanted])
    short = (sum(wanted.values()) - available) // militia
    vital_need = sum([need for at, need in wanted.items() if prices.is_vital(at)])
    vital_short = (vital_need - available) // militia
    working = [at for at in reversed(wanted) if not view.planets[at].idle]
    counts = {}
    for at in sorted(working, key=lambda at: wanted[at] > 0):
        counts[at] = max(0, min(short, view.planets[at].fresh - prices.style.reserve))
        short, vital_short = short - counts[at], vital_short - counts[at]
    for at, count in counts.items():
        extra = max(0, min(vital_short, view.planets[at].steps_left - count))
        vital_short -= extra
        if count + extra:
            yield Levy(at, count + extra)


def _shared_out(view: View, prices: Prices, needs: dict[PlanetId, int]) -> dict[PlanetId, int]:
    """Share the available guard power out among planets.

    With too little, all but vital planets go equally short, since invaders pick the weakest.
    """
    available, claimed = sum([_guards_on(view, at) for at in needs]), sum(needs.values())
    style, shares = prices.style, {}
    for at, need in needs.items():
        vital = at in view.galaxy.capitals if style.home_guard else prices.is_vital(at)
        in_full = vital or not need or not style.spread
        shares[at] = min(need, available if in_full else available * need // claimed)
        available, claimed = available - shares[at], claimed - need
    return shares


def _ferry(turn: Turn, shares: dict[PlanetId, int]) -> Plan:
    view = turn.view
    gaps = {at: share - _guards_on(view, at) for at, share in shares.items()}
    donors = [at for at in reversed(gaps) if gaps[at] < 0]
    for at, share in shares.items():
        while donors and gaps[at] > 2 + share // 10:
            donor = donors[-1]
            guards = guards_to_ferry(
                turn.view, turn.view.units_at(donor), at, min(gaps[at], -gaps[donor])
            )
            moved = sum([unit.power for unit in guards])
            gaps[at] -= moved
            gaps[donor] += moved
            if gaps[at] > 2 + share // 10 or gaps[donor] > -2:
                donors.pop()
            if guards:
                yield Ferry(ids_of(guards), at)


def guards_to_ferry(
    view: View, among: Sequence[Unit], goal: PlanetId, power: int
) -> Sequence[Unit]:
    """Guards to ferry: no more than this power, and within the goal's guard limit (U7)."""
    room = safe_posts(view, goal)
    guards = []
    for unit in sorted(among, key=lambda unit: -unit.power):
        if unit.power > power or unit.marine:
            continue
        needs_room = is_trained(view.ruleset, unit.rank)
        if room > 0 or not needs_room:
            guards.append(unit)
            power -= unit.power
            room -= needs_room
    return guards
