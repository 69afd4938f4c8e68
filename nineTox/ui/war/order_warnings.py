"""What a player is warned of: a last stand, the side effects of orders, and ending the turn."""

from collections.abc import Hashable, Sequence
from typing import Final, NamedTuple

from textual.content import Content

from nineTox.chronicle.narration import NewsLine
from nineTox.chronicle.phrases import counted, listed, places_listed
from nineTox.odds.equilibrium import solve_game
from nineTox.odds.phrases import chance_by_dice
from nineTox.rules.knowledge.battles import Engagement
from nineTox.rules.knowledge.last_stand import Assault, assaults, engagements, fronts
from nineTox.rules.knowledge.order_building import ready_marines
from nineTox.rules.knowledge.planet_orders import can_build
from nineTox.rules.knowledge.planets import has_capital, has_cover, loses_its_guards, steps_to_wreck
from nineTox.rules.knowledge.race import LastStand, last_stand, next_gain, outpost_pay, pay_due
from nineTox.rules.knowledge.realm import plan_realm, wishes_of
from nineTox.rules.knowledge.supply import Cause, shortages
from nineTox.rules.knowledge.threats import Threats, coming_shots, threats, warnings
from nineTox.rules.model.army import power_of
from nineTox.rules.model.terms import ATTACKER, STRATEGIES, Place, Strategy
from nineTox.rules.model.view import View
from nineTox.ui.map.symbols import VITAL
from nineTox.ui.phrases import forced_by, warning, who, without_capital
from nineTox.ui.text import dim, text

_MAX_LISTED: Final = 4
_OUTMATCHED = 2  # a planet is weak if invaders could bring over this multiple of its power
_MAKE_MORE: Final = "Retool on the realm page, or unequip what is short."
_REMEDIES: Final[dict[Cause, str]] = {
    "sabotage": "That passes by itself.",
    "idle": "That passes by itself.",
    "blockade": "Drive off the blockade.",
    "lane": "Drive the enemy off that lane.",
    "drained": _MAKE_MORE,
    "demand": _MAKE_MORE,
}


class Alert(NamedTuple):
    """A line for the player, and the place that it is about."""

    words: Content
    place: Place | None = None
    news: NewsLine | None = None  # if it tells of any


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
        line = text((VITAL, "bold $warning"), f" {view.galaxy.name(each.planet)}: ", words)
        rows.append(Alert(line, each.planet))
    if more := [each.planet for each in found[_MAX_LISTED:]]:
        rows.append(Alert(dim(f"Also in reach: {places_listed(view, more)}.")))
    if not found and (stand.planets or stand.flashpoints):
        who_cannot = "Your marines can reach none" if losing else "No enemy can reach one"
        rows.append(Alert(dim(f"{who_cannot} of them without first winning a battle.")))
    raised = _marines(plan_realm(view, wishes_of(view)).after) - _marines(view) if losing else 0
    if raised > 0:
        rows.append(Alert(text(f"The realm page can add {raised} power to your marines at once.")))
    return rows


def _marines(view: View) -> int:
    return power_of(ready_marines(view, view.army.units.values(), to_fight=True))


def _to_stay_in(view: View, stand: LastStand) -> str:
    ways = [f"cost it {_points(view, stand)}"]
    if stand.planets:
        ways.insert(0, f"take {_planets(view, stand, 'its')}")
    name = view.side_name(stand.leader)
    return f"{name} wins as its next turn opens, unless you {', or '.join(ways)}."


def _to_win(view: View, stand: LastStand) -> str:
    who = "You win as your" if stand.leader == view.me else "Your ally wins as its"
    ways = [_points(view, stand)]
    if stand.planets:
        ways.insert(0, _planets(view, stand, "your"))
    return f"{who} next turn opens, unless you lose {', or '.join(ways)}."


def _points(view: View, stand: LastStand) -> str:
    """The loss that would stop the leader. With its pay, that can be more than its lead now."""
    is_paid = any(next_gain(view, side).total for side in view.teams.of(stand.leader))
    return counted(stand.spare + 1, "point") + ", counting pay to come" * is_paid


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
        must_destroy = goes_on and mine not in view.ruleset.campaign.presses_on
        return odds.won if must_destroy else odds.attacker_wins

    answers = (battle.forced,) if battle.forced else STRATEGIES
    value = solve_game([[chance(mine, theirs) for theirs in answers] for mine in STRATEGIES]).value
    return f" ({chance_by_dice(view.ruleset, value)}{' at best' * at_best})"


