"""Guessing the units behind an enemy's marine bars, which decide how it will heal and train."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import chain
from typing import Final

from msgspec.structs import replace

from nineTox.ai.enemy_wounds import Wounds, wounds_of
from nineTox.ai.marine_groups import main_fleet_place
from nineTox.rules.model.army import Unit, by_place, ids_of, power_of
from nineTox.rules.model.terms import INVESTABLE, Place, Rank, Side, UnitId
from nineTox.rules.model.view import View
from nineTox.rules.sections.units import can_invest_at

_TRAINEES: Final = (2, 3)  # classes

Guess = list[tuple[int, Rank]]  # each unit's power and class


def likely_marines(
    view: View, side: Side, fewest: list[Unit], ids: Iterator[UnitId]
) -> Iterator[Unit]:
    """An enemy's marines as they probably are, given the fewest that would fill its bars."""
    wounds, stacks = wounds_of(view, side), by_place(fewest)
    for place, stack in stacks.items():
        power, (lost, bloodied) = power_of(stack), wounds.get(place, Wounds())
        units = (
            _watched(view, place, power)
            or _as_pickets(view, side, place, power)
            or _as_a_fleet(view, side, place, power, lost)
        )
        numbers = chain(reversed(ids_of(stack)), ids)  # any commander rides with the last
        for share, rank in reversed(units):
            kit = INVESTABLE[: rank + 1]
            yield replace(
                stack[0], id=next(numbers), power=share, kit=kit, best_rank=rank, bloodied=bloodied
            )


def _watched(view: View, place: Place, power: int) -> Guess | None:
    """The marines that agents have seen in a place, if their power is still that of its bar."""
    report = view.reports.get(place)
    if report is None or report.round < view.round:
        return None
    seen = sorted((unit.power, unit.rank) for unit in report.units if unit.marine)
    return seen if sum(share for share, _ in seen) == power else None


def _as_pickets(view: View, side: Side, place: Place, power: int) -> Guess | None:
    """Where one fleet can be everywhere, the small stacks apart from it are militia."""
    militia, *_, elite = view.ruleset.units.power
    apart = power <= militia or (power < elite and place != main_fleet_place(view, side))
    if view.board.rules.range or not apart:
        return None
    return [(min(militia, left), 0) for left in range(power, 0, -militia)]


def _as_a_fleet(view: View, side: Side, place: Place, power: int, lost: float) -> Guess:
    """As many elite units as the stack will heal into, and at home, two still in training."""
    full = view.ruleset.units.power
    at_home = can_invest_at(view.board, side, place) and view.board.rules.range
    ranks = _TRAINEES if at_home and power >= 2 * sum(full[each] for each in _TRAINEES) else ()
    units = [(full[rank], rank) for rank in ranks]
    power -= sum(share for share, _ in units)
    number = min(power, max(-(-power // full[-1]), round((power + lost) / full[-1])))
    if lost:
        return units + [((power + at) // number, len(full) - 1) for at in range(number)]
    rest = power - (number - 1) * full[-1]
    return [*units, (rest, bisect_left(full, rest)), *[(full[-1], len(full) - 1)] * (number - 1)]
