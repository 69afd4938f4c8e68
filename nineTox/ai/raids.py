"""Raiding: the last thing that a fleet does in its turn, if anything lies open."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from nineTox.ai.marine_groups import fleets, gather, gathered
from nineTox.ai.planner import Plan, Turn
from nineTox.ai.prices import Appraisal
from nineTox.ai.style import Style
from nineTox.rules.model.army import Unit, power_of
from nineTox.rules.model.battle import Passage
from nineTox.rules.model.orders import Blockade, Move, Raid
from nineTox.rules.model.terms import Place, PlanetId
from nineTox.rules.model.view import View
from nineTox.rules.sections.routes import bordering, obstacles, raid_reach, raid_targets

_MOST_LANES_WEIGHED: Final = 4


class Foray(NamedTuple):
    worth: float
    passages: tuple[Passage, ...]


def raid(turn: Turn, style: Style) -> Plan:
    if turn.view.board.truce:
        return
    for units in fleets(turn.view)[:1]:
        if (foray := best_raid(Appraisal(turn.view, style), units)) is None:
            return
        yield from gather(turn, units)
        view = turn.view
        raiders = gathered(view, units)
        place = view.army.units[raiders[0]].place
        if place in view.galaxy.lane_places:
            barred = obstacles(view.board, view.me)
            ends = [end for end in view.galaxy.neighbours[place] if end not in barred]
            yield from (Move(raiders, end) for end in ends[:1])
        elif view.board.keeps_blockade(view.me, place):
            yield Blockade(place - view.galaxy.orbits.start, lift=True)
        yield Raid(raiders, foray.passages)


def best_raid(appraisal: Appraisal, units: Sequence[Unit]) -> Foray | None:
    """The raid worth most, breaking through one interdictor at most, if any is worth its risk."""
    view, power, origin = appraisal.view, power_of(units), units[0].place
    if not appraisal.style.raids:
        return None
    reach = raid_reach(view.board, view.me, origin)
    forays = [Foray(_spoils(appraisal, power, _open_in(view, reach)), ())]
    for lane in bordering(view.board, reach, view.board.closed_lanes(view.me))[
        :_MOST_LANES_WEIGHED
    ]:
        loss = view.bars[lane].power * appraisal.hits_per_die
        beyond = _open_in(view, raid_reach(view.board, view.me, origin, [lane]))
        worth = _spoils(appraisal, power - loss, beyond) - loss * appraisal.marine_price(view.me)
        forays.append(Foray(worth, (Passage(lane),)))
    best = max(forays, key=lambda foray: foray.worth)
    if best.worth <= 0:
        return None
    # R3: raiders cannot land, and must be opportunistic if they are attacked.
    worth = best.worth - appraisal.exposure(power, "opportunistic") / 2
    return Foray(worth, best.passages) if worth > 0 else None


def _open_in(view: View, reach: Sequence[Place]) -> list[PlanetId]:
    return raid_targets(view.board, view.bars, view.me, reach)


def _spoils(appraisal: Appraisal, power: float, targets: Sequence[PlanetId]) -> float:
    planets, steps, worth = appraisal.view.planets, appraisal.raid_steps(power), 0.0
    for at in sorted(targets, key=lambda at: planets[at].fresh):
        if steps <= 0:
            break
        worth += appraisal.harm(at, steps)
        steps -= planets[at].steps_left
    return worth * appraisal.spite * appraisal.style.ruin