def side_effects(before: View, after: View) -> list[Content]:
    """Warnings of new shortages, ended blockades and planets newly open to raids."""
    lines, lacked = [], before.supply.lacks
    short = [each for each in shortages(after) if each.resource not in lacked.get(each.unit, ())]
    if short:
        units = [after.army.units[unit] for unit in dict.fromkeys(each.unit for each in short)]
        lines.append(warning(f"{who(after, units)} will go short: {short[0].reason}."))
    were_blockaded = [each for each in before.galaxy.surfaces if before.planets[each].blockaded]
    ended = [each for each in were_blockaded if not after.planets[each].blockaded]
    if ended:
        lines.append(warning(f"The blockade of {places_listed(after, ended)} ends."))
    due, kept = pay_due(before, before.me), pay_due(after, after.me)
    if left := [planet_id for planet_id in due if planet_id not in kept]:
        lines.append(warning(f"That gives up the flashpoint at {places_listed(after, left)}."))
    # Attackers stay where they are until they have driven a fleet off, and then take its place.
    if (battle := after.battle) and battle.arena == "space":
        origin = after.galaxy.planet_at(battle.origin)
        staying = after.power_at(battle.origin) - battle.powers[ATTACKER]
        is_held = origin in due and origin in kept  # and not merely passed on the way
        if origin is not None and is_held and staying < after.ruleset.campaign.least_force:
            lines.append(warning(f"A win gives up the flashpoint at {after.galaxy.name(origin)}."))
    if uncovered := _uncovered(before, after):
        lines.append(warning(f"That opens {places_listed(after, uncovered)} to raids."))
    return lines


def _uncovered(before: View, after: View) -> list[Place]:
    covered = [each for each in before.held_by(before.me) if has_cover(before, each)]
    uncovered = [each for each in covered if not has_cover(after, each)]
    if uncovered and after.board.rules.range:
        in_reach = threats(after).raids
        return [planet_id for planet_id in uncovered if planet_id in in_reach]
    return uncovered


def raids_warned_of(before: View, after: View) -> set[Hashable]:
    """The topics of the end of the turn that `side_effects` has already raised for an order."""
    return {("raid", each) for each in _uncovered(before, after)}


def exposure(after: View, place: Place) -> list[Content]:
    """A line on how much enemy power could attack a force that ends the turn at `place`."""
    dangers = threats(after)
    bars, enemy = after.bars.get(place), dangers.mustered.get(place)
    planet = after.galaxy.planet_at(place) if place in after.galaxy.orbits else None
    gain = next_gain(after, after.me)
    pay = gain.flashpoints.get(-1 if planet is None else planet)
    why = gain.board.why(after.me, "flashpoint_percent")
    outposts = outpost_pay(after, after.me).keys() & after.held_by(after.me)
    scores = f"It scores {pay}{why} if it is still there next turn."
    paid = [text((scores, "$accent"))] if pay and planet not in outposts else []
    if place in after.board.tokens and not any(unit.raided for unit in after.units_at(place)):
        least = after.ruleset.campaign.least_force
        why = after.board.why(after.me, "least_force")
        paid = [dim(f"Under {least} power{why} it is no force, and holds nothing.")]
    paid += [
        warning(f"As the strongest fleet, it will lose {shot.loss}{board.why(shot.side, 'gun')}.")
        for shot, board in coming_shots(after)
        if shot.place == place
    ]
    if bars is None or not enemy:
        return paid
    danger = dim(f"Up to {enemy} enemy power could attack your {bars.power} there.")
    if bars.forced:
        danger += dim(f" A fleet {forced_by(bars.forced)} must pick {bars.forced}.")
    return [*paid, danger, *_how_mustered(dangers, place)]


