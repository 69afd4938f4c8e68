"""Commanders and agents in the AI's own turn. Each point of resolve goes where it gains most."""

from collections import Counter
from collections.abc import Generator, Sequence
from math import fsum
from operator import itemgetter, mul
from typing import Final, NamedTuple

from nineTox.ai.battles import Stakes
from nineTox.ai.estimate import equilibrium
from nineTox.ai.planner import Orders, Turn
from nineTox.ai.prices import Prices
from nineTox.ai.replies import Replies
from nineTox.odds.pools import operation_odds
from nineTox.odds.tells import dossiers, enemy_dossier
from nineTox.rules.knowledge.battles import neutral_doctrine
from nineTox.rules.knowledge.preview import is_lawful, preview
from nineTox.rules.knowledge.threats import marine_power
from nineTox.rules.model.agency import AtCommander, AtPlace, Target
from nineTox.rules.model.army import Commander, Unit, by_place, ids_of, power_of
from nineTox.rules.model.orders import Attack, Council, Operate, Transfer, TurnOrder
from nineTox.rules.model.ruleset import Effect
from nineTox.rules.model.terms import NEUTRAL, Operation, Place, Refusal, Side
from nineTox.rules.model.view import View
from nineTox.rules.sections.battle_math import engaged_power
from nineTox.rules.sections.battle_opening import is_small_fry
from nineTox.rules.sections.losses import strongest
from nineTox.rules.sections.operation_targets import lawful_targets, operation_terms

_MOST_WEIGHED: Final = 3  # planets, for sabotage
_FAR_REACH: Final = 4  # lanes: a commander with such a gift need not risk riding with a fleet


class Job(NamedTuple):
    """An operation that could be attempted, and what it would gain."""

    operation: Operation
    target: Target
    worth: float  # of each step, die or percent that it gains, or else of its success


def _attempt_best(turn: Turn, jobs: Sequence[Job], price: float, keep: int = 0) -> Orders:
    """Attempt the jobs that should gain more than `price` a point of resolve, but `keep` some."""
    while (resolve := turn.view.agency.resolve - keep) > 0:
        view = turn.view
        offers = [
            (_expected_gain(view, job, spent) / spent, Operate(job.operation, job.target, spent))
            for job in jobs
            for spent in range(1, resolve + 1)
        ]
        gain, order = max(offers, key=itemgetter(0), default=(0.0, None))
        if order is None or gain <= price:
            return
        yield order
        if turn.view is view:
            return


def _expected_gain(view: View, job: Job, resolve: int) -> float:
    try:
        terms = operation_terms(view, job.operation, job.target, resolve)
    except Refusal:
        return 0.0
    return operation_odds(view.ruleset, job.operation, terms).worth * job.worth


def _price_of_resolve(prices: Prices) -> float:
    return prices.weights.resolve * prices.power * prices.view.ruleset.units.power[-1]


def _leadership(prices: Prices, side: Side) -> float:
    """What the marines that a side's commanders lead would earn over the rest of the war."""
    rounds = min(prices.rounds_left, prices.weights.rounds)
    return prices.power * rounds * marine_power(prices.view, side)


def prepare(turn: Turn, prices: Prices, attack: Attack, reads: bool) -> Orders:
    """Bring a commander to an attack, and spend resolve on it where that pays."""
    view = turn.view
    units = [view.army.units[unit] for unit in attack.units]
    defence = view.power_at(attack.place)
    if not defence or is_small_fry(view.ruleset, defence, power_of(units)):
        return
    yield from _bring_a_commander(turn, prices, units)
    can_prepare = view.agency.resolve and is_lawful(turn.view, attack)
    if not (can_prepare and (opened := preview(turn.view, attack).after) and opened.battle):
        return
    stakes = Stakes(opened, prices.weights)
    payoffs, at, jobs = stakes.payoffs(), view.galaxy.planet_at(attack.place), []
    solution = equilibrium(payoffs)
    if payoffs[0][1:] and attack.place not in view.moles:
        best_answers = map(max, zip(*payoffs, strict=True))
        sight = fsum(map(mul, solution.columns, best_answers)) - solution.value
        dossier = enemy_dossier(opened) if reads else None
        foreseen = max(dossier.habit.values()) if dossier else 0.0
        jobs.append(Job("espionage", AtPlace(attack.place), sight * (1 - foreseen)))
    if at is not None:
        more = 1 + engaged_power(view.ruleset, power_of(units)) // 5
        die = (stakes.value(Effect(dice=more)) - solution.value) / more
        jobs.append(Job("demolition", AtPlace(at), die))
        if at not in view.agency.critical_locations:
            jobs.append(Job("critical_location", AtPlace(at), die * (more - 0.5) / 20))
    yield from _attempt_best(turn, jobs, _price_of_resolve(prices))


def _bring_a_commander(turn: Turn, prices: Prices, units: Sequence[Unit]) -> Orders:
    """Transfer the best commander who has an action left to a force, unless it has one."""
    commanders, ids = turn.view.army.commanders, ids_of(units)
    fresh = {at: each for at, each in enumerate(commanders) if each.unit and not each.acted}
    talents = {at: each.clout + each.brains + 2 * each.strategy for at, each in fresh.items()}
    for at in sorted(fresh, key=talents.__getitem__, reverse=True):
        is_led = any(turn.view.army.commanders[other].unit in ids for other in fresh)
        if not (is_led or _stays(prices, fresh[at])):
            yield Transfer(at, strongest(units).id)


