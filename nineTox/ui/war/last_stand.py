"""What each side is told of a last stand: what to take, with what chance, or what to hold."""

from typing import Final, NamedTuple

from textual.content import Content

from nineTox.chronicle.phrases import listed, places_listed
from nineTox.odds.equilibrium import solve_game
from nineTox.odds.phrases import percent
from nineTox.rules.knowledge.battles import Engagement
from nineTox.rules.knowledge.last_stand import Assault, engagements, fronts
from nineTox.rules.knowledge.order_building import ready_marines
from nineTox.rules.knowledge.race import LastStand, last_stand
from nineTox.rules.knowledge.realm import plan_realm, wishes_of
from nineTox.rules.model.army import power_of
from nineTox.rules.model.terms import STRATEGIES, Place, Strategy
from nineTox.rules.model.view import View
from nineTox.ui.map.symbols import VITAL
from nineTox.ui.text import dim, text

_MAX_LISTED: Final = 4


class Alert(NamedTuple):
    """A line for the player, and the place that it is about."""

    words: Content
    place: Place | None = None


def alerts(view: View) -> list[Alert]:
    """A headline, and a line for each planet that could be fought for. Empty with no last stand."""
    if (stand := last_stand(view)) is None:
        return []
    found, losing = fronts(view, stand), view.is_enemy(stand.leader)
    headline = _to_stay_in(view, stand) if losing else _to_win(view, stand)
    rows = [Alert(text((headline, "bold $warning" if losing else "bold")))]
    for each in found[:_MAX_LISTED]:
        words = _attack(view, each) if losing else _defence(view, each)
        if each.planet in stand.flashpoints:
            words += " Its pay alone would decide it."
        rows.append(
            Alert(
                text((VITAL, "bold $warning"), f" {view.galaxy.name(each.planet)}: ", words),
                each.planet,
            )
        )
    if more := [each.planet for each in found[_MAX_LISTED:]]:
        rows.append(Alert(dim(f"Also in reach: {places_listed(view, more)}.")))
    if not found and (stand.planets or stand.flashpoints):
        whose = "Your marines can reach none of them now." if losing else "No enemy can reach one."
        rows.append(Alert(dim(whose)))
    if (
        losing
        and (raised := _marines(plan_realm(view, wishes_of(view)).after) - _marines(view)) > 0
    ):
        rows.append(Alert(text(f"The realm page can add {raised} power to your marines at once.")))
    return rows


def _marines(view: View) -> int:
    return power_of(ready_marines(view, view.army.units.values(), to_fight=True))


def _to_stay_in(view: View, stand: LastStand) -> str:
    ways = [f"cut its lead by {stand.spare + 1}"]
    if stand.planets:
        ways.insert(0, f"take {_planets(view, stand, 'its')}")
    name = view.side_name(stand.leader)
    return f"{name} wins as its next turn opens, unless you {', or '.join(ways)}."


def _to_win(view: View, stand: LastStand) -> str:
    who = "You win as your" if stand.leader == view.me else "Your ally wins as its"
    ways = [f"{stand.spare + 1} of the lead"]
    if stand.planets:
        ways.insert(0, _planets(view, stand, "your"))
    return f"{who} next turn opens, unless you lose {', or '.join(ways)}."


def _planets(view: View, stand: LastStand, whose: str) -> str:
    if len(stand.planets) == sum(len(view.held_by(side)) for side in view.teams.of(stand.leader)):
        return f"any of {whose} planets"
    return "one of " * bool(stand.planets[1:]) + places_listed(view, stand.planets)


def _forces(assault: Assault) -> list[str]:
    parts = ((assault.fleet, "above"), (assault.garrison, "on the ground"))
    return [f"{power} {where}" for power, where in parts if power]


def _defence(view: View, assault: Assault) -> str:
    return f"up to {assault.power} against your {listed(_forces(assault)) or 'empty planet'}."


def _attack(view: View, assault: Assault) -> str:
    if not (forces := _forces(assault)):
        return "undefended, and in your reach."
    battles = engagements(view, assault)
    steps = [
        force
        + _chance(view, battle, goes_on=battle is not battles[-1], at_best=battle is not battles[0])
        for force, battle in zip(forces, battles, strict=True)
    ]
    return f"your {assault.power} against {', then '.join(steps)}."


def _chance(view: View, battle: Engagement, *, goes_on: bool, at_best: bool) -> str:
    """The attacker's chance if both sides guess well. One that `goes_on` must not be committed."""
    from nineTox.odds import matchups  # so that a war opens without numpy

    if sum(lineup.power for lineup in battle.lineups) > matchups.MAX_POWER:
        return ""

    def chance(mine: Strategy, theirs: Strategy) -> float:
        odds = matchups.matchup(view.ruleset, battle, (mine, theirs))
        return (
            odds.won if goes_on and mine not in view.board.rules.presses_on else odds.attacker_wins
        )

    answers = (battle.forced,) if battle.forced else STRATEGIES
    value = solve_game([[chance(mine, theirs) for theirs in answers] for mine in STRATEGIES]).value
    return f" ({percent(value)}{' at best' * at_best})"
