"""The orders for the marines: attacks first, and then stations, blockades and raids."""

from collections.abc import Sequence
from contextlib import suppress

from nineTox.ai import commanders, operations
from nineTox.ai.fronts.assignment import ATTACKS, Assignment, assign
from nineTox.ai.marine_groups import gathered, send
from nineTox.ai.outlook import Outlook
from nineTox.ai.planner import Plan, Turn
from nineTox.ai.style import PLAIN, Style
from nineTox.rules.knowledge.order_building import preview_orders, staging_place
from nineTox.rules.model.army import Unit, by_place, ids_of, power_of
from nineTox.rules.model.orders import Attack, Blockade, Raid
from nineTox.rules.model.terms import Place, Refusal
from nineTox.rules.model.view import View
from nineTox.rules.sections import routes
from nineTox.rules.sections.population import steps_to_wreck


def attack(turn: Turn, style: Style, *, then_station: bool = False) -> Plan:
    """Make the best of the attacks that the marines are assigned to, and then plan again.

    `then_station` also stations the marines, by the last of those plans if that has no attack.
    """
    for _ in range(0 if turn.view.board.truce else style.most_attacks):
        outlook = Outlook(turn.view, style)
        planned = assign(outlook, turn.chance, may_attack=True)
        attacks = [each for each in planned if each.act in ATTACKS]
        if then_station and not attacks:
            yield from _take_stations(turn, outlook, planned)
            return
        # An assignment is only the best use of its units, which may still be a loss.
        if not (attacks := [each for each in attacks if _worth(each, each.units) > 0]):
            break
        # A fleet that is beaten first may open the way for others.
        best = max(
            attacks,
            key=lambda each: (each.post.place == style.objective, each.act == "attack", each.worth),
        )
        before, style = turn.view, style._replace(objective=None)
        yield from _launch(turn, outlook, best)
        if turn.view.history is before.history and turn.view.planets is before.planets:
            break
    if then_station:
        yield from station(turn, style)


def _target(assignment: Assignment) -> Place:
    post = assignment.post
    return post.place - post.view.galaxy.orbits.start * (assignment.act == "invade")


def _worth(assignment: Assignment, units: Sequence[Unit]) -> float:
    return assignment.post.attack_worth(_target(assignment), power_of(units))


def _able_together(view: View, units: Sequence[Unit], target: Place) -> list[Unit]:
    """The units that could meet and then attack. The weakest parties are left out first."""
    groups = sorted(by_place(units).values(), key=power_of)
    for left_out in range(len(groups)):
        force = [unit for party in groups[left_out:] for unit in party]
        moves = send(force, staging_place(view, force, target))
        with suppress(Refusal):
            preview_orders(view, [*moves, Attack(ids_of(force), target)])
            return [unit for unit in units if unit in force]
    return []


def _launch(turn: Turn, outlook: Outlook, assignment: Assignment) -> Plan:
    view, style, target = turn.view, outlook.style, _target(assignment)
    units = assignment.units if style.hasty else _able_together(view, assignment.units, target)
    if _worth(assignment, units) <= 0:
        return
    yield from send(units, staging_place(view, units, target))
    force = [turn.view.army.units[unit] for unit in gathered(turn.view, units)]
    power, worth = power_of(force), _worth(assignment, force)
    if worth <= 0:
        return
    if style.commanders and target in view.bars:
        yield from commanders.join(turn, force)
    if style.operations and view.agency.resolve:
        more = 1 + power // 6
        die_worth = max(0.0, assignment.post.attack_worth(target, power + more) - worth) / more
        yield from operations.prepare(
            turn, style, force, target, die_worth * style.weights.preparing
        )
    yield Attack(ids_of(force), target)


def station(turn: Turn, style: Style) -> Plan:
    """Send the free marines to their places for the enemy's turn, to hold, blockade or raid."""
    outlook = Outlook(turn.view, style)
    yield from _take_stations(turn, outlook, assign(outlook, turn.chance, may_attack=False))


def _take_stations(turn: Turn, outlook: Outlook, planned: Sequence[Assignment]) -> Plan:
    style = outlook.style
    for each in planned:
        yield from send(each.units, each.post.place)
    for post, units, act, _ in sorted(planned, key=lambda each: -power_of(each.units)):
        view, place = turn.view, post.place
        if place not in view.galaxy.orbits or view.board.truce:
            continue
        there = [unit for unit in view.units_at(place) if unit.id in ids_of(units)]
        power, at = power_of(view.units_at(place)), place - view.galaxy.orbits.start
        stay = post.holding(power, "aggressive" if act == "blockade" else None)
        loot = _raid_worth(view, outlook, there) if there and style.raids else 0.0
        price = (stay - post.holding(power, "opportunistic")) * style.weights.raiding
        raids = loot > max(0.0, price)
        blockades = act == "blockade" and not raids
        if blockades != view.board.keeps_blockade(view.me, place):
            yield Blockade(at, lift=not blockades)
        if raids:
            yield Raid(ids_of(there))
    if style.commanders:
        yield from commanders.join_the_threatened(turn, outlook.threats)


def _raid_worth(view: View, outlook: Outlook, units: Sequence[Unit]) -> float:
    reach = routes.raid_reach(view.board, view.me, units[0].place, (), units)
    targets = routes.raid_targets(view.board, view.bars, view.me, reach)
    steps = outlook.raid_steps(power_of(units)) - 0.4  # spare hits are lost
    if steps < 1:
        return 0.0
    fresh = min(steps, sum([view.planets[at].fresh for at in targets]))
    drains = min(steps - fresh, sum([view.planets[at].population for at in targets]))
    harm = fresh * outlook.tap + drains * outlook.worker * outlook.weights.drain
    wrecks = [at for at in targets if 0 < steps_to_wreck(view.planets[at]) <= steps]
    harm += max(map(outlook.work, wrecks), default=0.0) * outlook.weights.drain
    weight = max([outlook.harm_to(view.planets[at].holder) for at in targets], default=0.0)
    return harm * weight * outlook.style.ruin / PLAIN.ruin
