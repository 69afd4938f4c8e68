"""How much a piece of news matters to a side, for the briefing and the pace of an AI's turn."""

from collections.abc import Sequence
from typing import Final

from nineTox.chronicle.narration import NewsLine
from nineTox.chronicle.phrases import counted
from nineTox.rules.events.combat import RaidRolled, Settled
from nineTox.rules.events.perks import Upgraded
from nineTox.rules.events.units import Damaged
from nineTox.rules.events.war import Captured, Led, Stepped
from nineTox.rules.knowledge.race import coming_finish, coming_leads, lead_of, nearest_lead, pay_due
from nineTox.rules.model.galaxy import spot_of
from nineTox.rules.model.terms import Place
from nineTox.rules.model.view import View
from nineTox.ui.phrases import marked
from nineTox.ui.text import text
from nineTox.ui.war.order_warnings import Alert

HEADLINES: Final = 3
# The weight of each kind of news when it touches the viewer, and when it does not. Kinds that are
# left out are routine, or have a dialog of their own.
_WEIGHTS: Final = {
    "out": (95, 85),
    "lead": (90, 90),
    "ruling": (88, 88),
    "capture": (80, 35),
    "death": (70, 15),
    "wreck": (66, 5),
    "gun": (61, 4),
    "battle": (60, 20),
    "blockade": (56, 10),
    "siege": (54, 4),
    "harm": (50, 5),
    "operation": (45, 5),
    "strike": (44, 0),
    "loss": (42, 0),
    "alarm": (40, 40),
    "flashpoint": (30, 30),
    "move": (28, 0),
    "perk": (25, 25),
    "seats": (24, 24),
    "raid": (12, 12),
}
_CAPITAL: Final = 12
_ENEMY_UPGRADE: Final = 62
# The loss of a whole force weighs as a battle, and more by its power, but never as a planet's loss.
_MOST_FOR_POWER: Final = 19
_LEAST_FORCE: Final = 10  # power; anything less is a picket


def touches(view: View, line: NewsLine) -> bool:
    """Whether news is of something done to the viewer's team. A watcher has all the fighting."""
    if view.side is None:
        return line.kind in ("battle", "capture", "out")
    team = view.teams.of(view.me)
    if line.battle:
        return any(side in team for side in line.battle.sides)
    if isinstance(line.event, Captured):
        return line.event.former in team
    if line.kind in ("out", "death", "loss", "gun"):  # a gun's victim has its own line of loss
        return line.side in team
    planet = None if line.place is None else view.galaxy.planet_at(line.place)
    is_own_deed = line.side in team and line.kind != "wreck"
    return planet is not None and view.planets[planet].holder in team and not is_own_deed


def weight(view: View, line: NewsLine) -> int:
    """How much a line matters to the viewer. Routine news has 0."""
    if (power := _wiped_out(view, line)) >= _LEAST_FORCE:
        return _WEIGHTS["battle"][0] + min(power, _MOST_FOR_POWER)
    base = _WEIGHTS.get(line.kind, (0, 0))[not touches(view, line)]
    match line.event:
        case Captured(planet=planet):
            return base + _CAPITAL * (planet in view.galaxy.capitals)
        case Upgraded(side=side) if view.side is not None and view.is_enemy(side):
            return _ENEMY_UPGRADE
        case RaidRolled(steps=0):
            return 0
        case Stepped(steps=steps) if base:
            return base + min(steps, 3)
    return base


def _wiped_out(view: View, line: NewsLine) -> int:
    """The power of a force of the viewer's team that a line tells was destroyed whole, or 0."""
    if view.side is None:
        return 0
    match line.event:
        case Settled(losses=losses) if battle := line.battle:
            forces = zip(battle.sides, battle.powers, losses, strict=True)
            team = view.teams.of(view.me)
            return sum(power for side, power, loss in forces if side in team and loss >= power)
        case Damaged(side=view.side, cause="strike" | "gun", losses=hit):
            is_left = line.place is not None and view.units_at(line.place)
            if not (is_left or any(unit in view.army.units for unit, _ in hit)):
                return sum(loss for _, loss in hit)
    return 0


def headlines(view: View, news: Sequence[NewsLine], alerts: Sequence[Alert]) -> list[Alert]:
    """The few things that matter most, each with a place.

    No two items of news share one, except that lesser news never hides a planet's capture, and
    a commander's death is told beside its battle.
    """
    told = {spot_of(view.galaxy, each.place) for each in alerts if each.place is not None}
    alerts, taken = alerts or _coming_defeat(view), told.copy()
    front = next((each.place for each in alerts if each.place is not None), _seat(view, view.me))
    found = [each._replace(place=front) if each.place is None else each for each in alerts]
    del found[HEADLINES:]
    for line in sorted(news, key=lambda line: weight(view, line))[::-1]:  # of equals, the latest
        if len(found) == HEADLINES or not weight(view, line):
            break
        spot = None if line.place is None else spot_of(view.galaxy, line.place)
        is_capture = line.kind == "capture" and not touches(view, line)
        is_new = line.kind == "death" or spot not in (taken if is_capture else told)
        if is_new and not (alerts and line.kind == "lead"):
            place = _seat(view, view.me if line.side is None else line.side)
            if spot is not None:
                place = spot
                told |= set() if line.kind == "death" else {spot}
                taken |= {spot} if line.kind == "capture" else set()
            found.append(Alert(marked(line, text(_summary(view, line))), place, line))
    return found


def _summary(view: View, line: NewsLine) -> str:
    """A line in brief. A winning lead may have been cut since it was news, as by a turn's pay."""
    if isinstance(led := line.event, Led) and led.turns:
        short = next((each.short for each in coming_leads(view) if each.side == led.side), 0)
        if short > 0:
            return (
                f"{view.side_name(led.side)} reached a winning lead, but is now "
                f"{counted(short, 'point')} short of keeping it, counting pay to come."
            )
    return line.summary


def _coming_defeat(view: View) -> list[Alert]:
    """A line on an enemy that will win, though not at once, if nobody does anything more."""
    if (finish := coming_finish(view)) and view.is_enemy(finish.side):
        words = (
            f"{view.side_name(finish.side)} will win on score after round {view.last_round}, "
            f"{finish.score} to {finish.next_best}, unless you close the gap."
        )
        return [_warning_of(view, finish.side, words)]
    lead = nearest_lead(view)
    if lead is None or lead.short > 0 or not view.is_enemy(lead.side) or view.board.truce:
        return []
    cut = "income" if (now := lead_of(view, lead.side)) and now.short > 0 else "lead"
    words = f"{view.side_name(lead.side)} will win in round {lead.round} unless you cut its {cut}."
    return [_warning_of(view, lead.side, words)]


def _warning_of(view: View, enemy: int, words: str) -> Alert:
    place = next(iter(pay_due(view, enemy)), _seat(view, enemy))
    return Alert(text((words, "bold $warning")), place)


def _seat(view: View, side: int) -> Place:
    """Where news of a whole side points: its strongest marines, or else any planet of its."""
    marines = {place: bars.marine for place, bars in view.bars.items() if bars.side == side}
    return max(marines, key=marines.__getitem__, default=next(iter(view.held_by(side)), 0))