def _how_mustered(found: Threats, place: Place) -> list[Content]:
    """A line on why an enemy could bring far more to a place than the map shows."""
    if found.mustered[place] < _OUTMATCHED * (now := found.attacks.get(place, 0)):
        return []
    return [dim(f"The enemy has {now} in reach now, but can heal and put guards in ships.")]


def gives_up_the_war(view: View) -> bool:
    """Whether ending the turn loses the war: with no capital, or a last stand unfought."""
    stand = last_stand(view)
    unfought = stand and view.is_enemy(stand.leader) and assaults(view, stand)
    return bool(unfought) or not has_capital(view, view.me)


class Risk(NamedTuple):
    """A warning, and what it is of. The same topics are the same warning, whatever its figures."""

    words: Content
    topics: Sequence[Hashable]


def end_of_turn(view: View) -> list[Risk]:
    """The warnings for which a side is asked before it ends its turn."""
    found, lines = warnings(view), []
    if found.no_capital:
        lines.append(warning("You hold no capital. If you end the turn, you are out of the war."))
    # A leader has had all this in the briefing, and has it on the map, so it is not asked for it.
    stand = last_stand(view)
    is_losing = stand and view.is_enemy(stand.leader)
    lines += [alert.words for alert in alerts(view) if is_losing]
    reminders = [] if is_losing else [Risk(alert.words, []) for alert in alerts(view)[:1]]
    if view.me in view.variety.offers:
        lines.append(warning("You have not taken an upgrade. The offer stays open until the next."))
    if view.round == view.last_round:
        by_score = "score" not in view.scoreboard.turned_off
        lines.append(text(f"This is your last turn{': the highest score wins' * by_score}."))
    elif can_build(view):
        lines.append(warning("Your builders are idle."))
    lines += [text((each, "bold")) for each in without_capital(view, view.enemies)]
    if found.starving:
        short = next(each for each in shortages(view) if each.unit == found.starving[0].id)
        starve = f"{who(view, found.starving)} will starve: {short.reason}."
        lines.append(warning(starve) + f" {_REMEDIES[short.cause]}")
    risks = [Risk(line, [line.plain]) for line in lines]
    return reminders + risks + _weak(view, capitals=True) + exposed_planets(view)


def exposed_planets(view: View) -> list[Risk]:
    """The lesser warnings: of weak planets that are not capitals, and of those open to raids."""
    return _weak(view, capitals=False) + _open_to_raids(view)


def _weak(view: View, *, capitals: bool) -> list[Risk]:
    dangers = threats(view)
    attacks = dangers.mustered
    held = [each for each in view.held_by(view.me) if (each in view.galaxy.capitals) == capitals]
    weak = [each for each in held if attacks.get(each, 0) > _OUTMATCHED * view.power_at(each)]
    if not weak:
        return []
    what, worst = "A capital is weak" if capitals else "Weak", max(weak, key=attacks.__getitem__)
    words = f"{what} against the {attacks[worst]} that could invade: {places_listed(view, weak)}."
    line = Content(" ").join([warning(words), *_how_mustered(dangers, worst)])
    return [Risk(line, [("weak", each) for each in weak])]


def _open_to_raids(view: View) -> list[Risk]:
    dangers = threats(view)
    if not (planets := sorted(dangers.raids)):
        return []
    cover = "no force of marines" if view.ruleset.campaign.least_force > 1 else "no marines"
    line = warning(f"Open to raids, with {cover} on or above: {places_listed(view, planets)}.")
    if built := [each for each in planets if steps_to_wreck(view.planets[each])]:
        works = "work" + "s" * bool(built[1:])
        line += f" A raid could wreck your {works} on {places_listed(view, built)}."
    topics: list[Hashable] = [("raid", each) for each in planets]
    if bared := [at for at in planets if loses_its_guards(view, at, dangers.damage.get(at, 0))]:
        line += f" One could leave too few people for the guards on {places_listed(view, bared)}."
        topics += [("guards", each) for each in bared]
    for each in built:
        if work := (planet := view.planets[each]).any_work:
            topics.append((each, work.name))
            if planet.site:  # its due round tells a work that was begun again from the wrecked one
                topics.append((each, work.name, view.round + planet.site.turns))
    return [Risk(line, topics)]
