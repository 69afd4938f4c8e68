"""What a side gets for its deeds beside flashpoints: bounties, trade, salvage and risings (P2)."""

from collections.abc import Sequence

from nineTox.rules.events.perks import Deed, Earned, Mended, Risen, Salvaged
from nineTox.rules.events.units import Levied
from nineTox.rules.model.army import Unit, power_of
from nineTox.rules.model.battle import Battle
from nineTox.rules.model.board import Board, blockaded
from nineTox.rules.model.ruleset import Work
from nineTox.rules.model.terms import MAX_UNITS, Place, PlanetId, Side
from nineTox.rules.sections.garrison import guard_limit
from nineTox.rules.sections.transaction import Transaction


def earn(tx: Transaction, side: Side, deed: Deed, points: int, place: Place | None = None) -> None:
    if points:
        tx.emit(Earned(side, deed, points, place))


def trade_of(board: Board, planet: PlanetId, work: Work) -> int:
    """What a work pays in each turn on a planet, for its lanes to those of other holders (W7)."""
    holder, adjoining = board.planets[planet].holder, board.galaxy.adjoining(planet)
    return work.pay * sum([board.planets[each].holder != holder for each in adjoining])


def income(board: Board, side: Side) -> dict[Deed, int]:
    """What a side is paid as its turn opens, in the rounds in which flashpoints pay."""
    bounties, fleets = board.rules_of(side).bounties, board.fleets
    planets = [(planet, board.planets[planet]) for planet in board.holdings(side).ids]
    works = {planet: it.work for planet, it in planets if it.work and not it.blockaded}
    blockades = [
        at for at in blockaded(board.planets) if fleets.get(board.galaxy.orbit(at)) == side
    ]
    found: dict[Deed, int] = {
        "trade": sum([trade_of(board, *each) for each in works.items()]),
        "work": bounties.work * len(works),
        "blockade": bounties.blockade * len(blockades),
        "turn": bounties.turn,
    }
    return {deed: points for deed, points in found.items() if points}


def take_spoils(tx: Transaction, battle: Battle) -> None:
    """After a space battle, pay each side for the power that it destroyed, and let it salvage."""
    for side, destroyed in zip(battle.sides, reversed(battle.losses or (0, 0)), strict=True):
        rules = tx.rules_of(side)
        earn(tx, side, "kill", rules.bounties.kill * destroyed, battle.place)
        if power := destroyed * rules.campaign.salvage_percent // 100:
            _salvage(tx, side, tx.state.survivors(side, tx.state.battle_secrets[side].units), power)


def _salvage(tx: Transaction, side: Side, units: Sequence[Unit], power: int) -> None:
    full, gains = tx.ruleset.units.power, {}
    for unit in sorted(units, key=lambda unit: unit.power):
        if gain := min(power, full[unit.rank] - unit.power):
            gains[unit.id], power = gain, power - gain
    if gains:
        tx.emit(Mended(side, tuple(gains.items())))
        tx.emit(Salvaged(side, units[0].place, sum(gains.values())))


def rising_on(board: Board, side: Side, planet: PlanetId) -> int:
    """How many militia would rise for a side on a planet that it took."""
    rules, people = board.rules_of(side), board.planets[planet].population
    limit = guard_limit(rules, board.galaxy.worlds[planet], people)
    return min(rules.campaign.rising, limit, people)


def reward_capture(tx: Transaction, side: Side, planet: PlanetId) -> None:
    earn(tx, side, "capture", tx.rules_of(side).bounties.capture, planet)
    army, sector = tx.state.armies[side], tx.galaxy.worlds[planet].sector
    count = min(rising_on(tx.state.board, side, planet), MAX_UNITS - len(army.units))
    power = tx.ruleset.units.power[0]
    if militia := [Unit(army.raised + 1 + each, sector, planet, power) for each in range(count)]:
        tx.emit(Levied(side, tuple(militia)))
        tx.emit(Risen(side, planet, power_of(militia)))
