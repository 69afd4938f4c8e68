"""One-line warnings about the side effects of orders, and about ending the turn."""

from textual.content import Content

from nineTox.chronicle.phrases import places_listed
from nineTox.rules.knowledge import race
from nineTox.rules.knowledge.last_stand import assaults
from nineTox.rules.knowledge.planets import free_builders, has_capital, has_cover
from nineTox.rules.knowledge.race import pay_due
from nineTox.rules.knowledge.supply import shortages
from nineTox.rules.knowledge.threats import Threats, threats, warnings
from nineTox.rules.model.terms import ATTACKER, Place
from nineTox.rules.model.view import View
from nineTox.ui.phrases import side_named, warning, who
from nineTox.ui.text import dim, text
from nineTox.ui.war import last_stand

_OUTMATCHED = 2  # a planet is weak if invaders could bring over this multiple of its power


def side_effects(before: View, after: View) -> list[Content]:
    """Warnings of new shortages, ended blockades and planets newly open to raids."""
    lines = []
    short = [
        each
        for each in shortages(after)
        if each.resource not in before.supply.lacks.get(each.unit, ())
    ]
    if short:
        units = [after.army.units[unit] for unit in dict.fromkeys(each.unit for each in short)]
        lines.append(warning(f"{who(after, units)} will go short: {short[0].reason}."))
    ended = [
        planet_id
        for planet_id, planet in enumerate(before.planets)
        if planet.blockaded and not after.planets[planet_id].blockaded
    ]
    if ended:
        lines.append(warning(f"The blockade of {places_listed(after, ended)} ends."))
    due, kept = pay_due(before, before.me), pay_due(after, after.me)
    if left := [planet_id for planet_id in due if planet_id not in kept]:
        lines.append(warning(f"That gives up the flashpoint at {places_listed(after, left)}."))
    # Attackers stay where they are until they have driven a fleet off, and then take its place.
    if (battle := after.battle) and battle.arena == "space":
        origin = after.galaxy.planet_at(battle.origin)
        staying = after.power_at(battle.origin) - battle.powers[ATTACKER]
        if origin is not None and origin in kept and staying < after.board.rules.least_force:
            lines.append(warning(f"A win gives up the flashpoint at {after.galaxy.name(origin)}."))
    uncovered = [
        planet_id
        for planet_id in before.held_by(before.me)
        if has_cover(before, planet_id) and not has_cover(after, planet_id)
    ]
    if uncovered and after.board.rules.range:
        in_reach = threats(after).raids
        uncovered = [planet_id for planet_id in uncovered if planet_id in in_reach]
    if uncovered:
        lines.append(warning(f"That opens {places_listed(after, uncovered)} to raids."))
    return lines


def exposure(after: View, place: Place) -> list[Content]:
    """A line on how much enemy power could attack a force that ends the turn at `place`."""
    dangers = threats(after)
    bars, enemy = after.bars.get(place), dangers.mustered.get(place)
    planet = after.galaxy.planet_at(place) if place in after.galaxy.orbits else None
    pay = pay_due(after, after.me).get(-1 if planet is None else planet)
    paid = [text((f"It scores {pay} if it is still there next turn.", "$accent"))] if pay else []
    if place in after.board.tokens and not any(unit.raided for unit in after.units_at(place)):
        paid = [
            dim(f"Under {after.board.rules.least_force} power it is no force, and holds nothing.")
        ]
    if bars is None or not enemy:
        return paid
    forced = f", and it would have to be {bars.forced}" if bars.forced else ""
    danger = dim(f"Up to {enemy} enemy power could attack your {bars.power} there{forced}.")
    return [*paid, danger, *_how_mustered(dangers, place)]


def _how_mustered(found: Threats, place: Place) -> list[Content]:
    """A line on why an enemy could bring far more to a place than the map shows."""
    if found.mustered[place] < _OUTMATCHED * (now := found.attacks.get(place, 0)):
        return []
    return [dim(f"It has {now} in reach now, and can first heal them and put guards in ships.")]


def gives_up_the_war(view: View) -> bool:
    """Whether ending the turn loses the war: with no capital, or a last stand unfought."""
    stand = race.last_stand(view)
    unfought = stand and view.is_enemy(stand.leader) and assaults(view, stand)
    return bool(unfought) or not has_capital(view, view.me)


def race_lines(view: View) -> list[Content]:
    """Lines on what flashpoints will pay, and on how far anyone is from a winning lead."""
    rows = []
    for side in (view.me, *view.allies, *view.enemies):
        who = "You" if side == view.me else view.side_name(side)
        if due := pay_due(view, side):
            where = places_listed(view, list(due))
            rows.append(text(f"{who} will score {sum(due.values())} above {where}."))
    return rows + lead_sum(view)


def lead_sum(view: View) -> list[Content]:
    """A line with the sum behind the status line's "needs 46 to win", if it says that (V3)."""
    lead = race.nearest_lead(view)
    now = lead and race.lead_of(view, lead.side)
    if not (lead and now and lead.short > 0) or view.board.truce:
        return []
    score, pay = view.team_scores[lead.side], now.short - lead.short
    coming = f", {'less' if pay > 0 else 'plus'} {abs(pay)} of coming income" * bool(pay)
    working = f"{score + now.short} to win, less its {score}{coming}."
    return [text(side_named(view, lead.side), f" needs {lead.short}: ", dim(working))]


def end_of_turn(view: View) -> list[Content]:
    """The warnings for which a side is asked before it ends its turn."""
    found, lines = warnings(view), []
    if found.no_capital:
        lines.append(warning("You hold no capital. If you end the turn, you are out of the war."))
    lines += [alert.words for alert in last_stand.alerts(view)]
    if view.round == view.last_round:
        lines.append(text("This is your last turn: the highest score wins."))
    elif free_builders(view.board, view.me) > 0:
        lines.append(warning("Your builders are idle."))
    dangers = threats(view)
    attacks = dangers.mustered
    outmatched = [
        planet
        for planet in view.held_by(view.me)
        if attacks.get(planet, 0) > _OUTMATCHED * view.power_at(planet)
    ]
    capitals = [planet for planet in outmatched if planet in view.galaxy.capitals]
    for side, name in enumerate(view.side_names):
        if side in view.enemies and not has_capital(view, side):
            lines.append(
                text((f"{name} is out unless it takes a capital in its next turn.", "bold"))
            )
    for what, planets in (
        ("A capital is weak", capitals),
        ("Weak", [planet for planet in outmatched if planet not in capitals]),
    ):
        if planets:
            most, names = max(attacks[planet] for planet in planets), places_listed(view, planets)
            lines.append(warning(f"{what} against the {most} that could invade: {names}."))
    if outmatched:
        lines += _how_mustered(dangers, max(outmatched, key=attacks.__getitem__))
    if found.starving:
        reason = next(each.reason for each in shortages(view) if each.unit == found.starving[0].id)
        lines.append(warning(f"{who(view, found.starving)} will starve: {reason}."))
    if found.open_to_raids:
        names = places_listed(view, found.open_to_raids)
        least = view.board.rules.least_force
        cover = "no force of marines" if least > 1 else "no marines"
        lines.append(warning(f"Open to raids, with {cover} on or above: {names}."))
    return lines
