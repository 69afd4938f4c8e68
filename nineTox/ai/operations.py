"""The AI's operations. Each point of resolve goes where it should win most."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from nineTox.ai.marine_groups import main_fleet_place
from nineTox.ai.outlook import prices_for
from nineTox.ai.planner import Plan, Turn
from nineTox.ai.prices import Prices
from nineTox.ai.style import Style
from nineTox.odds.pools import operation_odds
from nineTox.odds.tells import reported_doctrine
from nineTox.rules.knowledge.threats import marine_power, suppliable_power
from nineTox.rules.model.agency import AtCommander, AtPlace, AtUnit, Target
from nineTox.rules.model.army import Unit, power_of
from nineTox.rules.model.orders import Operate
from nineTox.rules.model.terms import Operation, Place, Refusal
from nineTox.rules.model.view import View
from nineTox.rules.sections.battle_opening import is_small_fry
from nineTox.rules.sections.operation_targets import operation_terms

_TAKE_CHARGE_WORTH: Final = 12.0
_WORTH_SCOUTING: Final = 8  # marine power that an enemy could keep, and lacks
_MAX_PLANETS_WEIGHED: Final = 3


class OperationOption(NamedTuple):
    """An operation that the AI could attempt, and what it would gain by it."""

    operation: Operation
    target: Target
    worth: float  # of each step, die or percent that it gains, or else of its success


def _attempt_best(
    turn: Turn, options: Sequence[OperationOption], price: float, keep: int = 0
) -> Plan:
    """Attempt the options expected to gain more than `price` a point of resolve, best first.

    `keep` points of resolve are left unspent.
    """
    while (resolve := turn.view.agency.resolve - keep) > 0:
        view = turn.view
        offers = [
            (
                _expected_gain(view, option, spent) / spent,
                Operate(option.operation, option.target, spent),
            )
            for option in options
            for spent in range(1, resolve + 1)
        ]
        gain, order = max(offers, key=lambda offer: offer[0], default=(0.0, None))
        if order is None or gain <= price:
            return
        yield order
        if turn.view is view:
            return


def _expected_gain(view: View, option: OperationOption, resolve: int) -> float:
    try:
        terms = operation_terms(view, option.operation, option.target, resolve)
    except Refusal:
        return 0.0
    return operation_odds(view.ruleset, option.operation, terms).worth * option.worth


def prepare(
    turn: Turn, style: Style, units: Sequence[Unit], place: Place, die_worth: float
) -> Plan:
    """Spend resolve on demolitions, a critical location or espionage before an attack.

    `die_worth` is what one more die would be worth in that attack.
    """
    view, power = turn.view, power_of(units)
    defence = view.power_at(place)
    if not die_worth or is_small_fry(view.ruleset, defence, power):
        return
    options = _banking_options(view, place, power, die_worth)
    if view.bars[place].forced is None and place not in view.moles:
        options.append(
            OperationOption(
                "espionage",
                AtPlace(place),
                die_worth * style.agents.espionage * min(power, defence),
            )
        )
    yield from _attempt_best(turn, options, style.agents.resolve)


def _banking_options(
    view: View, place: Place, power: int, die_worth: float
) -> list[OperationOption]:
    """The options that bank dice or percent for a battle at a place (O6, O7)."""
    at = view.galaxy.planet_at(place)
    if at is None:
        return []
    options = [OperationOption("demolition", AtPlace(at), die_worth)]
    if at not in view.agency.critical_locations:
        options.append(OperationOption("critical_location", AtPlace(at), die_worth * power / 100))
    return options


def scout_main_fleet(turn: Turn) -> Plan:
    """Look at the units of the greatest enemy fleet, since its bar hides how it will heal (O2)."""
    view = turn.view
    stacks = [(bars.marine, at) for at, bars in view.bars.items() if view.is_enemy(bars.side)]
    power, place = max(stacks, default=(0, 0))
    if power and view.agency.resolve and place not in view.agency.watching:
        side = view.bars[place].side
        if suppliable_power(view, side) - marine_power(view, side) >= _WORTH_SCOUTING:
            yield Operate("reconnaissance", AtPlace(place))


def before_the_battles(turn: Turn, style: Style) -> Plan:
    """Take charge of headstrong commanders, and kill enemy ones, where that pays (O4, O9)."""
    view = turn.view
    options = [
        OperationOption("take_charge", AtCommander(view.me, index), _TAKE_CHARGE_WORTH)
        for index, commander in enumerate(view.army.commanders)
        if commander.headstrong and commander.unit is not None
    ]
    if view.agency.resolve:
        options += _assassination_options(prices_for(view, style))
    yield from _attempt_best(turn, options, style.agents.resolve)


def spend_the_rest(turn: Turn, style: Style) -> Plan:
    """Spend the resolve that is left, since it does not carry over.

    One point is kept for a rally, if a battle is to be expected.
    """
    view = turn.view
    if not view.agency.resolve:
        return
    prices = prices_for(view, style)
    options = [
        *_sabotage_options(prices),
        *_assassination_options(prices),
        *_reconnaissance_options(prices),
    ]
    if (station := main_fleet_place(view, view.me)) is not None:
        power = view.bars[station].power
        if prices.exposure(power) and not view.board.truce:
            die_worth = prices.marine * prices.hits_per_die * style.agents.mining
            options += _banking_options(view, station, power, die_worth)
    expects_battle = any(prices.moves_next(enemy) for enemy in prices.enemies)
    yield from _attempt_best(turn, options, style.agents.resolve / 2)
    yield from _attempt_best(turn, options, 0.0, keep=expects_battle)


def _sabotage_options(prices: Prices) -> list[OperationOption]:
    view = prices.view
    victims = prices.enemies if prices.style.rival is None else [prices.style.rival]
    planets = [at for enemy in victims for at in view.held_by(enemy)]
    planets.sort(
        key=lambda at: (-prices.harm(at, 1), view.planets[at].fresh, -view.planets[at].population)
    )
    peopled = [at for at in planets if view.planets[at].population][:_MAX_PLANETS_WEIGHED]
    weight = prices.harm_weight * prices.style.agents.sabotage
    options = [
        OperationOption("sabotage", AtPlace(at), prices.harm(at, 1) * weight) for at in peopled
    ]
    # A unit that goes short loses a point, and the healing that it would have had.
    rules = view.ruleset.units
    for report in view.reports.values():
        if report.side in prices.enemies and report.round >= view.round - 1:
            for unit in [each for each in report.units if each.marine and each.rank][:2]:
                wounds = min(rules.heal_with_medicine, rules.power[unit.rank] - unit.power)
                worth = (wounds or rules.attrition) * prices.marine
                options.append(
                    OperationOption("sabotage", AtUnit(report.side, unit.id, unit.kit[-1]), worth)
                )
    return options


def _assassination_options(prices: Prices) -> list[OperationOption]:
    """The options to kill enemy commanders, who are worth a share of their side's marines."""
    view, juniors = prices.view, prices.view.ruleset.command.junior_names
    enemies = [each for each in view.officers if view.is_enemy(each.side)]
    return [
        OperationOption(
            "assassination",
            AtCommander(each.side, each.commander),
            prices.marines[each.side]
            * prices.future
            * prices.harm_to(each.side)
            * prices.style.weights.assassination
            * (prices.style.agents.junior if each.name in juniors else 1.0)
            / sum([other.side == each.side for other in enemies]),
        )
        for each in enemies
    ]


def _reconnaissance_options(prices: Prices) -> list[OperationOption]:
    """The options to scout the strongest unsurveyed planets, main fleets and unread commanders."""
    view = prices.view
    unknown = [
        at
        for at in view.galaxy.surfaces
        if at not in view.agency.surveyed and at in view.bars and view.is_enemy(view.bars[at].side)
    ]
    unknown.sort(key=lambda at: -view.bars[at].power)
    main_fleets = [main_fleet_place(view, enemy) for enemy in prices.enemies]
    places = unknown[:_MAX_PLANETS_WEIGHED] + [each for each in main_fleets if each is not None]
    worths = dict.fromkeys(places, 0.5)
    for each in view.officers:
        if view.is_enemy(each.side) and not reported_doctrine(view, each.name):
            worths[each.place] = worths.get(each.place, 0.0) + prices.style.weights.scouting
    return [
        OperationOption("reconnaissance", AtPlace(place), worth * prices.future)
        for place, worth in worths.items()
    ]