def win_over(turn: Turn, prices: Prices) -> Orders:
    """Take charge of headstrong commanders, whose picks an enemy can read (O9)."""
    view = turn.view
    targets = lawful_targets(view, "take_charge") if view.agency.resolve else []
    worth = _leadership(prices, view.me) * prices.weights.study
    jobs = [Job("take_charge", each, worth) for each in targets]
    yield from _attempt_best(turn, jobs, _price_of_resolve(prices))


def study_leaders(turn: Turn, prices: Prices) -> Orders:
    """Find out the doctrines of enemy commanders who may keep to them (O2)."""
    view, worths = turn.view, dict[Place, float]()
    for side in view.enemies:
        found, staff = dossiers(view, side), [it for it in view.officers if it.side == side]
        worth = _leadership(prices, side) * prices.weights.study
        for each in staff:
            if not (dossier := found[each.name]).known:
                gain = worth / len(staff) * (dossier.follows - max(dossier.habit.values()))
                worths[each.place] = worths.get(each.place, 0.0) + gain * prices.shares[side]
    jobs = [Job("reconnaissance", AtPlace(at), worth) for at, worth in worths.items()]
    yield from _attempt_best(turn, jobs, _price_of_resolve(prices))


def finish_turn(turn: Turn, prices: Prices, replies: Replies) -> Orders:
    """Post commanders where battles may come, hold councils with the rest, and use up resolve."""
    view = turn.view
    fleets = list(by_place([unit for unit in view.army.units.values() if unit.marine]).values())

    def danger(fleet: Sequence[Unit]) -> float:
        place = fleet[0].place
        orbit = view.galaxy.orbit(place) if place in view.galaxy.surfaces else place
        return min(power_of(fleet), replies.power_against(orbit))

    fleets.sort(key=lambda fleet: (-danger(fleet), -power_of(fleet)))
    in_danger = list(filter(danger, fleets))
    posted = yield from _post_commanders(turn, prices, in_danger or fleets[:1])
    for index, commander in enumerate(turn.view.army.commanders):
        is_free = commander.unit and not commander.acted and not (in_danger and index in posted)
        for fleet in fleets[:2] if is_free and prices.rounds_left else ():
            if all(turn.view.army.units[unit.id].briefing is None for unit in fleet):
                yield Council(index, ids_of(fleet))
    if view.agency.resolve:
        jobs = [*_sabotage(prices), *_assassinations(prices)]
        yield from _attempt_best(turn, jobs, _price_of_resolve(prices) / 2)
        yield from _attempt_best(turn, jobs, 0.0, keep=2 * bool(in_danger))
        yield from _attempt_best(turn, _scouting(prices), 0.0, keep=2 * bool(in_danger))


def _post_commanders(
    turn: Turn, prices: Prices, fleets: Sequence[Sequence[Unit]]
) -> Generator[TurnOrder, None, set[int]]:
    """Give each fleet a commander, as far as they go round, and return who was posted."""
    posted: set[int] = set()
    for fleet in fleets:
        ids, commanders = ids_of(fleet), turn.view.army.commanders
        unready = [(each.unit not in ids, each.acted) for each in commanders]
        for at in sorted(range(len(commanders)), key=unready.__getitem__):
            if at not in posted and commanders[at].unit is not None:
                stays = commanders[at].transferred or _stays(prices, commanders[at])
                if commanders[at].unit not in ids and not stays:
                    yield Transfer(at, strongest(fleet).id)
                if turn.view.army.commanders[at].unit in ids:
                    posted.add(at)
                    break
    return posted


def send_home(turn: Turn) -> Orders:
    """Put each commander who can lead from afar with a guard at a capital, if it is not."""
    view = turn.view
    capitals = [at for at in view.held_by(view.me) if at in view.galaxy.capitals]
    guards = [unit.id for at in capitals for unit in view.units_at(at) if not unit.marine]
    for at, commander in enumerate(view.army.commanders):
        if guards and _leads_from_home(commander) and commander.unit not in guards:
            yield Transfer(at, guards[-1])


def _stays(prices: Prices, commander: Commander) -> bool:
    """Whether a commander is to be kept away from the fighting."""
    return _leads_from_home(commander) or bool(prices.objectives.life_of(commander.name))


def _leads_from_home(commander: Commander) -> bool:
    return commander.gift is not None and commander.gift.reach >= _FAR_REACH


def _sabotage(prices: Prices) -> list[Job]:
    view, rules = prices.view, prices.view.ruleset.operations.get("sabotage")
    jobs = [
        Job("sabotage", AtPlace(at), harm / steps * prices.shares[side])
        for side in view.enemies
        if rules
        for at in view.held_by(side)
        for harm, steps in [prices.raid_on(at, rules.worth)]
        if steps
    ]
    return sorted(jobs, key=lambda job: -job.worth)[:_MOST_WEIGHED]


def _scouting(prices: Prices) -> list[Job]:
    """The neutrals next door whose doctrines, and so whose picks, it does not know."""
    view = prices.view
    near = {each for at in view.held_by(view.me) for each in view.galaxy.adjoining(at)}
    return [
        Job("reconnaissance", AtPlace(at), prices.planet(at) / view.power_at(at))
        for at in sorted(near)
        if view.planets[at].holder == NEUTRAL and view.power_at(at)
        if not neutral_doctrine(view, at)
    ]


def _assassinations(prices: Prices) -> list[Job]:
    view = prices.view
    staffs = Counter(each.side for each in view.officers if view.is_enemy(each.side))
    life = prices.weights.commander
    worth = {it: _leadership(prices, it) * life * prices.shares[it] / staffs[it] for it in staffs}
    return [
        Job("assassination", AtCommander(each.side, each.commander), worth[each.side] + hunted)
        for each in view.officers
        for hunted in [prices.objectives.life_of(each.name)]
        if each.side in staffs and each.name not in view.ruleset.command.junior_names
    ]
