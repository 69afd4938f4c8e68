"""Guards: levied as the threat demands, and ferried to where the enemy can come."""

from collections.abc import Sequence
from typing import Final

from nineTox.ai.planner import Plan, Turn
from nineTox.ai.prices import Prices
from nineTox.ai.style import Style
from nineTox.rules.knowledge.guards import safe_posts
from nineTox.rules.model.army import Unit, ids_of
from nineTox.rules.model.orders import Ferry, Levy
from nineTox.rules.model.terms import Place, PlanetId
from nineTox.rules.model.view import View
from nineTox.rules.sections.guard_limit import is_trained
from nineTox.rules.sections.routes import obstacles

_GROWTH: Final = 1.1  # of a fleet, by healing and investment, before it strikes
_MAX_FERRIES: Final = 40


def invaders(prices: Prices) -> dict[PlanetId, int]:
    """The most marine power that could come to each planet, sweeping weak fleets aside."""
    view = prices.view
    found = dict.fromkeys(view.held_by(view.me), 0)
    for enemy in filter(prices.moves_next, prices.enemies):
        walls = frozenset(
            [
                place
                for place, owner in view.board.fleets.items()
                if view.board.hostile(enemy, owner)
                and view.bars[place].power > 0.6 * prices.marines[enemy]
            ]
        )
        zones = view.galaxy.zones(walls)
        massed: dict[Place, int] = {}
        for place, bars in view.bars.items():
            if bars.side == enemy:
                massed[zones[place]] = massed.get(zones[place], 0) + bars.marine
        for at in found:
            found[at] = max(found[at], int(massed.get(zones[at], 0) * _GROWTH))
    return found


def garrison(turn: Turn, style: Style) -> Plan:
    view = turn.view
    prices = Prices(view, style)
    threats = invaders(prices)
    zones = view.galaxy.zones(obstacles(view.board, view.me))
    linked: dict[Place, dict[PlanetId, int]] = {}
    for at in sorted(threats, key=lambda at: -prices.planet(at)):
        need = int(threats[at] * (style.citadel if prices.is_vital(at) else style.garrison))
        if at in view.galaxy.capitals:
            need = max(need, int(style.home_guard * prices.threat()))
        need -= view.bars[at].marine if at in view.bars else 0
        linked.setdefault(zones[at], {})[at] = max(0, need)
    for needs in linked.values():
        if any(needs.values()):
            yield from _levy(turn, prices, needs)
            yield from _ferry(turn, _shared_out(turn.view, prices, needs))


def _guards_on(view: View, at: PlanetId) -> int:
    return view.bars[at].guard if at in view.bars else 0


def _levy(turn: Turn, prices: Prices, wanted: dict[PlanetId, int]) -> Plan:
    """Fresh people first, from the safest planets. Only a vital one is worth draining for."""
    view = turn.view
    militia = view.ruleset.units.power[0]
    pool = sum([_guards_on(view, at) for at in wanted])
    short = (sum(wanted.values()) - pool) // militia
    dire = (sum([need for at, need in wanted.items() if prices.is_vital(at)]) - pool) // militia
    working = [at for at in reversed(wanted) if not view.planets[at].idle]
    counts = {}
    for at in sorted(working, key=lambda at: wanted[at] > 0):
        counts[at] = max(0, min(short, view.planets[at].fresh - prices.style.reserve))
        short, dire = short - counts[at], dire - counts[at]
    for at, count in counts.items():
        pressed = max(0, min(dire, view.planets[at].steps_left - count))
        dire -= pressed
        if count + pressed:
            yield Levy(at, count + pressed)


def _shared_out(view: View, prices: Prices, needs: dict[PlanetId, int]) -> dict[PlanetId, int]:
    """With too few guards, all but vital planets go equally short: invaders pick the weakest."""
    pool, claimed = sum([_guards_on(view, at) for at in needs]), sum(needs.values())
    style, shares = prices.style, {}
    for at, need in needs.items():
        citadel = at in view.galaxy.capitals if style.home_guard else prices.is_vital(at)
        in_full = citadel or not need or not style.spread
        shares[at] = min(need, pool if in_full else pool * need // claimed)
        pool, claimed = pool - shares[at], claimed - need
    return shares


def _ferry(turn: Turn, shares: dict[PlanetId, int]) -> Plan:
    view = turn.view
    gaps = {at: share - _guards_on(view, at) for at, share in shares.items()}
    donors = [at for at in reversed(gaps) if gaps[at] < 0]
    ferries = 0
    for at, share in shares.items():
        while donors and gaps[at] > 2 + share // 10 and ferries < _MAX_FERRIES:
            donor = donors[-1]
            party = _party(turn.view, donor, at, min(gaps[at], -gaps[donor]))
            moved = sum([unit.power for unit in party])
            gaps[at] -= moved
            gaps[donor] += moved
            if gaps[at] > 2 + share // 10 or gaps[donor] > -2:
                donors.pop()
            if party:
                ferries += 1
                yield Ferry(ids_of(party), at)


def _party(view: View, origin: PlanetId, goal: PlanetId, power: int) -> Sequence[Unit]:
    """Guards with no more than this power, for whom there are posts (U7)."""
    posts = safe_posts(view, goal)
    party = []
    for unit in sorted(view.units_at(origin), key=lambda unit: -unit.power):
        if unit.power > power or unit.marine:
            continue
        needs_a_post = is_trained(view.ruleset, unit.rank)
        if posts > 0 or not needs_a_post:
            party.append(unit)
            power -= unit.power
            posts -= needs_a_post
    return party
